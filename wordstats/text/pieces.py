"""Cut segments into pieces: the tokens as they are spelt, and the marks between them.

This is the one module that knows where tokens come from: a pattern, ICU, or the source itself.
"""

import re
import uuid
from itertools import accumulate, pairwise

import numpy as np
import polars as pl
import pyarrow as pa
from icu4py.breakers import WordBreaker
from numpy.typing import NDArray

from wordstats.settings import Settings
from wordstats.text.masking import SOFT_HYPHEN, masked
from wordstats.text.patterns import (
    IDEOGRAPHS,
    STOP,
    STOP_OR_DASH,
    UNSPACED,
    token_pattern,
    uses_icu,
)
from wordstats.text.phrases import Indexes

Codes = NDArray[np.int32]
TOKEN_LISTS = pl.List(pl.String)
_WITH_ITS_ACCENTS = r"(?s).[\p{M}\u1160-\u11ff]*"
_WORDLIKE = r"[\p{L}\p{N}]"
# A hashtag, a mention or an address stays whole.
_IS_UNSPACED = re.compile(rf"[^#＃@＠/{UNSPACED}]*[{UNSPACED}]")
# Text that was cut into words already has shorter runs than these, on average.
_IDEOGRAPHS_A_WORD, _LETTERS_A_WORD = 3, 7
_A_CLAUSE = r"\p{Han}{8}"


def given_pieces(segments: pl.DataFrame) -> pl.Series:
    """A parser's tokens, or else ready-made ones. NULL where the text has to be cut."""
    if "parse" not in segments:
        return segments["given_tokens"]
    forms = pl.col("parse").list.eval(pl.element().struct.field("form"))
    return segments.select(pl.coalesce(forms, "given_tokens")).to_series()


def encoded(strings: pa.Array) -> tuple[pl.Series, Codes]:
    """The distinct strings, and each string's place among them."""
    coded = strings.dictionary_encode()
    # Arrow's own to_numpy imports pandas, which takes longer than a concordance does.
    codes = pl.Series(coded.indices).to_numpy()
    return pl.Series("word", coded.dictionary, dtype=pl.String), codes


