"""Cut documents into segments, losing no character."""

import polars as pl

from wordstats.settings import Settings
from wordstats.text.sentences import sentences

_LINE_BREAKS = "\r\n\u2028\u2029"
# Spelt out so that one CRLF cannot pass for two line ends.
_EMPTY_LINE = r"(?:\n[^\S\r\n]*\r?\n|\r[^\S\r\n]*\r|\u2029)"
_SEGMENT = {
    "line": rf"[^{_LINE_BREAKS}]*[{_LINE_BREAKS}]*",
    "paragraph": rf"(?s).*?(?:{_EMPTY_LINE}(?:\s*[\r\n])?|\z)",
    # Sentences are then found in each of these paragraphs, which leave no indent to the next.
    "sentence": rf"(?s).*?(?:{_EMPTY_LINE}\s*|\z)",
}
# What is taken off a segment's end; None is all white space.
_ENDING = {"line": _LINE_BREAKS, "paragraph": None, "sentence": None, "document": ""}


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
    if boundary != "document":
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


def _cut(documents: pl.DataFrame, pieces: pl.Expr) -> pl.DataFrame:
    if documents["given_tokens"].count():
        is_text = pl.col("given_tokens").is_null()
        pieces = pl.when(is_text).then(pieces).otherwise(pl.concat_list("text"))
    return documents.with_columns(text=pieces).explode("text").filter(pl.col("text") != "")
