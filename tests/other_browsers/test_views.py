"""Every view is drawn whole in Firefox and WebKit, on a laptop and on a phone."""

import time

import pytest

from lessons.catalog import LESSONS
from tests.browser.harness import DRAWN, LAPTOP, PHONE, ROOT

LAYOUT = (ROOT / "tests/browser/layout.js").read_text(encoding="utf-8").strip().removesuffix(";")
CHARTS_FIT = """() => [...document.querySelectorAll("lab-chart svg.marks")].every((svg) =>
    Math.abs(svg.clientWidth - svg.closest("lab-chart").clientWidth) < 2)"""
BROKEN_EQUATIONS = """() => [...document.querySelectorAll(".steps .equation")].filter((equation) => {
    const pieces = [...equation.querySelectorAll("math")].map((each) => each.getBoundingClientRect());
    const width = pieces.reduce((sum, piece) => sum + piece.width, 0);
    const isBroken = pieces.some((piece, i) => i && piece.left < pieces[i - 1].right - 2);
    return isBroken && width < equation.closest(".working").clientWidth - 2;
}).map((equation) => `"${equation.textContent}" is broken, though it would fit`)"""


def faults(tab, size):
    """Charts take a moment to follow a new size, so only a fault that lasts is a fault."""
    tab.resize_frame(size)
    tab.wait(DRAWN)
    tab.wait(CHARTS_FIT)
    for _ in range(20):
        found = tab.evaluate(LAYOUT, {"smallest": 0, "oneScreen": size == LAPTOP})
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
            found[view.name, size] = faults(tab, size)
    assert {where: wrong for where, wrong in found.items() if wrong} == {}
