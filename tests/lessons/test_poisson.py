import re
from math import exp, factorial

import pytest

from lessons.catalog import COURSE
from tests.lessons.reading import rendered, sentence


def test_the_page_opens_at_a_rate_of_two():
    slots = rendered("poisson").slots
    assert [slots[name] for name in ("unseen", "Z", "growth", "f1", "q1", "mean")] == [
        *("0.1353", "0.8647", "1.1565", "0.2707", "0.3130", "2.3130")
    ]


@pytest.mark.parametrize("rate", [0.1, 2, 10])
def test_every_bar_but_the_zero_grows_by_one_factor(rate):
    bars = rendered("poisson", rate=rate).tables["counts"]
    source = [exp(-rate) * rate**y / factorial(y) for y in bars["count"]]
    assert 0 not in bars["count"]
    assert bars["source"] == pytest.approx(source, abs=1e-5)
    assert bars["seen"] == pytest.approx([f / (1 - exp(-rate)) for f in source], abs=1e-5)


def test_the_rate_the_seen_mean_and_the_unseen_share_are_labeled_apart():
    tables = rendered("poisson", rate=1).tables
    assert [tables[name]["label"][0] for name in ("rate", "seen_mean", "zero")] == [
        *("town's average: 1", "records' average: 1.58", "never came: 37%")
    ]


def test_a_bar_that_passes_the_axis_says_its_height():
    assert "95%" in rendered("poisson", rate=0.1).tables["tall"]["label"][0]
    assert "tall" not in rendered("poisson", rate=1).tables


def test_rare_zeros_are_not_shown_as_impossible():
    assert rendered("poisson", rate=10).slots["unseen"] == "4.540×10⁻⁵"


@pytest.mark.parametrize(
    ("rate", "words"),
    [
        (0.6, "Most people, 55%"),
        (0.7, "because the 50% who"),
        (4.6, "because the 1% who"),
        (4.7, "Under 1%"),
    ],
)
def test_the_sentence_says_how_much_the_zeros_matter(rate, words):
    assert words in sentence("poisson", rate=rate)


def test_at_every_rate_the_sentence_agrees_with_its_numbers():
    for tenths in range(1, 101):
        said = sentence("poisson", rate=tenths / 10)
        rate, mean, share = map(float, re.findall(r"\d+(?:\.\d+)?", said))
        assert mean > rate or (mean == rate and "hardly matters" in said), said
        assert ("Most people" in said) == (share > 50), said
        assert ("Under 1%" in said) == (exp(-rate) < 0.01), said


def test_the_town_is_counted_in_whole_people():
    tables = rendered("poisson", rate=0.5).tables
    assert tables["never"]["people"] + tables["came"]["people"] == [61, 30, 8, 1, 0, 0, 0, 0]


def test_the_guide_gives_the_bombs_own_numbers():
    found = COURSE.case_numbers("v1-bombs")
    assert found["size"] - found["unseen"] == pytest.approx(347)
    assert 0.38 < exp(-found["rate"]) < 2 / 5
