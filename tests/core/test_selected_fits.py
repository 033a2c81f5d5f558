from math import log

import numpy as np
import pytest
import scipy
import statsmodels.api as sm
from hypothesis import example, given
from hypothesis import strategies as st
from statsmodels.stats.proportion import proportion_confint

from selection_core import ModelError, Status
from selection_core.fitting.design import design_matrix
from selection_core.fitting.newton import maximize
from selection_core.selected.likelihood import binary_log_likelihood
from selection_core.selected.logit import fit_logistic, fit_multinomial
from selection_core.selected.prevalence import fit_prevalence

CHANCES = {"bus": 0.2, "car": 0.5, "foot": 1.0}
RANDOM = np.random.default_rng(2)
X = {"age": RANDOM.normal(size=500), "income": RANDOM.exponential(size=500)}
MATRIX = sm.add_constant(np.array([*X.values()]).T)
CODES = (np.outer(X["age"], [0, 1, -1]) + RANDOM.gumbel(size=(500, 3))).argmax(axis=1)
MODES = np.array(list(CHANCES))[CODES]
Y = (CODES == 1).astype(int)


def values(fit):
    return np.array([estimate.value for estimate in fit.coefficients.values()])


def errors(fit):
    return np.array([estimate.se for estimate in fit.coefficients.values()])


@given(st.integers(0, 200), st.integers(1, 200), st.floats(0.01, 1), st.floats(0.01, 1))
def test_selecting_the_estimate_and_its_limits_gives_the_share_and_its_wilson_limits(k, m, a, b):
    estimate = fit_prevalence(k, k + m, a, b)["prevalence"]
    p = np.array([estimate.value, *estimate.interval])
    wilson = proportion_confint(k, k + m, method="wilson")
    assert a * p / (a * p + b * (1 - p)) == pytest.approx([k / (k + m), *wilson], abs=1e-12)


@pytest.mark.parametrize("k", [0, 20])
def test_a_sample_of_one_outcome_has_an_interval_that_reaches_the_edge_and_no_standard_error(k):
    estimate = fit_prevalence(k, 20, 0.8, 0.2)["prevalence"]
    assert (estimate.value, estimate.se, estimate.covers(k / 20)) == (k / 20, None, True)


def test_the_correct_likelihood_peaks_at_p_and_the_one_without_z_at_q():
    curve = binary_log_likelihood(np.arange(141) / 140, 40, 70, 0.8, 0.2)
    assert curve.at[curve.correct.argmax()] == 1 / 4
    assert curve.at[curve.without_normalizer.argmax()] == 4 / 7
    assert curve.correct.max() == pytest.approx(40 * log(4 / 7) + 30 * log(3 / 7))


def test_a_wrong_ratio_fits_just_as_well_and_gives_another_estimate():
    right, wrong = fit_prevalence(40, 70, 0.8, 0.2), fit_prevalence(40, 70, 0.4, 0.3)
    assert wrong.log_likelihood == right.log_likelihood
    assert wrong["prevalence"].value == pytest.approx(0.5)


@pytest.mark.parametrize("a", [0.8, np.linspace(0.1, 1, 500)])
def test_logistic_regression_agrees_with_statsmodels_given_the_offset(a):
    frequency = np.arange(500) % 4
    offset = np.log(a / 0.2) + np.zeros(500)
    known = sm.GLM(Y, MATRIX, sm.families.Binomial(), offset, freq_weights=frequency).fit(tol=1e-12)
    fit = fit_logistic(Y, X, a=a, b=0.2, frequency=frequency)
    assert values(fit) == pytest.approx(known.params, abs=1e-9)
    assert fit.covariance == pytest.approx(known.cov_params(), rel=1e-5)
    assert fit.log_likelihood == pytest.approx(known.llf)


def test_selection_moves_only_the_intercepts_of_the_ordinary_multinomial_fit():
    known = sm.MNLogit(CODES, MATRIX).fit(disp=False)
    fit = fit_multinomial(MODES, CHANCES, X)
    assert list(fit.coefficients)[2:4] == ["car.income", "foot.intercept"]
    shift = np.log([2.5, 1, 1, 5, 1, 1])
    assert values(fit) + shift == pytest.approx(known.params.T.ravel(), abs=1e-9)
    assert errors(fit) == pytest.approx(known.bse.T.ravel(), rel=1e-5)
    assert fit.log_likelihood == pytest.approx(known.llf)


