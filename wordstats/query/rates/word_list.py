"""The commonest words, matches and runs of words."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import polars as pl

from wordstats.arguments import LABELS, PUNCTUATION, Scope
from wordstats.db.statements import Query, sql, table
from wordstats.db.store import Store
from wordstats.query import answer, counts, hits
from wordstats.query.answer.tables import warn_of_missing_intervals
from wordstats.query.hits import Asked, Hits, layers
from wordstats.query.hits.queries import as_one
from wordstats.query.question import Question, asking
from wordstats.query.vocabulary import vocabulary_of
from wordstats.settings import MAX_NGRAM, one_of, row_limit, whole_number
from wordstats.syntax.cql import Queries
from wordstats.syntax.patterns import ANY_TOKEN, Is, Logic, series

# Longer runs are told apart by more words than the hash of a run has.
_HASHED_WORDS = 6


def word_list(
    store: Store,
    query: Queries | None,
    k: int | None,
    by: str,
    punctuation: str,
    scope: Scope,
    min_sources: int,
) -> pl.DataFrame:
    whole_number("min_sources", min_sources, 0)
    every = [Asked("*", ANY_TOKEN)] if query is None else hits.read_each(store, query, punctuation)
    with asking(store, scope) as question:

        def listed(asked: Asked) -> pl.DataFrame:
            found = hits.find(question, asked.pattern, punctuation, one_of("by", by, LABELS))
            if row_limit(k) is not None and min_sources < 2:
                found = commonest_words(question, found, k)
            rows = ranks(question, counts.by_document(found, by), row_limit(k), min_sources)
            return answer.evidence_table(question, rows, expects_intervals=False)

        name = "meta_category" if "category" in question.selection.group_names else "category"
        if isinstance(query, Mapping):
            each = (listed(one).select(pl.lit(one.label).alias(name), pl.all()) for one in every)
            found = pl.concat(each)
        else:
            found = listed(as_one(every))
    warn_of_missing_intervals(found)
    return found


def ngrams(
    store: Store,
    n: int,
    k: int | None,
    exclude: Any,
    punctuation: str,
    scope: Scope,
    min_sources: int,
) -> pl.DataFrame:
    left_out = vocabulary_of(store).word_list("exclude", exclude)
    if whole_number("n", n, 1, MAX_NGRAM) == 1 and not left_out:
        return word_list(store, None, k, "word", punctuation, scope, min_sources)
    whole_number("min_sources", min_sources, 0)
    one_of("punctuation", punctuation, PUNCTUATION)
    needs_all = row_limit(k) is None and min_sources < 2
    with asking(store, scope) as question:
        if needs_all or not 1 < n <= _HASHED_WORDS or punctuation == "token":
            edge = Logic("none", tuple(Is("word", w) for w in left_out)) if left_out else ANY_TOKEN
            tests = [edge if place in (0, n - 1) else ANY_TOKEN for place in range(n)]
            found = hits.find(question, series(tests), punctuation)
            if k is not None and min_sources < 2:
                found = commonest_words(question, found, k)
        else:
            # The commonest runs may lack the sources, so then all that repeat are candidates.
            most = k if min_sources < 2 else None
            found = _common_runs(question, n, most, left_out, punctuation)
        rows = ranks(question, counts.by_document(found), row_limit(k), min_sources)
        return answer.evidence_table(question, rows)


def commonest_words(question: Question, found: Hits, k: object) -> Hits:
    """Words are ranked by their ids first, so that only the few that are shown are spelt out."""
    if found.types is None or found.layer.is_annotated:
        return found
    documents = question.selection.documents
    common = sql(
        "queries/rates/common_words", types=found.types.rows, selected_documents=documents, k=k
    )
    return replace(found, types=found.types._replace(rows=question.runner.keep(common)))


def _common_runs(
    question: Question, n: int, k: int | None, left_out: list[str], punctuation: str
) -> Hits:
    if punctuation == "stop":
        stretches = sql("queries/rates/clause_stretches", clauses=layers.clauses(question))
    else:
        segments = question.selection.within(table("tokens_by_id"))
        stretches = sql("queries/rates/segment_stretches", tokens_by_id=segments)
    documents = question.selection.documents
    runs = sql(
        "queries/rates/common_runs",
        stretches=stretches,
        selected_documents=documents,
        n=n,
        k=k,
        left_out=[entry.word_id for entry in question.vocabulary.find(left_out).values()],
    )
    return Hits(question.runner.keep(runs), layers.layer_for(question.store, ["word"]))


def ranks(question: Question, by_document: Query, k: object, min_sources: int = 0) -> Query:
    by_document = question.runner.keep(question.selection.within(by_document))
    by_source = counts.by_source(question, by_document)
    rows = sql(
        "queries/rates/word_list",
        counts=by_document,
        source_counts=by_source,
        selected_documents=question.selection.documents,
        k=k,
        min_sources=question.selection.checked_least(min_sources),
    )
    return answer.rated(question, rows, by_source)
