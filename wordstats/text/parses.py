"""A parsed document, whether it comes from a parser, a treebank or the corpus's own file."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import polars as pl
import pyarrow as pa

# The parser of a source that brings its own annotation.
GIVEN = "given"


class Token(NamedTuple):
    """`head` is a place in the sentence; `start` and `stop` count characters in its text."""

    form: str
    lemma: str | None
    pos: str | None
    head: int | None
    relation: str | None
    start: int
    stop: int
    tag: str | None = None  # in the source's own tag set
    feats: str | None = None
    entity: str | None = None


_FIELDS = {
    name: pl.Int32 if name in ("head", "start", "stop") else pl.String for name in Token._fields
}


class Sentence(NamedTuple):
    text: str
    ending: str
    parse: list[Token]


def is_punctuation(form: str) -> bool:
    return all(unicodedata.category(letter)[0] == "P" or letter == "`" for letter in form)


def sentences_of(
    doc: Any, text: str | None = None, places: Sequence[int] | None = None
) -> list[Sentence]:
    """From a spaCy Doc, whose characters stand at `places` in `text`. Joined, they are that
    text."""
    text = doc.text if text is None else text
    at = places or range(len(text))
    whole = [doc[:]] if len(doc) else []
    spans = list(doc.sents) if doc.has_annotation("SENT_START") else whole
    starts = [0, *(at[span[0].idx] for span in spans[1:]), len(text)]
    found = []
    for span, start, stop in zip(spans, starts, starts[1:], strict=False):
        body = text[start:stop].rstrip()
        parse = [
            Token(
                token.text,
                token.lemma_ or None,
                token.pos_ or None,
                token.head.i - span.start if token.head != token else None,
                token.dep_ or None,
                at[token.idx] - start,
                at[token.idx + len(token) - 1] + 1 - start,
                token.tag_ or None,
                str(token.morph) or None,
                token.ent_type_ or None,
            )
            for token in span
        ]
        found.append(Sentence(body, text[start + len(body) : stop], parse))
    return found or [Sentence("", text, [])]


def parsed_columns(documents: Iterable[Sequence[Sentence]], parser: str) -> pl.DataFrame:
    """Rows of text, parser and sentences, one for each document."""
    documents = list(documents)
    sentences = [sentence for document in documents for sentence in document]
    tokens = pl.DataFrame([t for s in sentences for t in s.parse], _FIELDS, orient="row")
    # A source without parts of speech has punctuation too.
    is_mark = pl.col("pos").is_null() & pl.col("form").str.contains(r"^[\p{P}`]+$")
    tokens = tokens.with_columns(pos=pl.when(is_mark).then(pl.lit("PUNCT")).otherwise("pos"))
    rows = pl.DataFrame(
        [s[:2] for s in sentences], {"text": pl.String, "ending": pl.String}, orient="row"
    )
    rows = rows.with_columns(parse=_lists(tokens, [len(s.parse) for s in sentences]))
    texts = pl.Series(["".join(s.text + s.ending for s in d) for d in documents], dtype=pl.String)
    return texts.to_frame("text").with_columns(
        parser=pl.lit(parser), sentences=_lists(rows, [len(d) for d in documents])
    )


def _lists(rows: pl.DataFrame, lengths: list[int]) -> pl.Series:
    items = rows.to_struct().rechunk().to_arrow()
    return pl.Series(pa.LargeListArray.from_arrays(np.cumsum([0, *lengths]), items))
