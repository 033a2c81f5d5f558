"""The nine records, the tree of completions, and the shortcuts beside the truth."""

from typing import Any

import altair as alt

from lessons.dropout.frame import OUTCOMES, STATES
from lessons.dropout.mistakes import ANALYSES, CALCULATIONS
from selection_lab.kit import charts as kit
from selection_lab.kit.charts import DASHED, QUARTERS, Axis, Plot, fixed, rows
from selection_lab.kit.colors import FAINT, INK, MUTED, PAPER, RESPONSE, RESULT, SOURCE, WRONG

ROOT, FORK, LEAF = -0.36, -0.24, -0.075  # where the tree's levels stand, left of the bars


def nine_records() -> Plot:
    def squares(table: str, after: int = 0) -> alt.Chart:
        return rows(table, after).transform_calculate(
            left="datum.column - 0.47",
            right="datum.column + 0.47",
            top="datum.row - 0.46",
            bottom="datum.row + 0.46",
        )

    sides = ("left", "right", "top", "bottom")
    places = range(len(STATES))
    grid = fixed(
        row=[row for row in places for _ in places],
        column=[*places] * len(STATES),
        record=[first + second for first in STATES for second in STATES],
    )
    names = fixed(place=places, name=list(STATES.values()), edge=[-0.5] * len(STATES))
    shade = alt.ExprRef("0.04 + 0.45 * sqrt(datum.probability)")
    total = rows("total", after=3)
    return Plot(
        x=Axis(None, -0.5, 2.5),
        y=Axis(None, 2.85, -0.5),
        left=68,
        right=2,
        top=38,
        layers=[
            kit.boxes(squares("records"), *sides, filled=False, stroke=FAINT, strokeWidth=1),
            kit.boxes(squares("records", after=3), *sides, color=RESULT, fillOpacity=shade),
            kit.boxes(squares("chosen"), *sides, filled=False, stroke=INK, strokeWidth=3),
            kit.labels(grid, "column", "row", "record", dy=-8, fontWeight=700),
            kit.label(rows("records", after=3), "column", "row", dy=9),
            kit.labels(names, "place", "edge", "name", MUTED, dy=-9),
            kit.labels(names, "edge", "place", "name", MUTED, align="right", dx=-3),
            kit.caption(1, -0.5, "Visit 2", INK, dy=-27),
            kit.caption(-0.5, 1, "Visit 1", INK, angle=270, dy=-57),
            kit.label(total, 2.47, 2.5, RESULT, align="right", baseline="top", dy=3),
        ],
    )


def completions() -> Plot:
    """A tree of the four pairs of outcomes. Those that fit the record lead to a bar."""
    every = fixed(row=range(len(OUTCOMES)), outcomes=OUTCOMES)
    terms = rows("terms", after=2)
    top, bottom = "datum.row - 0.02", "datum.row + 0.36"
    tracks = fixed(top=[-0.02, 0.98, 1.98, 2.98, 4.1])  # each as long as probability 1
    lit: dict[str, Any] = {"size": 680, "fillOpacity": 0.2, "stroke": SOURCE, "strokeWidth": 2}
    above = {"baseline": "bottom", "align": "left", "dy": -1}
    return Plot(
        x=Axis(None, ROOT, 1),
        y=Axis(None, 4.55, -0.55),
        top=2,
        right=4,
        layers=[
            *_tree(every, FAINT, 1.5),
            *_tree(rows("terms", after=1), SOURCE, 3),
            kit.dots(_leaves(rows("terms", after=1)), "x", "y", SOURCE, **lit),
            kit.labels(_leaves(every), "x", "y", "outcomes", fontWeight=600),
            kit.boxes(tracks, 0, 1, "top", "datum.top + 0.38", color=FAINT, fillOpacity=0.3),
            kit.boxes(terms, 0, "f", top, bottom, color=SOURCE, fillOpacity=0.3),
            kit.boxes(terms, 0, "term", top, bottom, color=RESULT),
            kit.label(rows("unfit", after=1), 0, "datum.row + 0.17", MUTED, align="left", dx=6),
            kit.labels(terms, 0, top, "f_label", SOURCE, **above),
            kit.labels(terms, 0, top, "g_label", RESPONSE, dx=74, **above),
            kit.label(terms, 0, top, RESULT, dx=150, **above),
            kit.boxes(
                rows("terms", after=3), "start", "end", 4.1, 4.48, color=RESULT, stroke=PAPER
            ),
            kit.label(rows("sum", after=3), 0, 4.1, RESULT, fontWeight=700, **above),
            kit.caption(0, 4.29, "Add them", INK, align="right", dx=-10),
        ],
    )


