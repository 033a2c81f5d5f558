"""Multiply, add and divide along the scale; then benefit, family by family and on average."""

from typing import Any

import altair as alt

from lessons.shared.program import FUNCTIONING, PERCENT_MARGIN, squeezed, squeezed_axis
from selection_lab.kit import charts as kit
from selection_lab.kit.charts import DASHED, DOTTED, HALO, HALVES, Axis, Plot, cell, rows
from selection_lab.kit.colors import RESULT, SELECTION, SOURCE, TOTAL

DENSITY = Axis("Density", 0, 1.6, (0, 0.5, 1, 1.5))
CHANCE = Axis("Chance of joining, s", 0, 1, HALVES, ".0%")
BENEFIT = squeezed_axis("Benefit B, in dollars", 0, 25, (0, 1, 2, 5, 10, 20))
USUAL_BENEFIT = squeezed_axis("Benefit, $ (uneven scale)", 0.2, 7, (0.5, 1, 2, 5))


def rule() -> Plot:
    return Plot(
        x=FUNCTIONING,
        y=CHANCE,
        left=PERCENT_MARGIN,
        layers=[
            kit.line(rows("curves", after=1), "F", "chance", SELECTION, clip=False),
            kit.dots(rows("family", after=1), "F", "chance", SELECTION),
        ],
    )


def weights() -> Plot:
    curves = rows("curves", after=2)
    total = rows("total", after=3)
    return Plot(
        x=FUNCTIONING,
        y=DENSITY,
        layers=[
            kit.band(curves, "F", 0, "weight", TOTAL, opacity=0.25),
            _population(),
            kit.caption(3.25, 0.7, "The town, f", SOURCE, dy=-14),
            kit.line(curves, "F", "weight", SELECTION),
            kit.dots(rows("family"), "F", "population", SOURCE, shape="square", size=70),
            kit.dots(rows("family", after=2), "F", "weight", SELECTION),
            kit.label(total, 1, DENSITY.high, TOTAL, align="left", dx=8, dy=8, fontWeight=600),
        ],
    )


def joiners() -> Plot:
    curve = rows("joiners", after=4)
    peak = rows("peak", after=4).transform_calculate(
        height=f"min(datum.density, {DENSITY.high - 0.15})",
        name=f"datum.density > {DENSITY.high} ? 'Joiners ↑' : 'Joiners'",
    )
    beside = kit.away_from_edge("F", 2.5, gap=0)
    return Plot(
        x=FUNCTIONING,
        y=DENSITY,
        layers=[
            kit.band(curve, "F", 0, "density", RESULT),
            _population(),
            kit.line(curve, "F", "density", RESULT),
            kit.dots(rows("family_joined", after=4), "F", "density", RESULT, clip=True),
            kit.labels(
                peak, "F", "height", "name", RESULT, dy=-10, fontWeight=600, **beside, **HALO
            ),
            kit.label(rows("nobody", after=4), 2.5, 1.2, fontWeight=600),
        ],
    )


def averages() -> Plot:
    return _averages(BENEFIT)


def close_up() -> Plot:
    return _averages(USUAL_BENEFIT)


def _averages(y: Axis) -> Plot:
    """A family's dot is filled in proportion to its chance of joining."""
    families = squeezed(rows("families"), "benefit")
    filled = squeezed(rows("families", after=2), "benefit")
    rings = families.mark_point(color=SOURCE, size=90, strokeWidth=1, opacity=1, clip=True)
    by_chance = {"fillOpacity": alt.ExprRef("datum.chance"), "size": 90, "strokeWidth": 0}
    return Plot(
        x=FUNCTIONING,
        y=y,
        right=60,
        layers=[
            kit.placed(rings, x="F", y="benefit_at"),
            kit.dots(filled, "F", "benefit_at", SELECTION, clip=True, **by_chance),
            *_average(
                "trial",
                "Trial",
                SOURCE,
                1,
                f">= {cell('community', 'benefit', 2)}",
                strokeDash=DASHED,
            ),
            *_average("community", "Joiners", RESULT, 2, f"> {cell('trial', 'benefit', 1)}"),
            kit.label(rows("nobody", after=2), 2.5, y.high - 0.2, fontWeight=600),
        ],
    )


def _average(
    table: str, name: str, color: str, after: int, higher: str, **style: Any
) -> list[alt.Chart]:
    """A level line. Its name is set off from the other's, since the two can coincide."""
    mean = squeezed(rows(table, after), "benefit")
    height = f"clamp(datum.benefit_at, 0.3, {BENEFIT.high - 0.1})"
    apart = alt.ExprRef(f"datum.benefit {higher} ? -8 : 8")
    return [
        kit.rules(mean, color, {"y": "benefit_at"}, strokeWidth=2.5, clip=True, **style),
        kit.tag(mean, 4, height, name, color, align="left", dx=6, dy=apart, fontWeight=600),
    ]


def covariance() -> Plot:
    trial = squeezed(rows("trial", after=1), "benefit")
    share = rows("share", after=2)
    families = squeezed(rows("families", after=3), "benefit")
    in_range = families.transform_filter(f"datum.benefit_at <= {BENEFIT.high}")
    return Plot(
        x=BENEFIT,
        y=CHANCE,
        left=PERCENT_MARGIN,
        right=22,
        top=22,
        layers=[
            kit.rules(trial, SOURCE, {"x": "benefit_at"}, strokeWidth=1.5, strokeDash=DASHED),
            kit.tag(
                trial, "benefit_at", 1, "Average B", SOURCE, align="left", dy=-12, fontWeight=600
            ),
            kit.rules(share, TOTAL, {"y": "Z"}, strokeWidth=1.5, strokeDash=DOTTED),
            kit.tag(share, BENEFIT.high, "Z", "Z", TOTAL, align="left", dx=5, fontWeight=600),
            kit.dots(in_range, "benefit_at", "chance", SELECTION, size=70),
        ],
    )


def _population() -> alt.Chart:
    return kit.line(rows("curves"), "F", "population", SOURCE, strokeDash=DASHED)