def test_a_large_sample_is_the_same_fit_as_its_table_of_frequencies():
    rows = np.tile(np.arange(500), 60)
    long = fit_multinomial(MODES[rows], CHANCES, {name: x[rows] for name, x in X.items()})
    table = fit_multinomial(MODES, CHANCES, X, frequency=np.full(500, 60))
    assert values(long) == pytest.approx(values(table))
    assert long["share.car"].interval == pytest.approx(table["share.car"].interval)


def test_source_shares_undo_selection_and_carry_the_delta_method_error():
    fit = fit_multinomial(list(CHANCES), CHANCES, frequency=[20, 30, 40])
    assert [fit[f"share.{mode}"].value for mode in CHANCES] == pytest.approx([0.5, 0.3, 0.2])
    assert fit["selected_share.bus"].value == pytest.approx(2 / 9)
    gradient = np.array([0.3 * 0.7, -0.3 * 0.2])
    assert fit["share.car"].se ** 2 == pytest.approx(gradient @ fit.covariance @ gradient)


def test_chances_that_vary_by_row_still_recover_the_prevalence():
    # Two towns of 1,000 with 100 and 400 ill, of whom exactly the expected numbers are selected.
    a, b = [0.5, 0.5, 0.8, 0.8], [0.1, 0.1, 0.2, 0.2]
    fit = fit_logistic([1, 0, 1, 0], {"x": [0, 0, 1, 1]}, a=a, b=b, frequency=[50, 90, 320, 120])
    assert fit["prevalence"].value == pytest.approx(0.25)
    assert values(fit) == pytest.approx([log(1 / 9), log(6)])


@pytest.mark.parametrize(("scale", "shift"), [(1, 2024), (1e6, 5e6), (1e-9, 0), (60, 1.7e9)])
def test_a_fit_does_not_depend_on_a_covariates_units(scale, shift):
    fit, moved = fit_logistic(Y, X), fit_logistic(Y, X | {"age": X["age"] * scale + shift})
    assert np.multiply(moved["age"].interval, scale) == pytest.approx(fit["age"].interval)
    assert moved.log_likelihood == pytest.approx(fit.log_likelihood)


@given(st.lists(st.integers(0, 9).map(lambda power: 10**power), min_size=4, max_size=4))
@example([1, 1, 1, 10**9])
def test_a_two_by_two_table_gives_its_log_odds_ratio_however_lopsided(cells):
    fit = fit_logistic([0, 1, 0, 1], {"x": [0, 0, 1, 1]}, frequency=cells)
    assert fit["x"].value == pytest.approx(np.log(cells) @ [1, -1, -1, 1], abs=1e-5)
    assert fit["x"].se == pytest.approx(np.sqrt(np.reciprocal(cells, dtype=float).sum()), rel=1e-5)


def test_the_score_is_zero_even_when_one_row_is_wildly_mispredicted():
    x, y, frequency = np.array([0, 0, 1, 1, 9999]), [0, 1, 0, 1, 0], [10**6] * 3 + [10**7, 1]
    fit = fit_logistic(y, {"x": x}, frequency=frequency)
    residual = frequency * (y - scipy.special.expit(values(fit) @ [x**0, x]))
    assert [residual.sum(), residual @ x] == pytest.approx([0, 0], abs=1e-4)


@given(st.lists(st.integers(0, 5), min_size=2), st.lists(st.integers(0, 5), min_size=2))
def test_an_estimate_exists_exactly_when_the_outcomes_overlap(zeros, ones):
    fit = fit_logistic([0] * len(zeros) + [1] * len(ones), {"year": np.add(zeros + ones, 2020)})
    if len({*zeros, *ones}) == 1:
        assert fit.status is Status.NOT_IDENTIFIED
    elif max(zeros) <= min(ones) or max(ones) <= min(zeros):
        assert (fit.status, fit.coefficients) == (Status.NO_MAXIMISER, {})
    else:
        assert fit.status is Status.OK


