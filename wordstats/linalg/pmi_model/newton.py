"""One Newton step on the likelihood, for a block of words."""

import numpy as np
from scipy.sparse import csr_array

from wordstats.linalg import kernels
from wordstats.linalg.pmi_model.model import Model
from wordstats.linalg.pmi_model.sampling import Sample
from wordstats.linalg.svd import Floats

_BIAS_RIDGE_SHARE = 0.02


def newton_moves(model: Model, rows: slice, counts: csr_array, sample: Sample) -> Floats:
    """One Newton step for each word of `rows`, with its contexts held still."""
    own = model.table[rows]
    words = np.column_stack([own[:, :-2] * model.signs, own[:, -1], own[:, -2]])
    shapes = model.root_shapes[rows]
    head, tail = counts[:, : sample.head].toarray(), counts[:, sample.head :]
    in_both = tail[:, sample.ids[sample.head :] - sample.head].tocoo()

    # The tail's non-zero cells, one by one.
    cells = tail.indptr, tail.indices
    rest, tail_rows = (
        model.table[sample.head :],
        np.repeat(np.arange(len(words)), np.diff(tail.indptr)),
    )
    products = np.empty_like(tail.data)
    kernels.cell_products(*cells, words, rest, products)
    failure = 1 / (1 + _odds(products))
    pulls = tail.data * failure
    tail_shapes = shapes[tail_rows] * model.root_shapes[sample.head :][tail.indices]
    gradients = np.zeros_like(words)
    kernels.add_product(*cells, pulls - tail_shapes * (1 - failure), rest, gradients)

    # The whole head and a sample of the tail's zero cells, as one dense block.
    contexts = model.table[sample.ids]
    residuals = _odds(words @ contexts.T)
    information = np.empty_like(residuals)
    context_shapes = model.root_shapes[sample.ids] * sample.weights
    masses = kernels.dense_residuals(residuals, shapes, context_shapes, head, information)
    residuals[in_both.row, in_both.col + sample.head] = 0
    residuals[:, : sample.head] += head
    gradients += residuals @ contexts

    free = len(model.signs) + model.biased
    shares = np.append(np.ones(len(model.signs), np.float32), np.float32(_BIAS_RIDGE_SHARE))
    shares, ridges = shares[:free], model.ridges[rows, None]
    current = np.column_stack([words[:, :-2], words[:, -2] - model.offsets[rows]])[:, :free]
    gradients = gradients[:, :free] - ridges * shares * current

    # The block's words share one Hessian, up to a factor each, so one eigh solves for all.
    masses -= np.float32(1e-20)
    context_weights = (1 / masses) @ information / len(masses)
    observed = head.sum(axis=1) + np.bincount(tail_rows, pulls, len(words)).astype(np.float32)
    weighted = contexts[:, :free] * np.sqrt(context_weights)[:, None]
    hessian = (weighted.T @ weighted) / np.sqrt(np.outer(shares, shares))
    curvatures, axes = np.linalg.eigh(hessian)
    axes /= np.sqrt(shares)[:, None]
    divisors = np.outer((observed - masses) / 2, np.maximum(curvatures, 0)) + ridges
    moves = np.zeros_like(words)
    moves[:, :free] = (gradients @ axes / divisors) @ axes.T

    # A word's own contexts curve the loss more than the shared Hessian says: shorten the step.
    kernels.cell_products(*cells, moves, rest, products)
    bends = np.bincount(tail_rows, pulls * products**2, len(words)).astype(np.float32)
    bends += _dots(head, (moves @ contexts[: sample.head].T) ** 2)
    bends += ridges[:, 0] * (moves[:, :free] ** 2 @ shares)
    slopes = _dots(gradients, moves[:, :free])
    moves *= np.minimum(1, slopes / (bends + 1e-30))[:, None]
    return moves


def _odds(log_odds: Floats) -> Floats:
    """In place."""
    return np.exp(np.minimum(log_odds, 60, out=log_odds), out=log_odds)


def _dots(left: Floats, right: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", left, right))