class Cutter:
    def __init__(self, settings: Settings) -> None:
        self._token, self._icu = token_pattern(settings), uses_icu(settings)
        # One character at a time, a mark cannot take anything from a token that follows it.
        dash_may_be_token = settings.token_pattern or settings.tokenizer == "whitespace"
        stop = STOP if dash_may_be_token else rf"\.{{2,}}|{STOP_OR_DASH}"
        self._mark = rf"{stop}|\p{{P}}"
        self._piece = f"{self._token}|{self._mark}"
        # The built-in patterns take accents in either form; a user's and ICU's dictionary may not.
        self._composes_first = settings.token_pattern is not None or self._icu
        is_ours = settings.token_pattern is None and settings.tokenizer != "whitespace"
        self._settings, self._reads_on = settings, is_ours and not settings.cuts_as_written

    def pieces(self, segments: pl.DataFrame, placed: bool) -> tuple[pl.Series, Indexes | None]:
        """A list for each segment; and if they are to be `placed`, the start and end of each piece
        in its segment's text. Ready-made tokens are never split."""
        given, texts = given_pieces(segments), self._composed(segments)
        rows = given.is_null().arg_true()
        own = texts.gather(rows)
        cut, strides = self._cut(masked(own, self._settings) if self._reads_on else own)
        found = _replaced(given, rows, cut).rechunk()
        if not placed:
            return found, None
        # One space stands before each ready-made token.
        strides = _replaced(_lengths(given).list.eval(pl.element() + 1), rows, strides)
        return found, _spans(segments, texts, found, strides)

    def _cut(self, texts: pl.Series) -> tuple[pl.Series, pl.Series]:
        """The pieces, and how far each ends beyond the end of the one before."""
        if self._icu:
            found = self._icu_parts(texts)
            return found, _lengths(found)
        # Polars gives no offsets of matches, so each is taken with the gap before it.
        stretches = texts.str.extract_all(f"(?s:.)*?(?:{self._piece})").rechunk()
        found, strides = self._pieces_in(stretches, texts), _lengths(stretches)
        if len(rows := self._are_unspaced(texts).arg_true()):
            parts = _parts(texts.gather(rows), self._piece)
            sizes = pl.lit(_lengths(parts)).list
            gaps = sizes.gather_every(2).list.head(sizes.len() // 2)
            with_gaps = pl.select(gaps + sizes.gather_every(2, 1)).to_series()
            found = _replaced(found, rows, parts.list.gather_every(2, 1))
            strides = _replaced(strides, rows, with_gaps)
        return found, strides

    def _pieces_in(self, stretches: pl.Series, texts: pl.Series) -> pl.Series:
        """Each distinct stretch is read once. A user's pattern may look beyond it, as \\b does."""
        if self._settings.token_pattern is not None:
            return texts.str.extract_all(self._piece)
        lists = stretches.to_arrow(compat_level=pl.CompatLevel.newest())
        distinct, codes = encoded(lists.flatten())
        # Most are a space and a plain word, which spares the far slower pattern.
        rows = (~distinct.str.contains("^ ?[A-Za-z]+$")).arg_true()
        others = distinct.gather(rows).str.extract_all(self._piece).list.first()
        flat = distinct.str.strip_prefix(" ").scatter(rows, others).gather(codes)
        values = flat.to_arrow(compat_level=pl.CompatLevel.newest())
        return pl.Series(pa.LargeListArray.from_arrays(lists.offsets, values))

    def are_no_tokens(self, spellings: pl.Series) -> pl.Series:
        """Which pieces of text, as opposed to ready-made tokens, only stand between tokens."""
        if self._icu:
            between = ~spellings.str.contains(_WORDLIKE)
        else:
            between = spellings.str.contains(f"^(?:{self._mark})$")
        if self._token is None:
            return between
        suspects = between.arg_true()
        found = spellings.gather(suspects).str.extract(self._token, 0)
        return between.scatter(suspects, found.ne_missing(spellings.gather(suspects)))

    def are_marks(self, spellings: pl.Series) -> pl.Series:
        """Which pieces are punctuation, if they are no tokens. ICU also gives spaces and signs."""
        return spellings.str.contains(self._mark)

    def _composed(self, segments: pl.DataFrame) -> pl.Series:
        texts = segments["text"]
        if not self._composes_first:
            return texts
        return texts.str.normalize("NFC").zip_with(given_pieces(segments).is_null(), texts)

    def _are_unspaced(self, texts: pl.Series) -> pl.Series:
        """Which texts the pattern cannot cut by itself."""
        if not self._reads_on:
            return pl.repeat(False, len(texts), eager=True)
        found = texts.str.contains(f"[{UNSPACED}]")
        some = texts.filter(found)
        runs = some.str.count_matches(f"[{UNSPACED}]+")
        a_word = some.str.contains(f"[{IDEOGRAPHS}]").replace_strict(
            {True: _IDEOGRAPHS_A_WORD, False: _LETTERS_A_WORD}, return_dtype=pl.UInt32
        )
        is_cut = (some.str.count_matches(f"[{UNSPACED}] [{UNSPACED}]") > 1) & (
            some.str.count_matches(f"[{UNSPACED}]") <= a_word * runs
        )
        return found.scatter(found.arg_true(), ~is_cut | some.str.contains(_A_CLAUSE))

    def _icu_parts(self, texts: pl.Series) -> pl.Series:
        """Each text cut at ICU's word boundaries; spaces and punctuation are parts too."""

        def words(run: str) -> list[str]:
            return _icu_words(run) if self._reads_on else list(WordBreaker(run, "en"))

        runs = _fenced(texts, self._token).to_list() if self._token else [[text] for text in texts]
        parts = [
            [part for n, run in enumerate(row) for part in ([run] if n % 2 else words(run))]
            for row in runs
        ]
        return pl.Series(parts, dtype=TOKEN_LISTS)


def _parts(texts: pl.Series, piece: str) -> pl.Series:
    """Each text without spaces as gap, piece, gap and so on."""
    rows = [
        [
            part
            for place, run in enumerate(runs)
            for part in (_apart(run) if place % 2 and _IS_UNSPACED.match(run) else [run])
        ]
        for runs in _fenced(texts, piece).to_list()
    ]
    return pl.Series(rows, dtype=TOKEN_LISTS)


def _replaced(lists: pl.Series, rows: pl.Series, new: pl.Series) -> pl.Series:
    """As `scatter`, which takes no lists."""
    if len(rows) == len(lists):
        return new
    places = np.arange(len(lists))
    places[rows.to_numpy()] = len(lists) + np.arange(len(rows))
    return pl.concat([lists, new]).gather(places)


def _lengths(lists: pl.Series) -> pl.Series:
    return lists.list.eval(pl.element().str.len_chars().cast(pl.Int32))


def _flat(lists: pl.Series) -> Indexes:
    return pl.Series(lists.rechunk().to_arrow().flatten()).to_numpy()


def _spans(
    segments: pl.DataFrame, texts: pl.Series, found: pl.Series, strides: pl.Series
) -> Indexes:
    """In the stored texts, though the pieces were found in `texts`."""
    counts, ends = found.list.len().to_numpy(), np.concatenate([[0], np.cumsum(_flat(strides))])
    offsets = np.concatenate([[0], np.cumsum(counts, dtype=np.int64)])
    # No space stands before the first of some ready-made tokens.
    origins = ends[offsets[:-1]] + segments["given_tokens"].is_not_null().to_numpy()
    stops = ends[1:] - np.repeat(origins, counts)
    spans = np.column_stack([stops - _flat(_lengths(found)), stops])
    if "parse" in segments:
        is_parsed = np.repeat(segments["parse"].is_not_null().to_numpy(), counts)
        for side, name in enumerate(("start", "stop")):
            spans[is_parsed, side] = _flat(segments["parse"].list.eval(pl.element().struct[name]))
    for row in (texts != segments["text"]).arg_true():
        letters = segments["text"][row : row + 1].str.extract_all(_WITH_ITS_ACCENTS).explode()
        stored, composed = (
            [0, *each.str.len_chars().cum_sum()] for each in (letters, letters.str.normalize("NFC"))
        )
        own = spans[offsets[row] : offsets[row + 1]]
        own[:] = np.interp(own, composed, stored)
    return spans


def _icu_words(run: str) -> list[str]:
    """ICU's dictionaries find no word across a soft hyphen, so they are not shown one."""
    words = list(WordBreaker(run.replace(SOFT_HYPHEN, ""), "en"))
    if SOFT_HYPHEN not in run:
        return words
    places = [place for place, letter in enumerate(run) if letter != SOFT_HYPHEN]
    starts = [0, *(places[start] for start in accumulate(map(len, words[:-1]))), len(run)]
    return [run[start:stop] for start, stop in pairwise(starts)]


def _apart(run: str) -> list[str]:
    """Its words, with empty gaps between them."""
    return [part for word in _icu_words(run) for part in ("", word)][1:]


def _fenced(texts: pl.Series, pattern: str) -> pl.Series:
    """Each text as gap, match, gap and so on."""
    fence = f"<{uuid.uuid4().hex[:12]}>"
    return texts.str.replace_all(pattern, fence + "${0}" + fence).str.split(fence)
