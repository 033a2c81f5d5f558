"""A lesson's controls: Streamlit's own sliders, and buttons that change the address."""

from collections.abc import Mapping
from typing import Any

import htpy as h
import streamlit as st
from markupsafe import Markup

from pages.shared.address import setting
from pages.shared.markup import markup
from selection_lab.kit.lesson import Lesson
from selection_lab.kit.parameters import Cells, Choice, Parameter, Seed, Settings, Slider, as_texts
from selection_lab.kit.view import Preset, View
from selection_lab.player.elements import button, toggle

GRID_COLUMNS = 6  # so that a row holds one, two or three sliders


def controls(lesson: Lesson, settings: Settings) -> None:
    """Every view's sliders, always in the same places. Styles hide and arrange them.

    Streamlit drops a slider from the address when it leaves the page, and stops writing it there
    when it moves to another place.
    """
    view = lesson.view(settings)
    markup(h.style[Markup(_arrangement(lesson, settings))], key="arrangement")
    for name, parameter in lesson.parameters.items():
        if isinstance(parameter, Slider):
            _slider(parameter)
        else:
            html = _buttons(parameter, settings.texts[name]) if parameter in view.parameters else ""
            markup(html, key=f"control-{name}")
    markup(_presets(view), key="presets")


def _arrangement(lesson: Lesson, settings: Settings) -> str:
    view = lesson.view(settings)
    styles = dict.fromkeys(lesson.parameters.values(), "display:none")
    rows = [row if isinstance(row, tuple) else (row,) for row in view.controls]
    for row in rows:
        for each in (each for each in row if each not in view.idle(settings)):
            color = each.color if isinstance(each, Slider) else "ink"
            styles[each] = (
                f"order:{view.parameters.index(each)};--thumb:var(--{color});"
                f"grid-column:span {GRID_COLUMNS // len(row)}"
            )
    return "".join(
        f".st-key-lab-controls>:is(.st-key-{each.name},.st-key-lab-control-{each.name}){{{style}}}"
        for each, style in styles.items()
    )


def settings_of(view: View, texts: Mapping[str, str]) -> dict[str, str | None]:
    """The change to the address that sets the view's controls as given, or to their defaults."""
    changes: dict[str, str | None] = {}
    for parameter in view.parameters:
        changes |= setting(parameter, texts.get(parameter.name, parameter.default))
    return changes


def _slider(slider: Slider) -> None:
    """A release changes the address but reruns nothing: the frame is on screen already."""
    texts = list(slider.stops)
    bound: dict[str, Any] = {"key": slider.name, "bind": "query-params", "on_change": "ignore"}
    if slider.step is None:
        st.select_slider(slider.label, texts, slider.default, **bound)
        return
    number = float if slider.places else int
    low, high, default = map(number, (texts[0], texts[-1], slider.default))
    style = f"%.{slider.places}f"
    st.slider(slider.label, low, high, default, number(slider.step), style, **bound)


def _buttons(parameter: Parameter[Any], text: str) -> h.Node:
    if isinstance(parameter, Seed):
        new = button(parameter.label, setting(parameter, str((int(text) + 1) % Seed.LIMIT)))
        return h.div(".buttons")[new, h.span(".muted")[f"seed {text}"]]
    if isinstance(parameter, Cells):
        return _group(parameter.label, _cells(parameter, text), "cells")
    assert isinstance(parameter, Choice)
    options = [
        toggle(label, setting(parameter, option), option == text)
        for option, label in parameter.options.items()
    ]
    grid = f"display:grid;grid-template-columns:repeat({parameter.columns},1fr)"
    return _group(parameter.label, options, style=grid if parameter.columns else None)


def _cells(cells: Cells, text: str) -> h.Node:
    """A click moves a cell on to its next symbol."""
    symbols, buttons = list(cells.symbols), []
    for place, symbol in enumerate(text):
        following = symbols[(symbols.index(symbol) + 1) % len(symbols)]
        spoken = f"Place {place + 1} is {cells.symbols[symbol]}. Make it {cells.symbols[following]}"
        changed = text[:place] + following + text[place + 1 :]
        buttons.append(button(symbol, setting(cells, changed), aria_label=spoken))
    return (
        buttons,
        h.br,
        [
            button(
                label,
                setting(cells, resized),
                class_="word",
                disabled=len(resized) not in cells.lengths,
            )
            for label, resized in (("Shorter", text[:-1]), ("Longer", text + symbols[-1]))
        ],
    )


def _presets(view: View) -> h.Node:
    buttons = [
        button(preset.name, settings_of(view, as_texts(preset.values)), data_preset=True)
        for preset in (*view.presets, Preset("Reset", {}))
    ]
    return _group("Presets" if view.presets else "", buttons, "presets")


def _group(label: str, buttons: h.Node, kind: str = "", style: str | None = None) -> h.Node:
    return h.fieldset(class_=kind)[h.legend[label], h.div(".buttons", style=style)[buttons]]
