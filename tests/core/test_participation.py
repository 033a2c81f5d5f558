from dataclasses import replace
from math import log, nan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from selection_core import ModelError
from selection_core.joining.participation import Program, decide, who_joins


def hundredths(low, high):
    return st.integers(round(100 * low), round(100 * high)).map(lambda count: count / 100)


programs = st.builds(
    Program,
    gain=st.tuples(hundredths(0.1, 1), hundredths(0.1, 1)),
    success=st.tuples(hundredths(0, 1), hundredths(0, 1)),
    utility=st.sampled_from([((40, 1),), ((56, 1), (256, 3))]),
    least_cost=hundredths(0, 2),
    extra_cost=hundredths(0, 60),
    cost_decay=hundredths(0.5, 3),
)


def test_one_familys_expected_value_is_benefit_less_cost_plus_subsidy():
    # At F = 1 + log 2, exp(−x) is a half.
    family = decide(Program(extra_cost=32, subsidy=1.5), 1 + log(2))
    assert (family.gain, family.marginal_utility, family.success) == pytest.approx((0.5, 20, 0.5))
    assert (family.benefit, family.cost) == pytest.approx((5, 9))
    assert (family.expected_value, family.break_even_subsidy) == pytest.approx((-2.5, 4))


def test_gain_and_success_run_straight_between_their_ends():
    families = decide(Program(gain=(1, 0.25), success=(0.2, 0.8)), np.arange(1.0, 5.0))
    assert families.gain == pytest.approx([1, 0.75, 0.5, 0.25])
    assert families.success == pytest.approx([0.2, 0.4, 0.6, 0.8])


def test_by_default_only_the_middle_joins():
    # With u = exp(−x), EV = −(2u − 1)(8u − 1).
    (interval,) = who_joins(Program()).intervals
    assert interval == pytest.approx((1 + log(2), 1 + log(8)), abs=1e-10)


def test_the_studys_signs_allow_three_cutoffs():
    # EV = (2u − 1)(4u − 1)(8u − 1).
    joining = who_joins(Program(utility=((56, 1), (256, 3)), extra_cost=56))
    assert joining.cutoffs == pytest.approx(1 + np.log([2, 4, 8]), abs=1e-10)
    assert joining.intervals[0][0] == 1


def test_a_large_subsidy_reaches_everyone_and_leaves_no_cutoff():
    joining = who_joins(Program(subsidy=8))
    assert (joining.intervals, joining.cutoffs) == (((1, 4),), ())


def test_breaking_even_at_the_end_of_the_scale_is_no_cutoff():
    joining = who_joins(Program(subsidy=7))
    assert (joining.intervals, joining.cutoffs) == (((1, 4),), ())


@pytest.mark.parametrize(
    "program",
    [Program(extra_cost=25), Program(success=(0.3, 0.3), extra_cost=6, cost_decay=1, subsidy=1)],
    ids=["benefit touches cost", "benefit equals cost throughout"],
)
def test_indifferent_families_do_not_join(program):
    assert who_joins(program).intervals == ()


@given(programs, st.floats(1, 4))
def test_a_family_is_in_an_interval_when_its_expected_value_is_positive(program, functioning):
    value = decide(program, functioning).expected_value
    inside = any(low <= functioning <= high for low, high in who_joins(program).intervals)
    assert inside == (value > 0) or abs(value) < 1e-5


@given(programs, hundredths(0.01, 8))
def test_a_subsidy_never_removes_joiners(program, subsidy):
    after = who_joins(replace(program, subsidy=subsidy)).intervals
    for low, high in who_joins(program).intervals:
        assert any(start <= low and high <= end for start, end in after)


@given(programs, st.floats(1, 4))
def test_the_break_even_subsidy_cancels_a_loss_and_no_more(program, functioning):
    family = decide(program, functioning)
    helped = decide(replace(program, subsidy=family.break_even_subsidy), functioning)
    assert helped.expected_value == pytest.approx(max(family.expected_value, 0), abs=1e-9)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"success": (0.5, 1.2)}, "chance of success"),
        ({"gain": (0.5, -1)}, "gain at F = 4"),
        ({"utility": ()}, "Utility"),
        ({"utility": ((40, 0),)}, "Utility"),
        ({"subsidy": nan}, "subsidy"),
    ],
)
def test_an_impossible_program_is_refused_by_name(change, cause):
    with pytest.raises(ModelError, match=cause):
        Program(**change)


@pytest.mark.parametrize("functioning", [0.99, nan, np.array([2, 4.01])])
def test_functioning_off_the_scale_is_refused(functioning):
    with pytest.raises(ModelError, match="between 1 and 4"):
        decide(Program(), functioning)
