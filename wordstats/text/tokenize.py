"""Turn segments into words, and find those words in the text again."""

import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import polars as pl
import pyarrow as pa
from numpy.typing import NDArray

from wordstats.errors import SourceError, import_extra, option
from wordstats.settings import MAX_TOKEN_CHARACTERS, Settings
from wordstats.text.phrases import Indexes, find_matches

# A mark cannot start a token: alone it is what is left of an emoji or a symbol.
# Each Unicode class makes the automaton larger and slower, so they are repeated sparingly.
_RUN = r"(?:\p{L}(?:['’‘]?\p{L}|\p{M})*|\p{N}(?:[.,]?\p{N})*\p{M}*)"
_JOINERS = r"(?:[\u200c\u200d\u00ad]+)"
PATTERNS = {"words": rf"{_RUN}(?:{_JOINERS}?{_RUN}|{_JOINERS}\p{{M}}+)*", "whitespace": r"\S+"}
_WORDLIKE = r"[\p{L}\p{N}]"
TOKEN_LISTS = pl.List(pl.String)


@dataclass(frozen=True)
class Tokens:
    """The tokens of some segments, in a row."""

    words: pl.Series  # distinct, and some perhaps unused
    codes: NDArray[np.int32]  # for each token, its place in `words`
    offsets: Indexes  # where each segment starts, and the last one ends
    first_piece: NDArray[np.int32]  # for each token, the pieces of text that it was made from
    last_piece: NDArray[np.int32]

    def lists(self, name: str, values: NDArray[np.int32]) -> pl.Series:
        """One list for each segment, given a value for each token."""
        return pl.Series(name, pa.LargeListArray.from_arrays(self.offsets, values))


