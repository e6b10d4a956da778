"""One vector a word, whose signed inner product estimates PMI.

The count of (a, b) is modelled as negative binomial, with mean expected * exp(estimate) and shape
`_SHAPE * sqrt(expected)`. Unlike a Poisson model, it lets no burst of repeats and no very frequent
pair dominate. Its likelihood is that of a logistic regression in which each cell has `count`
successes and `shape` failures, with log odds ln(mean / shape).

An eigendecomposition gives the signs and a start. Sweeps of Newton steps, a block of words at a
time, then raise the likelihood under a ridge penalty.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordstats.spaces.linalg import Floats, truncated_eigh

Ids = NDArray[np.integer]
Signs = NDArray[np.int8]

# The model. These were chosen on held-out Wikipedia text.
_SHAPE = 1.0
_RIDGE = 0.27
_START_POWER = 0.25
_LARGEST_SELF_PMI = 8.0
# Biases take two dimensions, which a smaller model cannot spare.
_FEWEST_DIMENSIONS_FOR_BIASES = 16
_BIAS_RIDGE_SHARE = 0.02

# The effort.
_START_PRODUCTS = 4
_SWEEPS = 2
_CONTEXTS_PER_CELL = 3
_FEWEST_CONTEXTS = 1024
_MOST_CONTEXTS = 32768

# Sizes that bound memory and keep the working set in cache.
_BLOCK_CELLS = 2**22
_RUN_CELLS = 32
_BATCH_RUNS = 32


def fit(counts: csr_array, dimensions: int, seed: int, threads: int) -> tuple[Floats, Signs]:
    """Return vectors and signs such that sum(signs * a * b) estimates PMI(a, b) in nats.

    `counts` is symmetric, with the most frequent word first, and is left unchanged. A word with no
    counts gets a zero vector. A matrix of low rank gives fewer dimensions than asked for.
    """
    counts = counts.astype(np.float32, copy=False)
    totals = counts.sum(axis=1).astype(np.float64)
    present = totals > 0
    if dimensions < 1 or not present.any():
        return np.zeros((len(totals), 0), np.float32), np.zeros(0, np.int8)
    # The floor keeps the logarithms finite, and gives an empty row no weight to speak of.
    totals[~present] = 1e-6 * totals[present].min()

    biased = dimensions >= _FEWEST_DIMENSIONS_FOR_BIASES
    model = _Model(*_start(counts, totals, dimensions - 2 * biased, seed, threads), totals, biased)
    rng = np.random.default_rng(seed)
    for _ in range(_SWEEPS):
        for rows, sample_size in _blocks(counts):
            model.step(rows, counts[rows], _sample_contexts(totals, sample_size, rng), threads)
    vectors, signs = model.finish()
    vectors[~present] = 0
    return vectors, signs


def _start(
    counts: csr_array, totals: NDArray[np.float64], dimensions: int, seed: int, threads: int
) -> tuple[Floats, Signs]:
    """Factor sqrt(count / expected), each word weighted so that all cells are about as noisy."""
    margins = (totals / np.sqrt(totals.sum())).astype(np.float32)
    scale = margins**-_START_POWER
    data = np.sqrt(counts.data)
    for rows, _ in _blocks(counts):
        bounds = counts.indptr[rows.start : rows.stop + 1]
        cells = slice(bounds[0], bounds[-1])
        data[cells] *= np.repeat(scale[rows], np.diff(bounds)) * scale[counts.indices[cells]]
    matrix = csr_array((data, counts.indices, counts.indptr), shape=counts.shape)
    vectors, values = truncated_eigh(matrix, dimensions + 1, seed, threads, _START_PRODUCTS)
    # The largest eigenvalue stands for independence, where PMI is 0. Keep it only if it is alone.
    kept = np.delete(np.arange(len(values)), values.argmax()) if len(values) > 1 else [0]
    del matrix, data
    vectors, values = vectors[:, kept], values[kept]
    vectors *= np.sqrt(np.abs(values))
    vectors /= (scale * np.sqrt(margins))[:, None]
    return vectors, np.where(values < 0, -1, 1).astype(np.int8)


def _blocks(counts: csr_array) -> Iterator[tuple[slice, int]]:
    """Yield runs of words of like frequency, and how many contexts to sample for each run."""
    words, start = counts.shape[0], 0
    while start < words:
        # Words of one block step at once and can overshoot together, so blocks start small.
        stop = min(words, start + max(1 if words < 256 else 32, start // 2))
        cells_per_word = (counts.indptr[stop] - counts.indptr[start]) / (stop - start)
        size = int(np.clip(_CONTEXTS_PER_CELL * cells_per_word, _FEWEST_CONTEXTS, _MOST_CONTEXTS))
        stop = min(stop, start + _BLOCK_CELLS // size)
        yield slice(start, stop), size
        start = stop


@dataclass(frozen=True)
class _Sample:
    """The first `head` contexts, then a sample of the rest, each standing for `weights` of them."""

    head: int
    ids: Ids
    weights: Floats


def _sample_contexts(totals: NDArray[np.float64], size: int, rng: np.random.Generator) -> _Sample:
    """Draw contexts at even steps through the vocabulary, frequent ones more densely."""
    words = len(totals)
    if size >= words:
        return _Sample(words, np.arange(words), np.ones(words, np.float32))
    # Totals follow the order of frequency only roughly; a falling envelope keeps chances below 1.
    mass = np.maximum.accumulate(totals[::-1])[::-1] ** 0.6
    mass_left = np.cumsum(mass[::-1])[::-1]
    head = int(np.argmax(mass[:size] * (size - np.arange(size)) <= mass_left[:size]))
    chances = mass[head:] * (size - head) / mass_left[head]
    drawn = np.searchsorted(np.cumsum(chances[:-1]), np.arange(size - head) + rng.random())
    weights = np.concatenate([np.ones(head), 1 / chances[drawn]]).astype(np.float32)
    return _Sample(head, np.concatenate([np.arange(head), head + drawn]), weights)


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

    def visit(self, table: Floats, action: Callable[[slice, Floats], object], threads: int) -> None:
        """Call `action` on each batch of runs, with the rows of `table` for their columns."""

        def work(thread: int) -> None:
            buffer = np.empty((_BATCH_RUNS, _RUN_CELLS, table.shape[1]), np.float32)
            for start in range(thread * _BATCH_RUNS, len(self.rows), threads * _BATCH_RUNS):
                batch = slice(start, start + _BATCH_RUNS)
                columns = self.columns[batch]
                # Only with a `mode` does `take` write straight into the buffer.
                action(batch, table.take(columns, 0, buffer[: len(columns)], mode="clip"))

        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(work, range(threads)))


class _Model:
    """Vectors and biases while they are being fitted.

    A row of `table` is (vector, 1, bias + offset). The offsets turn an estimate into log odds, so
    a cell's log odds is a single inner product with (signs * vector, bias + offset, 1).
    """

    def __init__(
        self, vectors: Floats, signs: Signs, totals: NDArray[np.float64], biased: bool
    ) -> None:
        margins = totals / np.sqrt(totals.sum())
        self.signs, self.totals, self.biased = signs, totals, biased
        self.root_shapes = np.sqrt(_SHAPE * margins).astype(np.float32)
        self.offsets = np.log(margins / self.root_shapes).astype(np.float32)
        # Chance alone pulls harder on a word with more counts, and among more contexts.
        self.ridges = (_RIDGE * (totals * len(totals)) ** 0.25).astype(np.float32)
        self.table = np.empty((len(totals), len(signs) + 2), np.float32)
        self.vectors = self.table[:, :-2]
        self.vectors[:], self.table[:, -2], self.table[:, -1] = vectors, 1, self.offsets
        self._limit(slice(None))

    def step(self, rows: slice, counts: csr_array, sample: _Sample, threads: int) -> None:
        """Move each word of `rows` by one Newton step, with its contexts held still."""
        own = self.table[rows]
        words = np.column_stack([own[:, :-2] * self.signs, own[:, -1], own[:, -2]])
        shapes = self.root_shapes[rows]
        head, tail = counts[:, : sample.head].toarray(), counts[:, sample.head :]
        in_both = tail[:, sample.ids[sample.head :] - sample.head].tocoo()

        # The tail's non-zero cells, one by one.
        runs = _Runs(tail, sample.head)
        run_shapes = shapes[runs.rows, None] * self.root_shapes[runs.columns] * runs.real
        run_pulls = np.empty_like(runs.counts)
        run_gradients = np.empty((len(runs.rows), 1, words.shape[1]), np.float32)

        def add_gradients(batch: slice, contexts: Floats) -> None:
            failure = _failure_chance((contexts @ words[runs.rows[batch], :, None])[..., 0])
            run_pulls[batch] = runs.counts[batch] * failure
            residuals = run_pulls[batch] - run_shapes[batch] * (1 - failure)
            np.matmul(residuals[:, None], contexts, out=run_gradients[batch])

        runs.visit(self.table, add_gradients, threads)

        # The whole head and a sample of the tail's zero cells, as one dense block.
        contexts = self.table[sample.ids]
        log_odds = words @ contexts.T
        failure = _failure_chance(log_odds.copy())
        residuals = np.exp(np.minimum(log_odds, 60, out=log_odds), out=log_odds)
        residuals *= failure
        residuals *= self.root_shapes[sample.ids] * sample.weights
        residuals *= -shapes[:, None]
        head *= failure[:, : sample.head]
        information = np.multiply(failure, residuals, out=failure)
        residuals[in_both.row, in_both.col + sample.head] = 0
        residuals[:, : sample.head] += head
        gradients = residuals @ contexts + runs.sum_by_row @ run_gradients[:, 0]

        free = len(self.signs) + self.biased
        shares = np.append(np.ones(len(self.signs), np.float32), np.float32(_BIAS_RIDGE_SHARE))
        shares, ridges = shares[:free], self.ridges[rows, None]
        current = np.column_stack([words[:, :-2], words[:, -2] - self.offsets[rows]])[:, :free]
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
        runs.visit(
            self.table,
            lambda batch, met: np.matmul(met, moves[runs.rows[batch], :, None], out=changes[batch]),
            threads,
        )
        bends = runs.sum_by_row @ _dots(run_pulls, changes[..., 0] ** 2)
        bends += _dots(head, (moves @ contexts[: sample.head].T) ** 2)
        bends += ridges[:, 0] * (moves[:, :free] ** 2 @ shares)
        slopes = _dots(gradients, moves[:, :free])
        moves *= np.minimum(1, slopes / (bends + np.float32(1e-30)))[:, None]

        own[:, :-2] += moves[:, :-2] * self.signs
        own[:, -1] += moves[:, -2]
        self._limit(rows)

    def _limit(self, rows: slice) -> None:
        """Shorten the vectors of words that met only in a list, whose PMI no other text repeats."""
        vectors = self.vectors[rows]
        room = np.maximum(_LARGEST_SELF_PMI - 2 * (self.table[rows, -1] - self.offsets[rows]), 1)
        squares = np.einsum("ij,ij,j->i", vectors, vectors, self.signs.astype(np.float32))
        vectors *= np.sqrt(room / np.maximum(squares, room))[:, None]

    def finish(self) -> tuple[Floats, Signs]:
        """Return vectors and signs, with the biases written as two more dimensions."""
        if not self.biased:
            return self.vectors.copy(), self.signs
        # A direction that all words share blurs cosines, and the biases can hold it exactly.
        centre = (self.totals / self.totals.sum()).astype(np.float32) @ self.vectors
        self.vectors -= centre
        signed = centre * self.signs
        biases = self.table[:, -1] - self.offsets + self.vectors @ signed + centre @ signed / 2
        # x + y = (x + 1/2)(y + 1/2) - (x - 1/2)(y - 1/2)
        self.table[:, -2], self.table[:, -1] = biases + 0.5, biases - 0.5
        return self.table, np.append(self.signs, np.array([1, -1], np.int8))


def _failure_chance(log_odds: Floats) -> Floats:
    """Return 1 / (1 + exp(log_odds)), in place."""
    np.exp(np.minimum(log_odds, 60, out=log_odds), out=log_odds)
    log_odds += 1
    return np.reciprocal(log_odds, out=log_odds)


def _dots(left: Floats, right: Floats) -> Floats:
    return np.einsum("ij,ij->i", left, right)
