"""A view is one screenful of a lesson: controls, a frame function, and what it draws on."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from selection_lab.kit.frame import Frame
from selection_lab.kit.parameters import Choice, Parameter, Settings, Slider, Values

if TYPE_CHECKING:
    from selection_lab.kit.charts import Plot


@dataclass(frozen=True)
class Drag:
    """The chart's x axis is this slider's scale, so a hand on the chart moves the slider."""

    slider: Slider
    hint: str


@dataclass(frozen=True, eq=False)
class Pick:
    """Each option has its place (x, y) on the chart's axes, and a click takes the nearest."""

    choice: Choice
    places: Mapping[str, tuple[float, float]]
    hint: str


@dataclass(frozen=True)
class Figure:
    """A chart. Its title and caption are Markdown, and may hold slots."""

    title: str
    plot: Callable[[], "Plot"]
    caption: str = ""
    width: float = 1  # its share of the row
    grab: Drag | Pick | None = None

    @property
    def name(self) -> str:
        return self.plot.__name__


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
    controls: Sequence[Parameter[Any]]
    frame: Callable[[Settings], Frame]
    figures: Sequence[Figure | Panel]
    main: str  # the name of the figure that a phone keeps in view
    ask: str  # what "Predict" asks, in Markdown
    result: str  # the number that answers it
    options: Sequence[str] = ()  # what the result can be, if it is a word
    card_figures: Sequence[Figure | Panel] = ()  # more that only a guide's cards show
    presets: Sequence[Preset] = ()
    slow: bool = False  # it simulates or fits, so its frames are made off the event loop
    idle: Callable[[Settings], Collection[Slider]] = lambda at: ()  # hidden by a Choice
