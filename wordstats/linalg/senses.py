"""Cluster the uses of a word. A use is a unit vector: a weighted sum of its contexts' vectors."""

import numpy as np

from wordstats.linalg.blend import unit
from wordstats.linalg.permutation import Floats, Indexes

_NEAREST = 10
_LEAST_CLUSTERS, _STARTS, _ROUNDS = 6, 5, 15
# Two clusters whose uses are this alike, beside how alike each one's own are, are one sense.
_SAME_SENSE = 0.6
_LEAST_SHARE = 0.03
_SHARPNESS = 20


def steadied(uses: Floats, known: Floats) -> Floats:
    """Each use, drawn towards the nearest of some known ones. One sentence alone is noisy."""
    count = min(_NEAREST, len(known))
    nearest = np.argpartition(uses @ known.T, -count, axis=1)[:, -count:]
    return unit(uses + unit(known[nearest].sum(axis=1)))


def clustered(uses: Floats, k: int | None) -> Indexes:
    """k-means would halve a common sense sooner than find a rare one. So it makes too many
    clusters, and the likest are merged until `k` are left or no two are alike."""
    labels = _k_means(uses, min(max(_LEAST_CLUSTERS, (k or 0) + 1), len(uses)))
    while (count := labels.max() + 1) > (k or 1):
        members = np.eye(count, dtype=np.float32)[labels]
        sums, sizes = members.T @ uses, members.sum(axis=0)
        pairs = np.maximum(np.outer(sizes, sizes) - np.diag(sizes), 1)
        cosines = (sums @ sums.T - np.diag(sizes)) / pairs
        own = np.sqrt(np.maximum(np.diag(cosines), 1e-3))
        likeness = cosines / np.outer(own, own)
        np.fill_diagonal(likeness, -np.inf)
        first, second = np.unravel_index(likeness.argmax(), likeness.shape)
        if k is None and likeness.max() < _SAME_SENSE:
            if sizes.min() >= max(_LEAST_SHARE * len(uses), _NEAREST):
                break
            first = sizes.argmin()
            second = likeness[first].argmax()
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
