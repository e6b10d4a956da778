"""How often a query has a hit, in each group of documents."""

import polars as pl

from wordstats.arguments import PUNCTUATION, Scope
from wordstats.db.statements import Query, sql
from wordstats.db.store import Store
from wordstats.query import answer, counts, hits
from wordstats.query.question import Question, asking
from wordstats.settings import one_of
from wordstats.syntax.cql import Queries


def frequency(
    store: Store, queries: Queries, punctuation: str, scope: Scope, min_sources: int
) -> pl.DataFrame:
    each = hits.read_each(store, queries, one_of("punctuation", punctuation, PUNCTUATION))
    with asking(store, scope) as question:
        by_source = counts.of_queries(question, each, punctuation)
        rows = rates(question, by_source, [asked.label for asked in each], min_sources)
        return answer.evidence_table(question, rows)


def rates(question: Question, by_source: Query, labels: list[str], min_sources: int = 0) -> Query:
    by_source = question.runner.keep(by_source)
    rows = sql(
        "queries/rates/frequency",
        source_counts=by_source,
        sources=question.selection.sources,
        labels=labels,
        min_sources=question.selection.checked_least(min_sources),
    )
    return answer.rated(question, rows, by_source)
