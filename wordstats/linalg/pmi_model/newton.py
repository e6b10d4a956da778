"""One Newton step on the likelihood, for a block of words."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from wordstats.linalg.pmi_model.model import Model
from wordstats.linalg.pmi_model.sampling import Sample
from wordstats.linalg.svd import Floats

_BIAS_RIDGE_SHARE = 0.02
# Sizes that keep the working set in cache.
_RUN_CELLS = 32
_BATCH_RUNS = 32


def newton_moves(model: Model, rows: slice, counts: csr_array, sample: Sample) -> Floats:
    """One Newton step for each word of `rows`, with its contexts held still."""
    own = model.table[rows]
    words = np.column_stack([own[:, :-2] * model.signs, own[:, -1], own[:, -2]])
    shapes = model.root_shapes[rows]
    head, tail = counts[:, : sample.head].toarray(), counts[:, sample.head :]
    in_both = tail[:, sample.ids[sample.head :] - sample.head].tocoo()

    # The tail's non-zero cells, one by one.
    runs = _Runs(tail, sample.head)
    run_shapes = shapes[runs.rows, None] * model.root_shapes[runs.columns] * runs.real
    run_pulls = np.empty_like(runs.counts)
    run_gradients = np.empty((len(runs.rows), 1, words.shape[1]), np.float32)
    for batch, contexts in runs.batches(model.table):
        failure = _failure_chance((contexts @ words[runs.rows[batch], :, None])[..., 0])
        run_pulls[batch] = runs.counts[batch] * failure
        residuals = run_pulls[batch] - run_shapes[batch] * (1 - failure)
        np.matmul(residuals[:, None], contexts, out=run_gradients[batch])

    # The whole head and a sample of the tail's zero cells, as one dense block.
    contexts = model.table[sample.ids]
    log_odds = words @ contexts.T
    failure = _failure_chance(log_odds.copy())
    residuals = np.exp(np.minimum(log_odds, 60, out=log_odds), out=log_odds)
    residuals *= failure
    residuals *= model.root_shapes[sample.ids] * sample.weights
    residuals *= -shapes[:, None]
    head *= failure[:, : sample.head]
    information = np.multiply(failure, residuals, out=failure)
    residuals[in_both.row, in_both.col + sample.head] = 0
    residuals[:, : sample.head] += head
    gradients = residuals @ contexts + runs.sum_by_row @ run_gradients[:, 0]

    free = len(model.signs) + model.biased
    shares = np.append(np.ones(len(model.signs), np.float32), np.float32(_BIAS_RIDGE_SHARE))
    shares, ridges = shares[:free], model.ridges[rows, None]
    current = np.column_stack([words[:, :-2], words[:, -2] - model.offsets[rows]])[:, :free]
    gradients = gradients[:, :free] - ridges * shares * current

    # The block's words share one Hessian, up to a factor each, so one eigh solves for all.
    masses = information.sum(axis=1) - np.float32(1e-20)
    context_weights = (1 / masses) @ information / len(masses)
    observed = head.sum(axis=1) + runs.sum_by_row @ run_pulls.sum(axis=1)
    weighted = contexts[:, :free] * np.sqrt(context_weights)[:, None]
    hessian = (weighted.T @ weighted) / np.sqrt(np.outer(shares, shares))
    curvatures, axes = np.linalg.eigh(hessian)
    axes /= np.sqrt(shares)[:, None]
    divisors = np.outer((observed - masses) / 2, np.maximum(curvatures, 0)) + ridges
    moves = np.zeros_like(words)
    moves[:, :free] = (gradients @ axes / divisors) @ axes.T

    # A word's own contexts curve the loss more than the shared Hessian says: shorten the step.
    changes = np.empty((*runs.counts.shape, 1), np.float32)
    for batch, met in runs.batches(model.table):
        np.matmul(met, moves[runs.rows[batch], :, None], out=changes[batch])
    bends = runs.sum_by_row @ _dots(run_pulls, changes[..., 0] ** 2)
    bends += _dots(head, (moves @ contexts[: sample.head].T) ** 2)
    bends += ridges[:, 0] * (moves[:, :free] ** 2 @ shares)
    slopes = _dots(gradients, moves[:, :free])
    moves *= np.minimum(1, slopes / (bends + np.float32(1e-30)))[:, None]
    return moves


class _Runs:
    """Sparse cells, cut into padded runs of one row each so that NumPy can batch the arithmetic."""

    def __init__(self, cells: csr_array, first_column: int) -> None:
        runs = -(-np.diff(cells.indptr) // _RUN_CELLS)
        rows = np.repeat(np.arange(len(runs)), runs)
        places = np.arange(len(rows)) - np.repeat(np.cumsum(runs) - runs, runs)
        starts = cells.indptr[rows] + places * _RUN_CELLS
        # In column order, neighbouring runs read the same vectors, which doubles the speed.
        order = np.argsort(cells.indices[starts], kind="stable")
        self.rows = rows[order]
        positions = starts[order, None] + np.arange(_RUN_CELLS)
        self.real = positions < cells.indptr[self.rows + 1, None]
        self.columns = cells.indices.take(positions, mode="clip") + first_column
        self.counts = cells.data.take(positions, mode="clip") * self.real
        entries = np.ones(len(rows), np.float32), (self.rows, np.arange(len(rows)))
        self.sum_by_row = csr_array(entries, shape=(len(runs), len(rows)))

    def batches(self, table: Floats) -> Iterator[tuple[slice, Floats]]:
        """Each batch of runs, with the rows of `table` for their columns."""
        buffer = np.empty((_BATCH_RUNS, _RUN_CELLS, table.shape[1]), np.float32)
        for start in range(0, len(self.rows), _BATCH_RUNS):
            batch = slice(start, start + _BATCH_RUNS)
            columns = self.columns[batch]
            # Only with a `mode` does `take` write straight into the buffer.
            yield batch, table.take(columns, 0, buffer[: len(columns)], mode="clip")


def _failure_chance(log_odds: Floats) -> Floats:
    """Return 1 / (1 + exp(log_odds)), in place."""
    np.exp(np.minimum(log_odds, 60, out=log_odds), out=log_odds)
    log_odds += 1
    return np.reciprocal(log_odds, out=log_odds)


def _dots(left: Floats, right: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", left, right))
