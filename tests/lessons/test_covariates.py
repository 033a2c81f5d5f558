from fractions import Fraction
from math import log

import pytest

from tests.lessons.reading import rendered, sentence

ON_AGE = {"a0": 0.1, "b0": 0.1, "a1": 0.7, "b1": 0.7}
ON_ILLNESS = {"a0": 0.8, "b0": 0.2, "a1": 0.8, "b1": 0.2}
ONE_RATIO = {"a0": 0.2, "b0": 0.05, "a1": 0.8, "b1": 0.2}
TWO_RATIOS = {"a0": 0.9, "b0": 0.05, "a1": 0.3, "b1": 0.6}


def numbers(names, **link):
    got = rendered("covariates", **link).frame.numbers
    return [got[name] for name in names.split()]


def fractions(text):
    return [Fraction(each) for each in text.split()]


def test_each_group_has_its_own_normalizer():
    assert numbers("Z0 Z1 q0 q1 sample_old") == fractions("7/50 11/25 5/14 8/11 22/29")


def test_selection_on_age_changes_only_the_mix():
    assert numbers("q0 q1 sample_old", **ON_AGE) == fractions("1/10 2/5 7/8")


@pytest.mark.parametrize(
    ("scheme", "intercept", "slope"),
    [
        (ON_AGE, -2, 2),
        (ON_ILLNESS, -2 + log(4), 2),
        (ONE_RATIO, -2 + log(4), 2),
        (TWO_RATIOS, -2 + log(18), 2 - log(36)),
    ],
)
def test_the_plain_fit_finds_the_shifted_line_and_the_offset_repairs_it(scheme, intercept, slope):
    seen = pytest.approx([intercept, slope])
    assert numbers("seen_intercept seen_slope", view="logistic", **scheme) == seen
    names = "plain_intercept plain_slope repaired_intercept repaired_slope"
    fitted = numbers(names, view="repair", n=10000, **scheme)
    assert fitted == pytest.approx([intercept, slope, -2, 2], abs=0.3)


def test_a_constant_offset_leaves_the_fitted_slope_alone():
    plain, repaired = numbers("plain_slope repaired_slope", view="repair", **ONE_RATIO)
    assert plain == pytest.approx(repaired)


@pytest.mark.parametrize(
    ("link", "left_out"), [({}, "71/29"), ({"old": 1}, "14/11"), ({"scale": 0.5}, "171/29")]
)
def test_the_likelihood_is_silent_on_the_mix_and_on_those_left_out(link, left_out):
    assert numbers("L left_out", view="silence", **link) == fractions(f"720/5929 {left_out}")


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({}, "by 5.0000 in the young, and by 4.0000 in the old"),
        (ON_AGE, "age alone"),
        (ON_ILLNESS, "by 4.0000 in both"),
        (dict.fromkeys(ON_AGE, 0.3), "nothing changes"),
        ({"a0": 0, "b0": 0}, "never appears"),
        (dict.fromkeys(ON_AGE, 0), "no sample"),
        ({"view": "logistic", **ON_AGE}, "neither coefficient"),
        ({"view": "logistic", **ONE_RATIO}, "slope stays"),
        ({"view": "logistic", **TWO_RATIOS}, "changes the slope"),
        ({"view": "logistic", "b1": 0}, "does not exist"),
        ({"view": "repair", "a0": 0.01, "a1": 0.01, "b0": 1, "b1": 1, "n": 100}, "too few"),
    ],
)
def test_the_sentence_names_the_scheme(link, words):
    assert words in sentence("covariates", **link)


def test_the_closest_two_ratios_are_shown_as_different():
    closest = {"a0": 1, "b0": 0.99, "a1": 0.99, "b1": 0.98}
    assert "1.0101 in the young, and by 1.0102" in sentence("covariates", **closest)
    assert "2.0001 in the sample" in sentence("covariates", view="logistic", **closest)
