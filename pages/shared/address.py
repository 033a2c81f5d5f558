"""The address holds a page's whole state. This is where a lesson reads it."""

import json
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import parse_qs

import htpy as h
import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from pages.shared.markup import markup
from selection_lab.kit.lesson import Lesson, is_setting
from selection_lab.kit.parameters import Parameter, Settings, Slider
from selection_lab.player.elements import notice

MOST_NOTICES = 4


def presenting() -> bool:
    return st.query_params.get("present") == "true"


def restore_link() -> None:
    """On a page switch Streamlit strips each name that the last page's sliders had. Undo that.

    It strips them so that settings cannot follow a student to another lesson. Ours never do.
    """
    context = get_script_run_ctx()
    sent = parse_qs(context.query_string) if context else {}
    stripped = {
        name: texts[-1]
        for name, texts in sent.items()
        if name not in st.query_params and not name.lower().startswith("embed")
    }
    if stripped:
        mend(stripped)


def mend(changes: Mapping[str, str | None]) -> None:
    """Draw nothing more until the browser has made these changes to the address."""
    notify([], changes)
    st.stop()


def notify(notices: Sequence[str], mends: Mapping[str, str | None] | None = None) -> None:
    """Show plain-text notices, and have the browser make these changes to the address."""
    marker = h.span(data_mend=json.dumps(mends)) if mends else None
    markup((notice(notices[:MOST_NOTICES]), marker), key="notices")


def setting(parameter: Parameter[Any], text: str) -> dict[str, str | None]:
    """The change to the address that sets a parameter. A default is left out of the address."""
    return {parameter.name: None if text == parameter.default else text}


def read_settings(lesson: Lesson) -> Settings:
    """The settings in the address. A bad one gets a notice, and the address is mended."""
    link = {
        name: ",".join(st.query_params.get_all(name))
        for name in st.query_params
        if is_setting(name)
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
    notify(st.session_state["lab-noticed"], mends)
    return settings


def _is_understood(parameter: Parameter[Any], text: str) -> bool:
    """Streamlit writes 0.3 for 0.30 on an even slider. Any other control needs the exact text."""
    allowed, broken = parameter.read(text)
    is_even = isinstance(parameter, Slider) and parameter.step is not None
    return not broken and (is_even or text == allowed)
