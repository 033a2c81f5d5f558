import pytest

from lessons.home import TOWN
from tests.lessons.reading import rendered, sentence


def test_the_page_opens_on_the_worked_example():
    slots = rendered("binary").slots
    assert [slots[name] for name in ("ill", "well", "Z", "q", "q:exact", "total")] == [
        *("0.2000", "0.1500", "0.3500", "0.5714", "(4/7)", "1.0000")
    ]


def test_the_town_is_counted_in_whole_people():
    people = rendered("binary", p=0.33, a=0.5, b=0.1).tables["people"]
    assert people == {
        "ill": [33],
        "ill_selected": [17],
        "well_selected": [7],
        "town": ["33 of 100 are ill"],
        "sample": ["17 of 24 are ill"],
    }


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({}, "overstates"),
        ({"a": 0.1}, "understates"),
        ({"a": 0.2}, "cancels"),
        ({"p": 1}, "only one kind"),
        ({"a": 0, "b": 0}, "undefined"),
        ({"p": 0, "b": 0}, "undefined"),
    ],
)
def test_the_sentence_says_which_way_selection_tilts(link, words):
    assert words in sentence("binary", **link)


def test_an_empty_sample_bar_says_why():
    assert rendered("binary", a=0, b=0).tables["sample"]["label"] == ["nobody is selected"]


def test_the_home_page_does_not_answer_the_first_question():
    assert rendered("binary", **TOWN).slots["q:pct"] == "31%"  # 8 of 26, where the guide has 4 of 7
