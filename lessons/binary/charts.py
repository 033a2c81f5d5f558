"""The town, its three bars, and the curve of q against p."""

from typing import Any

import altair as alt

from lessons.binary.frame import PEOPLE
from lessons.kit.charts import (
    DASHED,
    DOTTED,
    HALO,
    Axis,
    Plot,
    away_from_edge,
    boxes,
    caption,
    dots,
    fixed,
    labels,
    line,
    rows,
)
from lessons.kit.colors import MUTED, RESULT, SELECTION, SOURCE, TOTAL
from lessons.kit.shared_charts import town

QUARTERS = (0, 0.25, 0.5, 0.75, 1)


def people() -> Plot:
    return town("people", PEOPLE, after=1)


def shares() -> Plot:
    total = rows("total", after=2).transform_calculate(low="0.88", high="1.5", below="0.94")
    return Plot(
        x=Axis("Share", 0, 1, QUARTERS),
        y=Axis(None, 0, 3),
        left=12,
        top=0,
        layers=[
            *_bar("source", "Town", SOURCE, level=2, after=0),
            *_bar("weights", "Weights", SELECTION, level=1, after=1),
            *_bar("sample", "Sample", RESULT, level=0, after=3),
            total.mark_rule(color=TOTAL, strokeWidth=3).encode(x="Z:Q", y="low:Q", y2="high:Q"),
            labels(total, "Z", "below", "label", TOTAL, **away_from_edge("Z", 0.6, gap=6)),
        ],
    )


def _bar(table: str, name: str, color: str, level: int, after: int) -> list[alt.Chart]:
    """The ill are solid and the well are pale, end to end."""
    bar = rows(table, after).transform_calculate(
        start="0", end="datum.ill + datum.well", low=f"{level + 0.08}", high=f"{level + 0.5}"
    )
    above: dict[str, Any] = {"baseline": "bottom", "dy": -4}
    return [
        caption(0, level + 0.5, name, color, align="left", fontWeight=600, **above),
        boxes(bar, "start", "ill", "low", "high", color=color, stroke=color),
        boxes(bar, "ill", "end", "low", "high", color=color, fillOpacity=0.2, stroke=color),
        labels(bar, "start", "high", "label", align="left", dx=60, **above),
    ]


def curve() -> Plot:
    point = rows("point", after=3)
    below_top = alt.ExprRef("datum.q > 0.9 ? 16 : datum.q < 0.1 ? -14 : datum.p < 0.5 ? 10 : -10")
    return Plot(
        x=Axis("Share ill in the town, p", 0, 1, QUARTERS),
        y=Axis("Share ill in the sample, q", 0, 1, QUARTERS),
        layers=[
            line(fixed(p=[0, 1], q=[0, 1]), "p", "q", MUTED, strokeWidth=1.5, strokeDash=DASHED),
            line(rows("curve", after=3), "p", "q", RESULT, clip=False),
            point.mark_rule(color=RESULT, strokeDash=DOTTED).encode(x="p:Q", y="q:Q", y2="p:Q"),
            dots(point, "p", "q", RESULT),
            labels(
                point, "p", "q", "label", RESULT, dy=below_top, **HALO, **away_from_edge("p", 0.5)
            ),
        ],
    )
