"""The town of the ill and the well, as people and as bars, and the rows that draw them."""

from collections.abc import Sequence
from fractions import Fraction
from math import isqrt
from typing import Any

import altair as alt

from selection_core import Selection, headcount
from selection_lab.kit.charts import (
    ARRIVAL,
    Axis,
    Plot,
    boxes,
    caption,
    cell,
    fixed,
    label,
    labels,
    placed,
    rows,
)
from selection_lab.kit.colors import INK, RESULT, SELECTION, SOURCE
from selection_lab.kit.frame import Dataset
from selection_lab.kit.numbers import Value

PEOPLE = 100
TOWN_KEY = "[✚]{.f} ill, [●]{.f} well, [◯]{.s} selected."
CROSS = "M-.36-1h.72v.64H1v.72H.36V1h-.72V.36H-1v-.72h.64z"


def town_rows(selection: Selection[Fraction]) -> Dataset:
    counts = headcount(selection, PEOPLE)
    (ill, well), everyone_ill = counts.selected, counts.source[0]
    return {
        "ill": [everyone_ill],
        "ill_selected": [ill],
        "well_selected": [well],
        "town": [f"{everyone_ill} of {PEOPLE} are ill"],
        "sample": [f"{ill} of {ill + well} are ill" if ill + well else "nobody comes"],
    }


def town(table: str, after: int) -> Plot:
    """A square of people: the ill are crosses, the well are discs, and the selected are ringed.

    The table comes from `town_rows`. The ill fill the square from its top and the well from its
    bottom, so nobody changes place as the counts do.
    """
    side = isqrt(PEOPLE)
    places = range(PEOPLE)
    everyone = fixed(
        place=places, x=[place % side for place in places], y=[place // side for place in places]
    )
    is_ill = f"datum.place < {cell(table, 'ill')}"
    is_selected = (
        f"datum.place < {cell(table, 'ill_selected', after)}"
        f" || datum.place >= {PEOPLE} - {cell(table, 'well_selected', after)}"
    )
    area = f"pow(min(width, height) / {side} / unit, 2)"  # of one person's plot of ground
    return Plot(
        x=Axis(None, -0.5, side - 0.5),
        y=Axis(None, side - 0.5, -0.5),
        right=6,
        top=4,
        layers=[rings(everyone, is_selected, area), crowd(everyone, is_ill, area, SOURCE)],
    )


def crossing(after: int = 1, sample: str = "The sample") -> Plot:
    """The town beside its sample. The selected walk across, one after another, and leave a ring."""
    side, across = isqrt(PEOPLE), 2 * isqrt(PEOPLE) + 1.5
    ill, well = cell("people", "ill_selected", after), cell("people", "well_selected", after)
    everyone = fixed(place=range(PEOPLE)).transform_calculate(
        x=f"datum.place % {side}", y=f"floor(datum.place / {side})"
    )
    is_ill = f"datum.place < {cell('people', 'ill')}"
    is_selected = f"datum.place < {ill} || datum.place >= {PEOPLE} - {well}"
    walkers = (
        everyone.transform_filter(is_selected)
        .transform_calculate(seat=f"{is_ill} ? datum.place : {ill} + {PEOPLE - 1} - datum.place")
        .transform_calculate(way=f"clamp(3 * {ARRIVAL} - 2 * datum.seat / ({ill} + {well}), 0, 1)")
        .transform_calculate(
            x=f"lerp([datum.x, {across - side} + datum.seat % {side}], datum.way)",
            y=f"lerp([datum.y, floor(datum.seat / {side})], datum.way)",
        )
    )
    area = f"pow(min(width / {across}, height / {side}) / unit, 2)"
    left, right = -0.5, across - side - 0.5
    name: dict[str, Any] = {"align": "left", "dy": -29, "fontWeight": 600, "fontSize": 15}
    count: dict[str, Any] = {"align": "left", "dy": -12}
    return Plot(
        x=Axis(None, -0.5, across - 0.5),
        y=Axis(None, side - 0.5, -0.5),
        right=6,
        top=40,
        layers=[
            boxes(
                fixed(x=[right]), "x", across - 0.5, -0.5, side - 0.5, color=RESULT, opacity=0.08
            ),
            rings(everyone, is_selected, area),
            crowd(everyone, is_ill, area, SOURCE),
            crowd(walkers, is_ill, area, RESULT),
            caption(left, -0.5, "The town", SOURCE, **name),
            caption(right, -0.5, sample, RESULT, **name),
            labels(rows("people"), left, -0.5, "town", **count),
            labels(rows("people", after), right, -0.5, "sample", **count),
        ],
    )


def joining() -> Plot:
    return crossing(sample="The joiners")


def crowd(people: alt.Chart, is_ill: str, area: str, color: str) -> alt.Chart:
    """A cross or a disc at each row's x and y. `is_ill` and `area` are Vega expressions."""
    marks = people.mark_point(
        filled=True,
        color=color,
        size=alt.ExprRef(f"({is_ill} ? 0.33 : 0.2) * {area}"),
        shape=alt.ExprRef(f"{is_ill} ? '{CROSS}' : 'circle'"),
        opacity=alt.ExprRef(f"{is_ill} ? 1 : 0.55"),
    )
    return placed(marks, x="x", y="y")


def rings(people: alt.Chart, is_selected: str, area: str) -> alt.Chart:
    marks = people.mark_point(
        stroke=SELECTION,
        strokeWidth=2,
        fill=SELECTION,
        fillOpacity=0.16,
        size=alt.ExprRef(f"0.72 * {area}"),
        opacity=alt.ExprRef(f"{is_selected} ? 1 : 0"),
    )
    return placed(marks, x="x", y="y")


def bar_rows(shares: Sequence[Value], label: str) -> Dataset:
    ill, well = shares
    return {"ill": [ill], "well": [well], "label": [label]}


def no_bar(reason: str) -> Dataset:
    return bar_rows((0, 0), reason)


def bar(
    table: str, name: str, color: str, row: float, after: int, ink: str = INK
) -> list[alt.Chart]:
    """The ill are solid and the well are faint, end to end. The table comes from `bar_rows`.

    With its name and label, it fills one unit of a y axis that counts rows from the top.
    """
    top = row + 0.48
    shares = rows(table, after).transform_calculate(
        start="0", end="datum.ill + datum.well", top=f"{top}", foot=f"{row + 0.92}"
    )
    above: dict[str, Any] = {"baseline": "bottom", "dy": -4}
    return [
        caption(0, top, name, color, align="left", fontWeight=600, **above),
        boxes(shares, "start", "ill", "top", "foot", color=color, stroke=color),
        boxes(shares, "ill", "end", "top", "foot", color=color, fillOpacity=0.2, stroke=color),
        label(shares, 1, "top", ink, align="right", **above),
    ]
