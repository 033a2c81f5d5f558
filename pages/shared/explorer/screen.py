"""The top of a lesson: controls, charts, steps and the live sentence, all on one screen."""

from dataclasses import dataclass
from urllib.parse import parse_qsl

import htpy as h
import orjson
import streamlit as st
from markupsafe import Markup

from lessons.catalog import BY_SLUG, COURSE
from pages.shared.address import presenting, read_settings, setting
from pages.shared.explorer.controls import controls, settings_of
from pages.shared.explorer.figures import figures, region
from pages.shared.explorer.predict import predict, predicting
from pages.shared.markup import markup
from pages.shared.sharing import share
from selection_lab.kit.lesson import Lesson
from selection_lab.kit.parameters import Settings, Slider
from selection_lab.kit.render import Rendering, render
from selection_lab.kit.view import View
from selection_lab.player.elements import button, toggle
from selection_lab.player.wire import difference, opening


@dataclass(frozen=True)
class Screen:
    """A lesson as the address has it now."""

    lesson: Lesson
    settings: Settings
    view: View
    rendering: Rendering


def explorer(slug: str) -> Screen:
    """Draw the explorer. A projected page ends with it."""
    lesson = BY_SLUG[slug]
    settings = read_settings(lesson)
    screen = Screen(lesson, settings, lesson.view(settings), render(lesson, settings))
    pinned = _pinned(screen)
    with st.container(key="lab-explorer"):
        markup(_heading(screen), key="heading")
        with st.container(key="lab-tools"):
            markup(_tools(is_pinned=pinned is not None), key="tool-buttons")
            share(lesson, settings)
        with st.container(key="lab-controls"):
            controls(lesson, settings)
        with st.container(key="lab-answer"):
            held = predict(screen.view, screen.rendering)
            last = len(screen.rendering.frame.steps)
            markup(region(h.div, "sentence", screen.rendering, last), key="sentence")
            markup(_pin_note(pinned) if pinned else "", key="pin-note")
        with st.container(key="lab-figures"):
            figures(screen.view, screen.rendering, _key(screen), ghost=pinned is not None)
        markup(_steps(screen, pinned, held), key="steps")
    if presenting():
        st.stop()
    return screen


def _key(screen: Screen) -> str:
    return f"{screen.lesson.slug}/{screen.view.name}"


def _pinned(screen: Screen) -> Screen | None:
    """The ghost, if the address pins one in this view."""
    if "pin" not in st.query_params:
        return None
    settings, notices = screen.lesson.read(dict(parse_qsl(st.query_params["pin"])))
    if notices or screen.lesson.view(settings) is not screen.view:
        return None
    return Screen(screen.lesson, settings, screen.view, render(screen.lesson, settings))


def _pin_note(pinned: Screen) -> h.Node:
    """The pinned result waits for the last step, as it may still be the present one."""
    back = button("Go back there", settings_of(pinned.view, pinned.settings.texts))
    result = pinned.rendering.slots[pinned.view.result]
    return h.p(".muted.small", data_after=len(pinned.rendering.frame.steps))[
        f"The faint marks are pinned at a result of {result}. ", back
    ]


def _heading(screen: Screen) -> h.Node:
    lesson, chooser = screen.lesson, screen.lesson.parameters["view"]
    tabs = [
        toggle(view.title, setting(chooser, name) | {"pin": None}, view is screen.view)
        for name, view in lesson.views.items()
        if len(lesson.views) > 1
    ]
    title = h.span(".number")[COURSE.number(lesson)], h.h1[lesson.title], h.p[lesson.question]
    return h.div(".title")[title], h.div(".tabs", role="group", aria_label="Views")[tabs]


def _tools(is_pinned: bool) -> h.Node:
    def mode(label: str, name: str, is_on: bool, hint: str) -> h.Element:
        return toggle(label, {name: None if is_on else "true"}, is_on, title=hint)

    return h.div(".buttons")[
        mode("Predict", "predict", predicting(), "Hide the result and guess it first"),
        toggle("Unpin", {"pin": None}, True)
        if is_pinned
        else h.button(type="button", data_pin=True, title="Keep these marks, to compare")["Pin"],
        button("Leave", {"present": None}, aria_label="Leave presenter mode")
        if presenting()
        else mode("Present", "present", False, "Fill the screen, and reveal step by step"),
    ]


def _steps(screen: Screen, pinned: Screen | None, held: bool) -> h.Node:
    """The steps, and all that the browser needs to follow a drag from here."""
    lesson, rendering = screen.lesson, screen.rendering
    base = opening(lesson, screen.view.name)
    live = {
        "key": _key(screen),
        "lesson": lesson.slug,
        "at": screen.settings.texts,
        "defaults": {name: each.default for name, each in lesson.parameters.items()},
        "sliders": {s.name: list(s.stops) for s in screen.view.parameters if isinstance(s, Slider)},
        "digest": base.digest,
        "base": base.whole,
        "frame": difference(rendering, base.rendering),
        "ghost": pinned.rendering.tables if pinned else None,
    }
    count = len(rendering.frame.steps)
    steps = [region(h.li, f"step{number}", rendering, number) for number in range(1, count + 1)]
    data = Markup(orjson.dumps(live).decode().replace("<", "\\u003c"))
    reveal = (held or presenting()) and _key(screen) + "/held" * held
    return (
        h.ol(".steps", aria_label="Steps", data_reveal=reveal)[steps],
        h.p(".keys.muted")[
            "Arrow keys, space or a clicker reveal the steps. + and − move a slider."
        ],
        h.script("#live", type="application/json")[data],
    )