class Tokenizer:
    def __init__(self, settings: Settings) -> None:
        self.settings, self._lowercase = settings, settings.lowercase
        self._pattern = settings.token_pattern or PATTERNS.get(settings.tokenizer)
        # The built-in patterns take accents in either form; a user's and ICU's dictionary may not.
        self._composes_first = settings.token_pattern is not None or settings.tokenizer == "icu"
        self._phrases: dict[tuple[str, ...], str] = {}
        listed = [" ".join(phrase.split()) for phrase in settings.merge_phrases or ()]
        # Ready-made tokens are not split as text is, so a phrase is looked for both ways.
        merged = self.normalize(listed)[::-1]
        phrases = {
            tuple(parts): word
            for word, as_text in zip(merged, self.words_of(merged), strict=True)
            for parts in (as_text, word.split())
        }
        self._phrases = {parts: word for parts, word in phrases.items() if len(parts) > 1}

    def normalize(self, words: Iterable[str]) -> list[str]:
        return self._normalized(_strings(words)).to_list()

    def words_of(self, texts: Iterable[str]) -> list[list[str]]:
        """The words of each text."""
        no_tokens = pl.lit(None, TOKEN_LISTS)
        return self._word_lists(
            _strings(texts).to_frame("text").with_columns(given_tokens=no_tokens)
        )

    def words_of_tokens(self, tokens: Iterable[str]) -> list[str]:
        """Ready-made tokens as a build reads them: normalised, with phrases merged."""
        return self._word_lists(
            pl.DataFrame({"text": "", "given_tokens": _strings(tokens).implode()})
        )[0]

    def _word_lists(self, segments: pl.DataFrame) -> list[list[str]]:
        tokens = self.tokenize(segments)
        words = tokens.words.gather(tokens.codes).to_list()
        return [words[start:stop] for start, stop in pairwise(tokens.offsets)]

    def tokenize(self, segments: pl.DataFrame) -> Tokens:
        pieces = self._pieces(segments["text"], segments["given_tokens"]).rechunk()
        offsets = np.concatenate([[0], np.cumsum(pieces.list.len().to_numpy(), dtype=np.int64)])
        # Each spelling is normalised once, however often it occurs.
        flat = pieces.to_arrow(compat_level=pl.CompatLevel.newest()).flatten()
        spellings, spelling_codes = _encoded(flat)
        _refuse_huge_tokens(spellings)
        words, word_codes = _encoded(self._normalized(spellings).to_arrow())
        codes = word_codes[spelling_codes]
        places = np.arange(len(codes), dtype=np.int32)
        blank = (words.str.strip_chars() == "").to_numpy()
        if blank.any():
            places = places[~blank[codes]]
            codes, offsets = codes[places], np.searchsorted(places, offsets)
        tokens = Tokens(words, codes, offsets, places, places)
        return self._merged(tokens) if self._phrases else tokens

    def spans(self, segments: pl.DataFrame) -> list[tuple[str, Indexes]]:
        """For each segment, its text and the start and end of each token in it."""
        texts, given_tokens, tokens = (
            segments["text"],
            segments["given_tokens"],
            self.tokenize(segments),
        )
        texts = pl.select(
            pl.when(given_tokens.is_null()).then(self._prepared(texts)).otherwise(texts)
        ).to_series()
        pieces = np.concatenate(
            [np.empty((0, 2), np.int64), *self._piece_spans(texts, given_tokens)]
        )
        spans = np.column_stack([pieces[tokens.first_piece, 0], pieces[tokens.last_piece, 1]])
        return list(zip(texts, np.split(spans, tokens.offsets[1:-1]), strict=False))

    def _prepared(self, texts: pl.Series) -> pl.Series:
        return texts.str.normalize("NFC") if self._composes_first else texts

    def _normalized(self, words: pl.Series) -> pl.Series:
        """Most words are ASCII, which needs only lower-casing."""
        plain = words.str.to_lowercase() if self._lowercase else words.clone()
        others = (words.str.len_bytes() != words.str.len_chars()).arg_true()
        return plain.scatter(others, self._normalized_unicode(words.gather(others)))

    def _normalized_unicode(self, words: pl.Series) -> pl.Series:
        words = words.str.replace_many(["\u00ad", "’", "‘"], ["", "'", "'"]).str.normalize("NFC")
        if not self._lowercase:
            return words
        # Turkish İ lowers to an i with a second dot.
        lowered = words.str.to_lowercase().str.replace_all("i\u0307", "i", literal=True)
        return lowered.str.normalize("NFC")

    def _pieces(self, texts: pl.Series, given_tokens: pl.Series) -> pl.Series:
        if not given_tokens.has_nulls():
            return given_tokens
        texts = self._prepared(texts)
        if self._pattern is None:
            found = _icu_parts(texts).list.filter(pl.element().str.contains(_WORDLIKE))
        else:
            found = texts.str.extract_all(self._pattern)
        if given_tokens.null_count() == len(texts):
            return found
        return pl.select(pl.coalesce(given_tokens, found)).to_series()

    def _piece_spans(self, texts: pl.Series, given_tokens: pl.Series) -> Iterable[Indexes]:
        if self._pattern is None:
            parts = _icu_parts(texts)
        else:
            # Polars gives no offsets of matches, but fencing them in gives gap, match, gap, ...
            fence = f"<{uuid.uuid4().hex[:12]}>"
            parts = texts.str.replace_all(self._pattern, fence + "${0}" + fence).str.split(fence)
        part_lengths = parts.list.eval(pl.element().str.len_chars())
        for row, (given, lengths) in enumerate(zip(given_tokens, part_lengths, strict=True)):
            if given is not None:
                sizes = given.str.len_chars().to_numpy().astype(np.int64)
                ends = np.cumsum(sizes + 1) - 1
                yield np.column_stack([ends - sizes, ends])
                continue
            ends = np.cumsum(lengths.to_numpy(), dtype=np.int64)
            spans = np.column_stack([ends - lengths.to_numpy(), ends])
            yield spans[1::2] if self._pattern else spans[parts[row].str.contains(_WORDLIKE)]

    def _merged(self, tokens: Tokens) -> Tokens:
        words = pl.concat([tokens.words, pl.Series(list(self._phrases.values()))])
        words = words.unique(maintain_order=True)
        code = {word: place for place, word in enumerate(words)}
        phrases = {
            tuple(code[part] for part in parts): code[word]
            for parts, word in self._phrases.items()
            if all(part in code for part in parts)
        }
        starts, lengths, merged_codes = find_matches(tokens.codes, tokens.offsets, phrases)
        codes, last_piece = tokens.codes.copy(), tokens.last_piece.copy()
        codes[starts] = merged_codes
        last_piece[starts] = last_piece[starts + lengths - 1]
        stays = np.ones(len(codes), dtype=bool)
        for step in range(1, lengths.max(initial=1)):
            stays[starts[lengths > step] + step] = False
        places = np.flatnonzero(stays)
        offsets = np.searchsorted(places, tokens.offsets)
        return Tokens(words, codes[places], offsets, tokens.first_piece[places], last_piece[places])


def _strings(texts: Iterable[str]) -> pl.Series:
    # A lone surrogate is a byte that the terminal could not decode: no corpus has that word.
    return pl.Series(
        [text.encode(errors="backslashreplace").decode() for text in texts], dtype=pl.String
    )


def _encoded(strings: pa.Array) -> tuple[pl.Series, NDArray[np.int32]]:
    encoded = strings.dictionary_encode()
    return pl.Series("word", encoded.dictionary, dtype=pl.String), encoded.indices.to_numpy()


def _icu_parts(texts: pl.Series) -> pl.Series:
    """Each text cut at ICU's word boundaries; spaces and punctuation are parts too."""
    breakers = import_extra("icu4py.breakers", "icu", "The icu tokenizer")
    return pl.Series([list(breakers.WordBreaker(text, "en")) for text in texts], dtype=TOKEN_LISTS)


def _refuse_huge_tokens(spellings: pl.Series) -> None:
    for token in spellings.filter(spellings.str.len_chars() > MAX_TOKEN_CHARACTERS).head(1):
        raise SourceError(
            f"The token that starts {token[:30]!r} has {len(token):,} characters; the limit is "
            f"{MAX_TOKEN_CHARACTERS:,}. Remove encoded data from the text, or choose a "
            f"{option('tokenizer')} or {option('token_pattern')} that splits it."
        )
