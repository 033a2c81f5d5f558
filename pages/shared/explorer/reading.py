"""What is under the explorer. Its numbers follow the sliders too."""

import htpy as h

from pages.shared.explorer.screen import Screen
from pages.shared.markup import markup
from pages.shared.navigation import neighbors
from pages.shared.quiz.check import check_yourself
from selection_lab.kit.render import snippet


def reading(screen: Screen, *appendices: tuple[str, str, str]) -> None:
    """Each appendix is a name, a title and Markdown, and comes before the closing questions."""
    lesson, view = screen.lesson, screen.view
    section(screen, "why", "Why it works", lesson.prose("why", view))
    section(screen, "try", "Try this", lesson.prose("try", view))
    section(screen, "mistake", "The common mistake", lesson.prose("mistake", view))
    section(screen, "python", "In Python", snippet(lesson, view))
    for appendix in appendices:
        section(screen, *appendix)
    check_yourself(lesson)
    neighbors(lesson)


def section(screen: Screen, name: str, title: str, markdown: str) -> None:
    """A section that holds a number waits, like the sentence, for a prediction."""
    html = screen.rendering.text(markdown)
    after = len(screen.rendering.frame.steps) if "data-slot" in html else 0
    body = h.h2[title], h.div(data_after=after)[html]
    markup(h.section(f".prose.{name}", data_live=True)[body], key=name)
