from math import nan

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import multivariate_normal
from statsmodels.tools.numdiff import approx_fprime, approx_hess3

from selection_core import ModelError, Status, fit_dropout, fit_remaining
from selection_core.missing.dropout import any_gaps

RANDOM = np.random.default_rng(5)
X = np.column_stack([np.ones(120), RANDOM.normal(3, 2, 120)])
FULL = X @ [[1, 2, 3], [0, 0.5, 1]] + RANDOM.normal(size=(120, 1)) + RANDOM.normal(size=(120, 3))
Y = np.where(RANDOM.random(FULL.shape) < 0.3, nan, FULL)
LOWER = np.tril_indices(3)
NAMES = [f"{x}.{y}" for x in ("intercept", "x") for y in "abc"]


def fit_mar(y, x=X[:, 1], **options):
    return fit_dropout(dict(zip("abc", y.T, strict=True)), {"x": x}, psi_current=0, **options)


def textbook_log_likelihood(at):
    residuals, sigma, total = Y - X @ at[:6].reshape(2, 3), np.zeros((3, 3)), 0
    sigma[LOWER] = sigma.T[LOWER] = at[6:]
    for seen in filter(any, np.unique(np.isfinite(Y), axis=0)):
        rows = residuals[(np.isfinite(Y) == seen).all(axis=1)][:, seen]
        total += multivariate_normal(cov=sigma[np.ix_(seen, seen)]).logpdf(rows).sum()
    return total


@pytest.mark.parametrize("at_once", [2, 256])
def test_the_fit_is_the_top_of_the_textbook_likelihood_and_has_its_curvature(at_once, monkeypatch):
    monkeypatch.setattr(any_gaps, "PATTERNS_AT_ONCE", at_once)
    fit = fit_mar(Y)
    at = np.r_[[fit[name].value for name in NAMES], fit.outcome_covariance[LOWER]]
    assert fit.outcome_log_likelihood == pytest.approx(textbook_log_likelihood(at))
    assert approx_fprime(at, textbook_log_likelihood, centered=True) == pytest.approx(0, abs=1e-4)
    covariance = np.linalg.inv(-approx_hess3(at, textbook_log_likelihood, 1e-3))
    assert fit.covariance == pytest.approx(covariance[:6, :6], rel=1e-3, abs=1e-7)
    assert fit["psi0"].value is None and "after a gap" in fit.reason


def test_one_person_who_misses_a_visit_and_returns():
    weeks = {
        "week0": [28, 9, 20, 19, 13, 16, 11, 19, 17, 31, 20, 14,
                  16, 19, 17, 17, 25, 17, 23, 21, 21, 25, 21, 19],
        "week4": [28, 8, nan, 17, 19, nan, 9, 21, 18, 33, 18, 19,
                  18, nan, 17, 18, 19, 21, 19, 20, 18, 28, 21, 14],
        "week8": [30, nan, nan, 17, nan, 19, 10, nan, 14, 32, nan, 18,
                  15, nan, 9, 15, 21, 17, 25, 19, 16, 21, 21, 13],
    }  # fmt: skip
    assert fit_dropout(weeks, psi_current=0)["mean.week8"].value == pytest.approx(17.699, abs=5e-4)
    assert fit_remaining(weeks)["mean.week8"].value == pytest.approx(np.nanmean(weeks["week8"]))
    with pytest.raises(ModelError, match="'week6' is empty"):
        fit_dropout(weeks | {"week6": [nan] * 24}, psi_current=0)


@settings(max_examples=10)
@given(st.integers(0, 1000))
def test_the_order_of_the_visits_is_nothing_to_mar(seed):
    """In order the gaps are dropout, which has a closed form. Reversed, they are not."""
    y = np.where(np.random.default_rng(seed).integers(3, size=(120, 1)) < range(3), nan, FULL)
    forward, backward = fit_mar(y), fit_mar(y[:, ::-1])
    assert forward.log_likelihood is not None and backward.log_likelihood is None
    for term in ("x", "mean"):
        got, want = backward[f"{term}.a"], forward[f"{term}.c"]
        assert (got.value, got.se) == pytest.approx((want.value, want.se), rel=1e-5)


def test_frequencies_repeat_rows_and_empty_rows_add_nothing():
    times = np.arange(120) % 3
    kept = times * np.isfinite(Y).any(axis=1)
    assert kept.sum() < times.sum()
    tallied = fit_mar(Y, frequency=times)
    repeated = fit_mar(Y.repeat(kept, axis=0), X[:, 1].repeat(kept))
    for name in (*NAMES, "mean.c"):
        assert tallied[name].interval == pytest.approx(repeated[name].interval)


def test_a_covariate_called_mean_leaves_the_means_alone():
    fit = fit_dropout(dict(zip("abc", Y.T, strict=True)), {"mean": X[:, 1]}, psi_current=0)
    assert fit.derived == fit_mar(Y).derived


ODD = np.arange(120) % 2 == 1


@pytest.mark.parametrize(
    ("a", "c", "status", "cause"),
    [
        (
            np.where(ODD, nan, Y[:, 0]),
            np.where(ODD, Y[:, 2], nan),
            Status.NOT_IDENTIFIED,
            "'a' and 'c'",
        ),
        (Y[:, 0], 2 * FULL[:, 0] + 0 * Y[:, 2], Status.NO_MAXIMISER, "exactly"),
        (Y[:, 0], X[:, 1] + 0 * Y[:, 2], Status.NO_MAXIMISER, "exactly"),
    ],
)
def test_an_estimate_that_does_not_exist_is_a_status(a, c, status, cause):
    fit = fit_mar(np.column_stack([a, Y[:, 1], c]))
    assert (fit.status, list(fit)) == (status, [])
    assert cause in fit.reason
