"""The bar at the top of each page, and the links from a lesson to its neighbors."""

from functools import cache
from html import escape

from lessons.catalog import COURSE, LESSONS
from pages.shared.address import presenting
from pages.shared.markup import markup
from selection_lab.kit.colors import on_paper
from selection_lab.kit.lesson import Lesson

OTHER_PAGES = {"practice": "Practice", "lab": "Lab", "teach": "Teach", "notation": "Notation"}

LOGO = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" aria-hidden="true">'
    '<circle cx="12" cy="12" r="10" fill="none" stroke="var(--s)" stroke-width="2.5"/>'
    '<path d="M10 6h4v4h4v4h-4v4h-4v-4H6v-4h4z" fill="var(--f)"/></svg>'
)
ICON = on_paper(LOGO)


def top_bar(path: str) -> None:
    """An empty bar still takes its place, so that the page under it is not built anew."""
    markup("" if presenting() else _top_bar(path), key="top-bar")


def link_to(lesson: Lesson, inside: str, attributes: str = "") -> str:
    """A link that reopens the lesson as this tab last left it."""
    return f'<a href="{lesson.slug}" data-resume {attributes}>{inside}</a>'


def neighbors(lesson: Lesson) -> None:
    place = LESSONS.index(lesson)
    cards = [
        link_to(
            LESSONS[index],
            f"<small>{word}</small><b>{escape(LESSONS[index].title)}</b>"
            f"<span>{escape(LESSONS[index].question)}</span>",
            'class="tile"',
        )
        for word, index in (("Previous", place - 1), ("Next", place + 1))
        if 0 <= index < len(LESSONS)
    ]
    if lesson is LESSONS[-1]:
        cards.append(
            '<a class="tile" href="lab"><small>Next</small><b>The lab</b>'
            "<span>Does it work on real data?</span></a>"
        )
    markup(
        f'<nav class="neighbors" aria-label="Other lessons">{"".join(cards)}</nav>'
        '<p class="muted">Unsure of a symbol? See <a href="notation">notation and terms</a>.</p>',
        key="neighbors",
    )


@cache
def _top_bar(path: str) -> str:
    def here(other: str) -> str:
        return 'aria-current="page"' if other == path else ""

    parts = "".join(
        f"<div><b>{part.number}. {escape(part.title)}</b>"
        + "".join(
            link_to(lesson, escape(lesson.title), here(lesson.slug))
            for lesson in LESSONS
            if lesson.part is part
        )
        + "</div>"
        for part in COURSE.parts
    )
    others = "".join(f'<a href="{to}" {here(to)}>{title}</a>' for to, title in OTHER_PAGES.items())
    return (
        f'<nav class="top-bar" aria-label="Site"><a class="brand" href="./">{LOGO}Selection Lab</a>'
        f'<details><summary>Lessons</summary><div class="menu">{parts}</div></details>'
        f"{others}</nav>"
    )
