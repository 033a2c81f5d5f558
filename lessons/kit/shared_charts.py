"""Charts that more than one lesson draws."""

from math import isqrt

import altair as alt

from lessons.kit.charts import Axis, Plot, cell, fixed, placed
from lessons.kit.colors import SELECTION, SOURCE

CROSS = "M-.36-1h.72v.64H1v.72H.36V1h-.72V.36H-1v-.72h.64z"


def town(table: str, people: int, after: int) -> Plot:
    """A square of people: the ill are crosses, the well are discs, and the selected are ringed.

    The table has one row of counts: `ill`, `ill_selected` and `well_selected`. The ill fill the
    square from its top and the well from its bottom, so nobody changes place as the counts do.
    """
    side = isqrt(people)
    places = range(people)
    everyone = fixed(
        place=places, x=[place % side for place in places], y=[place // side for place in places]
    )
    is_ill = f"datum.place < {cell(table, 'ill')}"
    is_selected = (
        f"datum.place < {cell(table, 'ill_selected', after)}"
        f" || datum.place >= {people} - {cell(table, 'well_selected', after)}"
    )
    area = f"pow(min(width, height) / {side} / unit, 2)"  # of one person's plot of ground
    return Plot(
        x=Axis(None, -0.5, side - 0.5),
        y=Axis(None, side - 0.5, -0.5),
        right=6,
        top=4,
        layers=[rings(everyone, is_selected, area), crowd(everyone, is_ill, area, SOURCE)],
    )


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
