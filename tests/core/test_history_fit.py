import re
from itertools import product
from math import exp, log, nan, prod, sqrt

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from statsmodels.tools.numdiff import approx_fprime, approx_hess3

from selection_core.missing.histories.fit import fit_histories
from selection_core.missing.histories.likelihood import RecordLikelihood
from selection_core.missing.histories.response_models import RESPONSE_MODELS
from selection_core.missing.histories.table import tabulate
from selection_core.status import ModelError, Status

# Rubin, Stern and Vehovar (1995): attendance, then independence.
SLOVENIA = {
    "11": 1439, "10": 78, "1?": 159, "01": 16, "00": 16, "0?": 32, "?1": 144, "?0": 54, "??": 136,
}  # fmt: skip
MONOTONE = {"11": 30, "10": 10, "1?": 10, "01": 5, "00": 15, "0?": 30}
WITH_RESPONSE = ["mcar", "mar", "first_on_y1", "first_on_y2", "own_value", "too_many"]


def columns(counts):
    visits = range(len(next(iter(counts))))
    return {f"y{t + 1}": [nan if r[t] == "?" else int(r[t]) for r in counts] for t in visits}


def fit(counts, model):
    return fit_histories(columns(counts), model, list(counts.values()))


def record_law(cells, coefficients):
    """Plain enumeration, reading each term off its coefficient's name."""
    law = {}
    for y, r in product(cells, repeat=2):
        chance = cells[y]
        for visit, letter in enumerate("abcd"[: len(y)]):
            logit = sum(
                value
                * prod(
                    int({"r": r, "y": y}[symbol][int(t) - 1])
                    for symbol, t in re.findall(r"([ry])(\d)", name)
                )
                for name, value in coefficients.items()
                if name[0] == letter
            )
            chance /= 1 + exp(-logit if r[visit] == "1" else logit)
        record = "".join(value if seen == "1" else "?" for value, seen in zip(y, r, strict=True))
        law[record] = law.get(record, 0) + chance
    return law


def world(model, visits):
    rng = np.random.default_rng(visits)
    digits = ["".join(y) for y in product("01", repeat=visits)]
    weights = np.array([rng.uniform(1, 2) * (5 if len(set(y)) == 1 else 1) for y in digits])
    cells = dict(zip(digits, weights / weights.sum(), strict=True))
    return cells, {term.name: rng.uniform(-1, 1) for term in RESPONSE_MODELS[model].terms(visits)}


@pytest.mark.parametrize(
    ("model", "yes_yes"),
    [
        ("complete_case", 0.929),
        ("ignorable", 0.892),
        ("mcar", 0.892),
        ("mar", 0.892),
        ("first_on_y1", 0.844),
        ("first_on_y2", 0.881),
        ("own_value", 0.737),
    ],
)
def test_the_slovenian_forecast_depends_on_the_response_model(model, yes_yes):
    assert fit(SLOVENIA, model)["cell_11"].value == pytest.approx(yes_yes, abs=6e-4)


def test_two_mnar_models_fit_slovenia_equally_and_poorly():
    for model in ("first_on_y1", "first_on_y2"):
        result = fit(SLOVENIA, model)
        assert result.log_likelihood == pytest.approx(-2463.10, abs=0.006)
        assert result.lack_of_fit.statistic == pytest.approx(2 * (2463.10 - 2431.06), abs=0.02)
        assert result.lack_of_fit.degrees_of_freedom == 1
        assert result.lack_of_fit.p_value < 1e-10


def test_own_value_reproduces_the_slovenian_table_and_leaves_nothing_to_test():
    result = fit(SLOVENIA, "own_value")
    assert result.expected == pytest.approx(SLOVENIA, abs=1e-5)
    assert result.observed == SLOVENIA
    assert result.lack_of_fit.p_value is None
    assert result.boundary == ()


def test_nine_parameters_for_eight_degrees_of_freedom_give_bounds_but_no_estimate():
    result = fit(SLOVENIA, "too_many")
    assert result.status is Status.NOT_IDENTIFIED
    assert not result.coefficients
    assert not result.derived
    assert result.log_likelihood == pytest.approx(sum(n * log(n / 2074) for n in SLOVENIA.values()))
    assert result.bounds["cell_11"] == (1439 / 2074, (1439 + 159 + 144 + 136) / 2074)
    assert result.bounds["marginal.y1"] == (1676 / 2074, (1676 + 334) / 2074)


