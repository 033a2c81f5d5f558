from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from selection_core import ModelError, Status
from selection_core.selected.identification import (
    frame_likelihood,
    identify,
    implied_chances,
    relative_likelihood,
    ridge,
    ridge_chances,
)

chance = st.integers(1, 20).map(lambda n: F(n, 20))
share = st.integers(1, 19).map(lambda n: F(n, 20))
QUANTITIES = ("p", "ratio", "a", "b", "normalizer")


def town(p, a, b):
    z = a * p + b * (1 - p)
    return a * p / z, {"p": p, "ratio": a / b, "a": a, "b": b, "normalizer": z}


@given(share, chance, chance, st.sets(st.sampled_from(["p", "ratio", "normalizer"])))
def test_true_facts_leave_the_truth_within_the_bounds(p, a, b, known):
    q, truth = town(p, a, b)
    answer = identify(q, **{name: truth[name] for name in known})
    assert answer.status is (Status.OK if known else Status.NOT_IDENTIFIED)
    for name in QUANTITIES:
        bounds = getattr(answer, name)
        assert bounds.low <= truth[name]
        assert bounds.high is None or truth[name] <= bounds.high


@given(share, chance, chance, st.sampled_from(["p", "ratio"]), st.sampled_from([F, float]))
def test_the_selected_fraction_and_one_more_fact_settle_everything(p, a, b, fact, number):
    q, truth = town(number(p), number(a), number(b))
    answer = identify(q, normalizer=truth["normalizer"], **{fact: truth[fact]})
    assert {name: getattr(answer, name).value for name in QUANTITIES} == pytest.approx(truth)


def test_a_known_prevalence_settles_the_ratio_and_leaves_the_scale_open():
    answer = identify(F(3, 5), p=F(1, 4))
    assert answer.ratio.value == F(9, 2)
    assert (answer.a.value, answer.a.high, answer.b.high) == (None, 1, F(2, 9))


@given(share, share)
def test_the_bounds_from_the_selected_fraction_are_reached_and_cannot_be_passed(q, z):
    bounds = identify(q, normalizer=z)
    fewest, most = (identify(q, p=p, normalizer=z) for p in (bounds.p.low, bounds.p.high))
    assert (fewest.a.value, fewest.b.value) == (1, bounds.b.low)
    assert (most.a.value, most.b.value) == (bounds.a.low, 1)
    assert (most.ratio.value, fewest.ratio.value) == (bounds.ratio.low, bounds.ratio.high)
    with pytest.raises(ModelError, match="contradict"):
        identify(q, p=bounds.p.low * F(999, 1000), normalizer=z)


@pytest.mark.parametrize(
    "facts", [{"p": 0}, {"p": 1}, {"ratio": 0}, {"normalizer": 0}, {"p": 0.25, "ratio": 2}]
)
def test_facts_that_cannot_give_the_sample_are_incompatible(facts):
    with pytest.raises(ModelError) as refusal:
        identify(0.6, **facts)
    assert refusal.value.status is Status.INCOMPATIBLE


def test_more_data_make_the_ridge_thinner_and_never_shorter():
    small, large = (ridge(0.6, n, np.linspace(0, 1, 21)) for n in (10, 1000))
    assert len(small.p) == len(large.p) == 19
    assert small.ratio * small.p / (1 - small.p) == pytest.approx(0.6 / 0.4)
    assert (np.diff([small.low, large.low, large.ratio, large.high, small.high], axis=0) > 0).all()


@given(share, chance, chance)
def test_every_way_to_select_someone_from_a_frame_totals_one_with_selecting_nobody(p, a, b):
    fates = [fate for fate in product("10-", repeat=3) if set(fate) != {"-"}]
    mass = sum(frame_likelihood(p, a, b, f.count("1"), 3 - f.count("-"), 3).value for f in fates)
    assert mass + (1 - a * p - b * (1 - p)) ** 3 == 1


@given(share, chance, chance)
def test_a_town_is_rebuilt_from_its_prevalence_and_one_scale(p, a, b):
    q, truth = town(p, a, b)
    assert ridge_chances(q, p, max(a, b)) == (a, b)
    assert implied_chances(q, p, truth["normalizer"]) == (a, b)


def test_relative_likelihood_is_one_at_the_samples_share():
    at_half = 0.5**5 / (0.6**3 * 0.4**2)
    assert relative_likelihood([0, 0.5, 0.6, 1], 3, 5) == pytest.approx([0, at_half, 1, 0])
