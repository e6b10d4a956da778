"""Turn segments into words, and find those words in the text again."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import polars as pl
import pyarrow as pa
from numpy.typing import NDArray

from wordstats.errors import SettingsError, SourceError
from wordstats.settings import MAX_TOKEN_CHARACTERS, Settings
from wordstats.text import annotation
from wordstats.text.clauses import clause_starts, find_stops
from wordstats.text.normalize import normalized
from wordstats.text.phrases import Indexes, find_matches
from wordstats.text.pieces import TOKEN_LISTS, Codes, Cutter, encoded, given_pieces


class Marks(NamedTuple):
    """The punctuation of some segments, in a row."""

    pieces: NDArray[np.intp]
    offsets: NDArray[np.intp]  # where each segment's marks start, and the last one's end
    rows: pl.DataFrame  # the position of the token after each, its form and its tag


@dataclass(frozen=True)
class Tokens:
    """The tokens of some segments, in a row."""

    words: pl.Series  # distinct, and some perhaps unused
    codes: Codes  # for each token, its place in `words`
    offsets: Indexes  # where each segment starts, and the last one ends
    first_piece: Codes  # for each token, the pieces of text that it was made from
    last_piece: Codes
    clause_starts: NDArray[np.intp] | None = None  # the tokens that follow a stop
    marks: Marks | None = None
    # With annotation: its distinct rows, each token's place among those, and its head.
    types: pl.DataFrame | None = None
    type_codes: Codes | None = None
    heads: pl.Series | None = None
    piece_spans: Indexes | None = None  # the start and end of each piece in its segment's text

    def lists(self, name: str, values: Any) -> pl.Series:
        """One list for each segment, given a value for each token."""
        return _lists(name, self.offsets, values)

    @property
    def spans(self) -> Indexes:
        assert self.piece_spans is not None
        starts, stops = self.piece_spans.T
        return np.column_stack([starts[self.first_piece], stops[self.last_piece]])

    def span_lists(self) -> list[pl.Series]:
        """For each segment, the character that each token starts at, and how many it takes."""
        starts, stops = self.spans.astype(np.int32).T
        return [self.lists("starts", starts.copy()), self.lists("lengths", stops - starts)]

    def clause_lists(self) -> pl.Series:
        """For each segment, the positions of the tokens that follow a stop within it."""
        assert self.clause_starts is not None
        segments = np.searchsorted(self.offsets, self.clause_starts, side="right") - 1
        positions = (self.clause_starts - self.offsets[segments]).astype(np.int32)
        bounds = np.searchsorted(self.clause_starts[positions > 0], self.offsets)
        return _lists("clause_starts", bounds, positions[positions > 0])

    def mark_lists(self) -> pl.Series:
        assert self.marks is not None
        return _lists("marks", self.marks.offsets, self.marks.rows.to_struct())


class Spans(NamedTuple):
    """A segment's text, with the start and end of each token in it."""

    text: str
    words: Indexes
    slots: Indexes  # the words and, if those were asked for, the marks among them