def test_complete_cases_give_binomial_shares():
    share = 1439 / 1549
    estimate = fit(SLOVENIA, "complete_case")["cell_11"]
    assert (estimate.value, estimate.se) == pytest.approx((share, sqrt(share * (1 - share) / 1549)))


@pytest.mark.parametrize(
    ("model", "visits"),
    [*product(WITH_RESPONSE[:-1], (2, 3)), ("too_many", 3), ("mar", 4), ("own_value", 4)],
)
def test_a_table_made_by_the_model_gives_back_its_parameters(model, visits):
    cells, coefficients = world(model, visits)
    counts = {r: round(9e7 * p) for r, p in record_law(cells, coefficients).items()}
    result = fit(counts, model)
    assert {y: result[f"cell_{y}"].value for y in cells} == pytest.approx(cells, abs=1e-4)
    assert {k: result[k].value for k in coefficients} == pytest.approx(coefficients, abs=1e-3)
    parameters = len(cells) - 1 + len(coefficients)
    assert result.lack_of_fit.degrees_of_freedom == 3**visits - 1 - parameters


def test_standard_errors_are_those_of_the_enumerated_likelihood():
    result = fit(SLOVENIA, "first_on_y2")
    names = ["cell_00", "cell_01", "cell_10", *result.coefficients]

    def log_likelihood(at):
        cells = dict(zip(("00", "01", "10", "11"), [*at[:3], 1 - sum(at[:3])], strict=True))
        law = record_law(cells, dict(zip(names[3:], at[3:], strict=True)))
        return sum(n * log(law[record]) for record, n in SLOVENIA.items())

    at = np.array([result[name].value for name in names])
    covariance = np.linalg.inv(-approx_hess3(at, log_likelihood, 1e-4))
    assert log_likelihood(at) == pytest.approx(result.log_likelihood, abs=1e-8)
    assert [result[k].se for k in names] == pytest.approx(covariance.diagonal() ** 0.5, rel=1e-3)
    assert result["marginal.y1"].se == pytest.approx(sqrt(covariance[:2, :2].sum()), rel=1e-3)
    assert result.covariance == pytest.approx(covariance[3:, 3:], abs=1e-5)


@pytest.mark.parametrize("model", ["ignorable", "too_many"])
def test_score_and_information_are_the_derivatives_of_the_likelihood(model):
    rng = np.random.default_rng(0)
    counts = {"".join(r): rng.integers(9) for r in product("01?", repeat=3)}
    terms = RESPONSE_MODELS[model].terms(3)
    likelihood = RecordLikelihood(tabulate(columns(counts), list(counts.values())), terms)
    at = rng.normal(size=8 + len(terms))
    _, gradient, information = likelihood(at)
    slope = approx_fprime(at, lambda x: likelihood(x)[0], centered=True)
    assert gradient == pytest.approx(slope, abs=1e-7)
    bend = approx_fprime(at, lambda x: likelihood(x)[1], centered=True)
    assert -information == pytest.approx(bend, abs=1e-7)


@pytest.mark.parametrize("model", WITH_RESPONSE)
@pytest.mark.parametrize("visits", [2, 3, 4])
def test_a_model_is_mnar_when_its_terms_can_change_with_an_unseen_value(model, visits):
    cells, coefficients = world(model, visits)
    by_cell = [record_law({c: float(c == y) for c in cells}, coefficients) for y in cells]
    chances = [{round(law[r], 12) for law in by_cell if law[r]} for r in by_cell[0]]
    assert any(len(values) > 1 for values in chances) == RESPONSE_MODELS[model].mnar


def test_when_the_first_answer_is_always_given_probabilities_exist_but_its_logit_does_not():
    result = fit(MONOTONE, "mar")
    assert result["marginal.y2"].value == pytest.approx(0.5 * 30 / 40 + 0.5 * 5 / 20)
    assert result["marginal.y1"].se == pytest.approx(0.05)
    assert result.boundary == ("a0", "b0", "b_r1")
    assert all(result[name].value is None for name in result.boundary)
    assert result["b_r1y1"].value == pytest.approx(log(40 / 10) - log(20 / 30))
    assert result["b_r1y1"].se == pytest.approx(sqrt(1 / 40 + 1 / 10 + 1 / 20 + 1 / 30))
    assert result.lack_of_fit.degrees_of_freedom == 0


def test_an_empty_cell_has_probability_zero_and_no_standard_error():
    result = fit({"11": 30, "10": 10, "00": 20, "0?": 40}, "ignorable")
    assert (result["cell_01"].value, result["cell_01"].se) == (0, None)
    assert result["cell_00"].value == pytest.approx(0.6)


