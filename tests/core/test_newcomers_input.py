"""Whatever a newcomer passes, the library gives the right answer or names the cause."""

from fractions import Fraction as F
from math import exp, log, nan

import numpy as np
import pandas as pd
import pytest

import selection_core as core

MODEL = core.VisitModel(0.6, (0.4, 0.4), (0.5, 0.8), (0.6, 0.9), (0.2, 0.4))
TWO_GROUPS = {"x": [0, 0, 1, 1]}


def relabeled(values):
    """A series whose labels run against its positions."""
    return pd.Series(values, index=range(len(values))[::-1])


containers = pytest.mark.parametrize("held", [list, tuple, np.array, pd.Series, relabeled])


@containers
def test_selection_and_its_undoing_do_not_depend_on_the_container(held):
    chances = held([0.8, 0.2])
    assert core.select(held([0.25, 0.75]), chances).selected == pytest.approx((4 / 7, 3 / 7))
    assert core.unselect(held([40, 30]), chances).source == pytest.approx((0.25, 0.75))
    assert core.headcount(core.select(held([1, 0]), held([1, 1])), 10).selected == (10, 0)
    assert core.tally(held([0.25, 0.75]), held([0.1, 0.3, 0.9])).tolist() == [1, 2]


@containers
def test_a_records_contribution_does_not_depend_on_the_container(held):
    m, a, b, c = map(held, [[0.4, 0.4], [0.5, 0.8], [0.6, 0.9], [0.2, 0.4]])
    for either in (b, [b, b], np.array([b, b])):
        model = core.VisitModel(0.6, m, a, either, c)
        assert core.contribution(model, "1?").likelihood == pytest.approx(0.1344)


@containers
def test_many_families_decide_as_each_would_alone(held):
    benefit = core.decide(core.Program(), held([1, 2])).benefit
    assert benefit == pytest.approx([10, 10 / exp(1)])


def test_records_may_be_counted_by_pandas():
    counts = pd.Series(["1?", "1?", "11", "10"]).value_counts()
    assert core.mean_bounds(counts, 2) == (0.25, 0.75)
    expected = 2 * log(0.1344) + 2 * log(0.1728)
    assert core.sample_log_likelihood(MODEL, counts).log_likelihood == pytest.approx(expected)


def test_covariates_may_be_a_data_frame():
    frame = pd.DataFrame(TWO_GROUPS)
    logit = core.fit_logistic([0, 1, 0, 1], frame, frequency=[3, 1, 1, 2])
    assert logit["x"].value == pytest.approx(log(6))
    assert core.probability_band(logit, frame[1:3]).probability == pytest.approx([1 / 4, 2 / 3])
    assert core.fit_naive_poisson([1, 3, 5, 7], frame)["x"].value == pytest.approx(log(3))
    samples = core.Sample(frame), core.Sample(frame[1:])
    two_samples = core.fit_steinberg_cardell(*samples, core.SamplingRates(0.25, 0.5))
    assert two_samples["x"].value == pytest.approx(log(3))


def test_a_small_integer_type_does_not_overflow():
    small = core.fit_prevalence(np.int32(60_000), np.int32(140_000))
    assert small == core.fit_prevalence(60_000, 140_000)


def test_what_needs_floats_takes_fractions_too():
    half, fifth = F(1, 2), F(1, 5)
    assert core.NormalResponse(half, half, half, half).chance(seen=True).value == pytest.approx(0.5)
    assert core.select_logistic(F(0), half, [0], half, fifth).selected == pytest.approx([5 / 7])
    logs = core.binary_log_likelihood(half, 1, 1, half, fifth)
    assert logs.correct == pytest.approx([log(5 / 7)])
    program = core.Program(gain=(half, half), least_cost=F(1), cost_decay=F(2))
    exact = core.compare_benefit(program, core.Community(noise=half))
    assert exact.joiners == core.compare_benefit(core.Program(), core.Community(noise=0.5)).joiners


def test_asking_for_an_estimate_that_does_not_exist_gives_the_reason():
    with pytest.raises(core.ModelError, match="Every count is 1") as refusal:
        core.fit_truncated_poisson([1, 1])["population_size"]
    assert refusal.value.status is core.Status.NO_MAXIMISER


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (core.select, ([0.5, 0.5], [None, 1]), "list of numbers"),
        (core.select, ([0.5, 0.5], 0.5), "list of numbers"),
        (core.select, ({0: 0.5, 1: 0.5}, {0: 0.5, 1: 0.2}), "list of numbers"),
        (core.select_binary, (np.array([0.1, 0.2]), 0.5, 0.5), "one number"),
        (core.unselect, (pd.Series([40, 0], index=[7, 8]), relabeled([0.8, 0])), "never selected"),
        (core.unselect, ([1, 1], [1e-320, 1]), "too small"),
        (core.headcount, (core.select_binary(0.3, 1, 1), -5), "number of people"),
        (core.selected_share_curve, ([2, 0.5], 0.5, 0.2), "between 0 and 1"),
        (core.selection_offset, ([], []), "at least one"),
        (core.selection_offset, ([0.1, 0.2], [0.1, 0.2, 0.3]), "2 values of a"),
        (core.select_logistic, (0, 1, [0, 1, 2], [0.1, 0.2], 0.5), "each of the 3"),
        (core.fit_prevalence(1, 2).__getitem__, ("p",), "It has: prevalence"),
        (core.fit_truncated_poisson, ([1, 2, 3], [1, 2, 3]), "covariates by name"),
        (core.fit_multinomial, ([0, 1], [1, 0.5]), "by name"),
        (core.fit_multinomial, (pd.array(["a", "b", None]), {"a": 1, "b": 1}), "missing"),
        (core.fit_multinomial, (["a", "b"], {"a": 1e-200, "b": 1}), "times another"),
        (core.probability_band, (core.fit_naive_poisson([1, 2]), {}), "Only a logit"),
        (core.TruncatedPoisson, ([1, 2],), "one number"),
        (core.seeded_uniforms, (1.5, 3), "seed"),
        (core.repeat_counts, (1e12, 10, [0.5]), "rates up to"),
        (core.VisitModel, (0.6, 0.4, (1, 1), (1, 1), (0, 0)), "two entries"),
        (core.contribution, (MODEL, 10), "symbol for each visit"),
        (core.cells, (MODEL, 2.5), "visits"),
        (core.four_checks, (MODEL, "1?", ["typo"]), "short_domain"),
        (core.NormalDropout, (0, 1, 0, 1, 0), "the means"),
        (core.NormalResponse(0, 1, 1, 0).curves, ([nan],), "missing"),
        (core.Program, (0.5,), "the gains"),
        (core.Community, ((2,),), "the shapes"),
        (core.odds_ratio, (nan, 1), "finite"),
        (core.odds_ratio, (1000, 1), "too large"),
        (core.sd_from_se, (1, nan), "sample size"),
        (core.standard_score, (nan, 0, 1), "finite"),
        (core.fit_pooled_logit, (TWO_GROUPS, TWO_GROUPS), "as a Sample"),
        (core.fit_steinberg_cardell, (*[core.Sample(TWO_GROUPS)] * 2, 0.2), "KnownPrevalence"),
    ],
)
def test_input_that_has_no_answer_is_refused_with_its_cause(function, arguments, cause):
    with pytest.raises(core.ModelError, match=cause):
        function(*arguments)
