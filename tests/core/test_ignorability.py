from dataclasses import replace
from fractions import Fraction as F
from math import exp, log

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from selection_core.missing.contributions import contribution
from selection_core.missing.large_sample import (
    assumed_response_limit,
    available_case_limit,
    complete_case_limit,
    ignorable_limit,
)
from selection_core.missing.mechanisms import classify_mechanism
from selection_core.missing.recursion import cells
from selection_core.missing.sensitivity import (
    mar_twin,
    mean_bounds,
    response_by_odds,
    tipping_analysis,
)
from selection_core.missing.visits import VisitModel
from selection_core.status import ModelError, Status
from tests.core.visit_models import (
    NO_TIES,
    TUTORIAL,
    any_models,
    brute_likelihood,
    brute_terms,
    inner_models,
    percents,
    rounded,
)

ALWAYS, NEVER = (F(1), F(1)), (F(0), F(0))
MNAR = VisitModel(F(1, 2), (F(1, 3), F(2, 3)), ALWAYS, percents(60, 90), NEVER)
MAR = replace(MNAR, m=(F(3, 7), F(3, 4)), b=(percents(70, 70), percents(80, 80)))
MCAR = replace(NO_TIES, a=percents(83, 83), b=percents(61, 61), c=percents(19, 19))


def first_always_seen(models):
    return models.map(lambda model: replace(model, a=ALWAYS))


def truth(model):
    return pytest.approx(tuple(map(float, model.means())), abs=1e-7)


@pytest.mark.parametrize(("model", "name"), [(MCAR, "MCAR"), (MAR, "MAR"), (MNAR, "MNAR")])
def test_the_mechanism_is_read_from_g(model, name):
    assert classify_mechanism(model).mechanism == name
    assert classify_mechanism(rounded(model), 3).mechanism == name


def test_an_outcome_that_cannot_occur_does_not_count():
    assert classify_mechanism(replace(MNAR, m=NEVER)).mechanism == "MCAR"
    assert classify_mechanism(replace(MNAR, m=(F(0), F(1)))).mechanism == "MAR"


def test_g_leaves_the_sum_only_when_it_ignores_the_unseen():
    working = contribution(MAR, "1?")
    assert (working.common_g, working.seen_probability) == (F(1, 5), F(1, 2))
    assert contribution(MNAR, "1?").common_g is None
    assert classify_mechanism(MNAR).nonignorable == ("0?", "1?")


def test_the_tutorials_naive_analyses_overstate_both_means():
    assert complete_case_limit(TUTORIAL) == (F(12, 17), F(1, 2))
    assert available_case_limit(TUTORIAL) == (F(12, 17), F(185, 362))


def test_under_mcar_every_analysis_finds_the_truth():
    assert complete_case_limit(MCAR) == available_case_limit(MCAR) == MCAR.means()
    assert ignorable_limit(MCAR) == truth(MCAR)


def test_under_mar_omitting_g_works_only_if_the_dependence_is_modeled():
    assert ignorable_limit(MAR) == truth(MAR)
    assert available_case_limit(MAR)[1] == F(3, 5) != MAR.means()[1]


def fit_by_em(model, weight):
    law = dict.fromkeys(("00", "01", "10", "11"), 0.25)
    rows = [
        (float(brute_likelihood(model, first + second)), weight(first + second))
        for first in "01?"
        for second in "01?"
    ]
    for _ in range(2000):
        totals = [(share, row, sum(row[y] * law[y] for y in row)) for share, row in rows]
        law = {y: sum(s * row.get(y, 0) * law[y] / L for s, row, L in totals) for y in law}
    return pytest.approx((law["10"] + law["11"], law["01"] + law["11"]), abs=1e-8)


def test_the_limits_of_wrong_likelihoods_are_where_em_ends():
    def assumed_g(record):
        return {y: float(g) for y, _, g in brute_terms(TUTORIAL, record)}

    assert assumed_response_limit(NO_TIES, TUTORIAL) == fit_by_em(NO_TIES, assumed_g)
    assert ignorable_limit(NO_TIES) == fit_by_em(NO_TIES, lambda r: dict.fromkeys(assumed_g(r), 1))


@given(inner_models)
def test_the_right_g_recovers_the_truth(model):
    assert assumed_response_limit(model, model) == truth(model)


