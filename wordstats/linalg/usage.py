"""A word's use in some text, as the mean of its contexts' vectors; and how two uses differ."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordstats.linalg.permutation import Design, Floats, Indexes, p_values

# Sources differ by more than sampling error, so beyond a few uses they weigh nearly the same.
_CONTEXTS_FOR_HALF_WEIGHT = 40
# Contexts commoner than this share of all tokens say little about a word, and weigh less.
_COMMON_SHARE = 1e-3
_RIDGE = 1e-3


def context_vectors(vectors: Floats, shares: Floats, counts: csr_array, rows: Indexes) -> Floats:
    """What each context adds to a use, so that the mean over a word's contexts is its vector.

    `counts` has the contexts of the words at `rows`. The map from means of contexts back into the
    space is a regression on those words: "a la carte" (Khodak et al. 2018).
    """
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    contexts = (units * (_COMMON_SHARE / (_COMMON_SHARE + shares))[:, None]).astype(np.float32)
    totals = np.maximum(counts.sum(axis=1), 1e-9)
    means = np.asarray(counts @ contexts / totals[:, None], np.float64)
    weighted = means * np.log1p(totals)[:, None]
    gram = weighted.T @ means
    ridge = _RIDGE * np.trace(gram) / len(gram) * np.eye(len(gram))
    return np.asarray(
        contexts @ np.linalg.solve(gram + ridge, weighted.T @ units[rows]), np.float32
    )


class Change(NamedTuple):
    distance: float
    means: Floats  # on the target's side, and on the other
    units: Indexes
    gram: Floats  # of the units' departures from the word's overall use


def change_of(
    sums: Floats, totals: Floats, units: Indexes, design: Design, sources: Indexes
) -> Change | None:
    """From the sum of a word's contexts in each unit that has it. Each side needs two units."""
    side = design.is_target[units]
    if min(side.sum(), (~side).sum()) < 2:
        return None
    uses, weights = sums / totals[:, None], totals / (totals + _CONTEXTS_FOR_HALF_WEIGHT)
    overall = weights @ uses / weights.sum()
    gram = (uses - overall) @ (uses - overall).T
    # A source's product with itself holds its own noise, which is all that sampling adds to a
    # squared distance (Green et al. 2025). Products of different sources hold none.
    apart = np.outer(weights, weights) * (sources[units, None] != sources[units])

    def mean_product(a: Indexes, b: Indexes) -> float:
        return float((gram * apart)[np.ix_(a, b)].sum() / apart[np.ix_(a, b)].sum())

    ours, theirs = np.flatnonzero(side), np.flatnonzero(~side)
    distance = (
        mean_product(ours, ours) + mean_product(theirs, theirs) - 2 * mean_product(ours, theirs)
    )
    means = np.array([totals[part] @ uses[part] / totals[part].sum() for part in (ours, theirs)])
    # In the test only a departure's direction counts, so that no one source can carry it.
    lengths = np.sqrt(np.maximum(np.diag(gram), 1e-20))
    scale = np.sqrt(weights) / lengths
    directions = gram * np.outer(scale, scale) * (apart > 0)
    return Change(distance / float(overall @ overall), means, units, directions.astype(np.float32))


def change_test(changes: list[Change], design: Design, seed: int) -> tuple[Floats, Floats]:
    """Whether units on one side depart alike: each word's p-value and z-score."""

    def agreement(rows: Indexes, labels: Floats) -> Floats:
        found = np.empty((len(rows), len(labels)), np.float32)
        by_unit = np.ascontiguousarray(labels.T)
        for place, row in enumerate(rows):
            own = by_unit[changes[row].units]
            own -= own.mean(axis=0)
            found[place] = np.einsum("ij,ij->j", changes[row].gram @ own, own)
        return found

    return p_values(agreement, len(changes), design, seed)[:2]
