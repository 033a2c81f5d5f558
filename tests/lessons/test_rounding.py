"""Sentences round as a person would."""

from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from selection_lab.kit import compare, show
from selection_lab.kit.notation import slots_in, typeset


@pytest.mark.parametrize(
    ("value", "text"),
    [
        *((5.0, "5"), (F(5, 2), "2.5"), (F(4, 7), "0.57"), (0.00432, "0.0043"), (0, "0")),
        *((1204.4, "1,204"), (1000, "1,000"), (F(16, 9), "1.78"), (12.54, "12.5"), (9.999, "10")),
        *((-0.575, "−0.58"), (0.996, "0.996"), (sum([0.1] * 9) + 0.1, "1"), (0.1, "0.1")),
        *((4.32e-7, "4.3×10⁻⁷"), (None, "undefined"), (float("inf"), "∞")),
    ],
)
def test_plain(value, text):
    assert show(value, "plain") == text


@pytest.mark.parametrize(
    ("value", "text"),
    [
        *((F(4, 7), "57%"), (0.0432, "4.3%"), (0.0005, "0.05%"), (0.05, "5%"), (0.1, "10%")),
        *((0.997, "99.7%"), (0.99996, "99.996%"), (0.994, "99%"), (-0.125, "−13%"), (2.5, "250%")),
        *((0, "0%"), (1, "100%"), (1 - 1e-16, "100%"), (1e-9, "<0.001%"), (1 - 1e-9, ">99.999%")),
    ],
)
def test_pct(value, text):
    assert show(value, "pct") == text


@given(st.fractions(0, 1))
def test_only_none_and_all_are_shown_as_none_and_all(share):
    assert (show(share, "pct") in ("0%", "100%")) == (share in (0, 1))


def test_numbers_compare_as_they_are_shown():
    town, sample = F(96, 100), F(9600, 9996)
    assert [compare(sample, town, style) for style in ("pct", "percent", "")] == [0, 0, 1]
    assert compare(0.25, F(4, 7), "plain") == -1
    assert compare(5, 5.00001) == 0


def test_a_slot_takes_the_styles():
    assert slots_in(typeset("@a:plain times $@b:pct$")) == ("a:plain", "b:pct")