class Tokenizer:
    def __init__(self, settings: Settings) -> None:
        self.settings, self._cutter = settings, Cutter(settings)
        self._phrases: dict[tuple[str, ...], str] = {}
        listed = [" ".join(phrase.split()) for phrase in settings.merge_phrases or ()]
        merged = self.normalize(listed)[::-1]
        # Ready-made tokens are not split as text is, so a phrase is looked for both ways.
        phrases = {
            tuple(parts): word
            for word, as_text in zip(merged, self.words_of(merged) if merged else [], strict=True)
            for parts in (as_text, word.split())
        }
        self._phrases = {parts: word for parts, word in phrases.items() if len(parts) > 1}

    def normalize(self, words: Iterable[str]) -> list[str]:
        words = list(words)
        # A call into Polars costs more than a look-up of the word does.
        if self.settings.language not in ("tr", "az") and all(map(str.isascii, words)):
            return [word.lower() for word in words] if self.settings.lowercase else words
        return normalized(_strings(words), self.settings).to_list()

    def words_of(self, texts: Iterable[str]) -> list[list[str]]:
        """The words of each text."""
        return self._word_lists(_as_segments(texts))

    def words_of_tokens(self, tokens: Iterable[str]) -> list[str]:
        """Ready-made tokens as a build reads them: normalised, with phrases merged."""
        given = _strings(tokens).implode()
        return self._word_lists(pl.DataFrame({"text": "", "given_tokens": given}))[0]

    def words_and_marks(self, text: str) -> list[tuple[str, bool]]:
        """The words of a text and its punctuation, in order, each with whether it is a mark."""
        tokens = self.tokenize(_as_segments([text]), annotated=False)
        assert tokens.marks is not None
        found = [(word, False) for word in tokens.words.gather(tokens.codes)]
        for position, form, _ in reversed(tokens.marks.rows.rows()):
            found.insert(position, (form, True))
        return found

    def tokenize_again(self, segments: pl.DataFrame, annotated: bool = False) -> Tokens:
        """Stored segments, with each token where it was."""
        # Lemmas move a token only where they make a phrase, and their dictionary is slow to load.
        needs_lemmas = self.settings.unit == "lemma" and bool(self._phrases)
        return self.tokenize(segments, annotated or needs_lemmas, placed=True)

    def tokenize(
        self, segments: pl.DataFrame, annotated: bool = True, placed: bool = False
    ) -> Tokens:
        """Unless they are annotated, the words are forms, whatever the unit."""
        pieces, piece_spans = self._cutter.pieces(segments, placed)
        lengths = pieces.list.len().to_numpy()
        offsets = np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])
        # Each spelling is looked at once, however often it occurs.
        flat = pieces.to_arrow(compat_level=pl.CompatLevel.newest()).flatten()
        spellings, spelt = encoded(flat)
        _refuse_huge_tokens(spellings)
        words, word_codes = encoded(normalized(spellings, self.settings).to_arrow())
        is_between = self._cutter.are_no_tokens(spellings).to_numpy()[spelt]
        if (given := given_pieces(segments)).count():
            is_between &= np.repeat(given.is_null().to_numpy(), lengths)
        tags = (
            annotation.piece_tags(segments, offsets)
            if annotation.is_annotated(segments, self.settings)
            else None
        )
        is_mark = self._cutter.are_marks(spellings).to_numpy()[spelt] & is_between
        if tags is not None:
            is_mark |= tags["pos"].eq_missing("PUNCT").to_numpy()
            is_between |= is_mark
        if (is_blank := (words.str.strip_chars() == "").to_numpy()).any():
            is_between |= is_blank[word_codes][spelt]
        places = np.flatnonzero(~is_between).astype(np.int32)
        starts = np.searchsorted(places, offsets)
        tokens = self._merged(Tokens(words, word_codes[spelt[places]], starts, places, places))
        if annotated and self.settings.unit == "lemma" and self.settings.annotate is None:
            _require_parses(segments)
        if annotated and tags is not None:
            pieces_known = tags.with_columns(
                lemma=annotation.piece_lemmas(
                    tags["lemma"], spellings, spelt, offsets, self.settings
                ),
                written=annotation.normalized_tags(tags["written"], self.settings),
                form=words.gather(word_codes[spelt]),
            )
            tokens = self._annotated(tokens, pieces_known, ~is_between)
        marked = _outside_phrases(np.flatnonzero(is_mark), tokens)
        bounds = np.searchsorted(marked, offsets)
        following = np.searchsorted(tokens.first_piece, marked)
        marks = pl.select(
            position=(following - np.repeat(tokens.offsets[:-1], np.diff(bounds))).astype(np.int32),
            form=words.str.strip_chars().gather(word_codes[spelt[marked]]),
            tag=pl.lit(None, pl.String) if tags is None else tags["tag"].gather(marked),
        )
        stops = find_stops(spellings, spelt, self.settings.language)
        return replace(
            tokens,
            clause_starts=clause_starts(stops, tokens.first_piece, tokens.last_piece),
            marks=Marks(marked, bounds, marks),
            piece_spans=piece_spans,
        )

    def _annotated(
        self, tokens: Tokens, pieces: pl.DataFrame, is_token: NDArray[np.bool_]
    ) -> Tokens:
        def joined(values: pl.Series) -> pl.Series:
            return annotation.joined(values, tokens.first_piece, tokens.last_piece, is_token)

        forms = tokens.words.gather(tokens.codes)
        if self.settings.unit == "lemma":
            words, codes = encoded(
                joined(pieces["lemma"].fill_null(pieces["form"])).rechunk().to_arrow()
            )
            # find_phrases gives lemmas in such a corpus, so a phrase is looked for in those too.
            tokens = self._merged(replace(tokens, words=words, codes=codes))
            forms = joined(pieces["form"])
        first, last = tokens.first_piece, tokens.last_piece
        tags = pieces[annotation.heading_pieces(pieces["head"], first, last, is_token)]
        rows = tags.with_columns(
            word=tokens.words.gather(tokens.codes), form=forms, lemma=joined(pieces["lemma"])
        )
        rows = rows.select(annotation.TYPE_COLUMNS)
        types = rows.unique(maintain_order=True)
        coded = rows.join(
            types.with_row_index(), rows.columns, nulls_equal=True, maintain_order="left"
        )
        heads = (
            annotation.head_positions(tags["head"], first, last, tokens.offsets)
            if tags["head"].count()
            else None
        )
        return replace(tokens, types=types, type_codes=coded["index"].to_numpy(), heads=heads)

    def spans(self, segments: pl.DataFrame, with_marks: bool = False) -> list[Spans]:
        tokens = self.tokenize_again(segments)
        assert tokens.marks is not None and tokens.piece_spans is not None
        slots = words = np.split(tokens.spans, tokens.offsets[1:-1])
        if with_marks:
            cuts = tokens.marks.offsets[1:-1]
            marks = np.split(tokens.piece_spans[tokens.marks.pieces], cuts)
            positions = np.split(tokens.marks.rows["position"].to_numpy(), cuts)
            slots = [np.insert(*each, axis=0) for each in zip(words, positions, marks, strict=True)]
        return list(map(Spans, segments["text"], words, slots))

    def _word_lists(self, segments: pl.DataFrame) -> list[list[str]]:
        tokens = self.tokenize(segments, annotated=False)
        words = tokens.words.gather(tokens.codes).to_list()
        return [words[start:stop] for start, stop in pairwise(tokens.offsets)]

    def _merged(self, tokens: Tokens) -> Tokens:
        if not self._phrases:
            return tokens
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


