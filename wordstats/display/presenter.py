"""How an answer is shown to people: in the terminal, in charts, in the report and in the explorer.

A method keeps its released defaults. People get the best answer that the product has, and this is
the one place that says what that is, and what its evidence amounts to.
"""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

import polars as pl

from wordstats.arguments import FALSE_DISCOVERIES
from wordstats.corpus import Corpus
from wordstats.display.values import as_number

# The column that low and high belong to, for each method that has them.
ESTIMATES = {
    **dict.fromkeys(("frequency", "word_list", "ngrams"), "per_million"),
    **dict.fromkeys(("keyness", "contrast"), "log_ratio"),
    "collocates": "pmi",
    "sketch": "log_dice",
}
_BEST: dict[str, dict[str, Any]] = {
    "most_similar": {"forms": False},
    "compare": {"forms": False},
    "explain": {"sort_by": "evidence"},
    "meaning_change": {"contexts": 4},
}
# A reader has the verdict, the interval and the mark in place of these.
_DETAILS = (
    *("top_share", "text_share", "is_one_source", "p_value", "low", "high", "compared"),
    *("expected", "npmi", "t_score"),
)
_FEW_SOURCES = 3
# Many sources are short ones. Most lack any given word, and so agree that it is underused.
_MANY_SOURCES = 100


def best_arguments(corpus: Corpus, method: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords of a call, with the best choice for each that the person left open."""
    chosen = {name: value for name, value in given.items() if value is not None}
    best = dict(_BEST.get(method, {}))
    across = chosen.get("across", default_across(corpus))
    if (method in ESTIMATES or method == "meaning_change") and across is not None:
        best |= {"across": across, "name_source": True}
        if method in ("keyness", "contrast"):
            best["sort_by"] = "evidence"
    if method == "most_similar":
        best["space"] = corpus.contents.best_space
    return {**given, **best, **chosen}


def default_across(corpus: Corpus) -> str | None:
    """Documents, if there are several and their tokens are stored."""
    return "doc_id" if corpus.settings.keep_text and corpus.contents.documents > 1 else None


def ask(corpus: Corpus, method: str, *args: Any, **given: Any) -> pl.DataFrame:
    arguments = best_arguments(corpus, method, given)
    return judged(corpus, getattr(corpus, method)(*args, **arguments), arguments.get("across"))


def judged(corpus: Corpus, rows: pl.DataFrame, across: object) -> pl.DataFrame:
    """With `is_one_source` where there are sources, and a `verdict` where there is a test."""
    verdict: Any = pl.when(pl.lit(False)).then(pl.lit(""))
    if "text_share" in rows:
        # The source has its own share of the hits, and over half of those that are left.
        is_one_source = pl.col("top_share") > (1 + pl.col("text_share")) / 2
        rows = rows.with_columns(is_one_source=is_one_source.fill_null(False))
        verdict = pl.when("is_one_source").then(pl.lit("Mostly one source"))
        if across == "doc_id":
            rows = rows.with_columns(top_source=titles(corpus, rows["top_source"]))
    has_agreement = {"agreeing", "compared"} <= set(rows.columns)
    if "q_value" in rows and "share" in rows:
        differs = pl.when(pl.col("q_value") < FALSE_DISCOVERIES).then(pl.lit("Differs by group"))
        chance = differs.when(pl.col("q_value").is_not_null()).then(pl.lit("Could be chance"))
        return rows.with_columns(verdict=chance.otherwise(pl.lit("Not tested")))
    if "q_value" in rows:
        holds = pl.col("q_value") < FALSE_DISCOVERIES
        verdict = verdict.when(pl.col("q_value").is_null()).then(pl.lit("Not tested"))
        if "low" in rows:
            spans_zero = pl.col("low") * pl.col("high") < 0
            verdict = verdict.when(holds & spans_zero).then(pl.lit("Holds, but its size is unsure"))
        verdict = verdict.when(holds).then(pl.lit("Holds across sources"))
        if has_agreement:
            are_few = (pl.col("compared") <= _FEW_SOURCES) & (
                pl.col("agreeing") == pl.col("compared")
            )
            verdict = verdict.when(are_few).then(pl.lit("Too few sources to tell"))
        rows = rows.with_columns(verdict=verdict.otherwise(pl.lit("Could be chance")))
    if has_agreement:
        rows = rows.with_columns(agreeing=pl.format("{} of {}", "agreeing", "compared"))
    if {"low", "sources"} <= set(rows.columns) and not {"per_million", "share"} & set(rows.columns):
        rows = rows.with_columns(pl.when(pl.col("sources") > 1).then(pl.col("low", "high")))
    return rows


def for_reading(rows: pl.DataFrame, method: str, sort_by: str | None) -> pl.DataFrame:
    """Judged rows as one narrow table."""
    if method == "shares":
        rows = _with_interval(rows, "share")
        return _with_short_q(rows).drop("low", "high", "p_value", strict=False)
    if "is_one_source" not in rows:
        return rows
    if "low" in rows:
        rows = _with_interval(rows, ESTIMATES[method])
    rows = _with_short_q(rows)
    hidden = {*_DETAILS, "top_source", *["log_likelihood"] * (sort_by == "evidence")} - {sort_by}
    if "compared" in rows and not is_agreement_telling(rows):
        hidden.add("agreeing")
    if "95% interval" in rows and not rows["95% interval"].count():
        hidden.add("95% interval")
    rows = rows.with_columns(pl.col(pl.List(pl.String)).list.head(3))
    if rows["is_one_source"].any():
        marks = pl.when("is_one_source").then(pl.format("* {}", "top_source"))
        rows = rows.with_columns(marks.alias("mostly in"))
    return rows.drop(hidden, strict=False)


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


def source_name(across: object) -> str:
    return "document" if across in (None, "doc_id") else str(across)


def one_source_note(across: object) -> str:
    return (
        f"* marks a row that has most of its hits in one {source_name(across)}, far beyond its "
        "share of the text."
    )


def _range(low: float, high: float) -> str:
    return f"{as_number(low)} to {as_number(high)}"


def titles(corpus: Corpus, doc_ids: pl.Series) -> pl.Series:
    """A document's title, or else its file or metadata, with its id. Other corpora's stay."""
    query = "FROM documents WHERE doc_id IN (SELECT unnest(?::BIGINT[]))"
    own = doc_ids.cast(pl.Int64, strict=False).drop_nulls().unique().to_list()
    names = {}
    for row in corpus.sql(query, [own]).iter_rows(named=True):
        about = [str(value)[:30] for value in list(row.values())[3:5] if value is not None]
        file = PurePath(row["source_path"] or ", ".join(about) or "document").name
        names[str(row["doc_id"])] = str(row.get("title") or f"{file} ({row['doc_id']})")
    return doc_ids.cast(pl.String).replace(names)
