"""Topics by non-negative matrix factorisation. Nothing in it is random."""

import numpy as np
import scipy
from scipy.sparse import csr_array, diags_array

from wordstats.linalg.permutation import Floats

_MOST_ROUNDS, _SETTLED = 60, 3e-3
# Passages with fewer words than this seldom share one, however alike they are.
_SHORT_PASSAGE = 15
_ASSOCIATES = 30


def factorised(weights: csr_array, k: int) -> tuple[Floats, Floats]:
    """Each passage's and each word's loading on each topic.

    It starts from the SVD (Boutsidis and Gallopoulos 2008), and improves one topic at a time
    (Cichocki and Phan 2009).
    """
    matrix = _unit_rows(weights)
    if np.median(np.diff(matrix.indptr)) < _SHORT_PASSAGE:
        matrix = _with_associates(matrix)
    transposed = csr_array(matrix.T)
    passages, words = _start(matrix, k)
    for _ in range(_MOST_ROUNDS):
        before = passages.copy()
        _improve(words, passages, transposed)
        _improve(passages, words, matrix)
        if np.abs(passages - before).sum() < _SETTLED * before.sum():
            break
    return (passages * np.linalg.norm(words, axis=1, keepdims=True)).T, words.T


def _start(matrix: csr_array, k: int) -> tuple[Floats, Floats]:
    left, values, right = scipy.sparse.linalg.svds(
        matrix, k, v0=np.ones(min(matrix.shape), matrix.dtype), tol=1e-2
    )
    left = left.T

    def size(sign: int) -> Floats:
        parts = (np.linalg.norm(np.maximum(sign * side, 0), axis=1) for side in (left, right))
        return np.asarray(np.multiply(*parts))

    scale = (np.where(size(1) >= size(-1), 1, -1) * np.sqrt(values)).astype(np.float32)[:, None]
    return np.maximum(left * scale, 0).copy(), np.maximum(right * scale, 0).copy()


def _improve(own: Floats, other: Floats, matrix: csr_array) -> None:
    products, gram = (matrix @ other.T).T, other @ other.T
    for topic in range(len(own)):
        step = (products[topic] - gram[topic] @ own) / max(float(gram[topic, topic]), 1e-12)
        own[topic] = np.maximum(own[topic] + step, 0)


def _with_associates(matrix: csr_array) -> csr_array:
    """Each word of a passage brings along the words that it most often stands with."""
    company = csr_array(matrix.T @ matrix)
    for row in np.flatnonzero(np.diff(company.indptr) > _ASSOCIATES):
        own = company.data[company.indptr[row] : company.indptr[row + 1]]
        own[own < np.partition(own, -_ASSOCIATES)[-_ASSOCIATES]] = 0
    company.eliminate_zeros()
    spread = csr_array(
        matrix @ diags_array(1 / np.maximum(company.sum(axis=1), 1e-12)) @ company
    ).sqrt()
    return _unit_rows(spread @ diags_array(np.maximum(spread.sum(axis=0), 1e-12) ** -0.5))


def _unit_rows(matrix: csr_array) -> csr_array:
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    return csr_array(diags_array(1 / np.maximum(lengths, 1e-12)) @ matrix, dtype=np.float32)
