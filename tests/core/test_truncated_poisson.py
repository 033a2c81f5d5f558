import mpmath
import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.discrete.truncated_model import TruncatedLFPoisson

from selection_core import ModelError, Status
from selection_core.selected.counts import fit_naive_poisson, fit_truncated_poisson
from selection_core.selected.likelihood import count_log_likelihood
from selection_core.selected.poisson import TruncatedPoisson, seen_mean_curve

CHI_SQUARE_95 = 3.841458820694124
rates = st.floats(-12, 2.8).map(lambda power: 10**power)
tables = st.dictionaries(st.integers(1, 40), st.integers(1, 5000), min_size=2, max_size=5)


def exact_mass(rate, y):
    return mpmath.mpf(rate) ** y / mpmath.factorial(y) / mpmath.expm1(rate)


@pytest.fixture(scope="module")
def sample():
    random = np.random.default_rng(1)
    x = {"age": random.normal(size=600), "male": random.integers(0, 2, 600)}
    y = random.poisson(np.exp(0.2 + 0.5 * x["age"] - 0.4 * x["male"]))
    return y[y > 0], {name: column[y > 0] for name, column in x.items()}


@given(rates)
def test_the_law_totals_one_before_and_after_the_zeros_are_removed(rate):
    law = TruncatedPoisson(rate)
    assert sum(map(law.source_mass, law.counts)) == pytest.approx(1, abs=1e-11)
    assert sum(map(law.mass, law.counts)) == pytest.approx(1, abs=1e-11)
    assert law.normalizer + law.unseen_share == pytest.approx(1, abs=1e-15)


@pytest.mark.parametrize("rate", [1e-12, 1e-5, 0.00999, 0.01001, 1, 36, 750])
def test_the_moments_are_those_of_the_masses_at_any_rate(rate):
    law = TruncatedPoisson(rate)
    with mpmath.workdps(50):
        masses = {y: exact_mass(rate, y) for y in range(1, 40 + int(2 * rate))}
        mean = sum(y * mass for y, mass in masses.items())
        variance = sum((y - mean) ** 2 * mass for y, mass in masses.items())
    assert law.log_mass(3) == pytest.approx(float(mpmath.log(masses[3])), rel=1e-13)
    assert [law.mean, *seen_mean_curve([rate])] == pytest.approx([float(mean)] * 2, rel=1e-14)
    assert law.variance == pytest.approx(float(variance), rel=1e-12, abs=0)


@pytest.mark.parametrize("rate", [0, -1, float("nan"), float("inf")])
def test_a_rate_must_be_positive_and_finite(rate):
    with pytest.raises(ModelError, match="rate"):
        TruncatedPoisson(rate)


@given(tables)
def test_the_fit_matches_the_mean_and_its_interval_ends_where_the_likelihood_has_dropped(table):
    counts, frequency = list(table), list(table.values())
    fit = fit_truncated_poisson(counts, frequency=frequency)
    rate, (low, high) = fit["rate"].value, fit["rate"].interval
    at = [low, rate, high]
    exact = [float(sum(n * mpmath.log(exact_mass(r, y)) for y, n in table.items())) for r in at]
    assert low < rate < high
    assert rate / -np.expm1(-rate) == pytest.approx(np.average(counts, weights=frequency))
    assert 2 * (exact[1] - np.array(exact[::2])) == pytest.approx(CHI_SQUARE_95)
    assert fit.log_likelihood == pytest.approx(exact[1])
    assert count_log_likelihood(at, counts, frequency=frequency).correct == pytest.approx(exact)


def test_dropping_z_moves_the_top_to_the_mean_of_the_counts():
    curve = count_log_likelihood(np.arange(1, 400) / 100, [1, 1, 2, 4])
    assert curve.at[curve.without_normalizer.argmax()] == 2
    assert curve.at[curve.correct.argmax()] == 1.59
    naive = fit_naive_poisson([1, 1, 2, 4])["rate"]
    assert (naive.value, *naive.interval) == pytest.approx((2, 0.614096, 3.385904))


