"""The regression over sources, against statsmodels and against formulas written out in full."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from scipy.linalg import sqrtm
from scipy.sparse import csr_array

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


def test_two_equal_groups_have_about_welchs_p_value():
    groups = np.eye(2)[ALONE % 2]
    fit = Regression(groups, np.ones(SAMPLES), ALONE)
    welch = stats.ttest_ind(OUTCOMES[:, ::2], OUTCOMES[:, 1::2], axis=1, equal_var=False)
    assert fit.joint_p_value(OUTCOMES, np.array([[1, -1]])) == pytest.approx(
        welch.pvalue, abs=0.005
    )


def test_groups_that_do_not_differ_seldom_seem_to():
    groups, noise = np.eye(4)[ALONE % 4], rng.normal(size=(4000, SAMPLES))
    contrasts = np.eye(4)[1:] - np.eye(4)[0]
    p = Regression(groups, np.ones(SAMPLES), ALONE).joint_p_value(noise, contrasts)
    assert 0.03 < (p < 0.05).mean() < 0.07


def test_log_ratios_are_those_of_a_negative_binomial_regression():
    rates = 1e-3 * np.exp(IS_TARGET + np.sin(YEARS / 40)) * rng.gamma(5, 0.2, (3, SAMPLES))
    counts = rng.poisson(SIZES * rates).astype(float)
    found, usual = Regression(DESIGN, WEIGHTS, ALONE).log_ratios(csr_array(counts), SIZES, EFFECT)
    family = sm.families.NegativeBinomial(alpha=DISPERSION)
    peers = [sm.GLM(row, DESIGN, family, exposure=SIZES).fit() for row in counts]
    assert found.value == pytest.approx([peer.params[1] for peer in peers], abs=0.003)
    assert usual == pytest.approx([peer.bse[1] ** 2 for peer in peers], rel=0.01)
