import random
import re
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
        assert "both samples are 60% ill" in sentence(SLUG, **link)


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
        ("nothing", "p: unknown; a: unknown; b: unknown; Z: unknown"),
        ("p", "p: 25%; a: unknown; b: up to 22%; Z: up to 42%"),
        ("ratio", "p: 25%; a: unknown; b: up to 22%; Z: up to 42%"),
        ("fraction", "p: 18% to 88%; a: 20% to 100%; b: 15% to 100%; Z: 30%"),
        ("p-fraction", "p: 25%; a: 72%; b: 16%; Z: 30%"),
        ("ratio-fraction", "p: 25%; a: 72%; b: 16%; Z: 30%"),
    ],
)
def test_each_fact_settles_its_own_part(known, labels):
    ranges = rendered(SLUG, view="knowledge", known=known, ratio=4.5).tables["ranges"]
    assert "; ".join(label.partition(", ")[2] for label in ranges["label"]) == labels


def test_samples_that_look_alike_are_never_asked_to_match():
    rng, apart = random.Random(0), 0
    for _ in range(100):
        said = sentence(SLUG, a=rng.randint(84, 96) / 100, b=rng.randint(19, 21) / 100)
        if "make them match" in said:
            assert len(set(re.findall(r"\d+%", said))) == 2, said
            apart += 1
    assert 20 < apart < 100


def test_a_fraction_that_is_refused_never_looks_like_the_most_allowed():
    just_under = 0
    for p in range(1, 60):
        least_refused = p * 5 // 3 + 1  # in hundredths, since Z is at most p / q
        link = {"known": "p-fraction", "p": p / 100, "fraction": least_refused / 100}
        said = sentence(SLUG, view="knowledge", **link)
        assert "contradict" in said
        assert f"At most {least_refused}%" not in said
        just_under += f"just under {least_refused}%" in said
    assert just_under


def test_a_contradiction_shows_the_chance_that_passes_one():
    page = rendered(SLUG, view="knowledge", known="p-fraction", fraction=0.6)
    assert (page.slots["a"], page.slots["ratio_most"]) == ("1.4400", "undefined")
    assert "ranges" not in page.tables


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({}, "cannot tell which town"),
        ({"p": 0.5, "a": 0.3}, "Both towns are 50% ill"),
        ({"p": 0.5}, "Your sample is 82% ill"),
        ({"p": 1}, "all ill or all well"),
        ({"a": 0, "b": 0}, "no sample"),
        ({"view": "ridge"}, "4.5 times as likely"),
        ({"view": "ridge", "p": 0}, "only the two ends"),
        (
            {"view": "knowledge"},
            "4.5 times a well person's. We cannot tell how many came: any share of the town up "
            "to 42%",
        ),
        ({"view": "knowledge", "p": 1}, "No town fits"),
        ({"view": "knowledge", "known": "fraction"}, "between 18% and 88%"),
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
