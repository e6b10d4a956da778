"""What rises, falls, peaks or jumps along a number or a date."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from wordstats.arguments import FALSE_DISCOVERIES, SHAPES, Scope, Testing
from wordstats.db import windows
from wordstats.db.statements import Query, sql
from wordstats.db.store import Store
from wordstats.errors import QueryError, SettingsError
from wordstats.linalg.permutation import q_values
from wordstats.linalg.shapes import Shape, best_shapes, shapes_for
from wordstats.query import answer, counts, hits
from wordstats.query.answer import samples as sampling
from wordstats.query.answer.evidence import FEW_USES
from wordstats.query.comparison import fitted
from wordstats.query.comparison.differences import Sides
from wordstats.query.comparison.items import context_counts, counted_items
from wordstats.query.question import Question, asking
from wordstats.query.time.axis import Axis, axis_of
from wordstats.settings import one_of, row_limit
from wordstats.syntax.cql import Queries

_COLUMNS = ("word", "frequency", "shape", "at", "log_ratio", "log_low", "log_high")


@dataclass(frozen=True)
class Followed:
    """Which rows are followed, and which of them are shown."""

    of: Any
    near: Queries | None
    exclude: Any
    shape: str | None
    k: int | None

    def __post_init__(self) -> None:
        row_limit(self.k)
        if self.shape is not None:
            one_of("shape", self.shape, SHAPES)
        if self.of is not None and self.near is not None:
            raise SettingsError("Collocates are single words.", "Give {of} or {near}, not both.")


def trends(store: Store, followed: Followed, scope: Scope, testing: Testing) -> pl.DataFrame:
    with asking(store, scope) as question:
        split = sampling.split(question)
        sides = _counted(split.question, followed)
        whole = split.rejoined(sides.counts, "word_id")
        rows = _tested_rows(question, whole, sides, followed, testing)
        sampled = fitted.sampled(split, rows, sides.counts, sides.sizes)
        shown = _best(sampled, axis_of(question, sampled.samples), followed)
        shown = shown.select("group_id", "word_id", *_COLUMNS, "p_value", "q_value")
        rows = fitted.judged(split, shown, whole)
        found = answer.evidence_table(question, rows, hidden=("agreeing", "compared"))
    is_flat = (pl.col("shape") == "steady") & (pl.col("verdict") == "Could be chance")
    if followed.near is None:
        found = found.cast({"frequency": pl.Int64})
    return found.with_columns(
        verdict=pl.when(is_flat).then(pl.lit("No clear change")).otherwise("verdict")
    )


def _counted(question: Question, followed: Followed) -> Sides:
    if followed.near is None:
        return counted_items(question, followed.of)
    runner, asked = question.runner, hits.read(question.store, followed.near)
    contexts = context_counts(question, asked, windows.stored(question.store.settings), "ignore")
    if not runner.count(contexts):
        raise QueryError(f"{asked.label!r} has no context in these documents.", "Widen {where}.")
    sizes = runner.keep(counts.context_sizes(question, contexts))
    collocates = sql(
        "queries/time/lasting_collocates",
        context_counts=contexts,
        context_sizes=sizes,
        source_words=counts.of_words(question),
        sources=question.selection.sources,
    )
    return Sides(contexts, sizes, runner.keep(collocates))


def _tested_rows(
    question: Question, counts: Query, sides: Sides, followed: Followed, testing: Testing
) -> Query:
    rows = sql(
        "queries/time/followed_words",
        source_counts=counts,
        vocabulary=sides.items,
        exclude=question.vocabulary.word_list("exclude", followed.exclude),
        min_sources=question.selection.checked_least(testing.min_sources),
        min_frequency=testing.min_frequency or 0,
    )
    is_chosen = testing.min_frequency is not None
    rows = sql("queries/comparison/common_rows", counted_rows=rows, every=is_chosen, least=FEW_USES)
    return answer.numbered(question, sql("queries/time/tested_only", counted_rows=rows))


def _best(sampled: fitted.Sampled, axis: Axis, followed: Followed) -> pl.DataFrame:
    shapes = shapes_for(axis.positions, axis.places, sampled.sources)
    rows = _shaped(sampled, axis, shapes)
    if followed.shape is not None:
        rows = rows.filter(shape=followed.shape)
    is_steady = pl.col("shape") == "steady"
    if followed.shape != "steady":
        rows = rows.sort(is_steady, -pl.col("strength"), "word")[: followed.k]
    # A slope's size is that of a straight line's ends, however the slope bends.
    rows = rows.with_columns(curve=pl.when(pl.col("at").is_null()).then(0).otherwise("curve"))
    rows = rows.with_row_index("rank")
    rows = pl.concat(
        sampled.estimates(alike, sampled.regression(shapes[curve].heights[axis.places]))
        for curve, alike in _by_curve(rows)
    )
    if followed.shape == "steady":
        widest = pl.max_horizontal(pl.col("log_low", "log_high").abs())
        return rows.sort(widest, "word")[: followed.k]
    return rows.sort("rank")


def _shaped(sampled: fitted.Sampled, axis: Axis, shapes: list[Shape]) -> pl.DataFrame:
    """Each row is tested as a straight line, and as the shape that fits it best."""

    def tested(curve: int, rows: pl.DataFrame) -> pl.DataFrame:
        shape, strength = shapes[curve], pl.col("strength")
        up, down = map(pl.lit, shape.names)
        return sampled.tests(rows, sampled.regression(shape.heights[axis.places])).with_columns(
            curve=curve,
            shape=pl.when(strength > 0).then(up).otherwise(down),
            at=pl.lit(None if shape.at is None else axis.starts[shape.at], axis.starts.dtype),
            corrected=(pl.col("p_value") * shape.tries).clip(upper_bound=1),
            strength=strength.abs() - np.log(shape.tries),
        )

    curves = best_shapes(sampled.scores, sampled.weights, axis.places, shapes)
    lines = tested(0, sampled.rows)
    best = pl.concat(tested(*some) for some in _by_curve(sampled.rows.with_columns(curve=curves)))
    best = best.sort("row_id").select(lines.columns)
    p = np.minimum(lines["corrected"].to_numpy(), best["corrected"].to_numpy())
    # To call a word steady is a claim too, so any shape that passes by itself is named.
    is_best = best["p_value"] < FALSE_DISCOVERIES
    changes = is_best | (lines["p_value"] < FALSE_DISCOVERIES)
    rows = pl.concat([best.filter(is_best), lines.filter(~is_best)]).sort("row_id")
    return rows.with_columns(
        shape=pl.when(changes).then("shape").otherwise(pl.lit("steady")),
        p_value=p,
        q_value=q_values(p),
        strength=np.maximum(lines["strength"], best["strength"]),
    )


def _by_curve(rows: pl.DataFrame) -> list[tuple[int, pl.DataFrame]]:
    return [(alike["curve"][0], alike) for alike in rows.partition_by("curve")] or [(0, rows)]
