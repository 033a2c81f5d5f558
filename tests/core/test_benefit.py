from fractions import Fraction

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from selection_core import ModelError, Status
from selection_core.joining.benefit import Community, average_benefit, compare_benefit
from selection_core.joining.participation import Program
from tests.core.test_participation import hundredths, programs

communities = st.builds(
    Community, st.tuples(hundredths(1, 50), hundredths(1, 50)), hundredths(0, 2)
)


@pytest.mark.parametrize(
    ("shape", "noise"),
    [((4, 2), 0), ((1.1, 1.5), 0), ((1, 1), 0.01), ((2.5, 1.2), 0.25), ((50, 50), 1)],
)
def test_the_integrals_agree_with_mpmath(shape, noise):
    a, b = shape
    cutoffs = [1 + mp.log(2), 1 + mp.log(8)]
    constant = 3 * mp.beta(a, b)

    def benefit(F):
        return 10 * mp.exp(1 - F)

    def s(F):
        value = benefit(F) - 1 - 16 * mp.exp(2 - 2 * F)
        return 1 / (1 + mp.exp(-value / noise)) if noise else int(value > 0)

    def mean(g):
        return float(
            mp.quad(
                lambda F: g(F) * ((F - 1) / 3) ** (a - 1) * ((4 - F) / 3) ** (b - 1) / constant,
                [1, cutoffs[0], 2.5, cutoffs[1], 4],
            )
        )

    z, trial, both = mean(s), mean(benefit), mean(lambda F: benefit(F) * s(F))
    result = compare_benefit(Program(), Community(shape, noise))
    assert result.normalizer == pytest.approx(z, abs=1e-9)
    assert result.trial_benefit == pytest.approx(trial, abs=1e-9)
    assert result.weighted_benefit == pytest.approx(both, abs=1e-9)
    assert result.covariance == pytest.approx(both - trial * z, abs=1e-9)
    assert result.joiners.benefit == pytest.approx(both / z, abs=1e-9)
    assert result.joiners.mean_functioning == pytest.approx(mean(lambda F: F * s(F)) / z, abs=1e-9)


def test_a_trial_can_understate_or_overstate_the_benefit():
    low_join = compare_benefit(Program(extra_cost=2), Community())
    high_join = compare_benefit(Program(least_cost=0.25, extra_cost=32), Community())
    assert high_join.joiners.gap < 0 < low_join.joiners.gap


def test_when_everyone_joins_the_trial_is_right():
    result = compare_benefit(Program(subsidy=8), Community())
    assert (result.normalizer, result.joiners.gap) == pytest.approx((1, 0), abs=1e-12)


def test_with_nobody_joining_only_the_trial_has_a_benefit():
    result = compare_benefit(Program(least_cost=2), Community(shape=(1, 1)))
    assert (result.status, result.normalizer, result.joiners) == (Status.UNDEFINED, 0, None)
    assert result.trial_benefit == pytest.approx(10 * (1 - np.exp(-3)) / 3)
    assert result.curves().joiners is None


def test_with_noise_somebody_always_joins_however_rarely():
    # The few who join are those whose loss is least, at exp(−x) = 5/16.
    result = compare_benefit(Program(least_cost=20), Community(shape=(1, 1), noise=0.01))
    assert result.joiners.mean_functioning == pytest.approx(1 + np.log(16 / 5), abs=0.01)
    curves = result.curves()
    assert np.trapezoid(curves.joiners, curves.functioning) == pytest.approx(1)


@pytest.mark.parametrize("noise", [0, 0.25])
def test_the_drawn_areas_are_one_then_z_then_one(noise):
    result = compare_benefit(Program(), Community(noise=noise))
    curves = result.curves()
    areas = np.trapezoid([curves.population, curves.weights, curves.joiners], curves.functioning)
    assert areas == pytest.approx([1, result.normalizer, 1], abs=1e-3)


@given(programs, communities)
def test_averages_stay_within_what_families_have(program, community):
    result = compare_benefit(program, community)
    a, b = community.shape
    assert result.mean_functioning == pytest.approx(1 + 3 * a / (a + b), abs=1e-9)
    assert 0 <= result.normalizer <= 1
    benefit = result.curves(3001).benefit
    if result.joiners:
        assert benefit.min() - 1e-4 <= result.joiners.benefit <= benefit.max() + 1e-4


@pytest.mark.parametrize(
    ("change", "cause"), [({"shape": (0.5, 2)}, "shape"), ({"noise": -1}, "noise")]
)
def test_an_impossible_community_is_refused_by_name(change, cause):
    with pytest.raises(ModelError, match=cause):
        Community(**change)


def test_typical_families_cut_the_community_into_equal_parts():
    assert Community(shape=(2, 1)).typical_families(2) == pytest.approx([2.5, 1 + 3 * 0.75**0.5])


def test_when_everyone_joins_the_gap_is_exactly_zero():
    for noise in (0, 0.05, 0.2):
        result = compare_benefit(Program(subsidy=70), Community(noise=noise))
        assert (result.joiners.gap, result.covariance) == (0, 0)


def test_a_few_kinds_of_family_average_exactly():
    assert average_benefit((Fraction(1, 25), Fraction(24, 25)), (10, 2)) == Fraction(58, 25)
