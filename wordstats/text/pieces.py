"""Cut segments into pieces: the tokens as they are spelt, and the marks between them.

This is the one module that knows where tokens come from: a pattern, ICU, or the source itself.
"""

import uuid
from collections.abc import Iterator

import numpy as np
import polars as pl

from wordstats.errors import import_extra
from wordstats.settings import Settings
from wordstats.text.patterns import STOP, STOP_OR_DASH, token_pattern, uses_icu
from wordstats.text.phrases import Indexes

TOKEN_LISTS = pl.List(pl.String)
_WORDLIKE = r"[\p{L}\p{N}]"


def given_pieces(segments: pl.DataFrame) -> pl.Series:
    """A parser's tokens, or else ready-made ones. NULL where the text has to be cut."""
    if "parse" not in segments:
        return segments["given_tokens"]
    forms = pl.col("parse").list.eval(pl.element().struct.field("form"))
    return segments.select(pl.coalesce(forms, "given_tokens")).to_series()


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

    def pieces(self, segments: pl.DataFrame) -> pl.Series:
        """A list for each segment. Ready-made tokens are never split."""
        given = given_pieces(segments)
        if not given.has_nulls():
            return given
        texts = self.texts(segments)
        found = self._icu_parts(texts) if self._icu else texts.str.extract_all(self._piece)
        return pl.select(pl.coalesce(given, found)).to_series() if given.count() else found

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

    def texts(self, segments: pl.DataFrame) -> pl.Series:
        """The texts that `spans` count characters in."""
        text = pl.col("text")
        if self._composes_first:
            text = (
                pl.when(given_pieces(segments).is_null())
                .then(text.str.normalize("NFC"))
                .otherwise(text)
            )
        return segments.select(text).to_series()

    def spans(self, segments: pl.DataFrame) -> Iterator[Indexes]:
        """For each segment, the start and end of each piece."""
        texts = self.texts(segments)
        parts = self._icu_parts(texts) if self._icu else _fenced(texts, self._piece)
        lengths = parts.list.eval(pl.element().str.len_chars()).to_list()
        parses = segments["parse"].to_list() if "parse" in segments else [None] * len(segments)
        for given, parse, sizes in zip(
            segments["given_tokens"].to_list(), parses, lengths, strict=True
        ):
            if parse is not None:
                yield np.array([(t["start"], t["stop"]) for t in parse], np.int64).reshape(-1, 2)
                continue
            if given is not None:
                sizes = [0, *(size for token in given for size in (len(token), 1))]
            ends = np.cumsum(sizes, dtype=np.int64)
            spans = np.column_stack([ends - sizes, ends]).astype(np.int64)
            yield spans if self._icu and given is None else spans[1::2]

    def _icu_parts(self, texts: pl.Series) -> pl.Series:
        """Each text cut at ICU's word boundaries; spaces and punctuation are parts too."""
        breaker = import_extra("icu4py.breakers", "icu", "Text without spaces").WordBreaker
        runs = _fenced(texts, self._token).to_list() if self._token else [[text] for text in texts]
        parts = [
            [part for n, run in enumerate(row) for part in ([run] if n % 2 else breaker(run, "en"))]
            for row in runs
        ]
        return pl.Series(parts, dtype=TOKEN_LISTS)


def _fenced(texts: pl.Series, pattern: str) -> pl.Series:
    """Polars gives no offsets of matches, but fencing them in gives gap, match, gap, ..."""
    fence = f"<{uuid.uuid4().hex[:12]}>"
    return texts.str.replace_all(pattern, fence + "${0}" + fence).str.split(fence)
