"""What fits predict, against statsmodels and plain sums."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import poisson

from selection_core import SamplingRates, fit_multinomial, fit_naive_poisson, fit_truncated_poisson
from selection_core.fitting.predictions import at_means, linear_predictor, outcome_chances
from selection_core.joining.thinning import thinned
from selection_core.selected.dispersion import expected_histogram, pearson_dispersion

RANDOM = np.random.default_rng(1)
X = RANDOM.normal(size=60)
Y = 1.0 + RANDOM.poisson(np.exp(0.3 * X))
FREQUENCY = RANDOM.integers(1, 4, 60)
TERMS, MATRIX = {"x": X}, sm.add_constant(X)


def test_a_multinomials_chances_are_those_of_statsmodels():
    codes = Y.astype(int) % 3
    fit = fit_multinomial(np.array([*"abc"])[codes], dict.fromkeys("abc", 1), TERMS)
    peer = sm.MNLogit(codes, MATRIX).fit(disp=False)
    assert linear_predictor(fit, TERMS, 60, "c.") == pytest.approx(MATRIX @ peer.params[:, 1])
    assert pytest.approx(peer.predict()) == outcome_chances(fit, TERMS, 60, ["b.", "c."]).T


def test_a_mean_counts_every_unit_of_a_row():
    assert at_means(TERMS, FREQUENCY, 2)["x"] == pytest.approx([X.repeat(FREQUENCY).mean()] * 2)


def test_dispersion_is_pearsons_statistic_over_its_degrees_of_freedom():
    fit = fit_truncated_poisson(Y, TERMS, frequency=FREQUENCY)
    counts, statistic = np.arange(1, 80), 0
    for x, y in zip(X.repeat(FREQUENCY), Y.repeat(FREQUENCY), strict=True):
        weights = poisson.pmf(counts, np.exp(fit["intercept"].value + fit["x"].value * x))
        mean = np.average(counts, weights=weights)
        statistic += (y - mean) ** 2 / np.average((counts - mean) ** 2, weights=weights)
    expected = statistic / (FREQUENCY.sum() - 2)
    assert pearson_dispersion(fit, Y, TERMS, FREQUENCY) == pytest.approx(expected)


def test_one_unit_has_no_dispersion():
    y = np.array([3.0])
    assert pearson_dispersion(fit_truncated_poisson(y), y, {}, np.ones(1)) is None


@pytest.mark.parametrize("truncated", [False, True])
def test_a_histogram_sums_each_units_chances(truncated):
    fit = (fit_truncated_poisson if truncated else fit_naive_poisson)(Y, TERMS, frequency=FREQUENCY)
    rates = np.exp(fit["intercept"].value + fit["x"].value * X)
    units = FREQUENCY / (poisson.sf(0, rates) if truncated else 1)
    bins = [[0], [1, 2], [3, 4]]
    expected = [sum(units @ poisson.pmf(y, rates) for y in counts) for counts in bins]
    found = expected_histogram(fit, np.array([0, 2, 4]), TERMS, FREQUENCY, truncated=truncated)
    assert found == pytest.approx(expected, rel=1e-3)  # log rates have three decimals


def test_keeping_half_of_a_sample_halves_its_rate():
    rates = SamplingRates(0.5, 0.25, fixed_sizes=False)
    assert thinned(rates, 0.5, 1) == SamplingRates(0.25, 0.25, fixed_sizes=False)
