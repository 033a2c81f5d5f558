import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from selection_core.joining.pseudo_existence import has_maximum, margin, margin_bounds

groups = st.lists(
    st.tuples(st.integers(1, 9), st.integers(0, 6), st.floats(0.01, 0.99)), min_size=2, max_size=6
)


def textbook_margin(x, counts, target):
    """Maximize ε subject to ε ≤ π ≤ 1 − ε and Σ count π x = target, written out in full."""
    rows, columns = x.shape
    identity, ones = np.eye(rows), np.ones((rows, 1))
    return -linprog(
        np.r_[np.zeros(rows), -1],
        A_ub=np.block([[-identity, ones], [identity, ones]]),
        b_ub=np.r_[np.zeros(rows), np.ones(rows)],
        A_eq=np.c_[x.T * counts, np.zeros(columns)],
        b_eq=target,
        bounds=(None, None),
    ).fun


def test_with_two_groups_the_margin_is_that_of_the_more_extreme_share():
    x = np.array([[1.0, 0.0], [1.0, 1.0]])
    assert margin(x, np.array([200.0, 100.0]), np.array([20, 30]) @ x) == pytest.approx(0.1)


@given(groups)
def test_the_shortcuts_agree_with_the_textbook_program(table):
    counts, participants, guess = np.array(table, dtype=float).T
    x = np.column_stack([np.ones(len(table)), np.arange(len(table))])
    target = participants @ x
    truth = textbook_margin(x, counts, target)
    at_least, at_most = margin_bounds(x, counts, target, guess)
    assert at_least - 1e-9 <= truth <= at_most + 1e-9
    assert margin(x, counts, target) == pytest.approx(max(truth, 0), abs=1e-8)
    assert has_maximum(x, counts, target, guess) == (truth > 1e-9)