def test_a_level_that_lacks_one_outcome_separates_and_is_named():
    fit = fit_multinomial(MODES, CHANCES, X | {"rural": (CODES != 2) & (np.arange(500) < 40)})
    assert fit.status is Status.NO_MAXIMISER
    assert fit.reason.endswith("among: 'rural'.")


@pytest.mark.parametrize(
    ("fit", "status", "named"),
    [
        (lambda: fit_multinomial(MODES, CHANCES | {"boat": 0}), Status.NOT_IDENTIFIED, "boat"),
        (lambda: fit_multinomial(MODES, CHANCES | {"boat": 1}), Status.NO_MAXIMISER, "boat"),
        (lambda: fit_prevalence(0, 9, 0, 1), Status.NOT_IDENTIFIED, "never selected"),
        (lambda: fit_logistic(Y, {"flat": [0.1] * 500}), Status.NOT_IDENTIFIED, "flat"),
        (lambda: fit_logistic(Y, X | {"born": 2024 - X["age"]}), Status.NOT_IDENTIFIED, "born"),
        (
            lambda: fit_logistic([0, 1, 1], {"x": [0, 0, 1]}, frequency=[3, 3, 0]),
            Status.NOT_IDENTIFIED,
            "'x'",
        ),
    ],
)
def test_a_fit_without_an_answer_gives_the_cause_and_no_estimate(fit, status, named):
    result = fit()
    assert (result.status, result.coefficients, result.log_likelihood) == (status, {}, None)
    assert named in result.reason


@pytest.mark.parametrize(
    ("fit", "message"),
    [
        (lambda: fit_logistic([0, 1, 2]), "row 3"),
        (lambda: fit_logistic([0, 1], a=1.2), "between 0 and 1"),
        (lambda: fit_logistic([0, 1], a=0), "cannot be in the sample"),
        (lambda: fit_logistic([0, 1], a=[1, 1, 1]), "3 values for 2 rows"),
        (lambda: fit_logistic([0, 1], {"x": [1, np.inf]}), "'x' is missing or infinite in row 2"),
        (lambda: fit_logistic([0, 1], {"x": ["a", "b"]}), "only numbers"),
        (lambda: fit_logistic([0, 1], {"x": [0, 1e300]}), "too large"),
        (lambda: fit_logistic([0, 1], {"intercept": [0, 1]}), "Rename"),
        (lambda: fit_multinomial(["bus", "tram"], CHANCES), "'tram' in row 2"),
        (lambda: fit_prevalence(5, 4), "5 cases in 4"),
    ],
)
def test_faulty_input_is_refused_with_its_cause(fit, message):
    with pytest.raises(ModelError, match=message):
        fit()


def test_the_orthogonal_design_spans_years_and_their_squares():
    year = np.arange(2000.0, 2025)
    design = design_matrix({"year": year, "square": year**2}, 25)
    assert design.orthogonal.T @ design.orthogonal / 25 == pytest.approx(np.eye(3), abs=1e-8)
    matrix = np.vander(year, 3, increasing=True)
    assert matrix @ design.to_units == pytest.approx(design.orthogonal, abs=1e-8)


@pytest.mark.parametrize("start", [-100.0, 3.0, 200.0])
def test_newtons_method_finds_its_way_back_from_a_nearly_straight_slope(start):
    def minus_log_cosh(t):
        return -np.log(np.cosh(t[0])), -np.tanh(t), np.cosh([t]) ** -2

    with np.errstate(over="ignore"):
        maximum = maximize(minus_log_cosh, np.array([start]))
    assert maximum.converged
    assert maximum.at == pytest.approx([0], abs=1e-6)


def test_a_prevalence_has_the_binomial_error_of_its_share_times_the_slope_of_the_way_back():
    fit, q, a, b = fit_prevalence(40, 70, 0.8, 0.2), 4 / 7, 0.8, 0.2
    binomial = (q * (1 - q) / 70) ** 0.5
    assert fit["selected_share"].se == pytest.approx(binomial)
    assert fit["prevalence"].se == pytest.approx(binomial * a * b / (q * b + (1 - q) * a) ** 2)
