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
from wordstats.query.comparison.fitted import pooled
from wordstats.query.question import Question
from wordstats.settings import one_of, row_limit

# What falls from the first row to the last, where it is not the column of that name.
_FALLING = {
    "evidence": "(is_tested, evidence)",
    "log_ratio": "abs(log_ratio)",
    "count": "frequency",
    "other_count": "reference_frequency",
    **dict.fromkeys(("p_value", "q_value"), "(is_tested, -p_value, strength)"),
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
        return first_rows(differences, score, self.k, self.use)


def first_rows(differences: Query, score: str, k: object, use: str | None = None) -> Query:
    given = {"sort_by": Fragment(_FALLING.get(score, score)), "use": use, "k": k}
    return sql("queries/comparison/best_differences", differences=differences, **given)


def compared(
    question: Question, sides: Sides, layout: str, order: Order, testing: Testing
) -> pl.DataFrame:
    """`layout` is the file that gives the differences their public columns."""
    has_sources = question.selection.across is not None
    if not (has_sources and sides.has_sources):
        _refuse_a_test(order, testing)
    samples, every = differences_of(question, sides, testing)
    if has_sources:
        chosen = _tested(question, sides, samples, every, order, testing)
    else:
        chosen = order.first(
            every, "log_likelihood" if order.sort_by == "evidence" else order.sort_by
        )
    rows = sql(layout, differences=judged(question, sides, samples, chosen))
    return answer.evidence_table(question, rows, expects_intervals=sides.has_sources)


def differences_of(question: Question, sides: Sides, testing: Testing) -> tuple[Query, Query]:
    """The samples, and a row for each word that they use."""
    may_pair = sides.may_pair and question.selection.across is not None
    samples = sql("queries/answer/side_samples", sizes=sides.sizes, may_pair=may_pair)
    samples = question.runner.keep(samples)
    counted = {"side_counts": sides.counts, "samples": samples}
    return samples, sql(
        "queries/comparison/differences",
        contingency=sql("queries/comparison/side_contingency", **counted),
        vocabulary=sides.items,
        exclude=list(sides.excluded),
        side_counts=sides.counts,
        min_sources=question.selection.checked_least(testing.min_sources),
        min_frequency=testing.min_frequency or 0,
    )


def scores_of(
    question: Question, sides: Sides, samples: Query, every: Query, testing: Testing
) -> tuple[Query, Query]:
    """The differences, numbered and with whether each is tested; and their scores by sample."""
    testable = sql(
        "queries/comparison/testable_rows",
        differences=every,
        samples=samples,
        every=testing.min_frequency is not None or not sides.has_sources,
        level=FALSE_DISCOVERIES,
    )
    every = answer.numbered(question, testable)
    given = {"tested": every, "samples": samples, "side_counts": sides.counts}
    return every, question.runner.keep(sql("queries/answer/sample_scores", **given))


def with_evidence(every: Query, scores: Query, samples: Query) -> Query:
    given = {"tested": every, "samples": samples, "sample_scores": scores}
    return sql("queries/comparison/moderated_differences", **given)


def judged(question: Question, sides: Sides, samples: Query, chosen: Query) -> Query:
    """The rows that are shown, with their sources, intervals and verdicts."""
    if question.selection.across is None:
        rows = sql("queries/answer/unsupported_rows", scored_rows=chosen)
        rows = sql("queries/comparison/untested_rows", scored_rows=rows)
    else:
        counted = {"differences": chosen, "side_counts": sides.counts, "samples": samples}
        rows = _bounded(
            question, sides, samples, sql("queries/comparison/agreeing_rows", **counted)
        )
    return sql("queries/answer/tested_rows", bounded_rows=rows, level=FALSE_DISCOVERIES)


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
    runner, (every, scores) = question.runner, scores_of(question, sides, samples, every, testing)
    found = runner.frame(every).sort("row_id")
    tests = found.select("word_id").with_columns(**_NO_TESTS)
    if sides.has_sources and len(found):
        sampled = runner.frame(samples).sort("sample_id")
        tests = tests.update(
            significance.tested(runner, found, scores, sampled, testing), "word_id"
        )
    ranked = with_evidence(every, scores, samples) if order.sort_by == "evidence" else every
    with runner.lent("tests", tests) as lent:
        ranked = sql("queries/comparison/tested_differences", differences=ranked, tests=lent)
        first = runner.frame(runner.keep(order.first(ranked, order.sort_by)))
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
    return sql(
        "queries/answer/bounded_rows",
        supported_rows=answer.supported(question, rows, pooled(rows, sides.counts, samples)),
        limits=sql("queries/comparison/ratio_limits", rate_limits=keep(limits)),
    )
