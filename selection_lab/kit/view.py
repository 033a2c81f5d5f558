"""A view is one screenful of a lesson: controls, a frame function, and what it draws on."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from selection_lab.kit.frame import Frame
from selection_lab.kit.parameters import Parameter, Settings, Slider, Values

if TYPE_CHECKING:
    from selection_lab.kit.charts import Plot


@dataclass(frozen=True)
class Figure:
    """A chart. Its title and caption are Markdown, and may hold slots."""

    title: str
    plot: Callable[[], "Plot"]
    caption: str = ""
    width: float = 1  # its share of the row


@dataclass(frozen=True)
class Panel:
    """A place beside the charts for the frame's Markdown of this name, such as a table."""

    title: str
    name: str
    after: int = 0  # the step that reveals it, counted from 1
    width: float = 1


@dataclass(frozen=True, eq=False)
class Preset:
    """One click that sets these controls, and the view's others to their defaults."""

    name: str
    values: Values


@dataclass(frozen=True, eq=False)
class View:
    name: str  # in the link
    title: str
    controls: Sequence[Parameter[Any] | tuple[Slider, ...]]  # a tuple shares a row
    frame: Callable[[Settings], Frame]
    figures: Sequence[Figure | Panel]
    ask: str  # what "Predict" asks, in Markdown
    result: str  # the number that answers it
    presets: Sequence[Preset] = ()
    slow: bool = False  # it simulates or fits, so its frames are made off the event loop
    idle: Callable[[Settings], Collection[Slider]] = lambda at: ()  # hidden by a Choice

    @property
    def parameters(self) -> list[Parameter[Any]]:
        rows = (row if isinstance(row, tuple) else (row,) for row in self.controls)
        return [parameter for row in rows for parameter in row]
