"""A frame is everything on a page that moves, at one setting of the controls."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray

from selection_lab.kit.numbers import Value

Field = Sequence[Value] | NDArray[Any]
Dataset = Mapping[str, Field]


class Step:
    """One line of the working: a verb, then equations that run symbols, numbers, result.

    Equations are LaTeX with slots such as `@Z`. `note` is Markdown, and follows them.
    """

    def __init__(self, name: str, *equations: str, note: str = "") -> None:
        self.name = name
        self.equations = equations
        self.note = note


EVERY_STEP = 99  # as a number of steps revealed


@dataclass(frozen=True)
class Frame:
    """Texts hold slots, never digits that change: each distinct text is typeset only once."""

    numbers: Mapping[str, Value]  # fills the slots; each setting fills its own
    steps: Sequence[Step]  # as many in every frame of a view
    sentence: str  # Markdown: what the numbers mean now
    tables: Mapping[str, Dataset] = field(default_factory=dict)  # rows for charts; absent is empty
    panels: Mapping[str, str] = field(default_factory=dict)  # Markdown for the view's panels
    layout: str = ""  # frames that differ in this place their marks apart, and share no ghost
