"""From a frame to what a browser draws: templates, the text of each slot, and rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import blake2s
from typing import Any

import numpy as np
from markupsafe import Markup

from selection_lab.kit.digits import as_written, checkable, with_own_slots
from selection_lab.kit.frame import Field, Frame, Step
from selection_lab.kit.lesson import Lesson
from selection_lab.kit.notation import SLOT, fill, slots_in, typeset, typeset_step
from selection_lab.kit.numbers import Value, show
from selection_lab.kit.parameters import Settings
from selection_lab.kit.view import Figure, View

Datasets = dict[str, dict[str, list[Any]]]

DECIMALS = 5  # finer than a pixel, and short to send


@dataclass(frozen=True, eq=False)
class Template:
    """HTML with open slots."""

    html: Markup
    slots: tuple[str, ...]
    id: str

    @classmethod
    def of(cls, html: Markup) -> "Template":
        return cls(html, slots_in(html), blake2s(html.encode(), digest_size=5).hexdigest())


@dataclass(frozen=True)
class Rendering:
    frame: Frame
    regions: Mapping[str, Template]  # "step1", "step2", ..., "sentence", and each panel
    slots: dict[str, str]
    tables: Datasets
    flags: dict[str, Any]  # what the player must know, and must not work out

    def html(self, region: str) -> Markup:
        return fill(self.regions[region].html, self.slots)

    def text(self, markdown: str, inline: bool = False) -> Markup:
        """HTML for a caption or a section of prose, at this frame's numbers."""
        return fill(typeset(markdown, inline), self.slots)


def render(lesson: Lesson, settings: Settings) -> Rendering:
    view = lesson.view(settings)
    frame = view.frame(settings)
    regions = {
        f"step{number}": _step_template(step.name, step.equations, step.note)
        for number, step in enumerate(frame.steps, start=1)
    }
    regions["sentence"] = _text_template(frame.sentence)
    regions |= {name: _text_template(markdown) for name, markdown in frame.panels.items()}

    def value(name: str) -> Value:
        return frame.numbers[name] if name in frame.numbers else settings[lesson.parameters[name]]

    slots = {}
    for slot, name, style in _slots_needed(lesson, view, tuple(regions.values())):
        if name in frame.numbers:
            slots[slot] = show(frame.numbers[name], style)
        elif style.startswith("code"):
            slots[slot] = settings.texts[name]
        elif style:
            slots[slot] = show(value(name), style)
        else:
            slots[slot] = settings.texts[name].replace("-", "−")
    slots |= checkable(frame.steps, slots.__getitem__, value)
    tables = {
        name: {heading: _plain(column) for heading, column in table.items()}
        for name, table in frame.tables.items()
    }
    flags = {"idle": [each.name for each in view.idle(settings)], "layout": frame.layout}
    return Rendering(frame, regions, slots, tables, flags)


@cache
def snippet(lesson: Lesson, view: View) -> str:
    """The view's Python as Markdown, with each slot written as Python would write it."""
    lines = lesson.prose("python", view).splitlines()
    return "\n".join(SLOT.sub(rf"@\1:code{'g' * ('.4g' in line)}", line) for line in lines)


@lru_cache(maxsize=4096)
def _step_template(name: str, equations: tuple[str, ...], note: str) -> Template:
    return Template.of(typeset_step(with_own_slots(Step(name, *equations, note=note))))


@lru_cache(maxsize=4096)
def _text_template(markdown: str) -> Template:
    return Template.of(typeset(markdown))


@lru_cache(maxsize=4096)
def _slots_needed(
    lesson: Lesson, view: View, regions: tuple[Template, ...]
) -> list[tuple[str, str, str]]:
    """Each slot on the page, with its number's name and its style."""
    texts = [lesson.prose(section, view) for section in ("why", "mistake", "textbooks")]
    texts += [snippet(lesson, view), view.ask, f"@{view.result}"]
    texts += [figure.title for figure in view.figures]
    texts += [figure.caption for figure in view.figures if isinstance(figure, Figure)]
    slots = {slot for text in texts for slot in SLOT.findall(text)}
    slots.update(as_written(slot) for region in regions for slot in region.slots)
    return [(slot, *slot.partition(":")[::2]) for slot in sorted(slots)]


def _plain(column: Field) -> list[Any]:
    if isinstance(column, np.ndarray):
        return list((column.round(DECIMALS) if column.dtype.kind == "f" else column).tolist())
    return [
        cell if cell is None or isinstance(cell, str | int) else round(float(cell), DECIMALS)
        for cell in column
    ]
