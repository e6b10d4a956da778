"""Where commas, colons, semicolons, dashes and sentence ends stand between the tokens."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wordstats.text.patterns import STOP_OR_DASH
from wordstats.text.sentences import is_abbreviation

Stops = tuple[NDArray[np.intp], NDArray[np.intp]]
_LONGEST_ABBREVIATION = 5
_IN_WORD, _BARE, _POINT = 1, 2, 3


def find_stops(spellings: pl.Series, spelt: NDArray[np.int32], language: str | None) -> Stops:
    """The pieces that a stop comes right after, and those that are nothing but a stop."""
    # With the whitespace tokenizer or ready-made tokens, a stop can be part of a token.
    suspects = spellings.str.contains(rf"(?:{STOP_OR_DASH})\W*$").arg_true()
    kinds = np.zeros(len(spellings), np.int8)
    for code, spelling in zip(suspects, spellings.gather(suspects), strict=True):
        is_word = spelling[-1] == "." and _is_short_form(spelling[:-1], language)
        if not is_word:
            has_letters = any(map(str.isalnum, spelling))
            kinds[code] = _POINT if spelling == "." else _IN_WORD if has_letters else _BARE
    stops = np.flatnonzero(kinds[spelt])
    kind = kinds[spelt[stops]]
    before = spelt[stops - 1]
    candidates = np.unique(before[kind == _POINT])
    words = spellings.gather(candidates)
    possible = candidates[(words.str.len_chars() <= _LONGEST_ABBREVIATION).to_numpy()]
    short = [
        c
        for c, w in zip(possible, spellings.gather(possible), strict=True)
        if _is_short_form(w, language)
    ]
    is_real = ~((kind == _POINT) & np.isin(before, short))
    return stops[is_real], stops[is_real & (kind != _IN_WORD)]


def clause_starts(
    stops: Stops, first_piece: NDArray[np.int32], last_piece: NDArray[np.int32]
) -> NDArray[np.intp]:
    """The tokens that come first after a stop, or are one. Some start a segment anyway."""
    ends, bare = stops
    after = np.searchsorted(first_piece, ends, side="right")
    # A stop within a merged phrase parts nothing.
    if last_piece is not first_piece and len(last_piece):
        after = after[ends >= last_piece[np.maximum(after - 1, 0)]]
    at = np.searchsorted(first_piece, bare)
    starts = np.zeros(len(first_piece) + 1, bool)
    starts[after] = starts[at[np.append(first_piece, -1)[at] == bare]] = True
    return np.flatnonzero(starts[:-1])


def _is_short_form(spelling: str, language: str | None) -> bool:
    """Such as Mrs, or an initial. `I` and `No` far more often end a sentence."""
    is_candidate = spelling[:1].isupper() and spelling not in ("I", "No")
    return is_candidate and is_abbreviation(spelling, language)
