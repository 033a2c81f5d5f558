import random
import re
from dataclasses import replace
from math import log

import pytest

from lessons.histories.model import RECORD, SLIDERS
from selection_core import Fault
from tests.core.visit_models import TUTORIAL, brute_likelihood, brute_terms, percents
from tests.lessons.reading import rendered, sentence, words

MODEL = replace(TUTORIAL, m=percents(25, 70))
OTHERS = {"111": 5, "000": 2, "10?": 3, "?11": 2, "???": 1}


def step(number, **link):
    return words(rendered("histories", **link).html(f"step{number}"))


def test_the_page_opens_on_one_gap_between_two_seen_visits():
    slots = rendered("histories").slots
    names = ("record", "fixed", "summed", "others:sig", "L:sig")
    assert [slots[name] for name in names] == [
        *("1?0", "visits 1, 3", "visit 2", "0.002016", "0.01066")
    ]
    assert float(rendered("histories").frame.numbers["first"]) == 0.00864


def test_each_symbol_stands_over_its_own_number():
    assert "p1(1−m1)(1−m0)=0.60·0.30·0.75=0.1350" in step(2)
    assert "a1(1−b0)c0=0.80·0.40·0.20=0.06400" in step(3)
    assert "(1−a0)c1b0⋯=0.50·0.40·0.60·0.90" in step(3, record="?101")


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ({}, "came after missing a visit. Its gap can be filled in 2 ways"),
        ({"record": "?1"}, "came after missing a visit"),
        ({"record": "1100"}, "came to every monthly visit. There is no gap"),
        ({"record": "10??"}, "dropped out for good. Its 2 gaps can be filled in 4 ways"),
        ({"record": "?" * 8}, "never came. Its 8 gaps can be filled in 256 ways"),
        ({"c0": 0}, "Its chance is 0"),
    ],
)
def test_the_sentence_names_the_record(link, said):
    assert said in sentence("histories", **link)


def test_eight_gaps_make_eight_groups_of_32_terms():
    page, record = rendered("histories", record="?" * 8), "?" * 8
    terms = [f * g for _, f, g in brute_terms(MODEL, record)]
    shares = [float(sum(terms[start : start + 32]) / sum(terms)) for start in range(0, 256, 32)]
    assert page.tables["terms"]["share"] == pytest.approx(shares, abs=1e-5)
    assert page.tables["terms"]["outcomes"][5] == "101?????"
    assert "32 terms" in page.slots["bars"]


def test_a_path_is_as_thick_as_its_share_of_the_sum():
    paths = rendered("histories").tables["paths"]
    into_gap = {
        y: s
        for t, y, s in zip(paths["visit"], paths["next"], paths["share"], strict=True)
        if t == 1
    }
    assert into_gap == pytest.approx({0: 30 / 37, 1: 7 / 37}, abs=1e-5)


@pytest.mark.parametrize("record", ["1?0", "01", "?1", "1?", "0??1?", "?" * 8])
def test_the_recursion_agrees_with_the_list(record):
    page = rendered("histories", view="recursion", record=record)
    expected = brute_likelihood(MODEL, record)
    at = page.frame.numbers
    assert at["L"] == expected
    assert page.slots["listed:sig"] == page.slots["L:sig"]
    assert (at["before0"] * at["f0"] + at["before1"] * at["f1"]) * at["g"] == at["carried"]


def test_listing_doubles_with_each_gap_while_the_recursion_adds_ten():
    page = rendered("histories", view="recursion", record="?" * 8)
    assert page.tables["costs"]["listing"][:2] == [256 * 15 + 255, 512 * 17 + 511]
    assert page.tables["costs"]["recursion"][:3] == [73, 83, 93]


@pytest.mark.parametrize("record", ["1?0", "111", "??"])
def test_a_sample_adds_one_log_for_each_subject(record):
    page = rendered("histories", view="sample", record=record, copies=7)
    ell = sum(n * log(brute_likelihood(MODEL, r)) for r, n in [*OTHERS.items(), (record, 7)])
    assert page.frame.numbers["ell"] == pytest.approx(ell)
    assert page.slots["subjects"] == "20"
    assert page.tables["point"]["drop"][0] == pytest.approx(
        page.tables["curve"]["drop"][70], abs=1e-4
    )


