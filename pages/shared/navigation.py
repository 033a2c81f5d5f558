"""The bar at the top of each page, and the links from a lesson to its neighbors."""

from functools import cache

import htpy as h
from markupsafe import Markup

from lessons.catalog import COURSE, LESSONS
from pages.shared.address import presenting
from pages.shared.markup import markup
from selection_lab.kit.colors import on_paper
from selection_lab.kit.lesson import Lesson
from selection_lab.player.elements import tile

OTHER_PAGES = {"practice": "Practice", "lab": "Lab", "teach": "Teach", "notation": "Notation"}

LOGO = Markup(
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" aria-hidden="true">'
    '<circle cx="12" cy="12" r="10" fill="none" stroke="var(--s)" stroke-width="2.5"/>'
    '<path d="M10 6h4v4h4v4h-4v4h-4v-4H6v-4h4z" fill="var(--f)"/></svg>'
)
ICON = on_paper(LOGO)


def top_bar(path: str) -> None:
    """An empty bar still takes its place, so that the page under it is not built anew."""
    markup("" if presenting() else _top_bar(path), key="top-bar")


def neighbors(lesson: Lesson) -> None:
    """A link with `data-resume` reopens a lesson as this tab last left it."""
    place = LESSONS.index(lesson)
    tiles = [
        tile(LESSONS[i].slug, LESSONS[i].title, LESSONS[i].question, word, data_resume=True)
        for word, i in (("Previous", place - 1), ("Next", place + 1))
        if 0 <= i < len(LESSONS)
    ]
    if lesson is LESSONS[-1]:
        tiles.append(tile("lab", "The lab", "Does it work on real data?", "Next"))
    symbols = h.p(".muted")[
        "Unsure of a symbol? See ", h.a(href="notation")["notation and terms"], "."
    ]
    markup((h.nav(".neighbors", aria_label="Other lessons")[tiles], symbols), key="neighbors")


@cache
def _top_bar(path: str) -> Markup:
    def link(to: str, title: str) -> h.Element:
        resumes = to in COURSE.by_slug
        return h.a(href=to, aria_current=to == path and "page", data_resume=resumes)[title]

    parts = [
        h.div[
            h.b[f"{part.number}. {part.title}"], [link(each.slug, each.title) for each in lessons]
        ]
        for part, lessons in COURSE.parts.items()
    ]
    bar = h.nav(".top-bar", aria_label="Site")[
        h.a(".brand", href="./")[LOGO, "Selection Lab"],
        h.details[h.summary["Lessons"], h.div(".menu")[parts]],
        [link(to, title) for to, title in OTHER_PAGES.items()],
    ]
    return Markup(bar)
