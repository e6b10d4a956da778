"""Compare two sides with other things held equal, and say so where time is not."""

import re
from collections.abc import Callable

import polars as pl

from wordstats.arguments import FALSE_DISCOVERIES, Testing
from wordstats.db.statements import Fragment, sql, table
from wordstats.errors import SettingsError, warn
from wordstats.linalg.permutation import q_values
from wordstats.query import answer
from wordstats.query.answer import samples as sampling
from wordstats.query.answer.evidence import FEW_USES
from wordstats.query.comparison import fitted
from wordstats.query.comparison.differences import Order, Sides, compared, differences_of
from wordstats.query.question import Question
from wordstats.syntax.columns import quoted

# The sides differ strongly if, by some date, one has this much more of its text than the other.
_LARGEST_LEAD = 0.3
# The test's best rows are ordered anew by their ratios, which is slower and finds more.
_WEIGHED = 500
_ESTIMATES = ("log_ratio", "log_low", "log_high", "p_value", "q_value")


def comparison(
    question: Question,
    counted: Callable[[Question], Sides],
    layout: str,
    order: Order,
    testing: Testing,
) -> pl.DataFrame:
    """`counted` counts the two sides by whatever sources it is given."""
    if not question.selection.scope.terms:
        return with_time_noted(
            question, compared(question, counted(question), layout, order, testing)
        )
    if testing.seed:
        raise SettingsError("With a control, nothing is drawn at random.", "Leave {seed} out.")
    split = sampling.split(question)
    sides = counted(split.question)
    counts = split.rejoined(sides.counts, "word_id")
    sizes = sql("queries/counts/whole_sizes", part_sizes=sides.sizes, source_parts=split.parts)
    _, every = differences_of(question, sides._replace(counts=counts, sizes=sizes), testing)
    is_chosen = testing.min_frequency is not None
    every = sql(
        "queries/comparison/common_rows", counted_rows=every, every=is_chosen, least=FEW_USES
    )
    sampled = fitted.sampled(split, answer.numbered(question, every), sides.counts, sides.sizes)
    is_separable = len(sampling.separable(question, sampled.samples)) > 0
    if is_separable:
        shown = _adjusted(sampled, order)
    else:
        shown = sampled.rows.sort("log_likelihood", "word", descending=[True, False])[: order.k]
        unknown = dict.fromkeys(_ESTIMATES, pl.lit(None, pl.Float64))
        shown = shown.with_columns(**unknown, use=pl.lit(None, pl.String))
    rows = sql(layout, differences=fitted.judged(split, shown, counts))
    found = answer.evidence_table(question, rows, expects_intervals=is_separable)
    return found if is_separable else found.with_columns(verdict=pl.lit(sampling.INSEPARABLE))


def _adjusted(sampled: fitted.Sampled, order: Order) -> pl.DataFrame:
    is_target = 1.0 - sampled.samples["group_id"].to_numpy()
    fit = sampled.regression(is_target, sampling.controls(sampled.samples))
    rows = sampled.tests(sampled.rows, fit).with_columns(
        p_value=pl.when("is_tested").then("p_value")
    )
    tested = rows.filter("is_tested")
    rows = rows.join(
        tested.select("row_id", q_value=q_values(tested["p_value"].to_numpy())), "row_id", "left"
    )
    if order.use is not None:
        rows = rows.filter((pl.col("strength") > 0) == (order.use == "over"))
    size = pl.col("strength").abs()
    rows = rows.sort("is_tested", size, "word", descending=[True, True, False])
    if order.sort_by == "log_ratio":
        rows = sampled.estimates(rows, fit)
    elif order.sort_by == "evidence":
        rows = rows.join(
            sampled.estimates(rows[:_WEIGHED], fit)["row_id", "evidence"], "row_id", "left"
        )
    falling = {
        "evidence": [
            pl.col("is_tested"),
            pl.col("q_value") < FALSE_DISCOVERIES,
            pl.col("evidence"),
        ],
        **{name: [-pl.col("p_value")] for name in ("p_value", "q_value")},
        "log_ratio": [pl.col("log_ratio").abs()],
        "count": [pl.col("frequency")],
        "other_count": [pl.col("reference_frequency")],
    }.get(order.sort_by, [pl.col(order.sort_by)])
    rows = rows.sort(*falling, size, -pl.col("word").rank(), descending=True, nulls_last=True)
    rows = sampled.estimates(rows[: order.k], fit)
    use = pl.when(pl.col("log_ratio") > 0).then(pl.lit("over")).otherwise(pl.lit("under"))
    return rows.with_columns(use=use).filter(use == order.use if order.use else True)


def with_time_noted(question: Question, found: pl.DataFrame) -> pl.DataFrame:
    """A difference between sides that were written at different times may be one of those times."""
    selection, holds = question.selection, pl.col("verdict").str.starts_with("Holds")
    if selection.scope.terms or not found.select(holds.any()).item():
        return found
    times = _time_columns(question)
    for name in times:
        leads = sql(
            "queries/comparison/time_lead",
            selected_documents=selection.documents,
            column=Fragment(quoted(name)),
        )
        sides = question.runner.row(leads)
        # Sides that were chosen by their dates are meant to differ in them.
        if sides["are_apart"] and _differ_in_dates_alone(question, times):
            break
        if (sides["lead"] or 0) >= _LARGEST_LEAD:
            warn(
                f"The two sides differ strongly in {name!r}, so their differences may be those of "
                "their times.",
                "To allow for that, use {control}.",
                control=name,
            )
            noted = pl.concat_str("verdict", pl.lit(f"; the sides differ in {name}"))
            return found.with_columns(verdict=pl.when(holds).then(noted).otherwise("verdict"))
    return found


def _differ_in_dates_alone(question: Question, times: list[str]) -> bool:
    """Whether the two sides' conditions ask the same of all other columns."""
    scope = question.selection.scope
    others = {name.lower() for name in question.runner.column_types(table("documents"))}
    others -= {time.lower() for time in times}

    def clauses(*conditions: object) -> set[str]:
        each = (c for text in conditions for c in re.split(r"\band\b", str(text).lower()))
        return {c.strip("() ") for c in each if any(name in c for name in others)}

    return clauses(*scope.keys or [str(scope.where)]) == clauses(scope.against)


def _time_columns(question: Question) -> list[str]:
    """Dates, and whole numbers that are named or sized like years."""

    def load() -> list[str]:
        about = question.runner.frame(table("documents"))[:, 3:]
        return [
            column.name
            for column in about
            if column.dtype in (pl.Date, pl.Datetime)
            or (column.dtype.is_numeric() and ("year" in column.name.lower() or _are_years(column)))
        ]

    return question.store.loaded("time columns", load)


def _are_years(column: pl.Series) -> bool:
    return column.dtype.is_integer() and column.count() > 0 and column.is_between(1000, 2100).all()
