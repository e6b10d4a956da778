"""Cut documents into segments, losing no character."""

import polars as pl

from wordstats.errors import note
from wordstats.settings import Settings
from wordstats.text.patterns import DIVIDED
from wordstats.text.sentences import sentences
from wordstats.text.wrapping import margins, unspaced_paragraphs

_LINE_BREAKS = "\r\n\u2028\u2029"
# Spelt out so that one CRLF cannot pass for two line ends.
_EMPTY_LINE = r"(?:\n[^\S\r\n]*\r?\n|\r[^\S\r\n]*\r|\u2029)"
_SEGMENT = {
    "line": rf"[^{_LINE_BREAKS}]*[{_LINE_BREAKS}]*",
    # A line runs on where it ends in the middle of a word.
    "auto": rf"(?:[^{_LINE_BREAKS}]*{DIVIDED})*[^{_LINE_BREAKS}]*[{_LINE_BREAKS}]*",
    "paragraph": rf"(?s).*?(?:{_EMPTY_LINE}(?:\s*[\r\n])?|\z)",
    # Sentences are then found in each of these paragraphs, which leave no indent to the next.
    "sentence": rf"(?s).*?(?:{_EMPTY_LINE}\s*|\z)",
}
# What is taken off a segment's end; None is all white space.
_ENDING = {
    "auto": _LINE_BREAKS,
    "line": _LINE_BREAKS,
    "paragraph": None,
    "sentence": None,
    "document": "",
}


def split_segments(documents: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """From rows of document, text and given_tokens to the same for each segment, with its ending.

    A document's segments and endings, joined, are its text. Ready-made tokens are one segment, and
    a parser's sentences are one each.
    """
    if "sentences" in documents:
        is_parsed = pl.col("sentences").is_not_null()
        rest = split_segments(documents.filter(~is_parsed).drop("parser", "sentences"), settings)
        parsed = (
            documents.filter(pl.col("sentences").list.len() > 0)
            .drop("text")
            .explode("sentences")
            .unnest("sentences")
        )
        # A document's ready-made tokens stay with it, once, in case it is read without the parser.
        parsed = parsed.with_columns(
            pl.when(pl.col("document").is_first_distinct()).then("given_tokens")
        )
        return pl.concat([rest, parsed], how="diagonal_relaxed").sort(
            "document", maintain_order=True
        )
    piece, boundary = pl.col("text"), settings.boundary
    if boundary == "auto":
        documents = _by_layout(documents)
    elif boundary != "document":
        documents = _cut(documents, piece.str.extract_all(_SEGMENT[boundary]))
        if boundary == "sentence":
            documents = _cut(documents, pl.lit(sentences(documents["text"], settings.language)))
    body = pl.when(pl.col("given_tokens").is_null()).then(
        piece.str.strip_chars_end(_ENDING[boundary])
    )
    return (
        documents.filter(piece != "")
        .with_columns(body=body.otherwise(piece))
        .select(
            "document", "given_tokens", text="body", ending=piece.str.strip_prefix(pl.col("body"))
        )
    )


def _by_layout(documents: pl.DataFrame) -> pl.DataFrame:
    """Into paragraphs or lines. Each document decides for itself, so `add` equals a rebuild."""

    def cut(rows: pl.DataFrame, boundary: str) -> pl.DataFrame:
        return _cut(rows, pl.col("text").str.extract_all(_SEGMENT[boundary]))

    rows = documents.hstack(margins(documents["text"]))
    is_wrapped = pl.col("margin").is_not_null() & pl.col("given_tokens").is_null()
    is_divided = pl.col("text").str.contains(r"[-‐\u00ad¬⸗][ \t]*\r?\n")
    wrapped, rest = rows.filter(is_wrapped), rows.filter(~is_wrapped)
    note("Joined the wrapped lines of {}.", "document", len(wrapped))
    parts = [
        cut(rest.filter(~is_divided), "line"),
        cut(rest.filter(is_divided), "auto"),
        cut(wrapped.filter("has_empty_lines"), "paragraph"),
    ]
    if len(dense := wrapped.filter(~pl.col("has_empty_lines"))):
        parts.append(_cut(dense, pl.lit(unspaced_paragraphs(dense["text"], dense["margin"]))))
    return pl.concat(parts).select(documents.columns).sort("document", maintain_order=True)


def _cut(documents: pl.DataFrame, pieces: pl.Expr) -> pl.DataFrame:
    if documents["given_tokens"].count():
        is_text = pl.col("given_tokens").is_null()
        pieces = pl.when(is_text).then(pieces).otherwise(pl.concat_list("text"))
    return documents.with_columns(text=pieces).explode("text").filter(pl.col("text") != "")
