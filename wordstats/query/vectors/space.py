"""A space in memory: one row for each word that has a vector."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import issparse

from wordstats.arguments import SPACES, SPARSE_SPACES
from wordstats.db.matrix import load_matrix
from wordstats.db.statements import sql, table
from wordstats.db.store import Store
from wordstats.errors import QueryError
from wordstats.query.vocabulary import vocabulary_of
from wordstats.settings import VECTOR_TABLES, one_of
from wordstats.text.advice import UNSPLIT_SENTENCES, look_like_sentences

Floats = NDArray[np.floating]


@dataclass(frozen=True)
class Space:
    name: str
    words: pl.Series
    vectors: Any  # an array, or a csr_array
    lengths: Floats

    @cached_property
    def labels(self) -> list[str]:
        return self.words.to_list()

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.labels)}

    def dense(self, rows: list[int]) -> Floats:
        chosen = self.vectors[rows]
        return np.asarray(chosen.toarray() if issparse(chosen) else chosen)

    def cosines(self, rows: list[int]) -> Floats:
        """Of each of these rows with every row."""
        products = (self.vectors @ self.vectors[rows].T).T
        products = np.ascontiguousarray(products.toarray() if issparse(products) else products)
        products /= self.lengths
        products /= self.lengths[rows, None]
        return np.asarray(np.clip(products, -1, 1, out=products))

    def cosines_with(self, vectors: Floats) -> Floats:
        """Of each of some vectors with every row. A zero vector is like none."""
        lengths = np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-30)
        products = (self.vectors @ (vectors / lengths).astype(self.vectors.dtype).T).T
        return np.asarray(np.clip(np.ascontiguousarray(products) / self.lengths, -1, 1))

    def ranked(
        self, scores: Floats, leave_out: list[int], k: int | None
    ) -> list[tuple[str, float]]:
        """The best words by a score for each row. Overwrites the scores of those left out."""
        scores[leave_out] = -np.inf
        least = np.partition(scores, -k)[-k] - 1e-6 if k and k < len(scores) else -np.inf
        candidates = np.flatnonzero(scores > least)
        # Equal cosines can differ in the last digit, and ties are to go by word.
        rounded = (
            scores[candidates].astype(np.float64).round(6 if scores.dtype == np.float32 else 12)
        )
        found = zip((self.labels[row] for row in candidates), rounded.tolist(), strict=True)
        return sorted(found, key=lambda pair: (-pair[1], pair[0]))[:k]

    def cosine(self, a: int, b: int) -> float:
        return cosine_of(*self.dense([a, b]))


def cosine_of(a: Floats, b: Floats) -> float:
    a, b = a.astype(np.float64), b.astype(np.float64)
    return max(-1.0, min(1.0, float(a @ b) / math.sqrt(float(a @ a) * float(b @ b))))


def get_space(store: Store, given: str | None) -> Space:
    name = best_space(store) if given is None else one_of("space", given, SPACES)
    load = _load_sparse if name in SPARSE_SPACES else _load_dense
    return store.loaded(("space", name), lambda: load(store, name))


def row_of(store: Store, space: Space, word: str) -> int:
    row = space.rows.get(vocabulary_of(store).normalized(word))
    if row is None:
        raise vocabulary_of(store).without_vector(word, space.name)
    return row


def best_space(store: Store, dense: bool = False) -> str:
    """Without vectors it is the rows of PPMI or, if `dense`, one whose error says why."""
    return store.settings.best_space or ("blend" if dense else "ppmi")


def _load_sparse(store: Store, name: str) -> Space:
    with store.runner() as runner:
        matrix, labels, _ = load_matrix(runner, store.settings, name)
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    present = lengths > 0
    return Space(name, labels.filter(present), matrix[present], lengths[present])


def _load_dense(store: Store, name: str) -> Space:
    with store.runner() as runner:
        stored = runner.frame(table(VECTOR_TABLES[name]))
        axes = runner.frame(sql("storage/matrix_axes"))
    if stored.is_empty():
        raise _why_empty(store, name)
    # A table's rows have no order. A space has the matrix's: the commonest word first.
    stored = axes.select("word").join(stored, "word", maintain_order="left")
    vectors = stored["vector"].to_numpy()
    return Space(name, stored["word"], vectors, np.sqrt(np.einsum("ij,ij->i", vectors, vectors)))


def _why_empty(store: Store, name: str) -> QueryError:
    lacks, settings = f"This corpus has no {name} vectors, because", store.settings
    instead = 'The spaces "counts" and "ppmi" need no vectors.'
    if look_like_sentences(store.sizes):
        return QueryError(f"{lacks} it has no words to count. {UNSPLIT_SENTENCES}")
    if name not in settings.spaces:
        cause = f"{lacks} its settings leave them out."
        return QueryError(cause, "Run {update()} to fit them.", spaces=[*settings.spaces, name])
    if name == "pmi_model" and not settings.symmetric_counts:
        change: dict[str, Any] = {"contexts": None} if settings.contexts else {"direction": "both"}
        return QueryError(
            f"{lacks} its matrix is asymmetric, and one vector a word can only give (a, b) and "
            "(b, a) the same PMI.",
            "Run {update()}, or use another space.",
            **change,
        )
    if store.requested.dimensions == 0:
        return QueryError(f"{lacks} dimensions is 0.", "Run {update()}. " + instead, dimensions=300)
    if not store.requested.dimensions_for(store.sizes["kept_words"]):
        return QueryError(f"{lacks} it keeps under 3 words.", f"Add text. {instead}")
    cause = f"{lacks} its matrix has rank 0: no pair beats chance."
    return QueryError(cause, "Add text, or lower {shift}.")
