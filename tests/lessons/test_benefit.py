import random
import re
from fractions import Fraction

import mpmath
import pytest

from lessons.benefit.views import VIEWS
from lessons.catalog import BY_SLUG
from selection_lab.kit.numbers import as_shown
from selection_lab.kit.parameters import as_texts
from tests.lessons.reading import rendered, sentence
from tests.lessons.test_every_lesson import draw


def average(of):
    """Over F = 1 + 3u, where u has the Beta(4, 2) density."""
    return float(mpmath.quad(lambda u: of(3 * u) * 20 * u**3 * (1 - u), mpmath.linspace(0, 1, 9)))


def test_the_gap_is_the_covariance_over_the_share_who_join():
    def benefit(x):
        return (0.8 - 0.2 * x) * 20 * mpmath.exp(-x)

    def chance(x):
        return 1 / (1 + mpmath.exp(-(benefit(x) - 1 - 16 * mpmath.exp(-2 * x)) / 0.2))

    trial, z = average(benefit), average(chance)
    covariance = average(lambda x: (benefit(x) - trial) * (chance(x) - z))
    slots = rendered("benefit", view="gap", gain1=0.8, gain4=0.2).slots
    names = ("trial", "Z:sig", "covariance:sig", "gap", "community")
    shown = [float(slots[name]) for name in names]
    expected = [trial, z, covariance, covariance / z, trial + covariance / z]
    assert shown == pytest.approx(expected, abs=5.1e-5)


def test_a_sharp_rule_stretches_a_slice_of_the_population():
    low, high = (float(mpmath.log(ratio)) / 3 for ratio in (2, 8))
    z = (5 * high**4 - 4 * high**5) - (5 * low**4 - 4 * low**5)
    f = 20 * (1 / 3) ** 3 * (2 / 3) / 3
    slots = rendered("benefit", noise=0).slots
    shown = [float(slots[name]) for name in ("f:sig", "s:sig", "weight:sig", "Z:sig", "density")]
    assert shown == pytest.approx([f, 1, f, z, f / z], abs=5.1e-5)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Little stigma", "which is more"),
        ("Nearby, heavy stigma", "which is less"),
        ("Well paid", "the trial is a good guide"),
        ("Long trip", "the joiners' average is undefined"),
    ],
)
def test_the_presets_show_each_way_that_the_gap_can_go(name, words):
    preset = next(preset for preset in VIEWS[1].presets if preset.name == name)
    assert words in sentence("benefit", view="gap", **as_texts(preset.values))


@pytest.mark.parametrize(
    ("view", "number"), [("joiners", "joiners_mean:plain"), ("gap", "community:plain")]
)
def test_with_nobody_joining_the_chart_says_so_and_the_average_is_undefined(view, number):
    page = rendered("benefit", view=view, least=2, noise=0)
    assert page.slots[number] == "undefined"
    assert page.tables["nobody"]["label"] == ["Nobody joins"]


def test_two_benefits_that_read_the_same_are_not_said_to_differ():
    link = {"view": "gap", "noise": 2, "subsidy": 30}
    assert rendered("benefit", **link).frame.numbers["gap"] != 0
    assert "the trial is a good guide" in sentence("benefit", **link)


def test_the_division_can_be_checked_by_hand_when_few_join():
    slots = rendered("benefit", view="gap", least=2, noise=0.1).slots
    top, bottom = float(slots["weighted:sig"]), float(slots["Z:sig"])
    assert bottom < 0.01
    assert top / bottom == pytest.approx(float(slots["community"]), rel=1e-3)


def test_a_tiny_share_of_joiners_is_not_shown_as_nobody():
    page = rendered("benefit", least=3, extra=64, noise=0.05)
    assert "×10⁻" in page.slots["Z:sig"]
    assert "nobody" not in page.tables


def test_joiners_are_said_to_get_more_when_their_benefit_reads_larger():
    rng, view = random.Random(1), BY_SLUG["benefit"].views["gap"]
    for _ in range(150):
        link = {each.name: draw(each, rng) for each in view.controls}
        said = sentence("benefit", view="gap", **link)
        if found := re.search(r"is (\S+) dollars.* get (\S+?),? ", said):
            trial, joiners = (as_shown(text)[0] for text in found.groups())
            assert (joiners > trial) == ("which is more" in said), link
            assert (joiners < trial) == ("which is less" in said), link
        else:
            assert "nobody joins" in said, link


def test_the_small_town_averages_are_what_counting_gives():
    numbers = rendered("benefit", view="gap").frame.numbers
    assert numbers["town_trial"] == Fraction(20 * 10 + 80 * 2, 100)
    assert numbers["town_joiners"] == Fraction(15 * 10 + 10 * 2, 25)
