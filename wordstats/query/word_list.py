"""The commonest words, matches and runs of words; and the matrix of documents by words."""

from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from wordstats.db.runner import Runner
from wordstats.db.selection import GroupBy, Sql, select_documents
from wordstats.db.statements import rows_of, sql
from wordstats.db.store import Store
from wordstats.query import evidence, hits, layers, queries
from wordstats.query.hits import Hits, Matcher
from wordstats.query.patterns import ANY_TOKEN, Test, cql
from wordstats.settings import one_of, row_limit, whole_number

LABELS = ("word", "form", "lemma", "pos")
MAX_NGRAM = 50
# Longer runs are told apart by more words than the hash of a run has.
_HASHED_WORDS = 6


def word_list(
    store: Store,
    query: queries.Queries | None,
    where: Sql | None,
    group_by: GroupBy,
    k: int | None,
    by: str,
    *,
    punctuation: str,
    across: Sql | None,
    min_sources: int,
    seed: int,
) -> pl.DataFrame:
    least = evidence.least_sources(min_sources, across, seed)
    annotated = layers.is_needed(store, one_of("by", by, LABELS))
    pattern = ANY_TOKEN if query is None else queries.read(store, query).pattern
    with store.runner() as runner:
        selection = select_documents(runner, where, group_by, across)
        matcher = Matcher(store, runner, pattern, annotated)
        if isinstance(pattern, Test):
            types, segments = layers.types(matcher.annotated), matcher.segments()
            listed = sql(
                "queries/word_list/of_one_token", token_types=types, typed_segments=segments
            )
            runner.stage("listed", listed, by=by)
        else:
            _stage_listed(runner, matcher.hits(punctuation), annotated, by)
        return selection.labelled(_ranked(runner, k, least, across), at=0)


def ngrams(
    store: Store,
    n: int,
    where: Sql | None,
    group_by: GroupBy,
    k: int | None,
    *,
    punctuation: str,
    across: Sql | None,
    min_sources: int,
    seed: int,
) -> pl.DataFrame:
    shared: dict[str, Any] = {"across": across, "min_sources": min_sources, "seed": seed}
    least = evidence.least_sources(min_sources, across, seed)
    if (
        whole_number("n", n, 1, MAX_NGRAM) == 1
        or (row_limit(k) is None and least < 2)
        or n > _HASHED_WORDS
    ):
        every_run = cql(f"[]{{{n}}}" if n > 1 else "[]")
        return word_list(
            store, every_run, where, group_by, k, "word", punctuation=punctuation, **shared
        )
    with store.runner() as runner:
        selection = select_documents(runner, where, group_by, across)
        stretches = layers.segments(False, hits.selected_segments())
        if one_of("punctuation", punctuation, ("ignore", "stop")) == "stop":
            stretches = hits.clauses(store, runner, stretches)
        # The commonest runs may lack the sources, so then all that repeat are candidates.
        params = {"n": n, "k": None if least > 1 else k}
        _stage_listed(
            runner,
            Hits(sql("queries/word_list/common_runs", typed_segments=stretches), params),
            False,
            "word",
        )
        return selection.labelled(_ranked(runner, k, least, across), at=0)


def document_terms(store: Store, chunk: int | None) -> tuple[csr_array, list[Any], list[str]]:
    size = None if chunk is None else whole_number("chunk", chunk, 1)
    with store.runner() as runner:
        cells = runner.frame(sql("queries/word_list/document_terms"), chunk=size)
        rows = runner.frame(sql("queries/word_list/document_chunks"), chunk=size)
        columns = runner.frame(sql("storage/matrix_axes"))
    cells = cells.join(rows.with_row_index("row"), ["doc_id", "chunk"])
    cells = cells.join(columns.with_row_index("column"), "word_id")
    places = cells["row"].to_numpy().astype(np.int32), cells["column"].to_numpy().astype(np.int32)
    matrix = csr_array((cells["count"].to_numpy(), places), shape=(len(rows), len(columns)))
    return (
        matrix,
        rows["doc_id"].to_list() if size is None else rows.rows(),
        columns["word"].to_list(),
    )


def _stage_listed(runner: Runner, found: Hits, annotated: bool, by: str) -> None:
    found.stage(runner)
    segments = layers.segments(annotated, rows_of("tokens_by_id"))
    listed = sql(
        "queries/word_list/of_hits", token_types=layers.types(annotated), typed_segments=segments
    )
    runner.stage("listed", listed, by=by)


def _ranked(runner: Runner, k: int | None, least: int, across: Sql | None) -> pl.DataFrame:
    found = runner.frame(sql("queries/word_list/word_list"), k=row_limit(k), min_sources=least)
    if across is None:
        return found
    counts = rows_of("listed_by_source")
    return evidence.with_interval(runner, found, ["group_id", "word"], "per_million", counts=counts)
