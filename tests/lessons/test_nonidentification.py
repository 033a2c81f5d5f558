from math import log

import pytest

from lessons.catalog import BY_SLUG
from tests.lessons.reading import rendered, sentence

SLUG = "nonidentification"


def test_the_page_opens_on_two_towns_with_one_sample():
    slots = rendered(SLUG).slots
    names = ("ill", "well", "Z", "q")
    assert [slots[name] for name in names] == ["0.2250", "0.1500", "0.3750", "0.6000"]
    assert [slots[f"next_{name}"] for name in names] == ["0.3000", "0.2000", "0.5000", "0.6000"]


def test_every_preset_town_is_a_twin():
    for preset in BY_SLUG[SLUG].views["towns"].presets:
        link = {parameter.name: value for parameter, value in preset.values.items()}
        assert "both samples are 60.0% ill" in sentence(SLUG, **link)


@pytest.mark.parametrize(
    ("link", "a", "b"), [({}, "0.9000", "0.2000"), ({"p": 0.5, "larger": 0.6}, "0.6000", "0.4000")]
)
def test_the_ridge_passes_through_both_towns(link, a, b):
    slots = rendered(SLUG, view="ridge", **link).slots
    assert (slots["a"], slots["b"]) == (a, b)


def test_the_likelihood_is_flat_along_the_ridge():
    pages = [rendered(SLUG, view="ridge", p=p / 100) for p in range(1, 100)]
    assert {page.slots["log_L"] for page in pages} == {f"−{-30 * log(0.6) - 20 * log(0.4):.4f}"}
    assert set(pages[0].tables["along_ridge"]["likelihood"]) == {1}


def test_tiny_weights_keep_enough_digits_to_divide():
    slots = rendered(SLUG, view="ridge", p=0.99, larger=0.01).slots
    assert (slots["ill:sig"], slots["Z:sig"]) == ("1.500×10⁻⁴", "2.500×10⁻⁴")


def test_the_likelihoods_labels_have_a_row_to_stand_on():
    assert 0.5 in rendered(SLUG, view="ridge").tables["along_ridge"]["p"]


def test_more_data_make_the_ridge_thinner_and_never_shorter():
    few, many = (rendered(SLUG, view="ridge", n=n).tables["ridge"] for n in (10, 5000))
    assert few["p"] == many["p"]
    assert all(wide < thin for wide, thin in zip(few["low"], many["low"], strict=True))
    assert all(wide > thin for wide, thin in zip(few["high"], many["high"], strict=True))


@pytest.mark.parametrize(
    ("known", "labels"),
    [
        ("nothing", "p is open; a is open; b is open; Z is open"),
        ("p", "p = 0.2500; a is open; b is at most 0.2222; Z is at most 0.4167"),
        ("ratio", "p = 0.2500; a is open; b is at most 0.2222; Z is at most 0.4167"),
        (
            "fraction",
            "p is 0.1800 to 0.8800; a is 0.2045 to 1.0000; b is 0.1463 to 1.0000; Z = 0.3000",
        ),
        ("p-fraction", "p = 0.2500; a = 0.7200; b = 0.1600; Z = 0.3000"),
        ("ratio-fraction", "p = 0.2500; a = 0.7200; b = 0.1600; Z = 0.3000"),
    ],
)
def test_each_fact_settles_its_own_part(known, labels):
    ranges = rendered(SLUG, view="knowledge", known=known, ratio=4.5).tables["ranges"]
    assert "; ".join(ranges["label"]) == labels


def test_a_contradiction_shows_the_chance_that_passes_one():
    page = rendered(SLUG, view="knowledge", known="p-fraction", fraction=0.6)
    assert (page.slots["a"], page.slots["ratio_most"]) == ("1.4400", "undefined")
    assert "ranges" not in page.tables


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({}, "cannot tell which town"),
        ({"p": 0.5, "a": 0.3}, "Both towns are 50.0% ill"),
        ({"p": 0.5}, "0.8182 in your sample"),
        ({"p": 1}, "only one kind"),
        ({"a": 0, "b": 0}, "no sample"),
        ({"view": "ridge"}, "4.5000 times as likely"),
        ({"view": "ridge", "p": 0}, "only the two ends"),
        (
            {"view": "knowledge"},
            "at 4.5000. The scale stays open: any part of the town up to 41.7%",
        ),
        ({"view": "knowledge", "p": 1}, "No town fits"),
        ({"view": "knowledge", "known": "fraction"}, "between 18.0% and 88.0%"),
        ({"view": "knowledge", "known": "fraction", "fraction": 0}, "No town fits"),
        ({"view": "knowledge", "known": "fraction", "fraction": 1}, "sample is the town"),
        ({"view": "knowledge", "known": "p-fraction", "fraction": 0.41}, "settle everything"),
        ({"view": "knowledge", "known": "ratio-fraction", "fraction": 0.56}, "contradict"),
    ],
)
def test_the_sentence_fits_the_setting(link, words):
    assert words in sentence(SLUG, **link)


@pytest.mark.parametrize(
    ("known", "idle"),
    [("nothing", "p ratio fraction"), ("p", "ratio fraction"), ("ratio-fraction", "p")],
)
def test_only_what_is_known_has_a_slider(known, idle):
    lesson = BY_SLUG[SLUG]
    settings, _ = lesson.read({"view": "knowledge", "known": known})
    assert [slider.name for slider in lesson.view(settings).idle(settings)] == idle.split()
