from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from selection_core import ModelError, select
from selection_core.selected.categories import sample_shares, source_with_hidden, split_law

percent = st.integers(0, 100).map(lambda n: F(n, 100))


def test_half_and_then_three_fifths_of_the_rest_is_the_worked_example():
    assert split_law(F(1, 2), F(3, 5)) == (F(1, 2), F(3, 10), F(1, 5))


@given(percent, percent)
def test_a_split_law_always_totals_one(share, split):
    law = split_law(share, split)
    assert sum(law) == 1
    assert min(law) >= 0


def test_shares_are_counts_over_their_total():
    assert sample_shares([F(20), F(30), F(40)]) == (F(2, 9), F(1, 3), F(4, 9))


@given(percent.filter(lambda hidden: hidden < 1))
def test_any_share_of_a_never_selected_category_gives_the_same_sample(hidden):
    seen, chances = (F(0), F(3, 7), F(4, 7)), (F(0), F(1, 2), F(1))
    source = source_with_hidden(seen, chances, hidden)
    assert source[0] == hidden
    assert select(source, chances).selected == seen


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: split_law(1.2, 0.5), "between 0 and 1"),
        (lambda: sample_shares([0, 0]), "empty"),
        (lambda: sample_shares([-1, 3]), "not negative"),
        (lambda: source_with_hidden([1, 1], [0, 1], 0.5), "cannot be in the sample"),
        (lambda: source_with_hidden([1, 1], [1, 1], 0.5), "probability of 0"),
        (lambda: source_with_hidden([0, 1], [0, 1], 1), "below 1"),
    ],
)
def test_bad_input_is_refused_by_its_cause(call, cause):
    with pytest.raises(ModelError, match=cause):
        call()
