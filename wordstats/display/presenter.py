"""Lay an answer out for people. The library has chosen its rows, their order and their verdicts."""

import re
from typing import Any, NamedTuple

import polars as pl

from wordstats.arguments import ONE_SOURCE
from wordstats.display.headings import HEADINGS, PERCENTAGES, heading
from wordstats.display.values import as_cell, as_number

# The column that low and high belong to, for each method that has them.
ESTIMATES = {
    **dict.fromkeys(("frequency", "word_list", "ngrams"), "per_million"),
    **dict.fromkeys(("keyness", "contrast", "trends"), "log_ratio"),
    "scale": "score",
    "periods": "first",
    "collocates": "pmi",
    "sketch": "log_dice",
    "shares": "share",
}
# A narrow table has the verdict and the interval in place of these.
_DETAILS = (
    *("top_share", "text_share", "top_source", "across", "p_value", "low", "high", "compared"),
    *("expected", "npmi", "t_score", "delta_p", "delta_p_reverse", "log_likelihood"),
)
_INTERVAL = "95% interval"
_OFTEN_EMPTY = (_INTERVAL, "stability", "agreeing", "sources", "q_value", "verdict")
# Many sources are short ones. Most lack any given word, and so agree that it is underused.
_MANY_SOURCES = 100
_OF_LINES = (
    "segment_id",
    "position",
    "total_hits",
    "distance",
    "query",
    "selection",
    "fingerprint",
)


class Column(NamedTuple):
    heading: str
    cells: list[str]
    is_right_aligned: bool

    @property
    def is_numbers(self) -> bool:
        return self.heading == _INTERVAL or (self.is_right_aligned and self.heading != "Left")


def marked(rows: pl.DataFrame) -> pl.DataFrame:
    """With `is_one_source` to draw a mark by, and with `agreeing` as a fraction."""
    if not has_verdicts(rows):
        return rows
    if "compared" in rows:
        rows = rows.with_columns(agreeing=pl.format("{} of {}", "agreeing", "compared"))
    return rows.with_columns(is_one_source=pl.col("verdict").is_in(ONE_SOURCE).fill_null(False))


def has_verdicts(rows: pl.DataFrame) -> bool:
    return rows.columns[-2:] == ["verdict", "across"]


def for_reading(rows: pl.DataFrame, method: str, sort_by: str | None) -> pl.DataFrame:
    """The same rows, as one narrow table."""
    if method == "sql" or not has_verdicts(rows):
        return rows
    hidden = set(_DETAILS) - {sort_by}
    if not rows["across"].count():
        hidden.discard("log_likelihood")
    if "q_value" not in rows:
        hidden.discard("p_value")
    if "compared" in rows and not is_agreement_telling(rows):
        hidden.add("agreeing")
    if across_of(rows) == "doc_id":
        hidden.add("sources" if method == "periods" else "documents")
    rows = marked(rows)
    for name in {"p_value", "q_value"} & set(rows.columns):
        texts = [None if value is None else as_text(value, name) for value in rows[name]]
        rows = rows.with_columns(pl.Series(name, texts, pl.String))
    if "low" in rows:
        rows = _with_interval(rows, ESTIMATES[method])
    named = pl.when("is_one_source").then(pl.format("{}: {}", "verdict", "top_source"))
    if "top_source" in rows:
        rows = rows.with_columns(verdict=named.otherwise("verdict"))
    if method == "meaning_change":
        rows = rows.with_columns(pl.col(pl.List(pl.String)).list.head(3))
    if method == "scale" and not rows["word"].count():
        hidden.add("word")
    hidden |= {name for name in _OFTEN_EMPTY if name in rows and not rows[name].count()}
    return rows.drop(*hidden, "is_one_source", strict=False)


def _with_interval(rows: pl.DataFrame, estimate: str) -> pl.DataFrame:
    ends = [interval(low, high, estimate) for low, high in rows["low", "high"].rows()]
    after = rows.columns.index(estimate) + 1
    return rows.clone().insert_column(after, pl.Series(_INTERVAL, ends, pl.String))


def interval(low: Any, high: Any, estimate: str) -> str | None:
    if low is None or high is None:
        return None
    return f"{as_text(low, estimate)} to {as_text(high, estimate)}"


def as_text(value: Any, column: str) -> str:
    """A year or an id is a name, and gets no comma."""
    if isinstance(value, bool) or not isinstance(value, int | float) or column not in HEADINGS:
        return as_cell(value)
    if column in ("p_value", "q_value"):
        return f"{value:.3f}" if value >= 1e-3 else "<0.001"
    return f"{value:.1%}" if column in PERCENTAGES else as_number(value)


def for_print(rows: pl.DataFrame, method: str, sort_by: str | None) -> list[Column]:
    """The narrow table as text, under its headings."""
    if method in ("senses", "topics"):
        rows = by_label(rows).drop("line")
    elif {"left", "match", "right"} <= set(rows.columns):
        rows = rows.drop(*_OF_LINES, *(["weight"] if "distance" in rows else []), strict=False)
    rows = for_reading(rows, method, sort_by)
    rows = rows.drop("use") if method == "keyness" else rows
    columns = []
    for column in rows:
        is_right = column.name == "left" or (column.dtype.is_numeric() and column.name in HEADINGS)
        cells = [as_text(value, column.name) for value in column.to_list()]
        if column.dtype.is_float() and any("." in cell for cell in cells):
            cells = list(map(_with_decimals, cells))
        if any(cells) or rows.is_empty():
            name = column.name if method == "sql" else heading(column.name)
            columns.append(Column(as_cell(name), cells, is_right or column.name == "q_value"))
    return columns


def _with_decimals(cell: str) -> str:
    return f"{cell}.00" if re.fullmatch(r"-?\d\d?", cell) else cell


def is_agreement_telling(rows: pl.DataFrame) -> bool:
    return rows["compared"].is_between(2, _MANY_SOURCES).any()


def by_label(lines: pl.DataFrame) -> pl.DataFrame:
    """Senses or topics at a glance: each one's share, and the first of its lines."""
    weight = pl.col("weight").sum() if "weight" in lines else pl.len()
    text = (
        pl.col("text").str.head(90)
        if "text" in lines
        else pl.concat_str(pl.col("left").str.tail(45), "match", pl.col("right").str.head(45))
    )
    found = lines.group_by("label", maintain_order=True).agg(
        share=weight, line=pl.first("line"), example=text.first()
    )
    return found.with_columns(pl.col("share") / pl.col("share").sum()).sort(
        "share", descending=True
    )


def across_of(rows: pl.DataFrame) -> str | None:
    """What an answer says that its sources are."""
    return ", ".join(rows["across"].drop_nulls().unique(maintain_order=True)) or None


def has_sources(rows: pl.DataFrame) -> bool:
    return has_verdicts(rows) and rows["across"].count() > 0


def source_name(across: str | None) -> str:
    return (across or "").replace("doc_id", "document")


def sources_note(rows: pl.DataFrame) -> str | None:
    across = across_of(rows) if has_verdicts(rows) else None
    return across and f"The sources are counted by {source_name(across)}."


def sample_note(lines: Any) -> str | None:
    """What some labelled lines stand for, if they all say the same."""
    if not isinstance(lines, pl.DataFrame) or not {"query", "selection"} <= set(lines.columns):
        return None
    origins = lines["query", "selection"].unique().drop_nulls("query")
    if len(origins) != 1:
        return None
    query, selection = origins.row(0)
    documents = f"the documents where {selection}" if selection else "all the documents"
    return f"The sample is of the hits of “{query}” in {documents}."
