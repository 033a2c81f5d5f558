from dataclasses import replace
from fractions import Fraction as F
from math import log, nan, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from selection_core.missing.contributions import (
    contribution,
    history_probabilities,
    one_term,
    outcome_law,
)
from selection_core.missing.records import record_pattern, response_history
from selection_core.missing.shortcuts import shortcuts
from selection_core.status import ModelError, Status
from tests.core.visit_models import NO_TIES, TUTORIAL, any_models, brute_terms, g, records, rounded


@pytest.mark.parametrize(
    ("record", "expected"), [("10", ".1728"), ("1?", ".1344"), ("?1", ".0512"), ("??", ".2304")]
)
def test_the_tutorial_records_contribute_what_it_prints(record, expected):
    assert contribution(TUTORIAL, record).likelihood == F(expected)
    assert contribution(rounded(TUTORIAL), record).likelihood == pytest.approx(float(expected))


@given(any_models, records)
def test_a_contribution_adds_f_times_g_over_the_completions(model, record):
    working, expected = contribution(model, record), brute_terms(model, record)
    assert [(term.completion, term.f, term.g) for term in working.terms] == expected
    assert working.likelihood == sum(f * g for _, f, g in expected)
    assert working.part_with_one(1) == sum(f * g for y, f, g in expected if y[0] == "1")
    for term in working.terms:
        assert (prod(term.f_factors), prod(term.g_factors)) == (term.f, term.g)


def test_only_the_gaps_are_summed():
    assert contribution(NO_TIES, "?1??0").summed_visits == (1, 3, 4)
    assert response_history("?1??0") == "01001"


@given(any_models, st.text("01", min_size=1, max_size=4))
def test_response_histories_total_one(model, outcomes):
    chances = history_probabilities(model, outcomes)
    assert sum(chances.values()) == 1
    for history, chance in chances.items():
        assert chance == g(model, list(map(int, history)), list(map(int, outcomes)))


def test_the_true_means_are_margins_of_the_outcome_law():
    law = outcome_law(NO_TIES, 4)
    assert NO_TIES.means(4) == tuple(sum(law[y] for y in law if y[t] == "1") for t in range(4))


@pytest.mark.parametrize(
    ("name", "examples"),
    [
        ("complete", ["0", "101"]),
        ("monotone dropout", ["0?", "10??"]),
        ("intermittent", ["?1", "1?0", "1?0?"]),
        ("wholly missing", ["?", "???"]),
    ],
)
def test_a_record_is_named_by_where_its_gaps_lie(name, examples):
    assert {record_pattern(record) for record in examples} == {name}


def test_each_shortcut_misses_the_dropout_contribution():
    working = contribution(TUTORIAL, "1?")
    wrong = shortcuts(working)
    assert [term.joint for term in wrong.plug_in] == [F(".1152"), F(".0192")]
    assert wrong.log_inside == pytest.approx(log(0.1152) + log(0.0192))
    assert working.log_likelihood == pytest.approx(log(0.1344))
    assert (wrong.omit_g, wrong.complete_case) == (F(".6"), None)


def test_a_complete_case_keeps_f_and_loses_g():
    assert shortcuts(contribution(TUTORIAL, "10")).complete_case == F(".36")


def test_one_zero_term_ruins_the_log_inside_but_not_the_log_of_the_sum():
    working = contribution(replace(TUTORIAL, b=(F(".6"), F(1))), "1?")
    assert shortcuts(working).log_inside is None
    assert working.log_likelihood == pytest.approx(log(0.1152))


def test_nobody_returns_under_monotone_dropout():
    with pytest.raises(ModelError) as error:
        _ = contribution(replace(TUTORIAL, c=(F(0), F(0))), "1?1").log_likelihood
    assert error.value.status == Status.IMPOSSIBLE


@pytest.mark.parametrize("record", ["", "12", "1 0", "?" * 13])
def test_a_malformed_or_overlong_record_is_refused(record):
    with pytest.raises(ModelError, match="visit"):
        contribution(TUTORIAL, record)


@pytest.mark.parametrize(
    "change", [{"p1": nan}, {"m": (0.5,)}, {"a": (0.5, 1.1)}, {"b": ((0.5, 0.5), (-0.1, 0.5))}]
)
def test_a_model_needs_pairs_of_probabilities(change):
    with pytest.raises(ModelError):
        replace(TUTORIAL, **change)


@given(any_models, records)
def test_guessing_0_or_1_everywhere_gives_the_first_or_last_term(model, record):
    expected = brute_terms(model, record)
    terms = [one_term(model, record, guess) for guess in (0, 1)]
    assert [(term.completion, term.f, term.g) for term in terms] == [expected[0], expected[-1]]
