import random
import re

import pytest

from tests.lessons.reading import rendered, sentence


def shown(slots, symbol, style=""):
    return [slots[symbol + name + style] for name in "ABC"]


def test_the_page_opens_on_the_worked_example():
    slots = rendered("categories").slots
    assert shown(slots, "w") == ["0.1000", "0.1500", "0.2000"]
    assert (slots["Z"], slots["total"]) == ("0.4500", "1.0000")
    assert shown(slots, "q", ":exact") == ["(2/9)", "(1/3)", "(4/9)"]


@pytest.mark.parametrize("share", [0, 0.37, 1])
@pytest.mark.parametrize("split", [0, 0.83, 1])
def test_the_columns_fill_the_source_at_any_setting(share, split):
    columns = rendered("categories", share=share, split=split).tables["columns"]
    assert [*columns["start"], 1] == [0, *columns["end"]]
    assert columns["end"][1] == pytest.approx(share + (1 - share) * split)


def test_a_category_that_is_never_selected_leaves_the_support():
    page = rendered("categories", a=0)
    assert page.tables["never_seen"] == {"place": [0]}
    assert [page.slots[slot] for slot in ("qA", "qB:exact", "qC:exact")] == [
        *("0.0000", "(3/7)", "(4/7)")
    ]


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({}, "cyclists go from 20% of the town to 44%"),
        ({"a": 1, "c": 0.1}, "drivers go from"),
        ({"split": 0.5, "b": 1}, "bus riders go from 25%"),
        ({"b": 0}, "bus riders are 30% of the town, but the surveyor never"),
        ({"a": 0.5, "c": 0.5}, "cancels"),
        ({"share": 0, "a": 0, "c": 0.5}, "cancels"),
        ({"share": 1, "a": 0}, "undefined"),
        ({"view": "back"}, "50% drivers, 30% bus riders and 20% cyclists"),
        ({"view": "back", "nb": 0, "b": 0}, "no way back. The bus riders"),
        ({"view": "back", "na": 0, "a": 0, "c": 0}, "holds cyclists"),
        ({"view": "back", "na": 0, "nb": 0, "nc": 0}, "empty"),
    ],
)
def test_the_sentence_fits_the_setting(link, words):
    assert words in sentence("categories", **link)


def test_the_way_back_totals_one_over_z():
    assert rendered("categories", view="back").slots["total"] == "2.2222"


def test_a_closed_way_gives_limits_and_no_source():
    page = rendered("categories", view="back", na=0, a=0)
    assert shown(page.slots, "f", ":codeg") == ["undefined"] * 3
    assert page.tables["limits"]["share"] == [1, 0.6, 0.4]
    assert "source" not in page.tables


def test_a_group_is_said_to_gain_only_when_its_shown_share_does():
    rng, seen = random.Random(0), set()
    for _ in range(200):
        base, spread = rng.randint(31, 70), rng.choice([1, 30])
        link = {name: (base + rng.randint(-spread, spread)) / 100 for name in "abc"}
        link |= {name: rng.randint(1, 99) / 100 for name in ("share", "split")}
        said, tables = sentence("categories", **link), rendered("categories", **link).tables
        shares = re.findall(r"([\d.]+)%", said)
        if "go from" in said:
            seen.add("gain")
            assert float(shares[2]) > float(shares[1]), link
        elif "slight" in said:
            seen.add("slight")
            pairs = zip(tables["source"]["label"], tables["sample"]["label"], strict=True)
            assert (f"{shares[1]}%",) * 2 in pairs, link
    assert seen == {"gain", "slight"}


def test_the_commuters_are_counted_there_and_back():
    for view in ("forward", "back"):
        tables = rendered("categories", view=view).tables
        assert tables["everyone"]["people"] == [100, 60, 40]
        assert tables["stopped"]["people"] == [20, 30, 40]