def _lists(name: str, offsets: Any, values: Any) -> pl.Series:
    # Given NumPy's arrays, Arrow would import pandas, which takes a third of a second.
    arrays = (pl.Series(each).rechunk().to_arrow() for each in (offsets, values))
    return pl.Series(name, pa.LargeListArray.from_arrays(*arrays))


def _outside_phrases(pieces: NDArray[np.intp], tokens: Tokens) -> NDArray[np.intp]:
    if tokens.last_piece is tokens.first_piece or not len(tokens.codes):
        return pieces
    before = np.searchsorted(tokens.first_piece, pieces) - 1
    return pieces[(before < 0) | (tokens.last_piece[before] < pieces)]


def _require_parses(segments: pl.DataFrame) -> None:
    if len(segments) and ("parse" not in segments or segments["parse"].has_nulls()):
        raise SettingsError(
            "Lemmas are to be counted, but some of the text has no lemmas.",
            "Set {annotate} to lemma, with a {language}, or to a model such as "
            "spacy:en_core_web_sm.",
        )


def _as_segments(texts: Iterable[str]) -> pl.DataFrame:
    return _strings(texts).to_frame("text").with_columns(given_tokens=pl.lit(None, TOKEN_LISTS))


def _strings(texts: Iterable[str]) -> pl.Series:
    # A lone surrogate is a byte that the terminal could not decode: no corpus has that word.
    valid = [text.encode(errors="backslashreplace").decode() for text in texts]
    return pl.Series(valid, dtype=pl.String)


def _refuse_huge_tokens(spellings: pl.Series) -> None:
    for token in spellings.filter(spellings.str.len_chars() > MAX_TOKEN_CHARACTERS).head(1):
        raise SourceError(
            f"The token that starts {token[:30]!r} has {len(token):,} characters; the limit is "
            f"{MAX_TOKEN_CHARACTERS:,}.",
            "Remove encoded data from the text, or choose a {tokenizer} or {token_pattern} that "
            "splits it.",
        )
