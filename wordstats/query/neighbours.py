"""Search a space by cosine."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wordstats.db.store import Store
from wordstats.errors import QueryError
from wordstats.query.space import Floats, Space, get_space, row_of
from wordstats.settings import row_limit

ANALOGY_SPACE = "pmi_model"
_COSINES_AT_ONCE = 20_000_000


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


def neighbour_lists(space: Space, listed: list[str], k: int) -> pl.Series:
    """The `k` nearest to each of many words, a block of matrix products at a time."""
    rows = [space.rows[word] for word in listed if word in space.rows]
    nearest: dict[int, list[str]] = {}
    step = max(1, _COSINES_AT_ONCE // len(space.words))
    for start in range(0, len(rows), step):
        block = rows[start : start + step]
        for row, scores in zip(block, space.cosines(block), strict=True):
            nearest[row] = [word for word, _ in ranked(space, scores, [row], k)]
    lists = [nearest.get(space.rows.get(word, -1), []) for word in listed]
    return pl.Series(lists, dtype=pl.List(pl.String))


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
    rows = ranked(space, scores, leave_out, row_limit(k))
    return pl.DataFrame(rows, {"word": pl.String, "similarity": pl.Float64}, orient="row")


def ranked(
    space: Space, scores: Floats, leave_out: list[int], k: int | None
) -> list[tuple[str, float]]:
    """Overwrites the scores of those left out."""
    scores[leave_out] = -np.inf
    least = np.partition(scores, -k)[-k] - 1e-6 if k and k < len(scores) else -np.inf
    candidates = np.flatnonzero(scores > least)
    # Equal cosines can differ in the last digit, and ties are to go by word.
    rounded = scores[candidates].astype(np.float64).round(6 if scores.dtype == np.float32 else 12)
    found = zip((space.labels[row] for row in candidates), rounded.tolist(), strict=True)
    return sorted(found, key=lambda pair: (-pair[1], pair[0]))[:k]
