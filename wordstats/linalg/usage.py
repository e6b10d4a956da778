"""A word's use in some text, as the mean of its contexts' vectors."""

import numpy as np
from scipy.sparse import csr_array

from wordstats.linalg.permutation import Floats, Indexes
from wordstats.linalg.sparse_rows import row_blocks
from wordstats.linalg.svd import aligned, sparse_product
from wordstats.linalg.threads import in_threads

# Contexts commoner than this share of all tokens say little about a word, and weigh less.
_COMMON_SHARE = 1e-3
_RIDGE = 1e-3
_COMMON_WORDS = 150
_HITS_A_THREAD = 20_000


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
    back = np.linalg.solve(gram + ridge, weighted.T @ units[: len(means)])
    return np.asarray(contexts @ back.astype(np.float32))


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
        from wordstats.linalg.kernels import add_windows

        bounds = np.searchsorted(cells, np.arange(len(self.totals) + 1))

        def add_some(own: slice) -> None:
            sums = self.vectors[own], self.totals[own], self._beside[own]
            add_windows(bounds[own.start :], windows, self._weights, self._contexts, *sums)

        in_threads(self._threads, add_some, row_blocks(bounds, _HITS_A_THREAD))

    def beside(self) -> Floats:
        shares = self._beside / np.maximum(self._beside.sum(axis=2, keepdims=True), 1)
        return np.asarray(shares[:, :, :-1].reshape(len(shares), -1))
