"""Build every lesson before its first student asks for it."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Event, Thread

from selection_lab.kit.course import Course


@asynccontextmanager
async def warming_up(course: Course, app: object) -> AsyncIterator[None]:
    """The server answers at once, and warms up beside its first visitors."""
    stopping = Event()
    Thread(target=_warm_up, args=(course, stopping), name="warm-up", daemon=True).start()
    yield
    stopping.set()


def _warm_up(course: Course, stopping: Event) -> None:
    gc.disable()  # libraries are never garbage, and a search of them stops every student's drag
    try:
        import selection_lab.server.libraries  # noqa: F401  (here, so that the port opens sooner)
    finally:
        gc.freeze()
        gc.enable()
    from selection_lab.kit.guide import run_of
    from selection_lab.player.explorer import explorer
    from selection_lab.player.reading import reading
    from selection_lab.quiz.bank import families
    from selection_lab.server.replies import packed_card

    for lesson in course.lessons:
        for view in lesson.views.values():
            explorer(course, lesson, view, ghost=False)
            reading(lesson, view)
        packed_card(course, lesson, run_of(lesson)[0].id)  # the page fetches later ones ahead
        families(lesson)
        # Leave the interpreter to whoever is waiting for a page, above all to the first.
        if stopping.wait(2 if lesson is course.lessons[0] else 0.25):
            return
