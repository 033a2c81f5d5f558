"""The patients, the nine records, a record's terms, and the shortcuts beside the truth."""

from typing import Any

import altair as alt

from lessons.dropout.mistakes import ANALYSES, CALCULATIONS
from lessons.dropout.model import OUTCOMES, STATES, in_words
from selection_lab.kit import charts as kit
from selection_lab.kit.charts import DASHED, QUARTERS, Axis, Plot, cell, fixed, rows
from selection_lab.kit.colors import FAINT, INK, MUTED, PAPER, RESPONSE, RESULT, SOURCE, WRONG

ABREAST, RANKS = 10, 3  # a group's seats, which are enough for the guide's clinic


def groups() -> Plot:
    return _groups("people", after=2)


def group_chances() -> Plot:
    return _groups("chance", after=3)


def _groups(text: str, after: int) -> Plot:
    """Four groups of people. Those that fit light up, and whoever has the record is ringed."""
    wide, tall = ABREAST + 1, RANKS + 3.2
    left, top = f"datum.row % 2 * {wide}", f"floor(datum.row / 2) * {tall}"
    seats = [(row, seat) for row in range(len(OUTCOMES)) for seat in range(ABREAST * RANKS)]
    everyone = fixed(row=[row for row, _ in seats], seat=[seat for _, seat in seats])
    x = f"{left} + 0.85 + datum.seat % {ABREAST}"
    y = f"{top} + 2 + floor(datum.seat / {ABREAST})"
    area = f"pow(min(width / {2 * wide}, height / {2 * tall}) / unit, 2)"

    def first(count: str, step: int = 0) -> alt.Chart:
        counts = ", ".join(cell("crowd", count + each, step) for each in OUTCOMES)
        return everyone.transform_filter(f"datum.seat < [{counts}][datum.row]")

    names = [in_words(each).replace(",", ", then").capitalize() for each in OUTCOMES]
    every = fixed(row=range(len(OUTCOMES)), name=names)
    right, head, foot = f"{left} + {wide - 0.3}", f"{top} + 0.8", f"{top} + {tall - 1}"
    sides = (left, right, top, f"{top} + {tall - 0.3}")
    box: dict[str, Any] = {"cornerRadius": 6, "fill": SOURCE}
    ring: dict[str, Any] = {"stroke": RESULT, "fillOpacity": 0.3, "strokeWidth": 2}
    bold: dict[str, Any] = {"align": "left", "dx": 6, "fontWeight": 600}
    return Plot(
        x=Axis(None, -0.1, 2 * wide - 0.2),
        y=Axis(None, 2 * tall - 0.2, -0.1),
        left=2,
        right=2,
        top=2,
        layers=[
            kit.boxes(every, *sides, fillOpacity=0, stroke=FAINT, **box),
            kit.boxes(rows("fitting_groups", 1), *sides, fillOpacity=0.07, stroke=SOURCE, **box),
            kit.dots(first("ringed", 2), x, y, RESULT, size=alt.ExprRef(f"0.72 * {area}"), **ring),
            kit.dots(first("size"), x, y, SOURCE, size=alt.ExprRef(f"0.22 * {area}"), stroke=None),
            kit.labels(every, left, head, "name", **bold),
            kit.labels(rows("groups"), right, head, text, SOURCE, align="right", dx=-6),
            kit.labels(rows("fitting_groups", after), left, foot, text, RESULT, **bold),
        ],
    )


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
    """The four pairs of outcomes. Those that fit the record get a bar."""
    every = fixed(row=range(len(OUTCOMES)), outcomes=[in_words(y) for y in OUTCOMES])
    terms = rows("terms", after=2)
    top, bottom = "datum.row - 0.02", "datum.row + 0.36"
    tracks = fixed(top=[-0.02, 0.98, 1.98, 2.98, 4.1])  # each as long as probability 1
    beside: dict[str, Any] = {"align": "right", "dx": -8}
    above = {"baseline": "bottom", "align": "left", "dy": -1}
    return Plot(
        x=Axis(None, 0, 1),
        y=Axis(None, 4.55, -0.55),
        left=72,
        top=2,
        right=4,
        layers=[
            kit.labels(every, 0, "datum.row + 0.17", "outcomes", fontWeight=600, **beside),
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
            kit.caption(0, 4.29, "Add them", INK, **beside),
        ],
    )


def calculations() -> Plot:
    names = fixed(row=range(len(CALCULATIONS)), name=CALCULATIONS)

    def kind(which: str, after: int) -> alt.Chart:
        return rows("calculations", after).transform_filter(which)

    return Plot(
        x=Axis("Chance given to the record", 0, 1, QUARTERS),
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
        x=Axis("Share of patients who are ill", 0, 1, QUARTERS, ".0%"),
        y=Axis(None, 6, -0.5),
        left=124,
        right=20,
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


def kept() -> Plot:
    """Visit 2 alone: every patient, beside those with complete records."""

    def analysis(row: int, after: int) -> alt.Chart:
        layer = rows("estimates", after).transform_filter(f"datum.visit == 2 && datum.row == {row}")
        return layer.transform_calculate(place="datum.row / 2")

    return Plot(
        x=Axis("Share who are ill at visit 2", 0, 1, QUARTERS, ".0%"),
        y=Axis(None, 1.6, -0.6),
        left=112,
        right=20,
        layers=[
            _names(fixed(row=[0, 1], name=["All patients", "Complete records"])),
            *_bars(analysis(0, after=0), "share", SOURCE, at="place"),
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
