"""Words as some documents use them: each use is the mean of its contexts' vectors."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array, diags_array, hstack

from wordstats.arguments import Scope
from wordstats.db import windows
from wordstats.db.statements import Fragment, Query, sql, table, union
from wordstats.db.store import Store
from wordstats.errors import SettingsError
from wordstats.linalg import usage
from wordstats.linalg.permutation import Floats, Indexes
from wordstats.query import counts, hits
from wordstats.query.hits import Asked
from wordstats.query.question import Question, asking
from wordstats.query.vectors.space import Space
from wordstats.query.vocabulary import vocabulary_of
from wordstats.syntax.patterns import Is, either

# The words whose contexts teach the map back into the space.
_TEACHING_WORDS = 20_000
_MOST_RESAMPLED = 2_000
_RESAMPLES = 200
_COMMON_WORDS = 150


class Contexts(NamedTuple):
    vectors: Floats
    row_of: Indexes  # by word id; -1 without a vector
    centre: Floats  # the mean context of any word


class Use(NamedTuple):
    """A word in each sample that has it."""

    samples: Indexes
    sums: Floats  # of its contexts' vectors
    totals: Floats  # of its contexts' weights
    beside: Floats  # the share of the words before it, and after it, that each common word is


def contexts_of(store: Store, space: Space) -> Contexts:
    if not isinstance(space.vectors, np.ndarray):
        raise SettingsError(
            f"A word's use in some documents needs vectors, not the {space.name} space."
        )

    def load() -> Contexts:
        vocabulary = vocabulary_of(store)
        known = vocabulary.rows_for(space.words)
        row_of, teaching = vocabulary.places_of(known["word_id"]), known[:_TEACHING_WORDS]
        with store.runner() as runner, runner.lent("words", teaching[["word_id"]]) as words:
            cells = runner.frame(sql("queries/vectors/matrix_rows", wanted_words=words))
        rows, columns = (row_of[cells[name].to_numpy()] for name in ("word_id", "context_id"))
        has_vector = columns >= 0
        entries = cells["count"].to_numpy()[has_vector], (rows[has_vector], columns[has_vector])
        matrix = csr_array(entries, shape=(len(teaching), len(known)))
        shares = (known["frequency"] / known["frequency"].sum()).to_numpy()
        vectors = usage.context_vectors(space.vectors, shares, matrix, np.arange(len(teaching)))
        row_of[known.filter(~pl.col("is_context"))["word_id"].to_numpy()] = -1
        return Contexts(vectors, row_of, shares.astype(np.float32) @ vectors)

    return store.loaded(("contexts", space.name), load)


def resampled_uses(
    store: Store, space: Space, each: list[Asked], scope: Scope, seed: int
) -> dict[int, Floats]:
    """Each query's use in the documents and then, with `across`, in each resample of them.

    They are known by their places in the list, and one that has no context there is left out.
    """
    contexts = contexts_of(store, space)
    with asking(store, scope) as question:
        bundles = bundled(question, _MOST_RESAMPLED)
        sources = question.runner.frame(bundles)["sample_id"].n_unique()
        resamples = 0 if question.selection.across is None else _RESAMPLES
        draws = np.random.default_rng(seed).multinomial(
            sources, np.full(sources, 1 / sources), resamples
        )
        weights = np.vstack([np.ones(sources), draws]).astype(np.float32)
        return {
            row: weights[:, use.samples] @ use.sums / use.totals.sum()
            for row, use in uses_of(question, bundles, contexts, each)
        }


def bundled(question: Question, most: int) -> Query:
    selection = question.selection
    alike = "".join(f"min(covariate_{n + 1}), " for n in range(len(selection.scope.terms)))
    given = {"selected_documents": selection.documents, "most": most, "alike": Fragment(alike)}
    return question.runner.keep(sql("queries/scope/bundles", **given))


def contexts_by_bundle(question: Question, bundles: Query, each: list[Asked]) -> Query:
    """Single words may be thousands, and are all paired in one pass."""
    window, parts = windows.stored(question.store.settings), []
    for row, asked in enumerate(each):
        if asked.word is None:
            tokens = counts.near(hits.find(question, asked.pattern), window)
            given = {"near_tokens": tokens, "bundles": bundles, "row_id": row}
            parts.append(sql("queries/vectors/query_contexts", **given))
    if words := [asked.word for asked in each if asked.word is not None]:
        found = hits.find(question, either([Is("word", word) for word in words]))
        segments = sql(
            "queries/hits/chosen_segments", segments=table("tokens_by_id"), chosen=found.rows
        )
        entries = question.vocabulary.find(words)
        ids = [-1 if asked.word is None else entries[asked.word].word_id for asked in each]
        given = {"paired_segments": window.paired(segments), "bundles": bundles, "word_ids": ids}
        parts.append(sql("queries/vectors/contexts_by_bundle", **given))
    return union("contexts_by_bundle", parts)


def uses_of(
    question: Question, bundles: Query, contexts: Contexts, words: list[Asked]
) -> Iterator[tuple[int, Use]]:
    """Each query that has a context, by its place among them."""
    cells = question.runner.frame(contexts_by_bundle(question, bundles, words))
    columns = contexts.row_of[cells["context_id"].to_numpy()]
    samples = int(cells["sample_id"].to_numpy().max(initial=0)) + 1
    rows = cells["row_id"].to_numpy().astype(np.int32) * samples + cells["sample_id"].to_numpy()

    def matrix(weights: Floats) -> csr_array:
        is_useful = (columns >= 0) & (weights > 0)
        useful = weights[is_useful].astype(np.float32), (rows[is_useful], columns[is_useful])
        return csr_array(useful, shape=(len(words) * samples, len(contexts.vectors)))

    weights, *sides = (matrix(cells[name].to_numpy()) for name in ("count", "before", "after"))
    totals = weights.sum(axis=1)
    shares = [diags_array(1 / np.maximum(s.sum(axis=1), 1)) @ s[:, :_COMMON_WORDS] for s in sides]
    beside = csr_array(hstack(shares))
    for row in range(len(words)):
        own = slice(row * samples, (row + 1) * samples)
        if len(present := np.flatnonzero(totals[own])):
            sums = (weights[own] @ contexts.vectors)[present]
            yield row, Use(present, sums, totals[own][present], beside[own].toarray()[present])
