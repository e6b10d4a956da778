"""The regression over sources, against statsmodels and against formulas written out in full."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from scipy.linalg import sqrtm
from scipy.sparse import csr_array
from statsmodels.stats.oneway import anova_oneway

from wordstats.linalg.regression import DISPERSION, Regression, curve

SAMPLES = 40
rng = np.random.default_rng(0)
YEARS, IS_TARGET = rng.uniform(1800, 2000, SAMPLES), rng.random(SAMPLES) < 0.5
DESIGN = np.column_stack([np.ones(SAMPLES), IS_TARGET, curve(YEARS, 4)])
WEIGHTS, SIZES = rng.uniform(0.2, 1, SAMPLES), rng.uniform(1e4, 1e5, SAMPLES)
OUTCOMES = rng.exponential(size=(3, SAMPLES)) * (rng.random((3, SAMPLES)) < 0.7)
EFFECT, ALONE = np.eye(6)[1], np.arange(SAMPLES)


@pytest.mark.parametrize("as_matrix", [np.asarray, csr_array])
def test_sources_of_one_sample_give_statsmodels_hc2(as_matrix):
    found = Regression(DESIGN, WEIGHTS, ALONE).estimate(as_matrix(OUTCOMES), EFFECT)
    peers = [sm.WLS(row, DESIGN, WEIGHTS).fit(cov_type="HC2") for row in OUTCOMES]
    assert found.value == pytest.approx([peer.params[1] for peer in peers])
    assert found.variance == pytest.approx([peer.bse[1] ** 2 for peer in peers])


def test_sources_of_several_samples_give_bell_and_mccaffreys_variance():
    sources, roots = rng.integers(12, size=SAMPLES), np.sqrt(WEIGHTS)
    x, residuals = DESIGN * roots[:, None], sm.WLS(OUTCOMES[0], DESIGN, WEIGHTS).fit().wresid
    bread, variance = np.linalg.inv(x.T @ x), 0
    for own in (sources == source for source in set(sources)):
        widening = np.linalg.inv(sqrtm(np.eye(own.sum()) - x[own] @ bread @ x[own].T))
        variance += (bread @ x[own].T @ widening @ residuals[own])[1] ** 2
    found = Regression(DESIGN, WEIGHTS, sources).estimate(csr_array(OUTCOMES), EFFECT)
    assert found.variance[0] == pytest.approx(variance)


def test_a_plain_mean_has_students_interval():
    fit = Regression(np.ones((SAMPLES, 1)), np.ones(SAMPLES), ALONE)
    low, high = fit.estimate(OUTCOMES[:1], np.ones(1)).limits
    assert (low[0], high[0]) == pytest.approx(
        stats.ttest_1samp(OUTCOMES[0], 0).confidence_interval()
    )


def p_among(sizes, outcome):
    members = np.eye(len(sizes))[np.repeat(np.arange(len(sizes)), sizes)]
    fit, means = (
        Regression(members, np.ones(len(members)), np.arange(len(members))),
        np.eye(len(sizes)),
    )
    variances = np.array([fit.estimate(outcome[None], mean).variance[0] for mean in means])
    return fit.p_of_equal_means(outcome, means, variances)


@pytest.mark.parametrize("sizes", [(10, 10), (20, 9, 4, 3)])
def test_groups_are_compared_as_statsmodels_does_after_brown_and_forsythe(sizes):
    outcome = rng.exponential(size=sum(sizes))
    peer = anova_oneway(np.split(outcome, np.cumsum(sizes)[:-1]), use_var="bf")
    assert p_among(sizes, outcome) == pytest.approx(peer.pvalue)


@pytest.mark.parametrize("sizes", [(3,) * 12, (60, 50, 4, 4, 8)])
def test_groups_that_do_not_differ_seldom_seem_to(sizes):
    noise = np.random.default_rng(1).normal(size=(300, sum(sizes)))
    assert np.mean([p_among(sizes, outcome) < 0.05 for outcome in noise]) < 0.08


def test_log_ratios_are_those_of_a_negative_binomial_regression():
    rates = 1e-3 * np.exp(IS_TARGET + np.sin(YEARS / 40)) * rng.gamma(5, 0.2, (3, SAMPLES))
    counts = rng.poisson(SIZES * rates).astype(float)
    found, usual = Regression(DESIGN, WEIGHTS, ALONE).log_ratios(csr_array(counts), SIZES, EFFECT)
    family = sm.families.NegativeBinomial(alpha=DISPERSION)
    peers = [sm.GLM(row, DESIGN, family, exposure=SIZES).fit() for row in counts]
    assert found.value == pytest.approx([peer.params[1] for peer in peers], abs=0.003)
    assert usual == pytest.approx([peer.bse[1] ** 2 for peer in peers], rel=0.01)
