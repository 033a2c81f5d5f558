from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from selection_core import ModelError
from selection_core.joining.pseudo_likelihood import (
    census_likelihood,
    intercept_curves,
    pseudo_likelihood,
)

numbers = st.floats(-5, 5)


def test_each_person_contributes_the_log_chance_of_what_they_did():
    census = census_likelihood([0, 1, 1], [1, 1, 0], (0, log(3)))
    assert census.probability == pytest.approx([1 / 2, 3 / 4, 3 / 4])
    assert census.terms == pytest.approx([log(1 / 2), log(3 / 4), log(1 / 4)])
    sums = (census.a2.survey, census.a2.added, census.a2.removed)
    assert sums == pytest.approx((log(1 / 32), log(3 / 8), log(1 / 8)))


@given(st.lists(st.tuples(numbers, st.booleans()), min_size=1), st.tuples(numbers, numbers))
def test_a1_equals_a2_in_any_census(people, coefficients):
    census = census_likelihood(*zip(*people, strict=True), coefficients)
    assert census.a1 == pytest.approx(census.a2.value, abs=1e-9)


def test_the_weight_restores_a_census_from_half_its_participants():
    a3 = pseudo_likelihood([0, 1], [4, 8], [1, 3], (0, log(3)), weight=2)
    assert a3.value == pytest.approx(4 * log(1 / 2) + 6 * log(3 / 4) + 2 * log(1 / 4))


def test_a3_is_finite_where_chances_round_to_zero_and_one():
    assert pseudo_likelihood([-1, 1], [5, 5], [1, 2], (0, 1000), weight=1).value == -4000


def test_joining_is_yes_or_no():
    with pytest.raises(ModelError, match="from 0 to 1"):
        census_likelihood([0, 1], [0, 2], (0, 1))


def test_a_flat_curve_scores_by_the_counts_alone():
    participants, census = intercept_curves([1, 2, 3], [1, 0, 0], [0, log(3)], slope=0)
    assert participants == pytest.approx([log(1 / 2), log(3 / 4)])
    assert census == pytest.approx([log(1 / 8), log(3 / 64)])
