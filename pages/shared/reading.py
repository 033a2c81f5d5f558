"""What is under the explorer. Its numbers follow the sliders too."""

from lessons.kit.render import snippet
from pages.shared.explorer import Scene
from pages.shared.markup import markup
from pages.shared.navigation import neighbors
from pages.shared.quiz import check_yourself


def reading(scene: Scene, *appendices: tuple[str, str, str]) -> None:
    """Each appendix is a name, a title and Markdown, and comes before the closing questions."""
    lesson, view = scene.lesson, scene.view
    section(scene, "why", "Why it works", lesson.prose("why", view))
    section(scene, "try", "Try this", lesson.prose("try", view))
    section(scene, "mistake", "The common mistake", lesson.prose("mistake", view))
    section(scene, "python", "In Python", snippet(lesson, view))
    for appendix in appendices:
        section(scene, *appendix)
    check_yourself(lesson)
    neighbors(lesson)


def section(scene: Scene, name: str, title: str, markdown: str) -> None:
    """A section that holds a number waits, like the sentence, for a prediction."""
    html = scene.rendering.text(markdown)
    after = len(scene.rendering.frame.steps) if "data-slot" in html else 0
    markup(
        f'<section class="prose {name}" data-live><h2>{title}</h2>'
        f'<div data-after="{after}">{html}</div></section>',
        key=name,
    )
