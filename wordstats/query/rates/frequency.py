"""How often a query has a hit, in each group of documents."""

import polars as pl

from wordstats.arguments import PUNCTUATION, Evidence, Scope
from wordstats.db.statements import sql
from wordstats.db.store import Store
from wordstats.query import answer, counts, hits
from wordstats.query.question import asking
from wordstats.settings import one_of
from wordstats.syntax.cql import Queries


def frequency(
    store: Store, queries: Queries, punctuation: str, scope: Scope, evidence: Evidence
) -> pl.DataFrame:
    evidence.check(scope)
    each = hits.read_each(store, queries, one_of("punctuation", punctuation, PUNCTUATION))
    with asking(store, scope) as question:
        by_source = question.runner.keep(counts.of_queries(question, each, punctuation))
        rows = sql(
            "queries/rates/frequency",
            source_counts=by_source,
            sources=question.selection.sources,
            labels=[asked.label for asked in each],
            min_sources=0 if scope.across is None else evidence.min_sources,
        )
        estimate = answer.of_rate(question, by_source)
        return answer.table(question, rows, estimate, name_source=evidence.name_source)
