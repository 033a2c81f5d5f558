from dataclasses import replace
from fractions import Fraction as F
from math import log

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from selection_core.missing.recursion import (
    Cost,
    cells,
    enumeration_cost,
    forward,
    grouped_terms,
    log_contribution,
    persistence_curve,
    recursion_cost,
    sample_log_likelihood,
    step_shares,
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
    records,
    rounded,
)


@given(any_models, records)
def test_h_is_the_chance_of_the_record_so_far_and_the_latest_outcome(model, record):
    working = forward(model, record)
    for t, h in enumerate(working.h, 1):
        terms = brute_terms(model, record[:t])
        assert h == tuple(sum(f * g for y, f, g in terms if y[-1] == last) for last in "01")
    assert working.likelihood == brute_likelihood(model, record)


@given(any_models, st.integers(1, 4))
def test_all_records_total_one(model, visits):
    assert sum(cells(model, visits).values()) == 1


def test_every_cell_is_its_own_records_contribution():
    table = cells(NO_TIES, 3)
    assert len(table) == 27
    assert table == {record: brute_likelihood(NO_TIES, record) for record in table}


@given(inner_models, records)
def test_the_log_form_is_the_log_of_the_sum(model, record):
    assert log_contribution(model, record) == pytest.approx(log(brute_likelihood(model, record)))


def test_ten_thousand_visits_do_not_underflow():
    # With independent outcomes, each "1?" after the first has the same chance.
    first, later = 0.1344, 0.4 * 0.4 * (0.6 * 0.4 + 0.4 * 0.1)
    expected = log(first) + 4999 * log(later)
    assert log_contribution(rounded(TUTORIAL), "1?" * 5000) == pytest.approx(expected, rel=1e-11)


def test_a_long_gap_does_not_lose_the_unlikely_outcome():
    unchanging = VisitModel(0.5, m=(0, 1), a=(0.5, 0.5), b=(0.5, 0.5), c=(0.1, 0.9))
    expected = mpmath.log(mpmath.mpf("0.25") * mpmath.mpf("0.1") ** 9998 * mpmath.mpf("0.9"))
    assert log_contribution(unchanging, "?" * 9999 + "1") == pytest.approx(float(expected))


def test_independent_subjects_add_their_logs():
    sample = sample_log_likelihood(TUTORIAL, {"10": 3, "1?": 1, "??": 2})
    assert sample.log_likelihood == pytest.approx(log(0.1728**3 * 0.1344 * 0.2304**2))


def test_an_impossible_record_matters_only_if_somebody_has_it():
    monotone = replace(TUTORIAL, c=(F(0), F(0)))
    sample = sample_log_likelihood(monotone, {"10": 1, "?1": 0})
    assert sample.log_likelihood == pytest.approx(log(0.1728))
    with pytest.raises(ModelError, match=r"\?1") as error:
        sample_log_likelihood(monotone, {"10": 1, "?1": 1})
    assert error.value.status == Status.IMPOSSIBLE


@pytest.mark.parametrize("counts", [{}, {"10": 0}, {"10": -1, "11": 2}])
def test_a_sample_needs_somebody_in_it(counts):
    with pytest.raises(ModelError, match="sample"):
        sample_log_likelihood(TUTORIAL, counts)


def test_enumeration_doubles_with_each_gap_while_the_recursion_grows_evenly():
    assert enumeration_cost("101") == recursion_cost("101") == Cost(5, 0)
    assert enumeration_cost("1?0") == Cost(10, 1)
    assert recursion_cost("1?0") == Cost(1 + 4 + 4, 1)
    assert enumeration_cost("?" * 8) == Cost(256 * 15, 255)
    assert recursion_cost("?" * 8) == Cost(2 + 7 * 8, 7 * 2 + 1)


@given(any_models, records, st.integers(0, 3))
def test_a_group_adds_the_terms_that_start_its_way(model, record, gaps):
    groups = grouped_terms(model, record, gaps)
    assert len(groups) == 2 ** min(gaps, record.count("?"))
    for name, part in groups.items():
        fits = [
            f * g
            for y, f, g in brute_terms(model, record)
            if all(s in ("?", v) for s, v in zip(name, y, strict=True))
        ]
        assert part == sum(fits)


@given(inner_models, records)
def test_a_steps_share_is_that_of_the_terms_through_it(model, record):
    terms, shares = brute_terms(model, record), step_shares(model, record)
    assert len(shares) == len(record) - 1
    for t, step in enumerate(shares):
        assert sum(step.values()) == 1
        for (u, v), share in step.items():
            through = sum(f * g for y, f, g in terms if y[t : t + 2] == f"{u}{v}")
            assert share == through / brute_likelihood(model, record)


def test_an_impossible_record_has_no_shares():
    with pytest.raises(ModelError, match="probability 0"):
        step_shares(replace(TUTORIAL, c=(F(0), F(0))), "?1")


def test_the_curve_is_the_log_likelihood_at_each_persistence():
    counts = {"11?": 3, "1?0": 2, "0??1": 1, "10": 0}
    curve = persistence_curve(NO_TIES, counts, np.array([0, 0.25, 0.9]))
    assert curve[0] == -np.inf
    for m1, ell in zip((F(1, 4), F(9, 10)), curve[1:], strict=True):
        model = replace(NO_TIES, m=(NO_TIES.m[0], m1))
        logs = [n * log(brute_likelihood(model, record)) for record, n in counts.items() if n]
        assert ell == pytest.approx(sum(logs))
