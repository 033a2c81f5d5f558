"""What each story says in words is true of its numbers."""

import re

import pytest

from lessons.cases.studies import CASES
from lessons.catalog import BY_SLUG
from selection_lab.analysis.options import ANALYSES
from selection_lab.quiz.parsing import Unreadable


def text(case, section):
    return re.sub(r"<[^>]+>", "", str(CASES[case].html(section)))


@pytest.mark.parametrize(
    ("name", "estimate", "truth", "covered"),
    [
        ("v1-bombs", "220", "229", True),
        ("taxicabs", "110", "137", True),
        ("cottontails", "24", "59", False),
        ("wilms", "14.0%", "14.2%", True),
        ("slovenia", "73.7%", "88.5%", False),
    ],
)
def test_the_truth_is_held_back_and_then_compared(name, estimate, truth, covered):
    case = CASES[name]
    assert estimate in text(name, "fit")
    assert truth in text(name, "truth")
    assert all(truth not in text(name, section) for section in ("story", "ask", "fit"))
    assert case.study.rows[-1].corrected.covers(case.truth) == covered


def test_cholera_has_an_estimate_and_no_known_truth():
    assert "about 33 lucky households, and 88 exposed" in text("cholera", "fit")
    assert CASES["cholera"].truth is None


def test_the_two_slovenian_models_fit_equally_and_disagree():
    numbers = CASES["slovenia"].study.numbers
    assert numbers["first_on_y1_deviance"] == pytest.approx(numbers["first_on_y2_deviance"])
    assert numbers["own_value_deviance"] == pytest.approx(0, abs=1e-6)
    assert (numbers["low"], numbers["high"]) == (1439 / 2074, (1439 + 159 + 144 + 136) / 2074)
    assert all(share in text("slovenia", "fit") for share in ("92.9%", "89.2%", "84.4%", "88.1%"))


def test_rabbits_were_caught_once_and_very_often_more_than_the_fit_expects():
    seen, _, fitted = CASES["cottontails"].study.figures[0].series
    assert all(seen.y[count - 1].value > fitted.y[count].value for count in (1, 6, 7))


@pytest.mark.parametrize("name", ["v1-bombs", "taxicabs", "cholera", "cottontails"])
def test_a_story_shows_the_counts_that_are_fitted(name):
    _, _, *shown = re.findall(r"<td>(.*?)</td>", CASES[name].html("story"))
    fitted = CASES[name].example.request.source.read().column("frequency").cells.tolist()
    assert [count for count in shown if count != "0"] == fitted


def test_every_case_gives_its_doubts_and_leads_to_a_lesson():
    assert all("checked against" in text(name, "credit") for name in CASES)
    assert {each.lesson for each in [*CASES.values(), *ANALYSES.values()]} <= BY_SLUG.keys()


@pytest.mark.parametrize("typed", ["25", "25%", "0,25", "1/4"])
def test_a_share_is_guessed_in_any_form(typed):
    assert CASES["wilms"].read_guess(typed) == 0.25


@pytest.mark.parametrize(
    ("name", "typed"), [("wilms", "250%"), ("wilms", "many"), ("taxicabs", "-3"), ("taxicabs", "")]
)
def test_an_impossible_guess_is_sent_back(name, typed):
    assert isinstance(CASES[name].read_guess(typed), Unreadable)
