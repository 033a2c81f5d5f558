"""A lesson's controls: Streamlit's own sliders, and buttons that change the address."""

from collections.abc import Mapping
from html import escape
from typing import Any

import streamlit as st

from pages.shared.address import setting
from pages.shared.markup import button, markup, pressed
from selection_lab.kit.lesson import Lesson
from selection_lab.kit.parameters import Cells, Choice, Parameter, Seed, Settings, Slider, as_texts
from selection_lab.kit.view import Preset, View

GRID_COLUMNS = 6  # so that a row holds one, two or three sliders


def controls(lesson: Lesson, settings: Settings) -> None:
    """Every view's sliders, always in the same places. Styles hide and arrange them.

    Streamlit drops a slider from the address when it leaves the page, and stops writing it there
    when it moves to another place.
    """
    view = lesson.view(settings)
    markup(f"<style>{_arrangement(lesson, settings)}</style>", key="arrangement")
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


def _buttons(parameter: Parameter[Any], text: str) -> str:
    if isinstance(parameter, Seed):
        following = str((int(text) + 1) % Seed.LIMIT)
        new = button(parameter.label, setting(parameter, following))
        return f'<div class="buttons">{new}<span class="muted">seed {text}</span></div>'
    if isinstance(parameter, Cells):
        return _group(parameter.label, _cells(parameter, text), "cells")
    assert isinstance(parameter, Choice)
    options = (
        button(escape(label), setting(parameter, option), pressed(option == text))
        for option, label in parameter.options.items()
    )
    grid = f"display:grid;grid-template-columns:repeat({parameter.columns},1fr)"
    return _group(parameter.label, "".join(options), style=grid if parameter.columns else "")


def _cells(cells: Cells, text: str) -> str:
    """A click moves a cell on to its next symbol."""
    symbols = list(cells.symbols)
    html = ""
    for place, symbol in enumerate(text):
        following = symbols[(symbols.index(symbol) + 1) % len(symbols)]
        spoken = f"Place {place + 1} is {cells.symbols[symbol]}. Make it {cells.symbols[following]}"
        changed = text[:place] + following + text[place + 1 :]
        html += button(escape(symbol), setting(cells, changed), f'aria-label="{escape(spoken)}"')
    html += "<br>"
    for label, resized in (("Shorter", text[:-1]), ("Longer", text + symbols[-1])):
        disabled = "" if len(resized) in cells.lengths else "disabled"
        html += button(label, setting(cells, resized), f'class="word" {disabled}')
    return html


def _presets(view: View) -> str:
    buttons = []
    for preset in (*view.presets, Preset("Reset", {})):
        changes = settings_of(view, as_texts(preset.values))
        buttons.append(button(escape(preset.name), changes, "data-preset"))
    return _group("Presets" if view.presets else "", "".join(buttons), "presets")


def _group(label: str, buttons: str, kind: str = "", style: str = "") -> str:
    return (
        f'<fieldset class="{kind}"><legend>{escape(label)}</legend>'
        f'<div class="buttons" style="{style}">{buttons}</div></fieldset>'
    )
