from functools import reduce
from math import comb

import numpy as np
import pytest
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.proportion import proportion_confint

from selection_core import ModelError, Status
from selection_core.sampling import draw, draw_totals, seeded_uniforms, tally
from selection_core.selected.counts import fit_truncated_poisson
from selection_core.selected.poisson import TruncatedPoisson
from selection_core.selected.repeated import repeat_binary, repeat_counts

EVEN = (np.arange(4000) + 0.5) / 4000  # in place of random numbers, so that shares are exact
RANDOM = seeded_uniforms(3, 300)


def test_a_larger_sample_keeps_the_earlier_draws_and_another_seed_does_not():
    assert (seeded_uniforms(3, 500)[:300] == RANDOM).all()
    assert (seeded_uniforms(4, 300) != RANDOM).all()


def test_inversion_gives_each_outcome_its_share_and_never_an_impossible_one():
    assert tally([0, 0.5, 0, 0.3, 0.2, 0], EVEN).tolist() == [0, 2000, 0, 1200, 800, 0]
    assert draw([0, 0.3, 0.7, 0], np.array([0, 1 - 2**-53])).tolist() == [1, 2]


@given(st.integers(0, 100), st.integers(1, 100_000))
def test_totals_of_a_binary_law_are_binomial_quantiles(percent, n):
    q = percent / 100
    assert (draw_totals([1 - q, q], n, RANDOM) == scipy.stats.binom.ppf(RANDOM, n, q)).all()


@pytest.mark.parametrize(("rate", "n"), [(0.01, 5), (1.5, 1), (1.5, 150), (20, 30)])
def test_totals_of_counts_follow_the_convolution_of_their_law(rate, n):
    law = TruncatedPoisson(rate)
    masses = [law.mass(y) for y in law.counts]
    cumulative = np.cumsum(reduce(np.convolve, [masses] * n))
    assert (draw_totals(masses, n, RANDOM) == cumulative.searchsorted(RANDOM)).all()


def test_bias_and_coverage_are_those_of_enumerating_every_sample():
    n, q, k = 30, 4 / 7, np.arange(31)
    chance = np.array([comb(n, j) * q**j * (1 - q) ** (n - j) for j in k])
    low, high = proportion_confint(k, n, method="wilson")
    both = repeat_binary(0.25, 0.8, 0.2, n, EVEN, assumed=(0.8, 0.2))
    assert both.corrected.bias == pytest.approx(chance @ (k / (4 * n - 3 * k)) - 0.25, abs=1e-4)
    assert both.naive.bias == pytest.approx(q - 0.25, abs=1e-4)
    for method, target in ((both.corrected, q), (both.naive, 0.25)):
        covers = (low <= target) & (target <= high)
        assert method.coverage == pytest.approx(chance @ covers, abs=1e-3)


def test_a_wrong_assumed_ratio_is_confidently_wrong():
    wrong = repeat_binary(0.25, 0.8, 0.2, 5000, RANDOM, assumed=(0.4, 0.3)).corrected
    assert (wrong.mean, wrong.coverage) == (pytest.approx(0.5, abs=0.002), 0)


def test_an_outcome_assumed_never_to_be_selected_cannot_be_estimated():
    with pytest.raises(ModelError) as refusal:
        repeat_binary(0.25, 0, 0.2, 50, RANDOM, assumed=(0, 0.2))
    assert refusal.value.status is Status.NOT_IDENTIFIED


def test_the_corrected_rate_covers_and_the_naive_rate_aims_at_the_seen_mean():
    both = repeat_counts(1.5, 150, EVEN)
    assert both.corrected.coverage == pytest.approx(0.95, abs=0.01)
    assert both.corrected.bias == pytest.approx(0, abs=0.005)
    assert both.naive.mean == pytest.approx(1.5 / (1 - np.exp(-1.5)), abs=1e-4)


def test_samples_of_all_ones_are_counted_and_keep_their_upper_limit():
    fits = repeat_counts(0.1, 10, EVEN).corrected
    assert fits.without_estimate == pytest.approx(4000 * (0.1 / np.expm1(0.1)) ** 10, abs=1)
    assert (fits.low[0], fits.high[0]) == pytest.approx(
        fit_truncated_poisson([1] * 10)["rate"].interval
    )
    nothing = repeat_counts(1e-9, 2, RANDOM).corrected
    assert (nothing.without_estimate, nothing.mean, nothing.bias) == (300, None, None)
