"""The stages of the fit, in order."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from wordstats.linalg.pmi_model.calibration import calibrate, shrink
from wordstats.linalg.pmi_model.model import Model, Signs
from wordstats.linalg.pmi_model.sampling import Sample, rounds, sample_contexts
from wordstats.linalg.sparse_rows import Matrix, SparseRows, row_blocks
from wordstats.linalg.svd import Floats, truncated_eigh
from wordstats.linalg.threads import in_threads

_START_POWER = 0.18
_START_PRODUCTS = 5
# A second sweep adds about 0.005 to the ratings at 30 million cells, and half to the time. A corpus
# of several times that size goes without it.
_CELLS_FOR_ONE_SWEEP = 100_000_000
# Biases take two dimensions, which a smaller model cannot spare.
_FEWEST_DIMENSIONS_FOR_BIASES = 16


def fit(counts: Matrix, dimensions: int, seed: int, threads: int) -> tuple[Floats, Signs]:
    """Return vectors and signs such that sum(signs * a * b) estimates PMI(a, b) in nats.

    `counts` is float32 and symmetric, with the most frequent word first, and is left
    unchanged. A word with no counts gets a zero vector. A matrix of low rank gives fewer
    dimensions than asked for.
    """
    totals = np.concatenate([counts[rows].sum(axis=1) for rows in row_blocks(counts.indptr)])
    totals = totals.astype(np.float64)
    present = totals > 0
    if dimensions < 1 or not present.any():
        return np.zeros((len(totals), 0), np.float32), np.zeros(0, np.int8)
    # The floor keeps the logarithms finite, and gives an empty row no weight to speak of.
    totals[~present] = 1e-6 * totals[present].min()

    biased = dimensions >= _FEWEST_DIMENSIONS_FOR_BIASES
    model = Model(*_start(counts, totals, dimensions - 2 * biased, seed, threads), totals, biased)
    _sweep(model, counts, np.random.default_rng(seed), threads)
    model.centre()
    shrink(model)
    calibrate(model, counts, threads)
    vectors, signs = model.finish()
    vectors[~present] = 0
    return vectors, signs


def _start(
    counts: Matrix, totals: NDArray[np.float64], dimensions: int, seed: int, threads: int
) -> tuple[Floats, Signs]:
    """Factor sqrt(count / expected), each word weighted so that all cells are about as noisy."""
    margins = (totals / np.sqrt(totals.sum())).astype(np.float32)
    scale = margins**-_START_POWER

    def scaled(rows: slice) -> csr_array:
        block = counts[rows]
        scales = np.repeat(scale[rows], np.diff(block.indptr)) * scale[block.indices]
        return csr_array((np.sqrt(block.data) * scales, block.indices, block.indptr), block.shape)

    matrix = SparseRows(counts.shape, counts.indptr, scaled)
    vectors, values = truncated_eigh(matrix, dimensions + 1, seed, threads, _START_PRODUCTS)
    # The largest eigenvalue stands for independence, where PMI is 0. Keep it only if it is alone.
    kept = np.delete(np.arange(len(values)), values.argmax()) if len(values) > 1 else [0]
    vectors, values = vectors[:, kept], values[kept]
    vectors *= np.sqrt(np.abs(values))
    vectors /= (scale * np.sqrt(margins))[:, None]
    return vectors, np.where(values < 0, -1, 1).astype(np.int8)


def _sweep(model: Model, counts: Matrix, rng: np.random.Generator, threads: int) -> None:
    # Numba takes a second to load, which a question should not wait for.
    from wordstats.linalg.pmi_model.newton import newton_moves

    def moves_for(rows: slice, sample: Sample) -> Floats:
        return newton_moves(model, rows, counts[rows], sample)

    sweeps = 1 if counts.nnz >= _CELLS_FOR_ONE_SWEEP else 2
    # A thread for each block keeps the cores busier than threads inside BLAS can.
    with threadpool_limits(1):
        for blocks in list(rounds(counts)) * sweeps:
            slices = [rows for rows, _ in blocks]
            samples = [sample_contexts(model.totals, size, rng) for _, size in blocks]
            all_moves = in_threads(threads, moves_for, slices, samples)
            for rows, moves in zip(slices, all_moves, strict=True):
                model.move(rows, moves)
