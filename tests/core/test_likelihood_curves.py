from math import expm1, log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from selection_core.selected.covariates import draw_by_covariate, select_logistic, sliding_chance
from selection_core.selected.likelihood_curves import DEPTH, prevalence_curve, rate_curves

chances = st.floats(0.001, 1)


@given(st.integers(5, 10_000), st.floats(0, 1), chances, chances)
def test_a_prevalence_curve_tops_at_0_and_runs_to_the_floor_or_the_edge(n, share, a, b):
    curve = prevalence_curve(round(n * share), n, a, b)
    assert curve.height.max() == pytest.approx(0, abs=1e-6)
    assert curve.height[0] <= -DEPTH or curve.at[0] == 0
    assert curve.height[-1] <= -DEPTH or curve.at[-1] == 1


@given(st.integers(5, 10_000), st.integers(0, 10_000), st.integers(0, 10_000))
def test_a_rate_curve_runs_to_the_floor_or_the_edge(ones, twos, sixes):
    for curve in rate_curves(np.array([1, 2, 6]), np.array([ones, twos, sixes])):
        assert curve.height.max() == pytest.approx(0, abs=1e-4)
        assert curve.height[0] <= -DEPTH or curve.at[0] < 1e-6
        assert curve.height[-1] <= -DEPTH


def test_all_ones_are_measured_from_the_top_that_they_never_reach():
    curve, _ = rate_curves(np.array([1]), np.array([10]))
    assert curve.height == pytest.approx([10 * log(r / expm1(r)) for r in curve.at], abs=1e-9)


def test_a_sliding_chance_is_the_geometric_mean_halfway():
    assert sliding_chance(0.1, 0.9, np.array([0, 0.5, 1])) == pytest.approx([0.1, 0.3, 0.9])


def test_units_are_drawn_in_proportion_to_their_weights():
    curve = select_logistic(0, 0, [0, 1], a=[0.2, 0.4], b=[0.1, 0.3])
    evenly = (np.arange(100) + 0.5) / 100
    assert draw_by_covariate(curve, evenly).tolist() == [[10, 20], [30, 40]]
