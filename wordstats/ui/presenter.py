"""How an answer is shown to people: in the terminal, in charts, in the report and in the explorer.

A method keeps its released defaults. People get the best answer that the product has, and this is
the one place that says what that is, and what its evidence amounts to.
"""

from collections.abc import Mapping
from typing import Any

import polars as pl

from wordstats.corpus import Corpus

# The column that low and high belong to, for each method that has them.
ESTIMATES = {
    **dict.fromkeys(("frequency", "word_list", "ngrams"), "per_million"),
    **dict.fromkeys(("keyness", "contrast"), "log_ratio"),
    "collocates": "pmi",
    "sketch": "log_dice",
}
FALSE_DISCOVERIES = 0.05
_DOMINANT_SHARE = 0.5


def best_arguments(corpus: Corpus, method: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords of a call, with the best choice for each that the person left open."""
    best: dict[str, Any] = {}
    if method in ESTIMATES or method == "meaning_change":
        best["across"] = default_across(corpus)
    if method == "most_similar":
        best["space"] = corpus.contents.best_space
    chosen = {name: value for name, value in given.items() if value is not None}
    return {**given, **{name: v for name, v in best.items() if v is not None}, **chosen}


def default_across(corpus: Corpus) -> str | None:
    """Documents, if there are several and their tokens are stored."""
    return "doc_id" if corpus.settings.keep_text and corpus.contents.documents > 1 else None


def ask(corpus: Corpus, method: str, *args: Any, **given: Any) -> pl.DataFrame:
    return judged(getattr(corpus, method)(*args, **best_arguments(corpus, method, given)))


def judged(rows: pl.DataFrame) -> pl.DataFrame:
    """With `is_one_source` where there are sources, and a `verdict` where there is a test."""
    verdict = pl.when(pl.lit(False)).then(pl.lit(""))
    if "top_share" in rows:
        rows = rows.with_columns(
            is_one_source=(pl.col("top_share") > _DOMINANT_SHARE).fill_null(False)
        )
        verdict = pl.when("is_one_source").then(pl.lit("Mostly one source"))
    if "q_value" in rows:
        holds = verdict.when(pl.col("q_value") < FALSE_DISCOVERIES)
        rows = rows.with_columns(
            verdict=holds.then(pl.lit("Holds across sources")).otherwise(pl.lit("Could be chance"))
        )
    return rows


def source_name(across: object) -> str:
    return "document" if across in (None, "doc_id") else str(across)


def one_source_note(across: object) -> str:
    return f"* marks a row with over half of its hits in one {source_name(across)}."