@pytest.mark.parametrize("n", [1, 20, 10**9])
def test_all_ones_give_an_upper_limit_but_no_rate_and_no_total(n):
    fit = fit_truncated_poisson([1], frequency=[n])
    low, high = fit["rate"].interval
    assert (fit.status, fit["rate"].value, low) == (Status.NO_MAXIMISER, None, 0)
    assert "population_size" not in fit.derived
    with mpmath.workdps(40):
        assert -2 * n * float(mpmath.log(exact_mass(high, 1))) == pytest.approx(CHI_SQUARE_95)


@pytest.mark.parametrize(
    ("counts", "frequency", "message"),
    [
        ([2, 1, 0], [0, 1, 1], "row 3 is 0"),
        ([1, 2.5], None, "row 2 it is 2.5"),
        ([1, -2], None, "row 2 it is -2"),
        ([1, float("nan")], None, "row 2"),
        ([1, 2], [1, 0.5], "frequency"),
        ([1, 2], [1], "1 values for 2 rows"),
        ([1, 2], [0, 0], "no units"),
        ([], None, "no units"),
    ],
)
def test_a_faulty_sample_is_refused_by_row(counts, frequency, message):
    with pytest.raises(ModelError, match=message):
        fit_truncated_poisson(counts, frequency=frequency)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(fit_truncated_poisson, TruncatedLFPoisson), (fit_naive_poisson, sm.Poisson)],
)
def test_count_regressions_agree_with_statsmodels(sample, ours, theirs):
    y, x = sample
    fit = ours(y, x)
    known = theirs(y, sm.add_constant(np.array([*x.values()]).T)).fit(method="newton", disp=False)
    assert [e.value for e in fit.coefficients.values()] == pytest.approx(known.params, abs=1e-7)
    assert [e.se for e in fit.coefficients.values()] == pytest.approx(known.bse, rel=1e-5)
    assert fit.log_likelihood == pytest.approx(known.llf)


def test_the_population_of_two_groups_is_the_sum_of_their_own_populations(sample):
    y, x = sample
    both = fit_truncated_poisson(y, {"male": x["male"]})["population_size"]
    each = [fit_truncated_poisson(y[x["male"] == g])["population_size"] for g in (0, 1)]
    assert both.value == pytest.approx(each[0].value + each[1].value)
    assert both.se == pytest.approx(np.hypot(each[0].se, each[1].se), rel=1e-5)


@pytest.mark.parametrize(("scale", "shift"), [(1, 2024), (1e6, 5e6), (1e-9, 0)])
def test_the_population_does_not_depend_on_a_covariates_units(sample, scale, shift):
    y, x = sample
    fit = fit_truncated_poisson(y, x)
    moved = fit_truncated_poisson(y, x | {"age": x["age"] * scale + shift})
    assert moved["age"].value * scale == pytest.approx(fit["age"].value)
    assert moved["population_size"].interval == pytest.approx(fit["population_size"].interval)


def test_a_group_of_all_ones_has_no_rate_unless_a_trend_ties_it_to_the_others():
    y, x = [1, 1, 2, 1, 3, 2], np.array([0, 0, 1, 1, 2, 2])
    fit = fit_truncated_poisson(y, {"first": x == 0, "last": x == 2})
    assert (fit.status, fit.coefficients, fit.derived) == (Status.NO_MAXIMISER, {}, {})
    assert "'first'" in fit.reason and "'last'" not in fit.reason
    assert fit_truncated_poisson(y, {"x": x}).status is Status.OK


def test_a_unit_that_was_all_but_impossible_to_see_leaves_no_total():
    fit = fit_truncated_poisson([1, 2, 5, 7, 1], {"x": [0, 0, 1, 1, -9999]})
    assert fit["x"].value == pytest.approx(
        fit_truncated_poisson([1, 2, 5, 7], {"x": [0, 0, 1, 1]})["x"].value
    )
    assert fit["population_size"].value is None


def test_the_populations_error_counts_both_who_was_seen_and_the_estimated_rate():
    fit = fit_truncated_poisson([1, 2, 3, 4], frequency=[32, 16, 6, 1])
    rate = mpmath.findroot(lambda rate: rate / -mpmath.expm1(-rate) - mpmath.mpf(86) / 55, 1)
    zero = mpmath.exp(-rate)
    variance = 55 / (1 - zero) * zero / (1 - zero - rate * zero)
    assert fit["population_size"].se == pytest.approx(float(mpmath.sqrt(variance)), rel=1e-5)
