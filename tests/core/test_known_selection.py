from fractions import Fraction as F
from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from selection_core import (
    ModelError,
    Status,
    select,
    select_binary,
    selected_share_curve,
    unselect,
)
from selection_core.selected.covariates import (
    conditional_likelihood,
    select_by_covariate,
    select_logistic,
    selection_offset,
)

chance = st.integers(1, 100).map(lambda n: F(n, 100))
share = st.integers(1, 99).map(lambda n: F(n, 100))

SOURCE = [[F(9, 10), F(1, 10)], [F(3, 5), F(2, 5)]]
EVEN = [F(1, 2), F(1, 2)]


@st.composite
def selections(draw):
    weights = draw(st.lists(st.integers(0, 9), min_size=2, max_size=6).filter(any))
    return tuple(F(w, sum(weights)) for w in weights), [draw(chance) for _ in weights]


@given(selections())
def test_the_selected_law_totals_one(selection):
    assert sum(select(*selection).selected) == 1


@given(selections(), chance)
def test_constant_selection_cancels(selection, s):
    source, _ = selection
    working = select(source, [s] * len(source))
    assert (working.selected, working.normalizer) == (source, s)


@given(selections())
def test_undoing_selection_returns_the_source(selection):
    source, inclusion = selection
    working = select(source, inclusion)
    back = unselect(working.selected, inclusion)
    assert (back.source, back.normalizer) == (source, 1 / working.normalizer)


@given(share, chance, chance)
def test_selection_multiplies_the_odds_by_a_over_b(p, a, b):
    q, not_q = select_binary(p, a, b).selected
    assert q / not_q == p / (1 - p) * a / b


def test_the_curve_of_q_leaves_out_prevalences_at_which_nobody_is_selected():
    p, q = selected_share_curve([0, 0.25, 1], 0.8, 0)
    assert (p.tolist(), q.tolist()) == ([0.25, 1], [1, 1])
    assert selected_share_curve([0.25], 0.8, 0.2)[1] == pytest.approx([4 / 7])


@pytest.mark.parametrize(
    ("calculation", "status"),
    [
        (lambda: select([1, 0], [0, 0.5]).selected, Status.UNDEFINED),
        (lambda: select([0.5, 0.6], [1, 1]), Status.INVALID),
        (lambda: select([0.5, 0.5], [1, float("nan")]), Status.INVALID),
        (lambda: select([0.5, 0.5], [1]), Status.INVALID),
        (lambda: unselect([0, 3], [0, 1]), Status.NOT_IDENTIFIED),
        (lambda: unselect([1, 3], [0, 1]), Status.INVALID),
        (lambda: selection_offset([0.5, 0], 0.5), Status.UNDEFINED),
        (lambda: select_by_covariate(SOURCE, [[1, 1]], EVEN), Status.INVALID),
        (lambda: conditional_likelihood(SOURCE, [[1, 1]] * 2, [(0, -1)]), Status.INVALID),
        (lambda: conditional_likelihood(SOURCE, [[0, 0]] * 2, [(0, 1)]), Status.UNDEFINED),
    ],
)
def test_a_question_without_an_answer_says_which_kind_it_is(calculation, status):
    with pytest.raises(ModelError) as refusal:
        calculation()
    assert refusal.value.status is status


@given(chance, chance)
def test_selection_on_x_alone_changes_only_the_mix_of_x(s, t):
    strata = select_by_covariate(SOURCE, [[s, s], [t, t]], EVEN)
    assert [list(stratum.selected) for stratum in strata.at] == SOURCE
    assert strata.mix.selected == (s / (s + t), t / (s + t))


@given(st.lists(chance, min_size=4, max_size=4), share)
def test_the_mix_times_each_conditional_law_is_the_selected_joint_law(s, px):
    strata = select_by_covariate(SOURCE, [s[:2], s[2:]], [px, 1 - px])
    joint = select([px * f for f in SOURCE[0]] + [(1 - px) * f for f in SOURCE[1]], s)
    pairs = zip(strata.mix.selected, strata.at, strict=True)
    assert tuple(m * q for m, stratum in pairs for q in stratum.selected) == joint.selected


def test_each_record_is_divided_by_the_normalizer_at_its_own_x():
    inclusion = [[F(1, 10), F(1, 2)], [F(1, 5), F(4, 5)]]
    likelihood = conditional_likelihood(SOURCE, inclusion, [(0, 1), (1, 1), (1, 1)])
    assert likelihood.correct.value == F(5, 14) * F(8, 11) ** 2
    assert likelihood.without_normalizer.log == pytest.approx(log(0.05 * 0.32**2))


def test_the_offset_is_what_multiplying_adding_and_dividing_does_to_the_log_odds():
    a, b = np.array([0.8, 0.6, 0.1]), 0.2
    curve = select_logistic(-1, 0.5, [0, 1, 2], a, b)
    p = 1 / (1 + np.exp([1, 0.5, 0]))
    assert curve.normalizer == pytest.approx(a * p + b * (1 - p))
    assert curve.selected == pytest.approx(a * p / (a * p + b * (1 - p)))
    assert curve.offset == pytest.approx(np.log([4, 3, 0.5]))


def test_selecting_one_in_four_leaves_three_out_for_each():
    source, mix = [[0.5, 0.5], [0.5, 0.5]], [0.5, 0.5]
    assert select_by_covariate(source, [[0.5, 0.25], [0.25, 0]], mix).left_out_each == 3
    assert select_by_covariate(source, [[0, 0], [0, 0]], mix).left_out_each is None
