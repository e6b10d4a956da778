"""Cluster the uses of a word. A use is a unit vector: a weighted sum of its contexts' vectors."""

from itertools import combinations

import numpy as np
from scipy.sparse import csr_array

from wordstats.linalg.blend import unit
from wordstats.linalg.permutation import Floats, Indexes

_NEAREST = 10
_LEAST_CLUSTERS, _STARTS, _ROUNDS = 6, 5, 15
# Two clusters are two senses if their agreement, less half of their likeness, is this much.
_APART = 0.15
_LEAST_SHARE = 0.03
_SHARPNESS = 20


def steadied(uses: Floats, known: Floats) -> Floats:
    """Each use, drawn towards the nearest of some known ones. One sentence alone is noisy."""
    count = min(_NEAREST, len(known))
    nearest = np.argpartition(uses @ known.T, -count, axis=1)[:, -count:]
    return unit(uses + unit(known[nearest].sum(axis=1)))


def clustered(uses: Floats, k: int | None, collocates: csr_array, vectors: Floats) -> Indexes:
    """k-means would halve a common sense sooner than find a rare one. So it makes too many
    clusters, and the likest are merged until `k` are left or all are senses."""
    labels = _k_means(uses, min(max(_LEAST_CLUSTERS, (k or 0) + 1), len(uses)))
    while (count := labels.max() + 1) > (k or 1):
        members = np.eye(count, dtype=np.float32)[labels]
        sums, sizes = members.T @ uses, members.sum(axis=0)
        pairs = np.maximum(np.outer(sizes, sizes) - np.diag(sizes), 1)
        cosines = (sums @ sums.T - np.diag(sizes)) / pairs
        own = np.sqrt(np.maximum(np.diag(cosines), 1e-3))
        likeness = cosines / np.outer(own, own)
        np.fill_diagonal(likeness, -np.inf)
        if k is None:
            large = np.flatnonzero(sizes >= max(_LEAST_SHARE * len(uses), _NEAREST))
            for pair in combinations(large, 2):
                agreement = _agreement(members[:, pair] / sizes[[*pair]], collocates, vectors)
                if agreement - max(likeness[pair], 0) / 2 >= _APART:
                    likeness[pair] = likeness[pair[::-1]] = -np.inf
        if likeness.max() == -np.inf:
            break
        first, second = np.unravel_index(likeness.argmax(), likeness.shape)
        labels = np.unique(np.where(labels == second, first, labels), return_inverse=True)[1]
    return labels


def centres(uses: Floats, labels: Indexes) -> Floats:
    members = np.eye(labels.max() + 1, dtype=np.float32)[labels]
    return unit((members.T @ uses).astype(np.float32))


def taught(uses: Floats, examples: Floats, labels: Indexes) -> Floats:
    """The centre of each label's examples, moved by the uses that lie near it."""
    found = first = centres(examples, labels)
    for _ in range(2):
        belonging = np.exp(_SHARPNESS * (uses @ found.T), dtype=np.float32)
        belonging /= belonging.sum(axis=1, keepdims=True)
        found = unit(np.asarray(unit(belonging.T @ uses) + first / 2, np.float32))
    return found


def _agreement(members: Floats, collocates: csr_array, vectors: Floats) -> float:
    """How far the different collocates of one use lean to the same of two clusters: an intraclass
    correlation, less its standard error. A cluster of the uses that have one word gets about 0."""
    first, second = unit(members.T @ collocates @ vectors)
    weights, totals = members.sum(axis=1), collocates.sum(axis=1)
    leanings = vectors @ (first - second)
    leanings -= weights @ (collocates @ leanings) / max(weights @ totals, 1e-9)
    with_itself = collocates.power(2) @ leanings**2
    products = weights * ((collocates @ leanings) ** 2 - with_itself)
    # A hundredth stays, or uses with one collocate each would give a ratio of rounding errors.
    variance = weights @ (totals * (collocates @ leanings**2) - 0.99 * with_itself)
    return float((products.sum() - np.linalg.norm(products)) / max(variance, 1e-9))


def _k_means(uses: Floats, k: int) -> Indexes:
    random, best = np.random.default_rng(0), (-np.inf, np.zeros(len(uses), int))
    for _ in range(_STARTS):
        means = uses[random.choice(len(uses), k, replace=False)]
        for _ in range(_ROUNDS):
            cosines = uses @ means.T
            labels = np.unique(cosines.argmax(axis=1), return_inverse=True)[1]
            means = centres(uses, labels)
        best = max(best, (float(cosines.max(axis=1).sum()), labels), key=lambda fit: fit[0])
    return best[1]
