"""Words as some documents use them: each use is the mean of its contexts' vectors."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from wordstats.arguments import Scope
from wordstats.db import windows
from wordstats.db.statements import Fragment, Query, sql, union
from wordstats.db.store import Store
from wordstats.errors import SettingsError
from wordstats.linalg import usage
from wordstats.linalg.permutation import Floats, Indexes
from wordstats.query import counts, hits
from wordstats.query.hits import Asked
from wordstats.query.question import Question, asking
from wordstats.query.vectors.space import Space
from wordstats.query.vocabulary import vocabulary_of

# The words whose contexts teach the map back into the space.
_TEACHING_WORDS = 20_000
_MOST_RESAMPLED = 2_000
_RESAMPLES = 200
_USES_AT_ONCE, _CONTEXTS_AT_ONCE = 45_000, 2_000_000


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
        vectors = usage.context_vectors(space.vectors, shares, matrix, store.resources.workers)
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
    tokens = windows.stored(question.store.settings).near(_places(question, each))
    return sql("queries/vectors/contexts_by_bundle", near_tokens=tokens, bundles=bundles)


def uses_of(
    question: Question, bundles: Query, contexts: Contexts, each: list[Asked]
) -> Iterator[tuple[int, Use]]:
    """Each query that has a context, by its place among them."""
    samples = question.runner.frame(bundles)["sample_id"].n_unique()
    step = max(1, _USES_AT_ONCE // samples)
    for start in range(0, len(each), step):
        some = each[start : start + step]
        sums, totals, beside = _summed(question, bundles, contexts, some, samples)
        for row in range(len(some)):
            if len(present := np.flatnonzero(totals[row])):
                own = row, present
                yield start + row, Use(present, sums[own], totals[own], beside[own])


def _summed(
    question: Question, bundles: Query, contexts: Contexts, each: list[Asked], samples: int
) -> list[Floats]:
    """The parts of a `Use`, by query and sample."""
    runner, cells = question.runner, len(each) * samples
    shifts, weights = (c.to_numpy() for c in runner.frame(sql("queries/vectors/shift_weights")))
    # Place 0 is beyond a segment, and the id -1 finds the last row, which has no vector.
    picked = (
        f"coalesce(word_ids[greatest({'first' if shift < 0 else 'last'}_place + {shift}, 0)], -1)"
        f" AS context_{number}"
        for number, shift in enumerate(shifts)
    )
    found = sql(
        "queries/vectors/hit_windows",
        places=_places(question, each),
        bundles=bundles,
        samples=samples,
        contexts=Fragment(", ".join(picked)),
    )
    summed = usage.Sums(contexts.vectors, weights, cells, question.store.resources.workers)
    row_of = np.append(contexts.row_of, np.int32(-1))
    for batch in map(pl.DataFrame, runner.stream(found, _CONTEXTS_AT_ONCE // len(shifts))):
        summed.add(batch["cell"].to_numpy(), row_of[batch.drop("cell").to_numpy(order="c")])
    parts = summed.vectors, summed.totals, summed.beside()
    return [part.reshape(len(each), samples, *part.shape[1:]) for part in parts]


def _places(question: Question, each: list[Asked]) -> Query:
    """Each hit, with its query's row_id. Single words may be thousands, and are found at once."""
    window = windows.stored(question.store.settings)
    entries = question.vocabulary.find([asked.word for asked in each if asked.word is not None])
    kept = {word: entry.word_id for word, entry in entries.items() if entry.kept}
    ids = [kept.get(asked.word or "", -1) for asked in each]
    segments = window.paired(sql("queries/vectors/segments_of_words", word_ids=ids))
    parts = [sql("queries/vectors/places_of_words", segments=segments, word_ids=ids)]
    for row, asked in enumerate(each):
        if asked.word not in kept:
            found = hits.find(question, asked.pattern).in_words
            found = sql("queries/vectors/hits_of_query", hits=found, row_id=row)
            parts.append(counts.places(found, window))
    return union("places", parts, by_name=True)
