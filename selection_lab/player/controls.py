"""A view's controls, with no values yet: `controls.js` shows those."""

import json
from collections.abc import Mapping
from typing import Any

import htpy as h

from selection_lab.kit.parameters import Cells, Choice, Parameter, Seed, Slider, as_texts
from selection_lab.kit.view import Preset, View


def control(parameter: Parameter[Any], owner: str = "explorer") -> h.Element:
    """`owner` keeps ids apart where a page holds the same control twice."""
    label = parameter.label
    if isinstance(parameter, Slider):
        return _slider(parameter, f"{owner}-{parameter.name}")
    if isinstance(parameter, Choice):
        options = [
            values_button(words, {parameter.name: option}, aria_pressed="false")
            for option, words in parameter.options.items()
        ]
        grid = f"display:grid;grid-template-columns:repeat({parameter.columns},1fr)"
        return _group(label, options, style=grid if parameter.columns else None)
    if isinstance(parameter, Cells):
        lengths = [parameter.lengths[0], parameter.lengths[-1]]
        rules = json.dumps({"symbols": list(parameter.symbols.items()), "lengths": lengths})
        return _group(label, None, data_cells=parameter.name, data_rules=rules)
    assert isinstance(parameter, Seed)
    new = h.button(type="button", data_seed=Seed.LIMIT)[label]
    return h.div(".buttons.seed")[new, h.span(".muted")["seed ", h.span]]


def presets(view: View) -> h.Element:
    defaults = {each.name: each.default for each in view.controls}
    buttons = [
        values_button(preset.name, defaults | as_texts(preset.values), data_preset=True)
        for preset in (*view.presets, Preset("Reset", {}))
    ]
    return _group("Presets" if view.presets else "", buttons, class_="presets")


def values_button(label: str, texts: Mapping[str, str], **attributes: h.Attribute) -> h.Element:
    """A button that sets controls, which the player does without redrawing the page."""
    return h.button(type="button", data_values=json.dumps(texts), **attributes)[label]


def _slider(slider: Slider, id: str) -> h.Element:
    """On an uneven grid the range counts stops. The box beside it takes a typed value."""
    low, *_, high = slider.stops
    scale = {"min": low, "max": high, "step": str(slider.step)}
    if slider.step is None:
        scale = {"min": "0", "max": str(len(slider.stops) - 1), "step": "1"}
    return h.div(".slider", data_slider=slider.name, style=f"--thumb:var(--{slider.color})")[
        h.label(for_=id)[slider.label],
        h.input(
            type="number",
            min=low,
            max=high,
            step="any",
            style=f"--digits:{max(map(len, slider.stops))}",
            aria_label=f"Type a value: {slider.label}",
        ),
        h.input(scale, type="range", id=id, name=slider.name),
        h.p(aria_live="polite"),
    ]


def _group(label: str, buttons: h.Node, **attributes: h.Attribute) -> h.Element:
    kind = attributes.pop("class_", None)
    return h.fieldset(class_=kind)[h.legend[label], h.div(".buttons", **attributes)[buttons]]
