"""The town, its three bars, and the curve of q against p."""

import altair as alt

from lessons.shared.town import bar, town
from selection_lab.kit.charts import (
    DASHED,
    DOTTED,
    HALO,
    QUARTERS,
    Axis,
    Plot,
    away_from_edge,
    dots,
    fixed,
    labels,
    line,
    rows,
    rules,
)
from selection_lab.kit.colors import MUTED, RESULT, SELECTION, SOURCE, TOTAL


def people() -> Plot:
    return town("people", after=1)


def shares() -> Plot:
    total = rows("total", after=2).transform_calculate(top="1.48", foot="2.12", level="2.06")
    return Plot(
        x=Axis("Share", 0, 1, QUARTERS),
        y=Axis(None, 3, 0),
        left=12,
        top=0,
        layers=[
            *bar("source", "Town", SOURCE, row=0, after=0),
            *bar("weights", "Weights", SELECTION, row=1, after=1),
            *bar("sample", "Sample", RESULT, row=2, after=3),
            rules(total, TOTAL, {"x": "Z", "y": "top", "y2": "foot"}, strokeWidth=3),
            labels(total, "Z", "level", "label", TOTAL, **away_from_edge("Z", 0.6, gap=6)),
        ],
    )


def curve() -> Plot:
    point = rows("point", after=3)
    below_top = alt.ExprRef("datum.q > 0.9 ? 16 : datum.q < 0.1 ? -14 : datum.p < 0.5 ? 10 : -10")
    return Plot(
        x=Axis("Share ill in the town, p", 0, 1, QUARTERS),
        y=Axis("Share ill in the sample, q", 0, 1, QUARTERS),
        layers=[
            line(fixed(p=[0, 1], q=[0, 1]), "p", "q", MUTED, strokeWidth=1.5, strokeDash=DASHED),
            line(rows("curve", after=3), "p", "q", RESULT, clip=False),
            rules(point, RESULT, {"x": "p", "y": "q", "y2": "p"}, strokeDash=DOTTED),
            dots(point, "p", "q", RESULT),
            labels(
                point, "p", "q", "label", RESULT, dy=below_top, **HALO, **away_from_edge("p", 0.5)
            ),
        ],
    )
