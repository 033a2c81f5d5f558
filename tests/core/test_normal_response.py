from math import inf, nan

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from selection_core.missing.normal_response import NormalDropout, NormalResponse
from selection_core.status import ModelError

responses = st.builds(
    NormalResponse,
    st.floats(-10, 10),
    st.floats(0.01, 10),
    st.floats(-1e4, 1e4),
    st.floats(-10, 10),
)


def expit(t):
    return 1 / (1 + mpmath.exp(-t))


@pytest.mark.parametrize(
    ("mu", "sigma", "k", "c"),
    [(0.3, 1.7, 1.1, -0.4), (0, 1, 200, 0.1), (1, 0.5, -30, 2.2), (0, 1, 50, -9), (0, 1, 3, -20)],
)
def test_a_missing_value_contributes_the_area_under_the_unseen_density(mu, sigma, k, c):
    cuts = {mu + sigma * u for u in range(-12, 13)} | {c + j / k for j in (-30, -5, 0, 5, 30)}
    with mpmath.workdps(35):
        area = mpmath.quad(
            lambda y: mpmath.npdf(y, mu, sigma) * expit(-k * (y - c)),
            sorted(cuts),
            method="gauss-legendre",
        )
    got = NormalResponse(mu, sigma, k, c).contribution(None).likelihood
    assert got == pytest.approx(float(area), rel=1e-9, abs=0)


@given(responses)
def test_a_value_is_either_seen_or_unseen(model):
    assert model.chance(seen=True).value + model.chance(seen=False).value == pytest.approx(1, 1e-12)


def test_a_flat_response_curve_gives_one_half():
    assert NormalResponse(3, 2, 0, -1).chance(seen=True).value == 0.5


def test_the_response_curve_splits_the_density():
    y = np.linspace(-12, 12, 2401)
    model = NormalResponse(0.3, 1.7, 1.1, -0.4)
    curves = model.curves(y)
    assert curves.seen + curves.unseen == pytest.approx(curves.density)
    assert curves.seen.sum() * 0.01 == pytest.approx(model.chance(seen=True).value)


def test_a_seen_value_contributes_density_times_response():
    expected = mpmath.npdf(1.2, 0.3, 1.7) * expit(1.1 * 1.6)
    working = NormalResponse(0.3, 1.7, 1.1, -0.4).contribution(1.2)
    assert working.log_likelihood == pytest.approx(float(mpmath.log(expected)))


def test_a_contribution_too_small_for_a_float_has_no_log():
    assert NormalResponse(0, 1, 1, 0).contribution(60).log_likelihood is None


def test_three_hermite_rules_agree_and_are_wrong():
    steep = NormalResponse(0, 1, 200, 0.1)
    for nodes in (10, 20, 40):
        assert steep.gauss_hermite(nodes, seen=True).value == pytest.approx(0.5, abs=5e-5)
    assert steep.chance(seen=True).value == pytest.approx(0.460174, abs=5e-7)


def test_hermite_nodes_have_the_normals_moments_and_suit_a_gentle_curve():
    model = NormalResponse(0.3, 1.7, 1.1, -0.4)
    rule = model.gauss_hermite(200, seen=False)
    assert rule.weights @ rule.nodes == pytest.approx(0.3)
    assert rule.weights @ (rule.nodes - 0.3) ** 2 == pytest.approx(1.7**2)
    assert rule.value == pytest.approx(model.chance(seen=False).value)


def test_dropout_integrates_the_joint_density_over_the_second_visit():
    def joint(y2):
        u, v = (1.2 - 0.2) / 1.5, (y2 - 0.5) / 2
        exponent = -(u * u + 2 * 0.6 * u * v + v * v) / (2 * 0.64)
        return mpmath.exp(exponent) / (2 * mpmath.pi * 1.5 * 2 * 0.8)

    model = NormalDropout((0.2, 0.5), (1.5, 2), rho=-0.6, k=3, c=1)
    area = mpmath.quad(lambda y: joint(y) * expit(-3 * (y - 1)), [-20, -5, 1, 5, 20])
    assert model.contribution(1.2, None).likelihood == pytest.approx(float(area), rel=1e-10)
    assert model.contribution(1.2, 2).likelihood == pytest.approx(float(joint(2) * expit(3)))


@pytest.mark.parametrize("parameters", [(nan, 1, 1, 0), (0, 0, 1, 0), (0, 1, inf, 0)])
def test_a_normal_needs_finite_parameters_and_some_spread(parameters):
    with pytest.raises(ModelError):
        NormalResponse(*parameters)


def test_perfectly_correlated_visits_have_no_density():
    with pytest.raises(ModelError, match="correlation"):
        NormalDropout((0, 0), (1, 1), rho=1, k=1, c=0)


def test_above_a_sharp_limit_at_the_mean_the_seen_are_half_normal():
    outcome = NormalResponse(mu=3, sigma=2, k=1e6, c=3)
    shift = 2 * float(mpmath.sqrt(2 / mpmath.pi))
    assert outcome.mean(seen=True) == pytest.approx(3 + shift)
    assert outcome.mean(seen=False) == pytest.approx(3 - shift)


def test_values_that_are_never_seen_have_no_mean():
    assert NormalResponse(mu=0, sigma=1, k=1e4, c=100).mean(seen=True) is None


def test_a_contour_keeps_its_distance_from_the_mean():
    first, second = NormalDropout(mu=(1, -2), sigma=(2, 3), rho=0.5, k=1, c=0).contour(2, 9)
    offsets = np.array([first - 1, second + 2])
    assert (offsets * np.linalg.solve([[4, 3], [3, 9]], offsets)).sum(axis=0) == pytest.approx(4)
