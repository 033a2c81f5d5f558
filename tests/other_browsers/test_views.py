"""Every view is drawn whole in Firefox and WebKit, on a laptop and on a phone."""

import time

import pytest

from lessons.catalog import BY_SLUG, LESSONS
from selection_lab.kit.guide import run_of
from tests.browser.harness import DRAWN, LAPTOP, PHONE, ROOT

LAYOUT = (ROOT / "tests/browser/layout.js").read_text(encoding="utf-8").strip().removesuffix(";")
CHARTS_FIT = """() => [...document.querySelectorAll("lab-chart svg.marks")].every((svg) =>
    Math.abs(svg.clientWidth - svg.closest("lab-chart").clientWidth) < 2)"""
BROKEN_EQUATIONS = """() => [...document.querySelectorAll(".steps .equation")].filter((each) => {
    const pieces = [...each.querySelectorAll("math")].map((math) => math.getBoundingClientRect());
    const width = pieces.reduce((sum, piece) => sum + piece.width, 0);
    const isBroken = pieces.some((piece, i) => i && piece.left < pieces[i - 1].right - 2);
    return isBroken && width < each.closest(".working").clientWidth - 2;
}).map((each) => `"${each.textContent}" is broken, though it would fit`)"""


def faults(tab, size, one_screen=False):
    """Charts take a moment to follow a new size, so only a fault that lasts is a fault."""
    tab.resize_frame(size)
    tab.wait(DRAWN)
    tab.wait(CHARTS_FIT)
    for _ in range(20):
        found = tab.evaluate(LAYOUT, {"smallest": 0, "oneScreen": one_screen})
        if not (found := found + tab.evaluate(BROKEN_EQUATIONS)):
            break
        time.sleep(0.1)
    return found


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.slug)
def test_each_view_fits_a_laptop_and_a_phone(tab, lesson):
    tab.visit_in_frame(lesson.slug)
    found = {}
    for number, view in enumerate(lesson.views.values()):
        if number:
            tab.click(f".tabs button:nth-child({number + 1})")
        tab.wait("(name) => document.querySelector('lab-explorer')?.at?.view === name", view.name)
        for size in (PHONE, LAPTOP) if number % 2 else (LAPTOP, PHONE):
            found[view.name, size] = faults(tab, size, one_screen=size == LAPTOP)
    assert {where: wrong for where, wrong in found.items() if wrong} == {}


def test_each_card_of_the_first_guide_fits_a_phone_and_takes_an_answer(tab):
    tab.visit_in_frame("binary?guide=1")
    found = {}
    for number, card in enumerate(run_of(BY_SLUG["binary"])):
        if number:
            tab.click("[data-turn='1']")
        tab.find(f'lab-card.current[data-card="{card.id}"]')
        found[card.id] = faults(tab, PHONE)
        if card.options:
            tab.click("lab-card.current [data-option]")
            tab.wait("() => document.querySelector('lab-card.current').isDone")
    assert {where: wrong for where, wrong in found.items() if wrong} == {}
