from math import log

import pytest

from lessons.shared import program
from selection_lab.kit.parameters import as_texts
from tests.lessons.reading import rendered, sentence


@pytest.mark.parametrize(
    ("preset", "ranges"),
    [
        (program.FIGURE_1, [1, 3.282]),
        (program.FIGURE_2, [1 + log(2), 1 + log(8)]),
        (program.ONLY_HIGH, [2.255, 4]),
        (program.NOBODY, []),
        (program.RISING, [2.089, 3.569]),
        (program.FALLING, [1.098, 2.814]),
        (program.THREE_CUTOFFS, [1, 1 + log(2), 1 + log(4), 1 + log(8)]),
    ],
    ids=lambda each: getattr(each, "name", ""),
)
def test_each_preset_shades_its_joiners_and_labels_their_cutoffs(preset, ranges):
    tables = rendered("participation", **as_texts(preset.values)).tables
    shaded = zip(tables["joining"]["low"], tables["joining"]["high"], strict=True)
    assert [end for ends in shaded for end in ends] == pytest.approx(ranges, abs=5e-4)
    cutoffs = [end for end in ranges if 1 < end < 4]
    assert list(map(float, tables["cutoffs"]["label"])) == pytest.approx(cutoffs, abs=6e-4)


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
        ({}, "functioning from 1.6931 to 3.0794 join"),
        ({}, "and joins"),
        ({"family": 3.5}, "stays away"),
        ({"family": 1, "extra": 9}, "0.0000, and stays away"),
        ({"least": 2}, "nobody joins"),
        ({"least": 0, "extra": 0}, "everyone joins"),
        ({"utility": "steep", "extra": 56}, "below 1.6931 or from 2.3863 to 3.0794"),
        ({"view": "subsidy"}, "need more than 7.00"),
        ({"view": "subsidy", "subsidy": 7}, "just break even at 7.00, and stay away"),
        ({"view": "subsidy", "subsidy": 7.1}, "everyone joins. It brings in"),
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
    assert "everyone joins" in sentence("participation", view="subsidy", **link)
