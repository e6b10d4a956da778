"""Regressions over samples, for many rows at once. Their errors take sources as independent."""

from typing import Any, NamedTuple

import numpy as np
import scipy
from scipy.sparse import csr_array

from wordstats.linalg.permutation import Floats, Indexes

_CELLS_AT_ONCE = 2_000_000
# The prior of a log ratio has a standard deviation of 10, which only keeps it finite.
_RIDGE = 0.01
_MOST_STEPS, _LONGEST_STEP, _PRECISION = 30, 2.0, 1e-3
# The variance of a word's rate among sources, over its square. So a source's first ten hits say
# as much as all its others.
DISPERSION = 0.1


class Estimate(NamedTuple):
    value: Floats
    variance: Floats
    freedom: float

    @property
    def p_value(self) -> Floats:
        t = self.value / np.sqrt(self.variance + 1e-24)
        return np.asarray(2 * scipy.special.stdtr(self.freedom, -np.abs(t)))

    @property
    def limits(self) -> tuple[Floats, Floats]:
        reach = scipy.special.stdtrit(self.freedom, 0.975) * np.sqrt(self.variance)
        return self.value - reach, self.value + reach


class Regression:
    """Weighted least squares. `design` has a row for each sample, and outcomes have a column.

    A contrast is a weight for each column of the design. Its variance is the cluster-robust CR2
    of Bell and McCaffrey (2002), with the sources as clusters.
    """

    def __init__(self, design: Floats, weights: Floats, sources: Indexes) -> None:
        self._design, self._roots = design, np.sqrt(weights)
        self._sources = np.unique(sources, return_inverse=True)[1]
        left, values, right = np.linalg.svd(design * self._roots[:, None], full_matrices=False)
        rank = int((values > 1e-9 * values[0]).sum())
        self._basis, self._to_basis = left[:, :rank], right[:rank] / values[:rank, None]
        self.terms, self.spare_samples = design.shape[1], len(design) - rank

    def sample_weights(self, contrast: Floats) -> Floats:
        """An estimate is the sum of the outcomes with these weights."""
        return np.asarray(self._roots * (self._basis @ (self._to_basis @ contrast)))

    def residual_squares(self, outcomes: Any) -> Floats:
        total = (outcomes * outcomes) @ self._roots**2
        return np.asarray(np.maximum(total - (self._fitted(outcomes) ** 2).sum(axis=1), 0))

    def influences(self, outcomes: Floats, contrast: Floats) -> Floats:
        """Each source's part in the error of each row's estimate."""
        own, of_fit = self._by_source(contrast)
        return np.asarray(outcomes @ own - self._fitted(outcomes) @ of_fit)

    def estimate(self, outcomes: Any, contrast: Floats) -> Estimate:
        # The influences' squares are multiplied out, so that sparse outcomes stay sparse.
        (own, of_fit), fitted = self._by_source(contrast), self._fitted(outcomes)
        sums = outcomes @ own
        others = (fitted * (fitted @ (of_fit @ of_fit.T) - 2 * (sums @ of_fit.T))).sum(axis=1)
        variance = np.maximum((sums * sums).sum(axis=1) + others, 0)
        return Estimate(outcomes @ self.sample_weights(contrast), variance, self.freedom(contrast))

    def cautious_estimate(self, outcomes: Any, contrast: Floats) -> Estimate:
        """A few sources can agree by luck, so the variance is at least that of all the samples."""
        found, usual = self.estimate(outcomes, contrast), self.pooled_variance(outcomes, contrast)
        return found._replace(variance=np.maximum(found.variance, usual))

    def pooled_variance(self, outcomes: Any, contrast: Floats) -> Floats:
        """That of the estimate if all the samples varied alike."""
        weights = self._roots**2
        spread = self.residual_squares(outcomes) / weights.mean() / max(self.spare_samples, 1)
        return np.asarray(spread * (self.sample_weights(contrast) ** 2).sum())

    def freedom(self, contrast: Floats) -> float:
        """One less than the number of equal sources that would be as good."""
        variances = np.bincount(self._sources, (self.sample_weights(contrast) / self._roots) ** 2)
        equal_sources = variances.sum() ** 2 / max(variances @ variances, 1e-300)
        return max(min(float(equal_sources) - 1, self.spare_samples), 1)

    def p_of_equal_means(self, outcome: Floats, means: Floats, variances: Floats) -> float:
        """Brown and Forsythe's (1974) test, with Mehrotra's degrees of freedom. Unlike a Wald test,
        it does not trust the variances of small groups. Each of `means` is a contrast."""
        weights = np.array([self.sample_weights(mean) for mean in means])
        errors = np.array([self.influences(outcome[None], mean)[0] for mean in means])
        covariance, values = errors @ errors.T, weights @ outcome
        np.fill_diagonal(covariance, variances + 1e-24)
        sizes = 1 / ((weights / self._roots) ** 2).sum(axis=1)
        centring = np.diag(sizes) - np.outer(sizes, sizes) / sizes.sum()
        spread, parts = centring @ covariance, np.diag(centring) * np.diag(covariance)
        between = np.trace(spread) ** 2 / np.trace(spread @ spread)
        within = parts.sum() ** 2 / (parts**2 / [self.freedom(mean) for mean in means]).sum()
        return float(
            scipy.special.fdtrc(
                between, within, max(values @ centring @ values, 0) / np.trace(spread)
            )
        )

    def log_ratios(
        self, counts: csr_array, sizes: Floats, contrast: Floats
    ) -> tuple[Estimate, Floats]:
        """From a negative binomial regression on the same design, whose first column is all ones.

        Also gives the variance that each would have if its sources varied as most words' do.
        """
        step = max(1, _CELLS_AT_ONCE // self._design.size)
        blocks = [
            self._of_counts(counts[start : start + step].toarray(), sizes, contrast)
            for start in range(0, counts.shape[0], step)
        ]
        value, variance, usual = np.hstack([np.empty((3, 0)), *blocks])
        # A curve would fall without end where a word is absent. Half a use is the least rate seen.
        most = np.log(csr_array(counts / sizes).max(axis=1).toarray() * sizes.sum() / 0.5)
        return Estimate(np.clip(value, -most, most), variance, self.freedom(contrast)), usual

    def _of_counts(self, counts: Floats, sizes: Floats, contrast: Floats) -> Floats:
        design, samples = self._design, np.arange(len(self._design))
        sources = csr_array((np.ones(len(samples)), (samples, self._sources)))
        ridge = np.array([0, *[_RIDGE] * (self.terms - 1)])
        slopes = np.zeros((len(counts), self.terms))
        slopes[:, 0] = np.log(counts.sum(axis=1) / sizes.sum())
        for _ in range(_MOST_STEPS):
            expected = sizes * np.exp(slopes @ design.T)
            damping = 1 / (1 + DISPERSION * (expected @ sources))[:, self._sources]
            weights, residuals = expected * damping, (counts - expected) * damping
            covariance = np.linalg.inv((design.T * weights[:, None]) @ design + np.diag(ridge))
            steps = (covariance @ (residuals @ design - ridge * slopes)[:, :, None])[:, :, 0]
            longest = np.abs(steps).max(axis=1, keepdims=True)
            if longest.max() < _PRECISION:
                break
            slopes += steps / np.maximum(longest / _LONGEST_STEP, 1)
        leverage = (weights * ((design @ covariance) * design).sum(axis=2)) @ sources
        unfitted, pulls = np.maximum(1 - leverage, 0.1), covariance @ contrast
        robust = (((pulls @ design.T * residuals) @ sources) ** 2 / unfitted).sum(axis=1)
        # A side without a hit has no spread of its own, so it is lent the bursts of the other.
        burst = ((residuals @ sources) ** 2).sum(axis=1) / (weights @ sources * unfitted).sum(
            axis=1
        )
        usual = pulls @ contrast
        return np.array(
            [slopes @ contrast, np.maximum(robust, np.maximum(burst, 1) * usual), usual]
        )

    def _fitted(self, outcomes: Any) -> Floats:
        """In the design's orthonormal basis."""
        return np.asarray(outcomes @ (self._basis * self._roots[:, None]))

    def _by_source(self, contrast: Floats) -> tuple[csr_array, Floats]:
        """What gives each source's influence: from the outcomes, less that from their fit."""
        loadings = self._basis @ (self._to_basis @ contrast)
        order, sizes = np.argsort(self._sources), np.bincount(self._sources)
        # A fit leans towards each source, which hides a part of that source's residuals.
        for size in np.unique(sizes):
            rows = order[sizes[self._sources[order]] == size].reshape(-1, size)
            axes, values, _ = np.linalg.svd(self._basis[rows], full_matrices=False)
            gains = np.maximum(1 - values**2, 1e-6) ** -0.5 - 1
            along = np.einsum("gsa,gs->ga", axes, loadings[rows])
            loadings[rows] += np.einsum("gsa,ga->gs", axes, gains * along)
        own = csr_array((loadings, (np.arange(len(loadings)), self._sources)))
        return csr_array(own * self._roots[:, None]), self._basis.T @ own


def curve(values: Floats, terms: int) -> Floats:
    """The columns of a smooth curve through some numbers: B-splines, without the constant."""
    distinct = np.unique(values)
    if (terms := min(terms, len(distinct) - 1)) < 1:
        return np.empty((len(values), 0))
    degree = min(terms, 3)
    knots = np.quantile(distinct, np.linspace(0, 1, terms - degree + 2))
    padded = np.pad(knots, degree, "edge")
    return np.asarray(
        scipy.interpolate.BSpline.design_matrix(values, padded, degree).toarray()[:, 1:]
    )
