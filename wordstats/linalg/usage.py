"""A word's use in some text, as the mean of its contexts' vectors."""

import numpy as np
from scipy.sparse import csr_array

from wordstats.linalg.permutation import Floats, Indexes

# Contexts commoner than this share of all tokens say little about a word, and weigh less.
_COMMON_SHARE = 1e-3
_RIDGE = 1e-3


def rarity_weights(shares: Floats) -> Floats:
    """Of words with these shares of all tokens (Arora, Liang and Ma 2017)."""
    return np.asarray(_COMMON_SHARE / (_COMMON_SHARE + shares))


def context_vectors(vectors: Floats, shares: Floats, counts: csr_array, rows: Indexes) -> Floats:
    """What each context adds to a use, so that the mean over a word's contexts is its vector.

    `counts` has the contexts of the words at `rows`. The map from means of contexts back into the
    space is a regression on those words: "a la carte" (Khodak et al. 2018).
    """
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    contexts = (units * rarity_weights(shares)[:, None]).astype(np.float32)
    totals = np.maximum(counts.sum(axis=1), 1e-9)
    means = np.asarray(counts @ contexts / totals[:, None], np.float64)
    weighted = means * np.log1p(totals)[:, None]
    gram = weighted.T @ means
    ridge = _RIDGE * np.trace(gram) / len(gram) * np.eye(len(gram))
    return np.asarray(
        contexts @ np.linalg.solve(gram + ridge, weighted.T @ units[rows]), np.float32
    )
