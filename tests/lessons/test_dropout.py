import re

import pytest

from lessons.catalog import BY_SLUG
from lessons.dropout.charts import ABREAST, RANKS
from lessons.dropout.model import OUTCOMES, RECORDS
from selection_lab.kit.guide import cards
from tests.lessons.reading import rendered, sentence, words


def step(number, **link):
    return words(rendered("dropout", **link).html(f"step{number}"))


def test_the_page_opens_on_the_dropout_record():
    slots = rendered("dropout").slots
    assert [slots[name] for name in ("record", "term0", "term1", "L", "log_L")] == [
        *("1?", "0.1152", "0.0192", "0.1344", "−2.0069")
    ]


def test_the_nine_records_total_one():
    tables = rendered("dropout").tables
    assert tables["records"]["label"] == [
        *("0.072", "0.072", "0.056"),
        *("0.173", "0.173", "0.134"),
        *("0.038", "0.051", "0.23"),
    ]
    assert tables["total"]["label"] == ["All nine total 1"]


@pytest.mark.parametrize(
    ("record", "terms", "total"),
    [
        ("10", {"ill, well": 0.1728}, "0.1728"),
        ("?1", {"well, ill": 0.032, "ill, ill": 0.0192}, "0.0512"),
        (
            "??",
            {"well, well": 0.096, "well, ill": 0.048, "ill, well": 0.0576, "ill, ill": 0.0288},
            "0.2304",
        ),
    ],
)
def test_the_completions_that_fit_light_up(record, terms, total):
    page = rendered("dropout", record=record)
    lit = page.tables["terms"]
    assert dict(zip(lit["outcomes"], lit["term"], strict=True)) == terms
    assert sorted(lit["row"] + page.tables["unfit"]["row"]) == [0, 1, 2, 3]
    assert page.slots["L"] == total


@pytest.mark.parametrize(
    ("record", "symbols", "numbers"),
    [
        ("10", "p1(1−p2)a1b0", "0.59·0.77·0.83·0.61"),
        ("0?", "(1−p1)p2a0(1−b1)", "0.41·0.23·0.47·0.11"),
        ("?0", "p1(1−p2)(1−a1)c0", "0.59·0.77·0.17·0.19"),
        ("??", "(1−p1)p2(1−a0)(1−c1)", "0.41·0.23·0.53·0.57"),
    ],
)
def test_each_symbol_stands_over_its_own_sliders_number(record, symbols, numbers):
    link = {"p1": 0.59, "p2": 0.23, "a1": 0.83, "a0": 0.47, "b1": 0.89, "b0": 0.61}
    assert f"{symbols}={numbers}" in step(2, record=record, c1=0.43, c0=0.19, **link)


def test_the_shortcuts_give_other_numbers():
    slots = rendered("dropout", view="shortcuts").slots
    assert [slots[name] for name in ("plug_well", "plug_ill", "log_inside", "omit_g")] == [
        *("0.1152", "0.0192", "−6.1139", "0.6000")
    ]


def test_a_huge_study_misses_the_truth_by_either_shortcut():
    shares = rendered("dropout", view="shortcuts").tables["estimates"]["share"]
    assert shares == pytest.approx([0.6, 12 / 17, 12 / 17, 0.4, 185 / 362, 0.5], abs=1e-5)


def test_shortcuts_find_the_truth_when_the_ill_and_well_respond_alike():
    page = rendered("dropout", view="shortcuts", a0=0.8, b0=0.9, c0=0.4)
    assert page.tables["estimates"]["share"] == [0.6] * 3 + [0.4] * 3


def test_a_study_that_sees_no_one_has_no_estimate():
    page = rendered("dropout", view="shortcuts", a1=0, a0=0, c1=0, c0=0)
    assert page.tables["estimates"]["label"].count("no data") == 4


def test_an_impossible_record_has_no_log():
    assert "no logarithm" in step(4, b1=1, b0=1)
    assert "no logarithm" in step(4, view="shortcuts", b1=1)


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ({}, "13% of the clinic's patients leave the record 1? (ill, then unseen)"),
        ({"record": "01"}, "one term"),
        ({"record": "??"}, "all four"),
        ({"record": "?1", "c1": 0}, "no patient can leave"),
        ({"view": "shortcuts"}, "“ill” gives 0.019"),
        ({"view": "shortcuts", "record": "10"}, "gives 0.36, as if everyone came"),
    ],
)
def test_the_sentence_fits_the_record(link, said):
    assert said in sentence("dropout", **link)


@pytest.mark.parametrize("record", RECORDS)
def test_the_steps_write_outcomes_and_histories_in_words(record):
    working = f"{step(1, record=record)} {step(2, record=record)}"
    assert not re.search(r"(?<![\d.])[01]{2}(?![\d.])", working)


def test_eighteen_of_the_guides_patients_leave_anas_record():
    crowd = rendered("dropout", p1=0.5, a1=1, a0=1, b1=0.25, b0=0.9).tables["crowd"]
    assert [crowd[f"size{y}"] for y in OUTCOMES] == [[30], [20], [30], [20]]
    assert [crowd[f"ringed{y}"] for y in OUTCOMES] == [[0], [0], [3], [15]]


def test_the_guides_patients_are_whole_and_all_have_a_seat():
    for card in cards(BY_SLUG["dropout"]).values():
        if any(figure.name.startswith("group") for figure in card.figures):
            for numbers in (card.view.frame(at).numbers for at in card.positions):
                assert max(numbers[f"size{y}"] for y in OUTCOMES) <= ABREAST * RANKS
                assert numbers["ringed"] == 100 * numbers["L"]
