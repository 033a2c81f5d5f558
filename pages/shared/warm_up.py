"""Build every lesson before its first student asks for it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Event, Thread

from lessons.catalog import LESSONS
from lessons.kit.view import Figure
from lessons.kit.wire import opening


@asynccontextmanager
async def warming_up(app: object) -> AsyncIterator[None]:
    """The server answers at once, and warms up beside its first visitors."""
    stopping = Event()
    Thread(target=_warm_up, args=(stopping,), name="warm-up", daemon=True).start()
    yield
    stopping.set()


def _warm_up(stopping: Event) -> None:
    import pages.shared.libraries  # noqa: F401  (here, so that the port opens without them)
    from lessons.kit.binding import tables_in
    from lessons.quiz.bank import families

    for lesson in LESSONS:
        for view in lesson.views.values():
            opening(lesson, view.name)
            for figure in view.figures:
                if isinstance(figure, Figure):
                    tables_in(figure.plot)
        families(lesson)
        # Leave the interpreter to whoever is waiting for a page, above all to the first.
        if stopping.wait(2 if lesson is LESSONS[0] else 0.25):
            return
