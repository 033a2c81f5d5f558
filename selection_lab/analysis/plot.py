"""The lab's one plot, and the rows that draw a figure on it.

A user's data set the range of the axes, and a `Plot` is built once for everyone. So this plot is
a unit square, and its ticks and titles are rows like any other. The user's names are then only
ever data, and nothing of theirs is kept.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Any

import altair as alt

from selection_core.fitting.fit import Estimate
from selection_lab.analysis.figures import Curves, Figure, Intervals
from selection_lab.kit.charts import (
    DASHED,
    DOTTED,
    HALO,
    Axis,
    Plot,
    band,
    boxes,
    dots,
    labels,
    line,
    rows,
)
from selection_lab.kit.colors import INK, MUTED, PAPER, RESULT, SOURCE, WRONG
from selection_lab.kit.numbers import show
from selection_lab.kit.render import Datasets

MOST_TICKS = 6
MOST_DOTS = 13
LONGEST_LABEL = 40


def plot() -> Plot:
    def rules(table: str, color: str, **style: Any) -> alt.Chart:
        marks = rows(table).mark_rule(color=color, **style)
        layer: alt.Chart = marks.encode(x="x:Q", y="y:Q", x2="x2:Q", y2="y2:Q")
        return layer

    def words(table: str, color: str, **style: Any) -> alt.Chart:
        return labels(rows(table), "x", "y", "text", color, **style)

    return Plot(
        x=Axis(" ", 0, 1, ticks=()),
        y=Axis(None, 0, 1),
        left=50,
        right=22,
        top=28,
        layers=[
            rules("grid", MUTED, strokeWidth=1, opacity=0.2),
            boxes(rows("seen"), "x", "x2", "y", "y2", color=MUTED, opacity=0.28),
            band(rows("band"), "x", "y", "y2", RESULT),
            rules("truth", SOURCE, strokeWidth=2.5),
            rules("guess", INK, strokeWidth=1.5, strokeDash=DOTTED),
            line(rows("naive_line"), "x", "y", WRONG, strokeDash=DASHED),
            line(rows("corrected_line"), "x", "y", RESULT),
            rules("naive_interval", WRONG, strokeWidth=2),
            rules("corrected_interval", RESULT, strokeWidth=2.5),
            dots(rows("naive"), "x", "y", PAPER, shape="diamond", stroke=WRONG, strokeWidth=2),
            dots(rows("corrected"), "x", "y", RESULT),
            words("x_ticks", MUTED, dy=15),
            words("x_title", INK, dy=35),
            words("y_ticks", MUTED, align="right", dx=-5),
            words("y_title", INK, align="left", dx=-50, dy=-18),
            words("names", INK, align="left", dx=-50, fontWeight=600, **HALO),
            words("truth_label", SOURCE, dy=-21, fontWeight=600, **HALO),
            words("guess_label", INK, dy=-7, **HALO),
        ],
    )


def tables(figure: Figure) -> Datasets:
    drawing = _Drawing()
    if isinstance(figure, Curves):
        _curves(drawing, figure)
    else:
        _intervals(drawing, figure)
    return {name: dict(table) for name, table in drawing.tables.items()}


@dataclass(frozen=True)
class _Scale:
    """From the user's units to the unit square."""

    low: float
    high: float

    @classmethod
    def around(cls, values: Iterable[float], margin: float) -> "_Scale":
        low, *_, high = sorted([*values] * 2)
        room = margin * (high - low) or abs(high) / 10 or 0.5
        return cls(low - room, high + room)

    def __call__(self, value: float) -> float:
        return round((value - self.low) / (self.high - self.low), 5)

    def ticks(self) -> dict[float, str]:
        """Round numbers: 1, 2 or 5 times a power of ten apart."""
        least = (self.high - self.low) / MOST_TICKS
        step = next(s for k in (1, 2, 5, 10) if (s := k * 10.0 ** floor(log10(least))) >= least)
        at = [k * step for k in range(ceil(self.low / step), floor(self.high / step) + 1)]
        unit, suffix = (1e6, "M") if step >= 1e6 else (1e3, "k") if step >= 1e4 else (1, "")
        places = max(0, -floor(log10(step / unit)))
        return {value: show(value / unit, str(places)) + suffix * bool(value) for value in at}


