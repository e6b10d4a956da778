"""The likelihood hardly minds a far too high estimate for two frequent words. This step does."""

import numpy as np
from scipy.sparse import csr_array

from wordstats.linalg.pmi_model.model import Model

_CALIBRATED_WORDS = 8192
_CALIBRATION_STEPS = 6
_LARGEST_STRETCH = 1.07
_ROWS_AT_ONCE = 32


def calibrate(model: Model, counts: csr_array) -> None:
    """Fit the frequent words' lengths and biases by Poisson regression on their own pairs."""
    size = min(len(model.totals), _CALIBRATED_WORDS)
    vectors, counts = model.vectors[:size], counts[:size, :size]
    products = (vectors * model.signs) @ vectors.T
    counts.data[counts.tocoo().row == counts.indices] = 0
    observed, observed_products = counts.sum(axis=1), csr_array(counts.multiply(products))
    margins = (model.totals[:size] / np.sqrt(model.totals.sum())).astype(np.float32)
    lengths, biases = np.ones(size, np.float32), model.table[:size, -1] - model.offsets[:size]
    moments = np.empty((3, size))
    for _ in range(_CALIBRATION_STEPS):
        factors = margins * np.exp(biases)
        for start in range(0, size, _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            terms = products[rows] * lengths
            ratios = np.exp(np.minimum(terms * lengths[rows, None], 30))
            np.fill_diagonal(ratios[:, rows], 0)
            for power in range(3):
                moments[power, rows] = np.einsum("ij,j->i", ratios, factors) * factors[rows]
                ratios *= terms
        # The 1s damp the step of a word with few counts, and keep the determinant positive.
        mass, first, second = moments[0] + 1, moments[1], moments[2] + 1
        bias_slopes, length_slopes = observed - moments[0], observed_products @ lengths - first
        # Both words of a pair step at once, so each goes only part of the way.
        changes = (mass * length_slopes - first * bias_slopes) / (mass * second - first**2)
        changes = np.minimum(0.6 * np.clip(changes, -0.3, 0.3), _LARGEST_STRETCH - lengths)
        lengths += changes
        if model.biased:
            biases += np.clip((0.6 * bias_slopes - first * changes) / mass, -0.3, 0.3)
    vectors *= lengths[:, None]
    model.table[:size, -1] = biases + model.offsets[:size]
