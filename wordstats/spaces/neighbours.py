"""Search a space by cosine."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wordstats.errors import QueryError
from wordstats.settings import row_limit
from wordstats.spaces.space import Floats, Space, get_space, row_of
from wordstats.store import Store

ANALOGY_SPACE = "pmi_model"


def vector(store: Store, word: str, name: str) -> Floats:
    space = get_space(store, name)
    return np.array(space.dense([row_of(store, space, word)])[0])


def similarity(store: Store, a: str, b: str, name: str) -> float:
    space = get_space(store, name)
    return space.cosine(row_of(store, space, a), row_of(store, space, b))


def most_similar(store: Store, word: str, k: int | None, name: str) -> pl.DataFrame:
    space = get_space(store, name)
    rows = [row_of(store, space, word)]
    return _best(space, space.cosines(rows)[0], rows, k)


def analogy(store: Store, a: str, b: str, c: str, k: int | None, name: str) -> pl.DataFrame:
    space = get_space(store, name)
    rows = [row_of(store, space, word) for word in (a, b, c)]
    scores = analogy_scores(space.cosines(rows), np.array([0, 1, 2]))
    # |b - a + c|^2 is its own product with b - a + c.
    length = max(float(scores[rows] @ [-1, 1, 1]), 0) ** 0.5
    if length < 1e-3:
        raise QueryError(f"{b!r} - {a!r} + {c!r} is a zero vector. Choose other words.")
    return _best(space, np.clip(scores / length, -1, 1), rows, k)


def analogy_scores(cosines: Floats, question: NDArray[np.integer]) -> Floats:
    """3CosAdd: each word's product with b - a + c, given the rows of a, b and c in `cosines`."""
    a, b, c = question
    return np.asarray(cosines[b] - cosines[a] + cosines[c])


def _best(space: Space, scores: Floats, leave_out: list[int], k: int | None) -> pl.DataFrame:
    k = row_limit(k)
    candidates = np.delete(np.arange(len(scores)), leave_out)
    if k and k < len(candidates):
        least = np.partition(scores[candidates], -k)[-k]
        candidates = candidates[scores[candidates] >= least - 1e-6]
    found = pl.DataFrame(
        {
            "word": space.words.gather(candidates),
            "similarity": scores[candidates].astype(np.float64),
        }
    )
    # Equal cosines can differ in the last digit, and ties are to go by word.
    digits = 6 if scores.dtype == np.float32 else 12
    found = found.with_columns(pl.col("similarity").round(digits))
    return found.sort(["similarity", "word"], descending=[True, False])[:k]
