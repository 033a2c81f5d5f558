"""The address holds a page's whole state. This is where a lesson reads it."""

import json
from html import escape
from typing import Any

import streamlit as st

from lessons.kit.lesson import Lesson
from lessons.kit.parameters import Parameter, Settings, Slider
from pages.shared.markup import markup

SHELL_NAMES = {"present", "predict", "pin", "lecture", "scene", "embed", "embed_options"}
TRACKERS = ("utm_", "fbclid", "gclid")  # what mail and course systems add to a link
MOST_NOTICES = 4


def presenting() -> bool:
    return st.query_params.get("present") == "true"


def setting(parameter: Parameter[Any], text: str) -> dict[str, str | None]:
    """The change to the address that sets a parameter. A default is left out of the address."""
    return {parameter.name: None if text == parameter.default else text}


def read_settings(lesson: Lesson) -> Settings:
    """The settings in the address. A bad one gets a notice, and the address is mended."""
    link = {
        name: ",".join(st.query_params.get_all(name))
        for name in st.query_params
        if name not in SHELL_NAMES and not name.startswith(TRACKERS)
    }
    settings, notices = lesson.read(link)

    # Left alone, Streamlit would show 0.33 for ?p=0.333 and keep the 0.333.
    mends: dict[str, str | None] = dict.fromkeys(link.keys() - lesson.parameters.keys())
    for name in link.keys() & lesson.parameters.keys():
        if not _is_understood(lesson.parameters[name], link[name]):
            mends |= setting(lesson.parameters[name], settings.texts[name])

    # A notice outlasts the rerun that the mending causes.
    if notices or st.session_state.get("lab-noticed-at") != lesson.link(settings):
        st.session_state["lab-noticed-at"] = lesson.link(settings)
        st.session_state["lab-noticed"] = notices
    lines = "".join(f"<p>{escape(n)}</p>" for n in st.session_state["lab-noticed"][:MOST_NOTICES])
    html = f'<div class="notice" role="alert">{lines}</div>' if lines else ""
    if mends:
        html += f'<span data-mend="{escape(json.dumps(mends))}"></span>'
    markup(html, key="notices")
    return settings


def _is_understood(parameter: Parameter[Any], text: str) -> bool:
    """Streamlit writes 0.3 for 0.30 on an even slider. Any other control needs the exact text."""
    allowed, broken = parameter.read(text)
    is_even = isinstance(parameter, Slider) and parameter.step is not None
    return not broken and (is_even or text == allowed)
