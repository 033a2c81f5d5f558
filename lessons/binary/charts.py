"""The town, its three bars, and the curve of q against p."""

import altair as alt

from lessons.shared.town import bar, town
from selection_lab.kit import charts as kit
from selection_lab.kit.charts import DASHED, DOTTED, HALO, QUARTERS, Axis, Plot, rows
from selection_lab.kit.colors import MUTED, RESULT, SELECTION, SOURCE, TOTAL


def people() -> Plot:
    return town("people", after=1)


def shares() -> Plot:
    total = rows("total", after=2)
    return Plot(
        x=Axis("Share", 0, 1, QUARTERS),
        y=Axis(None, 3, 0),
        left=12,
        top=0,
        layers=[
            *bar("source", "Town", SOURCE, row=0, after=0),
            *bar("weights", "Weights", SELECTION, row=1, after=1),
            *bar("sample", "Sample", RESULT, row=2, after=3),
            kit.upright(total, "Z", 1.48, 2.12, TOTAL, strokeWidth=3),
            kit.label(total, "Z", 2.06, TOTAL, **kit.away_from_edge("Z", 0.6, gap=6)),
        ],
    )


def curve() -> Plot:
    point = rows("point", after=3)
    below_top = alt.ExprRef("datum.q > 0.9 ? 16 : datum.q < 0.1 ? -14 : datum.p < 0.5 ? 10 : -10")
    return Plot(
        x=Axis("Share ill in the town, p", 0, 1, QUARTERS),
        y=Axis("Share ill in the sample, q", 0, 1, QUARTERS),
        layers=[
            kit.guide([0, 1], [0, 1], MUTED, strokeWidth=1.5, strokeDash=DASHED),
            kit.line(rows("curve", after=3), "p", "q", RESULT, clip=False),
            kit.upright(point, "p", "q", "p", RESULT, strokeDash=DOTTED),
            kit.dots(point, "p", "q", RESULT),
            kit.label(
                point, "p", "q", RESULT, dy=below_top, **HALO, **kit.away_from_edge("p", 0.5)
            ),
        ],
    )
