"""Build every lesson before its first student asks for it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Event, Thread

from selection_lab.kit.course import Course
from selection_lab.kit.view import Figure
from selection_lab.player.wire import opening


@asynccontextmanager
async def warming_up(course: Course, app: object) -> AsyncIterator[None]:
    """The server answers at once, and warms up beside its first visitors."""
    stopping = Event()
    Thread(target=_warm_up, args=(course, stopping), name="warm-up", daemon=True).start()
    yield
    stopping.set()


def _warm_up(course: Course, stopping: Event) -> None:
    import selection_lab.server.libraries  # noqa: F401  (here, so that the port opens without them)
    from selection_lab.kit.binding import tables_in
    from selection_lab.quiz.bank import families

    for lesson in course.lessons:
        for view in lesson.views.values():
            opening(lesson, view.name)
            for figure in view.figures:
                if isinstance(figure, Figure):
                    tables_in(figure.plot)
        families(lesson)
        # Leave the interpreter to whoever is waiting for a page, above all to the first.
        if stopping.wait(2 if lesson is course.lessons[0] else 0.25):
            return
