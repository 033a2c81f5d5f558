"""A guide is a short run of cards, in a lesson's guide.md. docs/guides.md has the format."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Any
from urllib.parse import parse_qsl

from selection_lab.kit.frame import EVERY_STEP
from selection_lab.kit.lesson import Lesson
from selection_lab.kit.parameters import Choice, Settings, Slider
from selection_lab.kit.view import Figure, Panel, View

KEYS = [
    "view",
    "at",
    "from",
    "show",
    "caption",
    "reveal",
    "move",
    "label",
    "stops",
    "goal",
    "asks",
    "case",
    "extra",
]
HEAD = re.compile(rf"(.*)\n((?:(?:{'|'.join(KEYS)}|if): .*\n)*)((?s:.*))")


@dataclass(frozen=True)
class Guess:
    """One answer to a prediction, and what is said to a student who gives it."""

    words: str
    condition: str  # under which it is right; without one, its slot must show the card's `asks`
    reply: str


@dataclass(frozen=True, eq=False)
class Card:
    id: str  # in links and in storage, so it never changes
    title: str
    words: str
    view: View
    at: Settings
    before: Settings | None  # on screen until a prediction is made, and then a ghost
    figures: Sequence[Figure | Panel]
    regions: Sequence[str]  # steps, such as "step2"
    caption: str
    reveal: tuple[int, int]  # the steps whose marks show before the student is done, and after
    control: Slider | Choice | None
    goal: str
    asks: str
    options: Sequence[Guess]
    then: str  # said once the prediction is made, or while the goal holds
    case: str
    is_extra: bool  # offered by the explorer, and no part of the run

    @property
    def is_active(self) -> bool:
        """Whether the student must commit to something."""
        return bool(self.options or self.goal)

    @property
    def positions(self) -> list[Settings]:
        """Every setting that the control can reach."""
        if not self.control:
            return [self.at]
        texts = self.control.stops if isinstance(self.control, Slider) else self.control.options
        return [self.at.moved(self.control.name, text) for text in texts]


@cache
def cards(lesson: Lesson) -> Mapping[str, Card]:
    """The run in order, and any extra cards."""
    text = (files(lesson.package) / "guide.md").read_text(encoding="utf-8")
    written = [_card(lesson, each) for each in re.split(r"(?m)^# ", text)[1:]]
    by_id = {card.id: card for card in written}
    if len(by_id) < len(written):
        raise ValueError(f"Two cards of {lesson.slug} have the same id.")
    return by_id


def run_of(lesson: Lesson) -> list[Card]:
    return [card for card in cards(lesson).values() if not card.is_extra]


def keen_views(lesson: Lesson) -> list[View]:
    """The views that the run leaves out."""
    visited = {card.view for card in run_of(lesson)}
    return [view for view in lesson.views.values() if view not in visited]


def card_link(lesson: Lesson, card: Card | None = None) -> str:
    return f"{lesson.slug}?guide=1" + (f"&card={card.id}" if card else "")


def holds(condition: str, numbers: Mapping[str, Any]) -> bool:
    """A condition is an author's Python over a frame's numbers, and false of what is undefined."""
    code = compile(condition, "a card's condition", "eval")
    if " is " not in condition and any(numbers.get(name, 0) is None for name in code.co_names):
        return False
    tools = {"abs": abs, "min": min, "max": max, "near": _near}
    # A decimal in a condition is a float, and 0.1 is not 1/10.
    floats = {name: float(x) if isinstance(x, Fraction) else x for name, x in numbers.items()}
    return bool(eval(code, {"__builtins__": tools}, floats))


def _near(first: float, second: float, within: float = 1e-9) -> bool:
    return abs(first - second) <= within + 1e-12


def _card(lesson: Lesson, text: str) -> Card:
    (heading, keys, words), *parts = map(_section, re.split(r"(?m)^## ", text))
    id, _, title = heading.partition(": ")
    view = lesson.views[keys.get("view") or next(iter(lesson.views))]

    def settings(link: str) -> Settings:
        found, notices = lesson.read({"view": view.name, **dict(parse_qsl(link))})
        if notices:
            raise ValueError(f"Card {id} of {lesson.slug}: {notices[0]}")
        return found

    shown = [name.strip() for name in keys.get("show", "").split(",") if name]
    figures = {figure.name: figure for figure in (*view.figures, *view.card_figures)}
    options = [
        Guess(name, own.get("if", ""), reply) for name, own, reply in parts if name != "then"
    ]
    unasked = "0" if options and "from" not in keys else str(EVERY_STEP)
    first, *last = map(int, keys.get("reveal", f"{unasked} to {EVERY_STEP}").split(" to "))
    return Card(
        id,
        title,
        words,
        view,
        settings(keys.get("at", "")),
        settings(keys["from"]) if "from" in keys else None,
        [figures[name] for name in shown if not name.startswith("step ")],
        [name.replace(" ", "") for name in shown if name.startswith("step ")],
        keys.get("caption", ""),
        (first, last[0] if last else first),
        _control(view, keys) if "move" in keys else None,
        keys.get("goal", ""),
        keys.get("asks", ""),
        options,
        "".join(reply for name, _, reply in parts if name == "then"),
        keys.get("case", ""),
        "extra" in keys,
    )


def _section(text: str) -> tuple[str, dict[str, str], str]:
    """A heading, the `key: value` lines straight under it, and the Markdown after them."""
    match = HEAD.fullmatch(text + "\n")
    assert match
    keys = dict(line.split(": ", 1) for line in match[2].splitlines())
    return match[1].strip(), keys, match[3].strip()


def _control(view: View, keys: Mapping[str, str]) -> Slider | Choice:
    """The view's own control, with the card's label and perhaps fewer stops."""
    own = {each.name: each for each in view.controls}[keys["move"]]
    label = keys.get("label", own.label)
    listed = [each.strip() for each in keys.get("stops", "").split(",") if each]
    if not isinstance(own, Slider):
        names = own.options if isinstance(own, Choice) else {}
        options = {text: names.get(text, text) for text in listed or names}
        return Choice(own.name, label, options)
    stops = list(own.stops)
    if even := re.fullmatch(r"(\S+) to (\S+) by (\S+)", keys.get("stops", "")):
        low, high, step = map(Fraction, even.groups())
        stops = [s for s, x in own.stops.items() if low <= x <= high and (x - low) % step == 0]
    elif listed:
        stops = [own.read(text)[0] for text in listed]
    return own.narrowed(label, stops)
