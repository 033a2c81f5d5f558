import random
import re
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
        ({}, "by 5 in the young, and by 4 in the old"),
        (ON_AGE, "age alone"),
        (ON_ILLNESS, "by 4 in both"),
        (dict.fromkeys(ON_AGE, 0.3), "nothing changes"),
        ({"a0": 0, "b0": 0}, "nobody ill or nobody well"),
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


def test_two_ratios_that_look_alike_are_not_called_different():
    closest = {"a0": 1, "b0": 0.99, "a1": 0.99, "b1": 0.98}
    assert "by about 1.01 in both groups" in sentence("covariates", **closest)
    assert "about 2 in both" in sentence("covariates", view="logistic", **closest)
    assert "barely changes" in sentence("covariates", view="repair", **closest)


@pytest.mark.parametrize(
    ("view", "contrast"),
    [
        ("groups", r"by (\S+) in the young, and by (\S+) in the old"),
        ("logistic", r"it is (\S+) in the town, and (\S+) in the sample|from (\S+) to (\S+),"),
        ("repair", r"from (\S+) to (\S+)\. "),
    ],
)
def test_numbers_that_a_sentence_contrasts_look_different(view, contrast):
    rng, contrasts = random.Random(view), 0
    for _ in range(80):
        # Chances that are close together give ratios that are closer still.
        chances = {name: rng.randint(96, 100) / 100 for name in ON_AGE}
        if found := re.search(contrast, sentence("covariates", view=view, **chances)):
            first, second = filter(None, found.groups())
            assert first != second, chances
            contrasts += 1
    assert contrasts > 20


def test_odds_are_the_ill_over_the_well_and_selection_multiplies_them():
    clinic = {"p0": 0.2, "p1": 0.6, "a0": 0.8, "b0": 0.1, "a1": 0.8, "b1": 0.1}
    assert numbers("odds0 odds1 sample_odds0 sample_odds1", **clinic) == fractions("1/4 3/2 2 12")
    assert numbers("log_odds0", **clinic) == pytest.approx([log(20 / 80)])
