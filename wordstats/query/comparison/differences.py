"""From the counts on two sides to the rows that set them apart, however those were counted."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from wordstats.arguments import DIFFERENCE_SCORES, FALSE_DISCOVERIES, Testing
from wordstats.db.statements import Fragment, Query, sql, table
from wordstats.errors import SettingsError
from wordstats.query import answer
from wordstats.query.answer import significance
from wordstats.query.answer.evidence import rate_variances
from wordstats.query.question import Question
from wordstats.settings import one_of, row_limit

# What falls from the first row to the last, where it is not the column of that name.
_FALLING = {
    "evidence": "(p_value IS NOT NULL, evidence)",
    "log_ratio": "abs(log_ratio)",
    "count": "frequency",
    "other_count": "reference_frequency",
    **dict.fromkeys(("p_value", "q_value"), "(p_value IS NOT NULL, -p_value, strength)"),
}
_NO_TESTS = dict.fromkeys(("p_value", "q_value", "strength"), pl.lit(None, pl.Float64))


class Sides(NamedTuple):
    """Group 0 is the target, and group 1 the reference."""

    counts: Query  # group_id, source_id, word_id, count
    sizes: Query  # as in sql/queries/scope/sources.sql
    items: Query = table("vocabulary")
    excluded: Sequence[str] = ()
    may_pair: bool = True
    has_sources: bool = True  # False if the reference is only a list of totals


@dataclass(frozen=True)
class Order:
    k: int | None
    use: str | None
    sort_by: str

    def __post_init__(self) -> None:
        row_limit(self.k)
        one_of("sort_by", self.sort_by, DIFFERENCE_SCORES)
        if self.use is not None:
            one_of("use", self.use, ("over", "under"))

    def first(self, differences: Query, score: str) -> Query:
        given = {"sort_by": Fragment(_FALLING.get(score, score)), "use": self.use, "k": self.k}
        return sql("queries/comparison/best_differences", differences=differences, **given)


def compared(
    question: Question, sides: Sides, layout: str, order: Order, testing: Testing
) -> pl.DataFrame:
    """`layout` is the file that gives the differences their public columns."""
    has_sources = question.selection.across is not None
    if not (has_sources and sides.has_sources):
        _refuse_a_test(order, testing)
    may_pair = sides.may_pair and has_sources
    samples = sql("queries/answer/side_samples", sizes=sides.sizes, may_pair=may_pair)
    samples = question.runner.keep(samples)
    counted = {"side_counts": sides.counts, "samples": samples}
    every = sql(
        "queries/comparison/differences",
        contingency=sql("queries/comparison/side_contingency", **counted),
        vocabulary=sides.items,
        exclude=list(sides.excluded),
        min_sources=question.selection.checked_least(testing.min_sources),
        min_frequency=testing.min_frequency or 0,
    )
    if has_sources:
        chosen = _tested(question, sides, samples, every, order, testing)
        agreeing = sql("queries/comparison/agreeing_rows", differences=chosen, **counted)
        rows = _bounded(question, sides, samples, agreeing)
    else:
        score = "log_likelihood" if order.sort_by == "evidence" else order.sort_by
        rows = sql("queries/answer/unsupported_rows", scored_rows=order.first(every, score))
        rows = sql("queries/comparison/untested_rows", scored_rows=rows)
    judged = sql("queries/answer/tested_rows", bounded_rows=rows, level=FALSE_DISCOVERIES)
    rows = sql(layout, differences=judged)
    return answer.evidence_table(question, rows, expects_intervals=sides.has_sources)


def _refuse_a_test(order: Order, testing: Testing) -> None:
    lacks = "A test needs sources on both sides, and this comparison has none."
    if order.sort_by in ("p_value", "q_value"):
        raise SettingsError(lacks, "Use {sort_by}.", sort_by="log_likelihood")
    if testing.seed:
        raise SettingsError(lacks, "Nothing is drawn at random, so leave {seed} out.")


def _tested(
    question: Question, sides: Sides, samples: Query, every: Query, order: Order, testing: Testing
) -> Query:
    """The rows that come first, with their p-values and q-values."""
    runner, every = question.runner, answer.numbered(question, every)
    given = {"tested": every, "samples": samples}
    scores = runner.keep(sql("queries/answer/sample_scores", side_counts=sides.counts, **given))
    found = runner.frame(every).sort("row_id")
    tests = found.select("word_id").with_columns(**_NO_TESTS)
    if sides.has_sources and len(found):
        sampled = runner.frame(samples).sort("sample_id")
        tests = tests.update(
            significance.tested(runner, found, scores, sampled, testing), "word_id"
        )
    ranked = every
    if order.sort_by == "evidence":
        ranked = sql("queries/comparison/moderated_differences", sample_scores=scores, **given)
    with runner.lent("tests", tests) as lent:
        ranked = sql("queries/comparison/tested_differences", differences=ranked, tests=lent)
        first = runner.frame(order.first(ranked, order.sort_by))
    # Only the shown rows' tests go into the SQL that a user is shown.
    shown = runner.keep_frame("tests", first["word_id", "p_value", "q_value", "row_id"])
    return runner.keep(sql("queries/comparison/tested_differences", differences=every, tests=shown))


def _bounded(question: Question, sides: Sides, samples: Query, rows: Query) -> Query:
    """With their sources, and the limits of the ratio of their two rates."""
    keep, rows = question.runner.keep, question.runner.keep(rows)
    counted = {"differences": rows, "side_counts": sides.counts, "samples": samples}
    counts = keep(sql("queries/comparison/paired_counts", **counted))
    sizes = sql("queries/comparison/paired_sizes", samples=samples)
    items = sql("queries/comparison/side_items", differences=rows)
    variances = sql(
        "queries/comparison/paired_variances",
        rate_variances=keep(rate_variances(items, counts, sizes)),
        item_counts=counts,
        sources=sizes,
    )
    limits = sql("queries/answer/rate_limits", rate_variances=variances)
    pooled = answer.Basis(
        "word_id",
        sql("queries/comparison/pooled_counts", side_counts=sides.counts),
        sql("queries/comparison/pooled_sources", samples=samples),
    )
    return sql(
        "queries/answer/bounded_rows",
        supported_rows=answer.supported(question, rows, pooled),
        limits=sql("queries/comparison/ratio_limits", rate_limits=keep(limits)),
    )
