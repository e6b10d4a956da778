"""A word's use in some text, as the mean of its contexts' vectors."""

import numpy as np
from scipy.sparse import csr_array

from wordstats.linalg.permutation import Floats, Indexes
from wordstats.linalg.svd import aligned, sparse_product

# Contexts commoner than this share of all tokens say little about a word, and weigh less.
_COMMON_SHARE = 1e-3
_RIDGE = 1e-3
_COMMON_WORDS = 150


def rarity_weights(shares: Floats) -> Floats:
    """Of words with these shares of all tokens (Arora, Liang and Ma 2017)."""
    return np.asarray(_COMMON_SHARE / (_COMMON_SHARE + shares))


def context_vectors(vectors: Floats, shares: Floats, counts: csr_array, threads: int) -> Floats:
    """What each context adds to a use, so that the mean over a word's contexts is its vector.

    `counts` has the contexts of the first words. The map from means of contexts back into the
    space is a regression on those words: "a la carte" (Khodak et al. 2018).
    """
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    contexts = (units * rarity_weights(shares)[:, None]).astype(np.float32)
    totals = np.maximum(counts.sum(axis=1), 1e-9)
    means = (sparse_product(counts, contexts, threads) / totals[:, None]).astype(np.float64)
    weighted = means * np.log1p(totals)[:, None]
    gram = weighted.T @ means
    ridge = _RIDGE * np.trace(gram) / len(gram) * np.eye(len(gram))
    return np.asarray(
        contexts @ np.linalg.solve(gram + ridge, weighted.T @ units[: len(means)]), np.float32
    )


class Sums:
    """Of the contexts in some cells: their vectors, their weights, and the words beside a hit."""

    def __init__(self, contexts: Floats, weights: Floats, cells: int, threads: int) -> None:
        """`weights` are those of a window's places, from left to right."""
        self._contexts = aligned(contexts)
        self._weights, self._threads = weights.astype(np.float32), threads
        self.vectors = np.zeros((cells, contexts.shape[1]), np.float32)
        self.totals = np.zeros(cells, np.float32)
        # The last column is for all rarer words.
        self._beside = np.zeros((cells, 2, _COMMON_WORDS + 1), np.float32)

    def add(self, cells: Indexes, windows: Indexes) -> None:
        """Hits in the order of their cells, with the row of each context or else -1."""
        own, cells = slice(cells[0], cells[-1] + 1), cells - cells[0]
        bounds = np.searchsorted(cells, np.arange(cells[-1] + 2)) * windows.shape[1]
        weights = (self._weights * (windows >= 0)).ravel()
        entries = weights, np.maximum(windows, 0).ravel(), bounds.astype(np.int32)
        pairs = csr_array(entries, shape=(cells[-1] + 1, len(self._contexts)))
        self.vectors[own] += sparse_product(pairs, self._contexts, self._threads)
        self.totals[own] += pairs.sum(axis=1)
        for side in (0, 1):
            words, counted = windows[:, windows.shape[1] // 2 - 1 + side], self._beside[own, side]
            places = cells * counted.shape[1] + np.minimum(words, _COMMON_WORDS)
            counted += np.bincount(places[words >= 0], minlength=counted.size).reshape(
                counted.shape
            )

    def beside(self) -> Floats:
        shares = self._beside / np.maximum(self._beside.sum(axis=2, keepdims=True), 1)
        return np.asarray(shares[:, :, :-1].reshape(len(shares), -1))
