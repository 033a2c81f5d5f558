"""The stateless route that answers a drag: GET frames?lesson=…&at=…&along=p&stops=0.26,0.27

The first stop is where the hand is, and is always answered. The rest are guesses at where it
will go, and are answered in order for as long as there is time to spare.
"""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from time import monotonic
from urllib.parse import parse_qsl

import orjson
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from selection_lab.kit.course import Course
from selection_lab.kit.lesson import Lesson, quote
from selection_lab.kit.parameters import Settings
from selection_lab.kit.render import render
from selection_lab.player.wire import difference, opening

LONGEST_QUERY = 2000
MOST_STOPS = 48
CACHED_FRAMES = 4096
BATCH_SECONDS = 0.012
SLOW_BATCH_SECONDS = 0.04
PREFETCH_SHARE = 0.4  # of the server's time
MOST_WAITING = 256

# One thread: frames hold the interpreter's lock, so more would only slow the event loop.
_slow_lane = ThreadPoolExecutor(max_workers=1, thread_name_prefix="frames")
_waiting = 0


class Allowance:
    """Time that may go to prefetching. It refills with the clock, so a crowd uses it up."""

    def __init__(self, share: float, most: float) -> None:
        self.share, self.most = share, most
        self.left, self.counted_at = most, monotonic()

    def available(self) -> float:
        now = monotonic()
        self.left = min(self.most, self.left + self.share * (now - self.counted_at))
        self.counted_at = now
        return self.left

    def spend(self, seconds: float) -> None:
        self.left = max(-self.most, self.left - seconds)


# Separate, so that a class on a simulation cannot starve a class on a worked example.
_quick_allowance = Allowance(PREFETCH_SHARE, most=0.5)
_slow_allowance = Allowance(2 * PREFETCH_SHARE, most=0.5)


async def serve_frames(course: Course, request: Request) -> Response:
    global _waiting
    try:
        lesson, wanted = read_request(course, request.scope["query_string"].decode("latin-1"))
    except ValueError as error:
        return PlainTextResponse(str(error), status_code=400)
    if not lesson.view(wanted[0]).slow:
        return _answer(lesson, wanted, BATCH_SECONDS, _quick_allowance)
    if _waiting >= MOST_WAITING:
        return PlainTextResponse("The server is busy.", status_code=503)
    seconds = SLOW_BATCH_SECONDS / (1 + _waiting)
    _waiting += 1
    try:
        return await asyncio.wrap_future(
            _slow_lane.submit(_answer, lesson, wanted, seconds, _slow_allowance)
        )
    finally:
        _waiting -= 1


def read_request(course: Course, query: str) -> tuple[Lesson, list[Settings]]:
    """The lesson, and the settings at each stop. Unlike a link, a request is never mended."""
    if len(query) > LONGEST_QUERY:
        raise ValueError(f"The request is longer than {LONGEST_QUERY} characters.")
    fields = dict(parse_qsl(query))
    lesson = course.by_slug.get(fields.get("lesson", ""))
    if lesson is None:
        raise ValueError(f"There is no lesson {quote(fields.get('lesson', ''))}.")
    settings, notices = lesson.read(dict(parse_qsl(fields.get("at", ""))))
    if notices:
        raise ValueError(notices[0])
    if "along" not in fields:
        return lesson, [settings]
    parameter = lesson.parameters.get(fields["along"])
    if parameter not in lesson.view(settings).parameters or parameter is None:
        raise ValueError(f"This view has no control {quote(fields['along'])}.")
    stops = fields.get("stops", "").split(",")
    if len(stops) > MOST_STOPS:
        raise ValueError(f"Ask for at most {MOST_STOPS} stops at once.")
    wanted = []
    for stop in stops:
        text, broken = parameter.read(stop)
        if broken:
            raise ValueError(f"{parameter.name} {broken}, so it cannot be {quote(stop)}.")
        wanted.append(settings.moved(parameter.name, text))
    return lesson, wanted


def _answer(
    lesson: Lesson, wanted: Sequence[Settings], seconds: float, allowance: Allowance
) -> Response:
    digest = opening(lesson, wanted[0].texts["view"]).digest
    start = monotonic()
    deadline = start + min(seconds, allowance.available())
    frames: list[orjson.Fragment] = []
    templates: dict[str, str] = {}
    for settings in wanted:
        frame, needed = _frame(lesson, tuple(settings.texts.values()))
        frames.append(frame)
        templates |= needed
        if monotonic() > deadline:
            break
    allowance.spend(monotonic() - start)
    body = orjson.dumps({"digest": digest, "frames": frames, "templates": templates})
    # Naming an encoding keeps Streamlit from compressing, which costs as much as the frames.
    headers = {"Cache-Control": "no-store", "Content-Encoding": "identity"}
    return Response(body, media_type="application/json", headers=headers)


@lru_cache(maxsize=CACHED_FRAMES)
def _frame(lesson: Lesson, texts: tuple[str, ...]) -> tuple[orjson.Fragment, dict[str, str]]:
    settings = Settings(dict(zip(lesson.parameters, texts, strict=True)))
    frame = difference(render(lesson, settings), opening(lesson, settings.texts["view"]).rendering)
    templates = frame.pop("templates")
    return orjson.Fragment(orjson.dumps(frame)), templates
