"""Lay an answer out for people. The library has chosen its rows, their order and their verdicts."""

from typing import Any

import polars as pl

from wordstats.arguments import ONE_SOURCE
from wordstats.display.values import as_number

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
_OFTEN_EMPTY = ("95% interval", "stability", "agreeing", "sources", "q_value", "verdict")
# Many sources are short ones. Most lack any given word, and so agree that it is underused.
_MANY_SOURCES = 100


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
    if "compared" in rows and not is_agreement_telling(rows):
        hidden.add("agreeing")
    if across_of(rows) == "doc_id":
        hidden.add("documents")
    rows = _with_short_q(marked(rows))
    if "low" in rows:
        rows = _with_interval(rows, ESTIMATES[method])
    named = pl.when("is_one_source").then(pl.format("{}: {}", "verdict", "top_source"))
    rows = rows.with_columns(
        pl.col(pl.List(pl.String)).list.head(3), verdict=named.otherwise("verdict")
    )
    hidden |= {name for name in _OFTEN_EMPTY if name in rows and not rows[name].count()}
    return rows.drop(*hidden, "is_one_source", strict=False)


def _with_interval(rows: pl.DataFrame, estimate: str) -> pl.DataFrame:
    ends = [None if low is None else _range(low, high) for low, high in rows["low", "high"].rows()]
    after = rows.columns.index(estimate) + 1
    return rows.clone().insert_column(after, pl.Series("95% interval", ends, pl.String))


def _with_short_q(rows: pl.DataFrame) -> pl.DataFrame:
    if "q_value" not in rows:
        return rows
    shown = [q if q is None else f"{q:.3f}" if q >= 1e-3 else "<0.001" for q in rows["q_value"]]
    return rows.with_columns(q_value=pl.Series(shown, dtype=pl.String))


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


def source_name(across: str | None) -> str:
    return (across or "").replace("doc_id", "document")


def sources_note(rows: pl.DataFrame) -> str | None:
    across = across_of(rows) if "across" in rows else None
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


def _range(low: float, high: float) -> str:
    return f"{as_number(low)} to {as_number(high)}"
