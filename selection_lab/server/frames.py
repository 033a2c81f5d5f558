"""The stateless route that answers a hand: GET player/frames?lesson=…&at=…&each=p=0.26&each=…

Each `each` is a change to the settings `at`. The first is where the hand is, and is always
answered. The rest are guesses at where it will go, and are answered while there is time to spare.
With `guess`, all of them are, and a busy server answers none.
"""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from time import monotonic
from urllib.parse import parse_qsl

import orjson
from starlette.datastructures import QueryParams
from starlette.responses import PlainTextResponse, Response

from selection_lab.kit.course import Course
from selection_lab.kit.lesson import Lesson, quote
from selection_lab.kit.parameters import Settings
from selection_lab.kit.render import render
from selection_lab.player.wire import difference, opening
from selection_lab.server.requests import BadRequest, json_response, read_settings

MOST_FRAMES = 48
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


async def serve_frames(course: Course, query: QueryParams) -> Response:
    global _waiting
    lesson, wanted = _read(course, query)
    is_guess = "guess" in query
    if not lesson.view(wanted[0]).slow:
        return _answer(lesson, wanted, is_guess, BATCH_SECONDS, _quick_allowance)
    if _waiting >= MOST_WAITING:
        return PlainTextResponse("The server is busy.", status_code=503)
    seconds = SLOW_BATCH_SECONDS / (1 + _waiting)
    _waiting += 1
    try:
        return await asyncio.wrap_future(
            _slow_lane.submit(_answer, lesson, wanted, is_guess, seconds, _slow_allowance)
        )
    finally:
        _waiting -= 1


def _read(course: Course, query: QueryParams) -> tuple[Lesson, list[Settings]]:
    lesson, settings = read_settings(course, query)
    controls = {each.name: each for each in lesson.view(settings).controls}
    if len(changes := query.getlist("each") or [""]) > MOST_FRAMES:
        raise BadRequest(f"Ask for at most {MOST_FRAMES} frames at once.")
    wanted = []
    for change in changes:
        wanted.append(settings)
        for name, given in parse_qsl(change):
            if name not in controls:
                raise BadRequest(f"This view has no control {quote(name)}.")
            text, broken = controls[name].read(given)
            if broken:
                raise BadRequest(f"{name} {broken}, so it cannot be {quote(given)}.")
            wanted[-1] = wanted[-1].moved(name, text)
    return lesson, wanted


def _answer(
    lesson: Lesson, wanted: Sequence[Settings], is_guess: bool, seconds: float, allowance: Allowance
) -> Response:
    digest = opening(lesson, wanted[0].texts["view"]).digest
    start = monotonic()
    # A hand that is moving comes before one that only might.
    spare = allowance.available() - is_guess * allowance.most / 2
    frames: list[orjson.Fragment] = []
    templates: dict[str, str] = {}
    for settings in wanted:
        if (frames or is_guess) and monotonic() >= start + min(seconds, spare):
            break
        frame, needed = _frame(lesson, tuple(settings.texts.values()))
        frames.append(frame)
        templates |= needed
    allowance.spend(monotonic() - start)
    return json_response({"digest": digest, "frames": frames, "templates": templates})


@lru_cache(maxsize=CACHED_FRAMES)
def _frame(lesson: Lesson, texts: tuple[str, ...]) -> tuple[orjson.Fragment, dict[str, str]]:
    settings = Settings(dict(zip(lesson.parameters, texts, strict=True)))
    frame = difference(render(lesson, settings), opening(lesson, settings.texts["view"]).rendering)
    templates = frame.pop("templates")
    return orjson.Fragment(orjson.dumps(frame)), templates
