"""Small versions of benchmarks/coverage.py, on the designs where the plain intervals do worst."""

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import expit
from scipy.stats import chi2, norm

import selection_core as core
from benchmarks import coverage
from tests.reference_ops.steinberg_cardell import fit_counts


def shares(fits, truth):
    """Covered by our intervals, and by Wald's."""
    pairs = [(fit[name], value) for fit in fits for name, value in truth.items()]
    return np.mean([[e.covers(v), coverage.covers_by_wald(e, v)] for e, v in pairs], axis=0)


def test_mnar_intervals_cover_where_walds_do_not():
    design = coverage.TRIALS["two visits, one arm"]
    truth = {name: design.truth()[name] for name in ("mean.y1", "psi_previous", "psi_current")}
    fits = coverage.fits_of(design, 40)
    ours, wald = shares(fits, truth)
    assert ours >= 0.92 - 2 * np.sqrt(0.92 * 0.08 / len(fits)) > wald  # the target, less 2 se


def test_the_participants_intercept_is_covered_where_walds_interval_fails():
    design = coverage.PROGRAMS["one weak slope, 100 + 40"]
    ours, wald = shares(coverage.fits_of(design, 300), {"intercept": -2})
    assert ours >= 0.92 > wald


def test_the_intercepts_limit_is_where_the_best_slope_just_fails_the_score_test():
    x, survey, members = np.array([-1, 0, 1]), [30, 40, 30], [8, 14, 18]
    fit = fit_counts(x, survey, members, core.KnownPrevalence(0.1))
    people, joined = (np.c_[np.ones(3), x].repeat(n, axis=0) for n in (survey, members))

    def statistic(slope, intercept):
        expected = people * expit(people @ [intercept, slope])[:, None]
        score = joined.sum(axis=0) / 4 - expected.sum(axis=0)
        variance = 100 * np.cov(expected.T, ddof=0) + 40 / 16 * np.cov(joined.T, ddof=0)
        return score @ np.linalg.solve(variance, score)

    low, high = fit["intercept"].interval
    assert minimize_scalar(statistic, bounds=(0.3, 3), args=(low,)).fun == pytest.approx(
        chi2.ppf(0.95, 1), 1e-4
    )
    quick = fit_counts(x, survey, members, core.KnownPrevalence(0.1), wald=True)
    assert low < quick["intercept"].interval[0] and high >= quick["intercept"].interval[1]
    assert fit["x"] == quick["x"]


def test_six_idle_covariates_seldom_give_a_link():
    fits = coverage.fits_of(coverage.PROGRAMS["six idle covariates, 1,000 + 100"], 150)
    slopes = [f"x{j}" for j in range(6)]
    assert sum(any(not fit[k].covers(0) for k in slopes) for fit in fits) > 25
    assert sum(coverage.claims_a_link(fit, slopes) for fit in fits) <= 13  # 5%, within 2 se
    wide = core.simultaneous_intervals(fits[0], slopes)["x0"]
    assert (2 * norm.cdf((wide.interval[1] - wide.value) / wide.se) - 1) ** 6 == pytest.approx(0.95)


@pytest.mark.parametrize(("mean", "width"), [(1.5, 0), (20, 6)])
def test_the_poisson_check_keeps_its_size(mean, width):
    assert 0.03 < np.mean(coverage.rejections(600, 100, mean, 0, width)) < 0.07


def test_geometric_counts_reject_poisson_and_the_other_estimates_hold():
    rejected, poisson, negative_binomial, chao = (
        float(row["Share"].rstrip("%")) for row in coverage.geometric_counts(60, 1.5)
    )
    assert (rejected, poisson, chao) == (100, 0, 100) and negative_binomial >= 90


@pytest.mark.parametrize("size", [10, 10_000, 10**9])
def test_a_slope_of_exactly_zero_leaves_the_intercept_a_short_interval(size):
    counts = np.array([3, 3, 3]) * size, np.array([1, 2, 1]) * size
    estimate = fit_counts([-1, 0, 1], *counts, core.KnownPrevalence(0.2))["intercept"]
    low, high = estimate.interval
    assert low < np.log(1 / 4) < high < low + 3 / size