@given(any_models)
def test_at_the_edges_the_right_g_gives_the_truth_or_no_answer(model):
    for limit, mean in zip(assumed_response_limit(model, model), model.means(), strict=True):
        assert limit is None or limit == pytest.approx(float(mean), abs=1e-6)


def test_a_visit_that_nobody_attends_has_no_limit():
    model = replace(NO_TIES, a=ALWAYS, b=NEVER)
    assert complete_case_limit(model) == (None, None)
    assert available_case_limit(model) == (model.p1, None)
    assert ignorable_limit(model) == pytest.approx((0.59, None))
    assert assumed_response_limit(model, model) == pytest.approx((0.59, None))


def test_an_assumed_g_cannot_forbid_what_happens():
    with pytest.raises(ModelError) as error:
        assumed_response_limit(MNAR, replace(MNAR, b=ALWAYS))
    assert error.value.status == Status.IMPOSSIBLE


def test_twin_worlds_differ_in_their_truth():
    assert mar_twin(MNAR) == MAR
    assert (MNAR.means()[1], MAR.means()[1]) == (F(1, 2), F(33, 56))


@given(first_always_seen(any_models))
def test_no_data_can_tell_a_model_from_its_mar_twin(model):
    assert cells(mar_twin(model)) == cells(model)
    assert classify_mechanism(mar_twin(model)).mechanism != "MNAR"


@given(first_always_seen(inner_models))
def test_omitting_g_lands_in_the_mar_twin(model):
    assert ignorable_limit(model) == truth(mar_twin(model))
    assert tipping_analysis(cells(model)).mean(F(1)) == mar_twin(model).means()[1]


def test_the_twin_and_the_tipping_point_need_the_first_visit():
    with pytest.raises(ModelError, match="always seen"):
        mar_twin(TUTORIAL)
    with pytest.raises(ModelError, match="always seen"):
        tipping_analysis(cells(TUTORIAL))


@given(any_models, st.integers(1, 3))
def test_the_bounds_hold_the_truth(model, visit):
    low, high = mean_bounds(cells(model, 3), visit)
    assert low <= model.means(3)[visit - 1] <= high


def test_the_true_delta_gives_the_true_mean():
    model = replace(NO_TIES, a=ALWAYS, b=response_by_odds(F(3, 5), F(2), F(7)))
    assert model.b == ((F(3, 5), F(21, 23)), (F(3, 4), F(21, 22)))
    sensitivity = tipping_analysis(cells(model))
    assert sensitivity.mean(F(1, 7)) == model.means()[1]
    assert sensitivity.tipping_point(model.means()[1]) == pytest.approx(-log(7))


@given(any_models, inner_models, st.sampled_from([F(1, 6), F(1), F(5, 2)]))
def test_every_delta_fits_the_data_equally_well(outcomes, responses, odds_ratio):
    data = cells(replace(outcomes, a=ALWAYS, b=responses.b))
    sensitivity = tipping_analysis(data)
    world = sensitivity.world(odds_ratio)
    assert cells(world) == data
    assert world.means()[1] == sensitivity.mean(odds_ratio)


def test_the_sensitivity_curve_runs_from_bound_to_bound():
    def mean(delta):
        def unseen(odds):
            return 1 / (1 + mpmath.exp(-mpmath.log(odds) - delta))

        return float(0.45 + 0.15 * unseen(0.75) + 0.1 * unseen(3))

    sensitivity = tipping_analysis(cells(MNAR))
    assert sensitivity.curve([-1e4, 0.3, 1e4]) == pytest.approx([0.45, mean(0.3), 0.7])
    assert sensitivity.mean(exp(0.3)) == pytest.approx(mean(0.3))


@pytest.mark.parametrize(
    ("counts", "threshold"),
    [
        (cells(rounded(MNAR)), 0.45),
        (cells(rounded(MNAR)), 0.7),
        ({"00": 5, "01": 5}, 0.5),
        ({"00": 5, "0?": 5}, 0.25),  # inside the bounds, but no odds ratio moves a mean of 0
    ],
)
def test_a_threshold_that_the_mean_never_crosses_has_no_tipping_point(counts, threshold):
    with pytest.raises(ModelError) as error:
        tipping_analysis(counts).tipping_point(threshold)
    assert error.value.status == Status.NO_TIPPING_POINT


def test_delta_means_nothing_where_nobody_returns():
    with pytest.raises(ModelError) as error:
        tipping_analysis({"00": 5, "01": 5, "1?": 3})
    assert error.value.status == Status.NOT_IDENTIFIED
