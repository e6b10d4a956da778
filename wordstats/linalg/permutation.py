"""Permutation tests of many rows at once. Each round is a matrix product with shuffled labels."""

import math
from collections.abc import Callable, Iterator
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.floating]
Indexes = NDArray[np.integer]
# Given some rows and a matrix of labels, a statistic for each row under each labelling.
Statistic = Callable[[Indexes, Floats], Floats]

_ENUMERATED = 50_000
_FIRST_ROUND = 200
_CELLS_AT_ONCE = 8_000_000
# A row is done once this many labellings have matched it: its p-value is then known to 10%.
_ENOUGH = 100
_MOST_LABELLINGS = 400_000
_MOST_LABELS = 40_000_000


class Design:
    """Units on two sides. The two units of a source that is on both swap sides only together."""

    def __init__(self, is_target: NDArray[np.bool_], sources: Indexes) -> None:
        """The units of one source are next to each other."""
        self.is_target = is_target
        self.pairs = np.flatnonzero(sources[1:] == sources[:-1])
        self.singles = np.setdiff1d(np.arange(len(sources)), [*self.pairs, *self.pairs + 1])
        self._targets = int(is_target[self.singles].sum())
        self.arrangements = math.comb(len(self.singles), self._targets) << len(self.pairs)
        self._means = np.full(len(sources), 0.5, np.float32)
        self._means[self.singles] = self._targets / max(1, len(self.singles))

    @property
    def least_p(self) -> float:
        is_balanced = 2 * self._targets == len(self.singles)
        return min(1.0, (1 + is_balanced) / self.arrangements)

    @property
    def observed(self) -> Floats:
        """Labels are 1 on the target's side and 0 on the other, less their mean."""
        return np.asarray(self.is_target - self._means, np.float32)[None]

    def labellings(self, seed: int) -> Iterator[Floats]:
        """Blocks that grow. If all arrangements are few, each comes once; else they are drawn."""
        rng, units = np.random.default_rng(seed), len(self.is_target)
        every = self._every(rng) if self.arrangements <= _ENUMERATED else None
        total = (
            min(_MOST_LABELLINGS, max(_FIRST_ROUND, _MOST_LABELS // units))
            if every is None
            else len(every)
        )
        done = 0
        while done < total:
            size = min(
                max(done, _FIRST_ROUND), total - done, max(1, _CELLS_AT_ONCE // units), 50_000
            )
            if every is None:
                singles = np.tile(self.is_target[self.singles], (size, 1))
                yield self._labels(
                    rng.permuted(singles, axis=1), rng.random((size, len(self.pairs))) < 0.5
                )
            else:
                yield every[done : done + size]
            done += size

    def _every(self, rng: np.random.Generator) -> Floats:
        fewer = min(self._targets, len(self.singles) - self._targets)
        chosen = np.array(list(combinations(range(len(self.singles)), fewer)), int)
        singles = np.zeros((len(chosen), len(self.singles)), bool)
        np.put_along_axis(singles, chosen, True, axis=1)
        flips = (np.arange(1 << len(self.pairs))[:, None] >> np.arange(len(self.pairs))) & 1
        singles = singles ^ (fewer != self._targets)
        labels = self._labels(
            singles.repeat(len(flips), axis=0), np.tile(flips == 1, (len(singles), 1))
        )
        return np.asarray(rng.permutation(labels))

    def _labels(self, singles: NDArray[np.bool_], flips: NDArray[np.bool_]) -> Floats:
        labels = np.empty((len(singles), len(self.is_target)), np.float32)
        labels[:, self.singles], labels[:, self.pairs], labels[:, self.pairs + 1] = (
            singles,
            flips,
            ~flips,
        )
        return labels - self._means


def p_values(
    statistic: Statistic, rows: int, design: Design, seed: int, enough: float = _ENOUGH
) -> tuple[Floats, Floats, NDArray[np.bool_]]:
    """For each row: its p-value, its z-score, and whether the p-value is only a bound.

    A row takes part only until its p-value is known well enough (Besag and Clifford 1991).
    """
    open_rows = np.arange(rows)
    observed = statistic(open_rows, design.observed)[:, 0]
    matched, tried, sums, squares = np.zeros((4, rows))
    for labels in design.labellings(seed):
        for block in np.array_split(open_rows, len(open_rows) * len(labels) // _CELLS_AT_ONCE + 1):
            shuffled, own = statistic(block, labels), observed[block, None]
            # Rounding must not decide a tie.
            slack = 1e-4 * np.maximum(np.abs(own), np.abs(shuffled).mean(axis=1, keepdims=True))
            matched[block] += (shuffled >= own - slack).sum(axis=1)
            sums[block] += shuffled.sum(axis=1)
            squares[block] += np.einsum("ij,ij->i", shuffled, shuffled)
        tried[open_rows] += len(labels)
        if not len(open_rows := open_rows[matched[open_rows] < enough]):
            break
    is_exact = (tried == min(design.arrangements, _ENUMERATED + 1)) & (
        design.arrangements <= _ENUMERATED
    )
    p = np.where(is_exact, matched / tried, (matched + 1) / (tried + 1))
    spread = np.sqrt(np.maximum(squares / tried - (sums / tried) ** 2, 1e-30))
    return p, (observed - sums / tried) / spread, ~is_exact & (matched < 10)


def difference_test(
    scores: csr_array, weights: Floats, design: Design, seed: int
) -> tuple[Floats, Floats]:
    """Whether each row's scores are higher on one side: its p-value, and its signed strength."""
    weights = weights.astype(np.float32)
    weighted = csr_array(scores * weights)
    means = weighted.sum(axis=1) / weights.sum()
    is_small = weighted.shape[0] * weighted.shape[1] <= _CELLS_AT_ONCE
    matrix = weighted.toarray() if is_small else weighted

    def differences(rows: Indexes, labels: Floats) -> Floats:
        return np.asarray(matrix[rows] @ labels.T - np.outer(means[rows], labels @ weights))

    p, z, is_bound = p_values(lambda *some: np.abs(differences(*some)), len(means), design, seed)
    observed = differences(np.arange(len(means)), design.observed)[:, 0]
    if len(rows := np.flatnonzero(is_bound)):
        bounds = _tail_bounds(weighted[rows], weights, np.abs(observed[rows]), design)
        p[rows] = np.minimum(p[rows], np.maximum(bounds, design.least_p))
    return p, np.sign(observed) * (z - z.min(initial=0) + 1)


def _tail_bounds(weighted: csr_array, weights: Floats, observed: Floats, design: Design) -> Floats:
    """Bennett's inequality, for p-values too small for the labellings that were tried.

    A residual is a cell less its row's mean for that weight. They are never made dense.
    """
    cells, weights = weighted.astype(np.float64), weights.astype(np.float64)
    means, pairs, singles = cells.sum(axis=1) / weights.sum(), design.pairs, design.singles
    centres = (cells[:, singles].sum(axis=1) - means * weights[singles].sum()) / max(
        1, len(singles)
    )
    single, single_step = _spread(cells[:, singles], means, weights[singles], centres)
    halves = (cells[:, pairs] - cells[:, pairs + 1]) / 2, (weights[pairs] - weights[pairs + 1]) / 2
    paired, paired_step = _spread(halves[0], means, halves[1], np.zeros(len(means)))
    variance = single * (design.observed[0, singles] ** 2).sum() / max(1, len(singles) - 1) + paired
    step = np.maximum(single_step, paired_step)
    ratio = step * observed / variance
    return np.asarray(2 * np.exp(-variance / step**2 * ((1 + ratio) * np.log1p(ratio) - ratio)))


def _spread(
    cells: csr_array, means: Floats, weights: Floats, centres: Floats
) -> tuple[Floats, Floats]:
    """Of each row of cells - means * weights - centres, where the centres are the rows' own means
    or 0: its sum of squares, and a size that none of it exceeds."""
    squares = (cells * cells).sum(axis=1) - 2 * means * (cells @ weights)
    squares += means**2 * (weights @ weights) - len(weights) * centres**2
    is_full = np.diff(cells.indptr) == len(weights)
    largest = ~is_full * (means * np.abs(weights).max(initial=0) + np.abs(centres))
    own = cells.tocoo()
    sizes = np.abs(own.data - means[own.row] * weights[own.col] - centres[own.row])
    np.maximum.at(largest, own.row, sizes)
    return squares, largest


def q_values(p: Floats) -> Floats:
    """Benjamini and Hochberg's. SciPy's would take longer to import than a question takes."""
    order, q = np.argsort(-p), np.empty(len(p))
    q[order] = np.minimum.accumulate(p[order] * len(p) / np.arange(len(p), 0, -1))
    return q
