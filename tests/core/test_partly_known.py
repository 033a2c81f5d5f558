from math import log, sqrt

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import softmax

import selection_core as core
from selection_core import ModelError, Status
from tests.reference_ops.steinberg_cardell import errors, values

ILL, EXPOSED, UNITS = [1, 0, 1, 0], {"exposed": [1, 1, 0, 0]}, [30, 10, 20, 40]
RANDOM = np.random.default_rng(2)
X = sm.add_constant(RANDOM.normal(size=400))
Y = (np.outer(X[:, 1], [0, 1, -1]) + RANDOM.gumbel(size=(400, 3))).argmax(axis=1)
CHANCE = RANDOM.uniform(0.1, 1, 400)


def test_a_known_prevalence_gives_the_intercept_and_only_its_error_shrinks():
    fit = core.fit_case_control(ILL, 0.02, EXPOSED, frequency=UNITS)
    assert values(fit) == pytest.approx([log(1 / 2 / 49), log(6)])  # −4.585 and 1.7918
    # The intercept is a constant, plus the log of the ratio of two binomial shares.
    expected = [sqrt(0.6 / 20 + 0.2 / 40), sqrt(sum(1 / n for n in UNITS))]
    assert errors(fit) == pytest.approx(expected)
    assert fit["prevalence"] == core.Estimate(0.02) and fit.is_logit


def test_known_shares_of_three_outcomes():
    units = np.array([[30, 10], [20, 40], [5, 25]])
    shares = {"car": 0.7, "bus": 0.2, "bike": 0.1}
    fit = core.fit_case_control(
        np.repeat(list(shares), 2), shares, {"x": [0, 1] * 3}, frequency=units.ravel()
    )
    at_zero = units[:, 0] / units.sum(axis=1)
    variances = (1 - at_zero) / units[:, 0]
    assert values(fit)[::2] == pytest.approx(np.log(at_zero[1:] * [0.2, 0.1] / (at_zero[0] * 0.7)))
    assert fit.covariance[::2, ::2] == pytest.approx(np.diag(variances[1:]) + variances[0], 1e-5)
    assert fit["share.bus"].value == 0.2


def test_a_known_prevalence_leaves_no_doubt_about_an_intercept_alone():
    fit = core.fit_case_control(ILL, 0.2)
    assert (fit["intercept"].value, fit["intercept"].se) == pytest.approx((log(1 / 4), 0))


@pytest.mark.filterwarnings("ignore")
def test_the_weighted_fit_agrees_with_statsmodels():
    fit = core.fit_weighted_logit(Y == 1, CHANCE, {"x": X[:, 1]})
    peer = sm.GLM(Y == 1, X, sm.families.Binomial(), var_weights=1 / CHANCE).fit(cov_type="HC0")
    assert values(fit) == pytest.approx(peer.params)
    assert fit.covariance == pytest.approx(peer.cov_params(), rel=1e-4)
    assert fit["prevalence"].value == pytest.approx(np.average(Y == 1, weights=1 / CHANCE))
    assert fit.log_likelihood is None


def test_the_weighted_multinomial_fit_solves_its_equations_and_has_their_sandwich():
    times = np.arange(400) % 3
    fit = core.fit_weighted_logit(Y, CHANCE, {"x": X[:, 1]}, labels=[0, 1, 2], frequency=times)
    y, x, w = Y.repeat(times), X.repeat(times, axis=0), 1 / CHANCE.repeat(times)
    scores = sm.MNLogit(y, x).score_obs(np.array(values(fit))) * w[:, None]
    assert scores.sum(axis=0) == pytest.approx(0, abs=1e-6)
    p = softmax(x @ np.r_[0, 0, values(fit)].reshape(3, 2).T, axis=1)[:, 1:]
    bread = np.linalg.inv(
        sum(
            k * np.kron(np.diag(q) - np.outer(q, q), np.outer(z, z))
            for k, q, z in zip(w, p, x, strict=True)
        )
    )
    assert fit.covariance == pytest.approx(bread @ scores.T @ scores @ bread, rel=1e-4)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: core.fit_case_control(ILL, 0), "above 0 and below 1"),
        (lambda: core.fit_case_control(ILL, float("nan")), "above 0 and below 1"),
        (lambda: core.fit_case_control(ILL, {0: 0.5, 1: 0.6}), "total 1, not 1.1"),
        (lambda: core.fit_case_control([0, 1, 2], {0: 0.5, 1: 0.5}), "'2' in row 3"),
        (lambda: core.fit_weighted_logit(ILL, [1, 1, 0, 1]), "row 3 is 0"),
        (lambda: core.fit_weighted_logit(ILL, [1, 1, 2, 1]), "selection probability"),
        (lambda: core.fit_weighted_logit(ILL, [1, 1]), "2 values for 4 rows"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ModelError, match=cause):
        call()


def test_without_any_case_there_is_no_estimate():
    assert core.fit_case_control([0, 0], 0.1).status is Status.NO_MAXIMISER
    assert core.fit_weighted_logit([0, 0], [1, 0.5]).status is Status.NO_MAXIMISER