def test_one_impossible_record_makes_the_sample_impossible():
    link = {"view": "sample", "c1": 0}
    assert "?11 a chance of 0" in sentence("histories", **link)
    assert "no_curve" in rendered("histories", **link).tables


def test_a_sample_that_is_impossible_at_one_end_keeps_its_curve():
    tables = rendered("histories", view="sample", m1=1).tables
    assert "curve" in tables
    assert "point" not in tables


@pytest.mark.parametrize(
    ("fault", "passed", "said"),
    [
        ("none", [1, 1, 1, 1], "passes all four checks"),
        ("unnormalized_g", [0, 0, 1, 1], "Caught by checks 1 and 2"),
        ("short_domain", [1, 0, 1, 1], "0.0086 where 0.011 is right. Caught by check 2"),
        (
            "crude_rule",
            [1, 1, 0, 1],
            "looks right, at 0.011, but the method is wrong. Caught by check 3",
        ),
        ("reversed_indicator", [1, 1, 1, 0], "Caught by check 4"),
    ],
)
def test_each_fault_is_caught(fault, passed, said):
    assert rendered("histories", view="checks", fault=fault).tables["checks"]["passed"] == passed
    assert said in sentence("histories", view="checks", fault=fault)


@pytest.mark.parametrize("end", [0, 1])
@pytest.mark.parametrize("fault", ["unnormalized_g", "short_domain", "reversed_indicator"])
def test_a_fault_is_caught_at_the_ends_of_the_sliders_too(fault, end):
    ends = dict.fromkeys(("m1", "m0", "b1", "b0", "c1", "c0"), end)
    assert 0 in rendered("histories", view="checks", fault=fault, **ends).tables["checks"]["passed"]


def test_when_only_the_ill_can_miss_a_visit_the_best_fit_says_that_illness_lasts():
    def best_fit(b0):
        counts = OTHERS | {"1?0": 4}

        def ell(m1):
            model = replace(MODEL, m=percents(25, m1), b=percents(b0, 90))
            return sum(n * log(brute_likelihood(model, each)) for each, n in counts.items())

        return max(range(1, 100), key=ell) / 100

    for b0 in (60, 100):
        peak = rendered("histories", view="sample", b0=b0 / 100).frame.tables["peak"]
        assert peak["m1"] == [best_fit(b0)]
    assert best_fit(100) > best_fit(60)


def test_the_guide_follows_whole_patients_along_both_paths():
    at = rendered("histories", m1=0.5, b1=0.25, b0=0.9, c1=0.5, c0=0.5).frame.numbers
    assert [at[f"well{i}"] for i in range(7)] == [1000, 600, 480, 240, 24, 18, 9]
    assert [at[f"ill{i}"] for i in range(7)] == [1000, 600, 480, 240, 180, 90, 45]
    assert 1000 * at["L"] == 9 + 45


def test_a_handout_does_not_tell_its_reader_to_click():
    assert "Click" not in RECORD.label.partition(". ")[0]


def test_a_fault_is_said_to_change_the_chance_only_where_that_shows():
    rng, kinds = random.Random(1), set()
    for _ in range(80):
        link = {slider.name: rng.choice(list(slider.stops)) for slider in SLIDERS}
        link |= {"fault": rng.choice(list(Fault)).value, "record": "".join(rng.choices("01?", k=3))}
        page = rendered("histories", view="checks", **link)
        said = words(page.html("sentence"))
        pair = re.search(r"= (\S+) where (\S+) is right", said)
        if pair:
            assert pair[1] != pair[2], link
        else:
            numbers = page.frame.numbers
            assert float(numbers["got_L"]) == pytest.approx(float(numbers["L"]), rel=0.1), link
        kinds.add(bool(pair))
    assert kinds == {True, False}