class _Drawing:
    def __init__(self) -> None:
        self.tables: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))

    def add(self, table: str, **row: float) -> None:
        for column, value in row.items():
            self.tables[table][column].append(value)

    def write(self, table: str, x: float, y: float, text: str) -> None:
        self.add(table, x=x, y=y)
        short = text if len(text) <= LONGEST_LABEL else text[: LONGEST_LABEL - 1] + "…"
        self.tables[table]["text"].append(short)

    def x_axis(self, x: _Scale, title: str, ticks: Mapping[float, str]) -> None:
        self.write("x_title", 0.5, 0, title)
        for at, text in ticks.items():
            self.write("x_ticks", x(at), 0, text)


def _reach(estimate: Estimate | None) -> list[float]:
    if estimate is None or estimate.value is None:
        return []
    return [estimate.value, *(estimate.interval or ())]


def _curves(drawing: _Drawing, figure: Curves) -> None:
    places = sorted({at for series in figure.series for at in series.x})
    heights = [value for series in figure.series for each in series.y for value in _reach(each)]
    has_bars = any(series.role == "seen" for series in figure.series)
    x = _Scale.around(places, 0.6 / max(len(places) - 1, 1) if has_bars else 0.04)
    y = _Scale(0, 1.05 * max(heights)) if has_bars else _Scale.around(heights, 0.06)
    drawing.x_axis(x, figure.x_title, figure.x_labels or x.ticks())
    drawing.write("y_title", 0, 1, figure.y_title)
    for at, text in y.ticks().items():
        drawing.write("y_ticks", 0, y(at), text)
        drawing.add("grid", x=0, x2=1, y=y(at), y2=y(at))
    for series in figure.series:
        half = 0.42 / len(places)
        for place, estimate in zip(series.x, series.y, strict=True):
            at = x(place)
            value, *interval = map(y, _reach(estimate))
            if series.role == "seen":
                drawing.add("seen", x=at - half, x2=at + half, y=0, y2=value)
                continue
            if figure.joined:
                drawing.add(f"{series.role}_line", x=at, y=value)
            if place == figure.marked or (figure.marked is None and len(places) <= MOST_DOTS):
                drawing.add(series.role, x=at, y=value)
            if interval and series.role == "corrected":
                drawing.add("band", x=at, y=interval[0], y2=interval[1])
            elif interval:
                drawing.add("naive_interval", x=at, x2=at, y=interval[0], y2=interval[1])


def _intervals(drawing: _Drawing, figure: Intervals) -> None:
    values = [*figure.marks.values()]
    for row in figure.rows:
        values += [*_reach(row.naive), *_reach(row.corrected), *(row.bounds or ())]
    x = _Scale.around(values, 0.08)
    drawing.x_axis(x, figure.x_title, x.ticks())
    for at in map(x, x.ticks()):
        drawing.add("grid", x=at, x2=at, y=0, y2=1)
    for name, value in figure.marks.items():
        drawing.add(name, x=x(value), x2=x(value), y=0, y2=1)
        drawing.write(f"{name}_label", x(value), 1, name)
    step = 1 / len(figure.rows)
    for place, row in enumerate(reversed(figure.rows)):
        drawing.write("names", 0, (place + 0.85) * step, row.label)
        if row.bounds:
            low, high = map(x, row.bounds)
            drawing.add("seen", x=low, x2=high, y=(place + 0.1) * step, y2=(place + 0.68) * step)
        for role, estimate, rise in (
            ("naive", row.naive, 0.53),
            ("corrected", row.corrected, 0.27),
        ):
            if reach := [*map(x, _reach(estimate))]:
                y = (place + rise) * step
                drawing.add(role, x=reach[0], y=y)
                drawing.add(f"{role}_interval", x=min(reach), x2=max(reach), y=y, y2=y)
