"""What the reader of a format gives: a document's body, and what the file says about it."""

import datetime
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from wordstats.errors import SourceError
from wordstats.sources.cell_types import typed_cells
from wordstats.sources.decode import decoded, read_text
from wordstats.sources.documents import Documents, parsed_texts, text_columns
from wordstats.sources.options import ReadOptions
from wordstats.syntax.columns import metadata_names
from wordstats.text.parses import Sentence, Token, is_punctuation

# A title such as 1984 is no number.
_NAMES = ("source_path", "title", "author", "name", "speaker", "who", "headline")
_UNIVERSAL_TAGS = frozenset(
    re.findall(
        r"\w+", "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
    )
)
_CLOSING = re.compile(r"[.,;:!?%)\]}’”»…]+|''|n't|'(s|re|ve|ll|d|m)", re.IGNORECASE)
_OPENING = re.compile(r"[(\[{‘“«¿¡]+|``?")


class NotTextError(SourceError):
    """A file that among several is just left out, such as the README of a tagged corpus."""


class Part(NamedTuple):
    """A whole file, or one of the documents in it."""

    body: str | list[Sentence]
    about: Mapping[str, Any] = {}

    @property
    def is_split(self) -> bool:
        return isinstance(self.about.get("part"), int)

    @property
    def kind(self) -> tuple[bool, bool]:
        """Parts of one kind can be in one batch."""
        return isinstance(self.body, str), self.is_split


class Opened(NamedTuple):
    """A file that is ready to be read."""

    path: Path
    name: str
    options: ReadOptions

    def text(self) -> str:
        return read_text(self.path, self.options.encoding, self.name)

    def lines(self) -> Iterator[str]:
        """Without their ends, and without holding the file in memory."""
        lines = decoded(self.path, self.options.encoding, self.name, by_line=True)
        return (line.removesuffix("\n").removeprefix("\ufeff") for line in lines)


def described(title: str | None, author: str | None, date: str | None) -> dict[str, Any]:
    """`date` starts with a year, and may go on to a month and a day."""
    found = re.search(r"((?:^-)?\d{4})(?:-?(\d\d)-?(\d\d))?", date or "")
    try:
        day = datetime.date(*map(int, found.groups())) if found and found[2] else None
    except ValueError:
        day = None
    names = {"title": one_line(title), "author": one_line(author)}
    return {**names, "date": day, "year": found and int(found[1])}


def file_date(written: str | None) -> dict[str, Any]:
    """The day that a file was made says nothing of when its text was, so it is no `year`."""
    return {"file_date": described(None, None, written)["date"]}


def numbered(about: Mapping[str, Any], number: int) -> dict[str, Any]:
    """With `part`. A value of that name, such as a novel's part, makes way."""
    return {"meta_part" if name == "part" else name: v for name, v in about.items()} | {
        "part": number
    }


def one_line(text: str | None) -> str | None:
    return " ".join((text or "").split()) or None


def paragraphs(texts: Iterable[str]) -> str:
    """Set out so that every boundary finds them."""
    return "\n\n".join(filter(None, map(str.strip, texts)))


def tagged_token(form: str, given: Mapping[str, str | None]) -> Token:
    """A source with one set of tags has them as its parts of speech too."""
    tag, pos = given.get("tag"), given.get("pos")
    if pos not in _UNIVERSAL_TAGS and not (pos and tag):
        tag = tag or pos
        pos = "PUNCT" if is_punctuation(form) else tag and tag.upper()
    feats, entity, lemma = given.get("feats"), given.get("entity"), given.get("lemma")
    if lemma in ("@card@", "@ord@", "<unknown>"):  # TreeTagger's
        lemma = None if lemma == "<unknown>" else form
    elif lemma and lemma[0] == lemma[-1] == "|" and form != "|":  # one of CWB's sets
        lemma = lemma[1:].partition("|")[0] or None
    return Token(form, lemma, pos, None, given.get("relation"), 0, 0, tag, feats, entity)


def sentence_of(
    tokens: Sequence[Token],
    spaces: Sequence[bool] | None = None,
    wholes: Mapping[int, str | None] = {},
) -> Sentence:
    """`spaces` says whether one comes before each token. By default they are as in English.

    `wholes` has, by its place, each token that starts a written word of several, such as the
    French du; and None for the word's other tokens.
    """
    text, placed = "", list[Token]()
    for place, token in enumerate(tokens):
        if (written := wholes.get(place, token.form)) is None:
            placed.append(token._replace(start=placed[-1].start, stop=placed[-1].stop))
            continue
        if spaces is not None:
            is_apart = spaces[place]
        else:
            is_apart = not (
                _CLOSING.fullmatch(token.form) or _OPENING.fullmatch(tokens[place - 1].form)
            )
        if is_apart and place > 0:
            text += " "
        placed.append(token._replace(start=len(text), stop=len(text) + len(written)))
        text += written
    return Sentence(text, "\n", placed)


def as_documents(
    parts: Sequence[tuple[str, Part]], options: ReadOptions, share: float
) -> Documents:
    """Each part with its file's name. All are of one kind."""
    bodies: list[Any] = [part.body for _, part in parts]
    if isinstance(bodies[0], str):
        texts = text_columns(pl.Series([b.encode(errors="replace") for b in bodies]))
    else:
        texts = parsed_texts(bodies)
    own = metadata_columns([part.about for _, part in parts], options)
    paths = pl.Series("source_path", [name for name, _ in parts], pl.String)
    return Documents(texts, pl.DataFrame([paths, *own]), share, parts[0][1].is_split)


def metadata_columns(rows: Sequence[Mapping[str, Any]], options: ReadOptions) -> list[pl.Series]:
    """A column for each key that has a value. Written values are typed as CSV cells are."""
    names = list(dict.fromkeys(name for row in rows for name in row))
    columns = []
    for name, free in metadata_names(names).items():
        values = [row.get(name) for row in rows]
        kinds = {type(value) for value in values if value is not None}
        if len(kinds) > 1:
            values = [None if value is None else str(value) for value in values]
        column = pl.Series(free, values)
        if kinds and column.dtype == pl.String and name not in _NAMES:
            column = typed_cells(column, options)
        if column.count():
            columns.append(column)
    return columns


def filled_from(own: pl.Series, others: pl.DataFrame) -> pl.Series:
    """Where a column has no value, that of the column of its name among the others."""
    for column in others:
        if (
            column.name.lower() == own.name.lower()
            and own.has_nulls()
            and not own.dtype.is_nested()
        ):
            return pl.select(pl.coalesce(own, column)).to_series()
    return own
