"""What sets one side apart from another: the words of documents, or the contexts of words."""

from functools import partial

import polars as pl

from wordstats.arguments import Evidence, Scope
from wordstats.db import windows
from wordstats.db.statements import Query, sql, union
from wordstats.db.store import Store
from wordstats.errors import QueryError, SettingsError
from wordstats.query import answer, counts, hits
from wordstats.query.answer import significance
from wordstats.query.question import Question, asking
from wordstats.query.scope import select_overlapping, select_sides
from wordstats.settings import one_of, row_limit
from wordstats.syntax.cql import Queries


def keyness(
    store: Store, k: int | None, use: str | None, scope: Scope, evidence: Evidence
) -> pl.DataFrame:
    store.require_text()
    with asking(store, scope, select_sides) as question:
        side_counts = question.runner.keep(counts.of_words(question))
        return _compared(question, side_counts, "queries/comparison/keywords", k, use, evidence)


def contrast(
    store: Store,
    queries: tuple[Queries, Queries | None],
    k: int | None,
    use: str | None,
    punctuation: str,
    scope: Scope,
    evidence: Evidence,
) -> pl.DataFrame:
    store.require_text()
    first, second = (hits.read(store, queries[0] if q is None else q, punctuation) for q in queries)
    if first == second and scope.where is None:
        raise SettingsError("A contrast needs two sides. Give another word, or a `where`.")
    with asking(store, scope, select_sides if first == second else select_overlapping) as question:
        sides = []
        for number, (label, pattern) in enumerate((first, second)):
            side = question._replace(selection=question.selection.side(number))
            found = hits.find(side, pattern, punctuation)
            contexts = counts.of_contexts(side, found, windows.stored(store.settings))
            counted = sql("queries/comparison/side_contexts", context_counts=contexts)
            sides.append(question.runner.keep(counted))
            if not question.runner.count(sides[-1]):
                raise QueryError(
                    f"{label!r} has no context on the {('first', 'second')[number]} side. Widen "
                    f"that side."
                )
        side_counts = union("side_counts", sides)
        return _compared(question, side_counts, "queries/comparison/contrast", k, use, evidence)


def _compared(
    question: Question,
    side_counts: Query,
    layout: str,
    k: int | None,
    use: str | None,
    evidence: Evidence,
) -> pl.DataFrame:
    """`layout` is the file that gives the differences their public columns."""
    runner, scope = question.runner, question.selection.scope
    evidence.check(scope, is_tested=True)
    if use is not None:
        one_of("use", use, ("over", "under"))
    differences = partial(
        sql,
        "queries/comparison/differences",
        contingency=sql("queries/comparison/side_contingency", side_counts=side_counts),
        min_sources=evidence.min_sources,
        min_frequency=evidence.min_frequency,
    )
    if scope.across is None:
        rows = sql(layout, differences=differences(k=row_limit(k), use=use))
        return answer.table(question, rows, hidden=["word_id"])
    every = runner.keep(differences(k=None, use=None))
    tested = significance.tested(question, every, side_counts, evidence.seed)
    tested = (tested.filter(use=use) if use else tested)[: row_limit(k)]
    chosen = sql(
        "queries/comparison/chosen_words", differences=every, words=tested["word"].to_list()
    )
    terms = partial(sql, "queries/answer/ratio_terms", side_counts=side_counts)
    found = answer.table(
        question,
        sql(layout, differences=chosen),
        answer.Estimate("log_ratio", terms),
        hidden=["word_id"],
        added="Python adds p_value and q_value by shuffling sources, and chose the words by them.",
    )
    return found.hstack(tested.select("p_value", "q_value"))
