import random
import re
from math import log

import pytest

from lessons.catalog import BY_SLUG
from lessons.shared import program
from selection_lab.kit import Preset
from selection_lab.kit.numbers import as_shown
from selection_lab.kit.parameters import as_texts
from tests.lessons.reading import rendered, sentence
from tests.lessons.test_every_lesson import draw


@pytest.mark.parametrize(
    ("preset", "ranges"),
    [
        (program.LITTLE_STIGMA, [1, 3.282]),
        (Preset("Reset", {}), [1 + log(2), 1 + log(8)]),
        (program.HEAVY_STIGMA, [2.255, 4]),
        (program.LONG_TRIP, []),
        (program.SUITS_THRIVING, [2.089, 3.569]),
        (program.SUITS_STRUGGLING, [1.098, 2.814]),
        (program.HIGH_STAKES, [1, 1 + log(2), 1 + log(4), 1 + log(8)]),
    ],
    ids=lambda each: getattr(each, "name", ""),
)
def test_each_preset_shades_its_joiners_and_labels_their_cutoffs(preset, ranges):
    tables = rendered("participation", **as_texts(preset.values)).tables
    shaded = zip(tables["joining"]["low"], tables["joining"]["high"], strict=True)
    assert [end for ends in shaded for end in ends] == pytest.approx(ranges, abs=5e-4)
    cutoffs = [end for end in ranges if 1 < end < 4]
    assert tables["cutoffs"]["label"] == [f"{cutoff:.2f}" for cutoff in cutoffs]


def test_the_family_at_highest_risk_gains_ten_and_pays_seventeen():
    slots = rendered("participation", family=1).slots
    assert [slots[name] for name in ("benefit", "cost", "value")] == [
        "10.0000",
        "17.0000",
        "−7.0000",
    ]


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({}, "scoring from 1.69 to 3.08 sign up"),
        ({}, "gain 3.68 and to pay 3.17, in dollars, so it joins"),
        ({"family": 3.5}, "stays away"),
        ({"family": 1, "extra": 9}, "only breaks even, so it stays away"),
        ({"family": 3.08}, "The cost is a hair larger, so it stays away"),
        ({"least": 2}, "nobody signs up"),
        ({"least": 0, "extra": 0}, "everyone signs up"),
        ({"utility": "steep", "extra": 56}, "below 1.69 or from 2.39 to 3.08"),
        ({"view": "subsidy"}, "need more than 7.00"),
        ({"view": "subsidy", "subsidy": 7}, "just break even at 7.00 dollars, and stay away"),
        ({"view": "subsidy", "subsidy": 7.1}, "so it brings them in"),
        ({"view": "subsidy", "extra": 2}, "with no subsidy"),
    ],
)
def test_the_sentence_says_who_joins(link, words):
    assert words in sentence("participation", **link)


def test_a_small_subsidy_reaches_the_top_of_the_scale_before_the_bottom():
    tables = rendered("participation", view="subsidy", subsidy=0.6).tables
    assert tables["joining"]["high"] == [4]
    assert 1 < tables["joining"]["low"][0] < tables["unaided"]["low"][0]


def test_the_largest_subsidy_covers_the_largest_cost():
    link = {"subsidy": 70, "extra": 64, "least": 3, "p1": 0, "p4": 0}
    assert "everyone signs up" in sentence("participation", view="subsidy", **link)


def test_a_family_is_said_to_join_when_its_gain_reads_larger_than_its_cost():
    rng, view = random.Random(1), BY_SLUG["participation"].views["choice"]
    for _ in range(200):
        link = {each.name: draw(each, rng) for each in view.controls}
        said = sentence("participation", **link)
        gain, cost = (
            as_shown(x)[0] for x in re.search(r"gain (\S+) and to pay (\S+),", said).groups()
        )
        assert (gain == cost) == ("a hair" in said or "breaks even" in said), link
        assert gain == cost or (gain > cost) == ("so it joins" in said), link


def test_a_subsidy_is_said_to_fall_short_when_it_reads_less_than_the_break_even():
    rng, view = random.Random(1), BY_SLUG["participation"].views["subsidy"]
    for _ in range(200):
        link = {each.name: draw(each, rng) for each in view.controls}
        said = sentence("participation", view="subsidy", **link)
        if found := re.search(r"(\S+) dollars", said):
            offered, needed = float(link["subsidy"]), float(found[1])
            assert (offered < needed) == ("need more than" in said), link
            assert (offered > needed) == ("brings them in" in said), link
