"""A control for each option of an analysis.

Streamlit reads a widget's label as Markdown, so a user's names go only into the lists of a select
box, which are plain text, and into our own markup.
"""

from collections.abc import Mapping, Sequence
from hashlib import blake2s
from typing import Any

import htpy as h
import streamlit as st

from pages.shared.lab.work import work
from pages.shared.markup import markup
from selection_lab.analysis.options import NO_FREQUENCY, Analysis, Option
from selection_lab.analysis.preview import levels
from selection_lab.analysis.reading import DataError
from selection_lab.analysis.request import Source
from selection_lab.player.elements import notice


def choose_options(
    analysis: Analysis, source: Source, names: Sequence[str], preset: Mapping[str, Any]
) -> dict[str, Any]:
    """The options that have a value. They are remembered for any file with these columns."""
    chosen: dict[str, Any] = {}
    for option in analysis.options:
        offered = [*names, NO_FREQUENCY] if option.role == "frequency" else names
        if option.of:
            if option.of not in chosen:
                continue
            found = work("Reading the labels", levels, source, chosen[option.of])
            if isinstance(found, DataError):
                markup(notice([str(found)]), key="levels")
                continue
            offered = found
        key = _key(analysis.name, option.name, preset, names, chosen.get(option.of))
        if value := _control(option, offered, preset.get(option.name), key):
            chosen[option.name] = value
    return chosen


def _control(option: Option, offered: Sequence[str], preset: Any, key: str) -> Any:
    common: dict[str, Any] = {"key": key, "help": option.help, "persist_state": "session"}
    placeholder = "Choose" if option.required else "None"
    if option.kind == "switch":
        return st.checkbox(option.label, bool(preset), **common)
    if option.kind in ("columns", "levels"):
        return st.multiselect(option.label, offered, preset, placeholder=placeholder, **common)
    if option.kind == "number":
        return st.text_input(option.label, preset or "", **common).strip()
    if option.kind == "chances":
        return _chances(option, offered, preset or {}, key)
    if option.kind == "choice":
        choices = list(option.choices)
        choice = st.selectbox(option.label, choices, choices.index(preset or choices[0]), **common)
        markup(h.p(".muted.small")[option.choices[choice]], key=option.name)
        return choice
    # Only a box that starts with no index can be cleared.
    st.session_state.setdefault(key, preset)
    return st.selectbox(option.label, offered, None, placeholder=placeholder, **common)


def _chances(
    option: Option, outcomes: Sequence[str], preset: Mapping[str, str], key: str
) -> dict[str, str]:
    """Nothing until every outcome has a chance."""
    chances = {}
    for number, outcome in enumerate(outcomes, start=1):
        markup(h.p(".small")[option.label, " if ", h.b[outcome]], f"chance-{number}")
        chances[outcome] = st.text_input(
            f"{option.label} for outcome {number}",
            preset.get(outcome, ""),
            placeholder="0.15 or 3/20",
            label_visibility="collapsed",
            key=_key(key, outcome),
            persist_state="session",
        ).strip()
    return chances if all(chances.values()) else {}


def _key(*parts: object) -> str:
    return f"lab-option-{blake2s(repr(parts).encode(), digest_size=8).hexdigest()}"