def _tree(leaves: alt.Chart, color: str, width: float) -> list[alt.Chart]:
    paths = leaves.transform_calculate(
        root=f"{ROOT}",
        fork=f"{FORK}",
        leaf=f"{LEAF - 0.05}",
        root_y="1.67",
        fork_y="datum.row < 2 ? 0.67 : 2.67",
        leaf_y="datum.row + 0.17",
    )
    style = {"strokeWidth": width, "strokeCap": "round"}
    return [
        kit.rules(paths, color, {"x": a, "y": f"{a}_y", "x2": b, "y2": f"{b}_y"}, **style)
        for a, b in (("root", "fork"), ("fork", "leaf"))
    ]


def _leaves(leaves: alt.Chart) -> alt.Chart:
    return leaves.transform_calculate(x=f"{LEAF}", y="datum.row + 0.17")


def calculations() -> Plot:
    names = fixed(row=range(len(CALCULATIONS)), name=list(CALCULATIONS.values()))

    def kind(which: str, after: int) -> alt.Chart:
        return rows("calculations", after).transform_filter(which)

    return Plot(
        x=Axis("Probability given to the record", 0, 1, QUARTERS),
        y=Axis(None, 3.5, -0.5),
        left=98,
        top=2,
        layers=[
            _names(names),
            *_bars(kind("datum.row == 0", after=1), "value", RESULT),
            *_bars(kind("datum.row == 1 || datum.row == 2", after=2), "value"),
            *_bars(kind("datum.row == 3", after=3), "value"),
        ],
    )


def estimates() -> Plot:
    def analysis(row: int, after: int) -> alt.Chart:
        layer = rows("estimates", after).transform_filter(f"datum.row == {row}")
        return layer.transform_calculate(place="datum.row + 3.4 * (datum.visit - 1)")

    names = fixed(row=[0, 1, 2, 3.4, 4.4, 5.4], name=ANALYSES * 2)
    return Plot(
        x=Axis("Share ill", 0, 1, QUARTERS),
        y=Axis(None, 6, -0.5),
        left=124,
        top=2,
        layers=[
            _names(names),
            kit.caption(0, 1, "Visit 1", angle=270, dy=-114),
            kit.caption(0, 4.4, "Visit 2", angle=270, dy=-114),
            *_bars(analysis(0, after=0), "share", SOURCE, at="place"),
            *_bars(analysis(1, after=3), "share", at="place"),
            *_bars(analysis(2, after=5), "share", at="place"),
        ],
    )


def _names(names: alt.Chart) -> alt.Chart:
    return kit.labels(names, 0, "row", "name", align="right", dx=-6)


def _bars(layer: alt.Chart, value: str, color: str = WRONG, at: str = "row") -> list[alt.Chart]:
    """Level bars with their labels. A mistake's bar is dashed."""
    bars = layer.transform_calculate(end=f"datum.{value} || 0")
    dash = DASHED if color == WRONG else []
    style = {"strokeDash": dash, "fillOpacity": 0.12 if dash else 0.35}
    return [
        kit.level_bars(bars, "end", at, 0.72, color=color, stroke=color, **style),
        kit.label(bars, "end", at, **kit.aside("datum.end > 0.7", gap=5)),
    ]
