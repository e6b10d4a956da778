"""From the counts on two sides to the rows that set them apart, however those were counted."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import polars as pl

from wordstats.arguments import DIFFERENCE_SCORES, Evidence
from wordstats.db.statements import Fragment, Query, sql, table
from wordstats.errors import SettingsError, option, warn
from wordstats.query import answer
from wordstats.query.answer import significance
from wordstats.query.question import Question
from wordstats.settings import one_of, row_limit

_AS_IN_KEYNESS = {"count": "frequency", "other_count": "reference_frequency"}
_TESTS = ("p_value", "q_value")


class Sides(NamedTuple):
    """Group 0 is the target, and group 1 the reference."""

    counts: Query  # group_id, source_id, word_id, count
    sizes: Query  # group_id, source_id, source, size
    items: Query = table("vocabulary")
    may_pair: bool = True
    has_sources: bool = True  # False if the reference is only a list of totals


@dataclass(frozen=True)
class Order:
    k: int | None
    use: str | None
    sort_by: str | None

    def __post_init__(self) -> None:
        row_limit(self.k)
        if self.use is not None:
            one_of("use", self.use, ("over", "under"))
        if self.sort_by is not None:
            one_of("sort_by", self.sort_by, DIFFERENCE_SCORES)

    def first(self, differences: Query) -> Query:
        score = _AS_IN_KEYNESS.get(str(self.sort_by), self.sort_by or "log_likelihood")
        return sql(
            "queries/comparison/best_differences",
            differences=differences,
            sort_by=Fragment("abs(log_ratio)" if score == "log_ratio" else score),
            use=self.use,
            k=self.k,
        )


def compared(
    question: Question, sides: Sides, layout: str, order: Order, evidence: Evidence
) -> pl.DataFrame:
    """`layout` is the file that gives the differences their public columns."""
    runner, scope = question.runner, question.selection.scope
    evidence.check(scope, is_tested=True)
    may_pair = sides.may_pair and scope.across is not None
    samples = runner.keep(sql("queries/answer/samples", sizes=sides.sizes, may_pair=may_pair))
    counted = {"side_counts": sides.counts, "samples": samples}
    every = sql(
        "queries/comparison/differences",
        contingency=sql("queries/comparison/side_contingency", **counted),
        vocabulary=sides.items,
        min_sources=evidence.min_sources,
        min_frequency=evidence.min_frequency,
    )
    if order.sort_by in _TESTS and (scope.across is None or not sides.has_sources):
        raise SettingsError(
            f"Sorting by {order.sort_by} needs a test, and so {option('across')} and sources on "
            "both sides. Sort by evidence or log_likelihood."
        )
    if scope.across is None:
        return answer.table(
            question, sql(layout, differences=order.first(every)), hidden=["word_id"]
        )

    every = runner.keep(sql("queries/answer/numbered_rows", ordered=every))
    scores = runner.keep(sql("queries/answer/sample_scores", tested=every, **counted))
    sampled = runner.frame(samples).sort("sample_id")
    has_interval = sides.has_sources and _has_several_a_side(sampled, scope.across)
    tested = runner.frame(every).sort("row_id")
    if sides.has_sources and len(tested):
        tested = significance.tested(runner, tested, scores, sampled, evidence.seed)
    else:
        tested = tested.with_columns(
            pl.lit(None, pl.Float64).alias(n) for n in (*_TESTS, "strength")
        )
    words = _first_words(question, order, tested, every, scores, samples)
    chosen = sql("queries/comparison/chosen_words", differences=every, words=words)
    if order.sort_by == "evidence":
        agreeing = sql("queries/comparison/agreeing_rows", differences=chosen, **counted)
        chosen = sql("queries/comparison/chosen_words", differences=agreeing, words=words)
    estimate = answer.Estimate(
        "log_ratio",
        partial(sql, "queries/answer/ratio_terms", **counted),
        sql("queries/comparison/compared_sources", samples=samples),
        has_interval,
    )
    found = answer.table(
        question,
        sql(layout, differences=sql("queries/comparison/unnumbered_rows", numbered=chosen)),
        estimate,
        hidden=["word_id"] if evidence.name_source else ["word_id", "text_share"],
        name_source=evidence.name_source or order.sort_by == "evidence",
        added="Python chose the words, and adds p_value and q_value by shuffling sources.",
    )
    shown = pl.DataFrame({"word": words}, {"word": pl.String})
    return found.hstack(shown.join(tested, "word", maintain_order="left").select(_TESTS))


def _first_words(
    question: Question,
    order: Order,
    tested: pl.DataFrame,
    every: Query,
    scores: Query,
    samples: Query,
) -> list[str]:
    if order.sort_by in _TESTS or (order.sort_by is None and tested["p_value"].count()):
        surest = tested.sort(["p_value", "strength", "word"], descending=[False, True, False])
        return (surest.filter(use=order.use) if order.use else surest)["word"][: order.k].to_list()
    if order.sort_by == "evidence":
        path = "queries/comparison/moderated_differences"
        every = sql(path, tested=every, sample_scores=scores, samples=samples)
    return question.runner.frame(order.first(every))["word"].to_list()


def _has_several_a_side(samples: pl.DataFrame, across: object) -> bool:
    alone = samples.filter(pl.len().over("group_id") == 1)
    if len(alone):
        cure = (
            "Cut that document into parts, such as chapters, to see if a word marks all of it"
            if across == "doc_id"
            else f"Use the documents as sources: set {option('across')} to doc_id"
        )
        side = ("target", "reference")[alone["group_id"].to_numpy().min()]
        warn(f"The {side} is one source, so its rows have no interval. {cure}.")
    return alone.is_empty()