def test_a_maximum_may_blame_every_gap_on_one_value():
    # Matching this table would take a negative number of unseen ones.
    result = fit({"11": 30, "10": 10, "1?": 2, "01": 5, "00": 15, "0?": 30}, "own_value")
    assert result["marginal.y2"].value == pytest.approx(35 / 92)
    assert result["b_y2"].value is None


@pytest.mark.parametrize(
    ("counts", "model"),
    [
        ({"1?": 5, "0?": 7, "?1": 4, "?0": 9}, "ignorable"),  # never seen together
        ({"1?": 5, "?0": 9}, "complete_case"),
        ({"11": 5, "10": 7, "0?": 4}, "mar"),  # no second answer after a 0
        ({"??": 10}, "mcar"),
        (
            {"11": 20, "10": 20, "1?": 10, "01": 20, "00": 20, "0?": 10},
            "own_value",
        ),  # y₁ is no clue
    ],
)
def test_records_that_leave_a_ridge_give_no_estimate(counts, model):
    result = fit(counts, model)
    assert (result.status, result.derived) == (Status.NOT_IDENTIFIED, {})


@pytest.mark.parametrize("model", RESPONSE_MODELS)
def test_without_gaps_every_model_gives_the_sample_shares(model):
    result = fit({"11": 4, "10": 3, "01": 2, "00": 1}, model)
    assert result["cell_10"].value == pytest.approx(0.3)
    assert all(estimate.value is None for estimate in result.coefficients.values())


def test_one_person_in_ninety_million_still_counts():
    result = fit({"11": 90_000_000, "10": 1, "00": 5, "0?": 5}, "ignorable")
    assert result["cell_10"].value == pytest.approx(1 / 90_000_011, rel=1e-4)


def test_a_frequency_stands_for_repeated_rows():
    rows = {k: np.repeat(v, list(SLOVENIA.values())) for k, v in columns(SLOVENIA).items()}
    assert fit_histories(rows, "mar") == fit(SLOVENIA, "mar")


@settings(max_examples=25)
@given(st.lists(st.integers(0, 40), min_size=9, max_size=9).filter(any))
def test_a_response_model_that_is_mar_can_be_ignored(frequencies):
    counts = dict(zip(SLOVENIA, frequencies, strict=True))
    ignored, modeled = fit(counts, "ignorable"), fit(counts, "mar")
    assert ignored.status is modeled.status
    for name, estimate in ignored.derived.items():
        low, high = ignored.bounds[name]
        assert modeled[name].value == pytest.approx(estimate.value, abs=1e-5)
        assert low - 1e-5 <= estimate.value <= high + 1e-5
        assert estimate.interval is None or 0 <= estimate.interval[0] <= estimate.interval[1] <= 1


@pytest.mark.parametrize(
    ("outcomes", "model", "frequency", "cause"),
    [
        ({"a": [1]}, "mar", None, "at least two"),
        ({name: [1] for name in "abcde"}, "mar", None, "at most 4"),
        ({"a": [1, 2], "b": [0, 1]}, "mar", None, "'a' is 2 in row 2"),
        ({"a": [1, 0], "b": [0]}, "mar", None, "1 values for 2 rows"),
        ({"a": ["yes"], "b": [0]}, "mar", None, "only numbers"),
        ({"a": [], "b": []}, "mar", None, "no rows"),
        ({"a": [1], "b": [0]}, "mnar", None, "Choose one of"),
        ({"a": [1], "b": [0]}, "mar", [-1], "row 1"),
        ({"a": [1], "b": [0]}, "mar", [0.5], "whole number"),
        ({"a": [1], "b": [0]}, "mar", [0], "must total"),
        ({"a": [1, 1], "b": [0, 1]}, "mar", [9e7, 9e7], "must total"),
    ],
)
def test_bad_input_is_refused_with_its_cause(outcomes, model, frequency, cause):
    with pytest.raises(ModelError, match=cause):
        fit_histories(outcomes, model, frequency)


def test_a_complete_case_margin_has_the_textbook_interval_for_a_log_odds():
    fit = fit_histories({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1]}, "complete_case", [30, 40, 10, 20])
    limits = np.log(30 / 70) + np.array([-1.959964, 1.959964]) * np.sqrt(1 / 30 + 1 / 70)
    assert fit["marginal.a"].interval == pytest.approx(1 / (1 + np.exp(-limits)))
