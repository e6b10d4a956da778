"""The likelihood hardly minds a far too high estimate for two frequent words. This step does."""

import numpy as np

from wordstats.linalg.pmi_model.model import Model
from wordstats.linalg.sparse_rows import Matrix, row_blocks
from wordstats.linalg.threads import in_threads

_FEWEST_WORDS, _MOST_WORDS, _LEAST_CONTEXTS = 2048, 8192, 300
_CALIBRATION_STEPS = 6
_LARGEST_STRETCH = 1.07
_LEAST_SHARE = 0.75
_ROWS_AT_ONCE = 16


def shrink(model: Model) -> None:
    """With few counts for each parameter, estimates reach too far from zero on other text."""
    if model.biased:
        counts_each = model.totals.sum() / model.vectors.size
        model.vectors *= np.float32(np.clip(0.5 * counts_each**0.39, _LEAST_SHARE, 1) ** 0.5)


def calibrate(model: Model, counts: Matrix, threads: int) -> None:
    """Fit the frequent words' lengths and biases by Poisson regression on their own pairs."""
    frequent = max(int((model.totals >= _LEAST_CONTEXTS).sum()), _FEWEST_WORDS)
    size = min(len(model.totals), frequent, _MOST_WORDS)
    vectors = model.vectors[:size]
    products = (vectors * model.signs) @ vectors.T
    # A block is made dense, so a row takes `size` cells beside those that are stored.
    blocks = row_blocks(counts.indptr[: size + 1] + size * np.arange(size + 1))
    observed, observed_products = np.empty((2, size))
    margins = (model.totals[:size] / np.sqrt(model.totals.sum())).astype(np.float32)
    lengths, biases = np.ones(size, np.float32), model.table[:size, -1] - model.offsets[:size]
    moments = np.empty((3, size))

    def sum_observed(rows: slice) -> None:
        # Read anew at each step: a second square beside `products` would be a build's peak memory.
        block = counts[rows][:, :size].toarray()
        np.fill_diagonal(block[:, rows], 0)
        observed[rows] = block.sum(axis=1)
        observed_products[rows] = np.einsum("ij,ij,j->i", block, products[rows], lengths)

    def sum_moments(start: int) -> None:
        rows = slice(start, start + _ROWS_AT_ONCE)
        terms = products[rows] * lengths
        ratios = np.exp(np.minimum(terms * lengths[rows, None], 30))
        np.fill_diagonal(ratios[:, rows], 0)
        for power in range(3):
            moments[power, rows] = np.einsum("ij,j->i", ratios, factors) * factors[rows]
            ratios *= terms

    for _ in range(_CALIBRATION_STEPS):
        factors = margins * np.exp(biases)
        in_threads(threads, sum_observed, blocks)
        in_threads(threads, sum_moments, range(0, size, _ROWS_AT_ONCE))
        # The 1s damp the step of a word with few counts, and keep the determinant positive.
        mass, first, second = moments[0] + 1, moments[1], moments[2] + 1
        bias_slopes, length_slopes = observed - moments[0], observed_products - first
        # Both words of a pair step at once, so each goes only part of the way.
        changes = (mass * length_slopes - first * bias_slopes) / (mass * second - first**2)
        changes = np.minimum(0.6 * np.clip(changes, -0.3, 0.3), _LARGEST_STRETCH - lengths)
        lengths += changes
        if model.biased:
            biases += np.clip((0.6 * bias_slopes - first * changes) / mass, -0.3, 0.3)
    vectors *= lengths[:, None]
    model.table[:size, -1] = biases + model.offsets[:size]
