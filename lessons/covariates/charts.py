"""The town and the sample as squares, the curves against age, and the two fits."""

from typing import Any

import altair as alt

from lessons.kit.charts import (
    DASHED,
    DOTTED,
    HALO,
    Axis,
    Plot,
    boxes,
    caption,
    cell,
    dots,
    fixed,
    labels,
    line,
    placed,
    rows,
)
from lessons.kit.colors import FAINT, INK, PAPER, RESULT, SELECTION, SOURCE, TOTAL, WRONG

HALVES = (0, 0.5, 1)
AGE = Axis("Age, x", 0, 1, HALVES)
ILL = Axis("Share ill", 0, 1, HALVES)
BOLD: dict[str, Any] = {"fontWeight": 600, **HALO}
CLEARING: dict[str, Any] = HALO | {"strokeWidth": 8}  # breaks the line of the truth
LOGITS = 6  # how far the axis of log odds runs each way
COEFFICIENTS = (-5, 7)


def town() -> Plot:
    def selected(**style: Any) -> alt.Chart:
        return boxes(rows("selected"), "left", "right", "low", "high", **style)

    solid = alt.ExprRef("datum.ill ? 1 : 0.25")
    marked = [selected(color=PAPER), selected(color=SELECTION, fillOpacity=solid, stroke=INK)]
    return _square("town", "Share of the town", SOURCE, 0, marked)


def sample() -> Plot:
    return _square("sample", "Share of the sample", RESULT, 3, [_notice(0.5, 0.5)])


def _square(table: str, title: str, color: str, after: int, more: list[alt.Chart]) -> Plot:
    """A column for each group, as wide as its share, with the ill at the bottom."""
    columns = rows(table, after).transform_calculate(
        floor="0", ceiling="1", edge="datum.group == 'Young' ? 0 : 1"
    )
    above: dict[str, Any] = {
        "align": alt.ExprRef("datum.edge ? 'right' : 'left'"),
        "baseline": "bottom",
    }
    gap: dict[str, Any] = {"color": color, "stroke": PAPER, "strokeWidth": 2}
    return Plot(
        x=Axis(title, 0, 1, HALVES),
        y=Axis(None, 0, 1),
        left=12,
        top=44,
        layers=[
            boxes(columns, "left", "right", "ill", "ceiling", fillOpacity=0.16, **gap),
            boxes(columns, "left", "right", "floor", "ill", **gap),
            *more,
            labels(columns, "edge", "ceiling", "group", color, dy=-23, fontWeight=600, **above),
            labels(columns, "edge", "ceiling", "label", dy=-5, **above),
        ],
    )


def _notice(x: float, y: float) -> alt.Chart:
    return labels(rows("notice").transform_calculate(x=f"{x}", y=f"{y}"), "x", "y", "text", **HALO)


def log_odds() -> Plot:
    y = Axis("Log odds of illness", -LOGITS, LOGITS, range(-LOGITS, LOGITS + 1, 3))
    return _town_and_sample(y, "logit")


def shares() -> Plot:
    return _town_and_sample(ILL, "share")


def _town_and_sample(y: Axis, column: str) -> Plot:
    """Each curve is named at its start, on the side away from the other."""
    town, sample = cell("town", column), cell("sample", column, 3)
    lower = f"{cell('sample', 'Z', 3)} && {sample} < {town}"
    margin = (y.high - y.low) / 12

    def name(table: str, after: int, text: str, color: str, below: int) -> alt.Chart:
        named = rows(table, after).transform_calculate(
            level=f"clamp(datum.{column}, {y.low + margin}, {y.high - margin})",
            text=f"datum.x == 0 ? '{text}' : ''",
        )
        dy = alt.ExprRef(f"{lower} ? {below} : {-below}")
        return labels(named, "x", "level", "text", color, align="left", dx=6, dy=dy, **BOLD)

    return Plot(
        x=AGE,
        y=y,
        top=24,
        layers=[
            line(rows("town"), "x", column, SOURCE, strokeWidth=4),
            line(rows("sample", after=3), "x", column, RESULT, strokeDash=DASHED),
            name("town", 0, "Town", SOURCE, below=-16),
            name("sample", 3, "Sample", RESULT, below=24),
            _notice(0.5, y.high),
        ],
    )


def chances() -> Plot:
    ends = rows("ends").transform_calculate(
        x="1",
        ill="'a'",
        well="'b'",
        apart="max(0, 0.07 - abs(datum.a - datum.b) / 2) * (datum.a < datum.b ? -1 : 1)",
        at_a="datum.a + datum.apart",
        at_b="datum.b - datum.apart",
    )
    beside: dict[str, Any] = {"align": "left", "dx": 5, "fontWeight": 600}
    return Plot(
        x=AGE,
        y=Axis("Chance of selection", 0, 1, HALVES),
        right=22,
        top=24,
        layers=[
            line(rows("chances"), "x", "a", SELECTION, clip=False),
            line(rows("chances"), "x", "b", SELECTION, strokeDash=DASHED, clip=False),
            line(rows("sample"), "x", "Z", TOTAL, strokeDash=DOTTED, strokeWidth=3, clip=False),
            labels(ends, "x", "at_a", "ill", SELECTION, **beside),
            labels(ends, "x", "at_b", "well", SELECTION, **beside),
        ],
    )


def fits() -> Plot:
    return Plot(
        x=AGE,
        y=ILL,
        layers=[
            line(rows("town"), "x", "share", SOURCE, strokeWidth=8, opacity=0.3),
            line(rows("plain", after=1), "x", "share", WRONG, strokeDash=DASHED),
            line(rows("repaired", after=3), "x", "share", RESULT),
            _notice(0.5, 0.5),
            dots(rows("seen"), "x", "share", INK, size=70),
        ],
    )


def coefficients() -> Plot:
    low, high = COEFFICIENTS
    truth = rows("truth").transform_calculate(bottom="datum.row + 0.08", top="datum.row + 0.72")
    rule = truth.mark_rule(color=SOURCE, strokeWidth=2, strokeDash=DOTTED)
    return Plot(
        x=Axis("Coefficient", low, high, range(-4, high, 2)),
        y=Axis(None, 0, 2),
        left=12,
        top=0,
        layers=[
            line(fixed(x=[low, high], y=[1, 1]), "x", "y", FAINT, strokeWidth=1),
            caption(low, 1.88, "Intercept, α", INK, align="left", fontWeight=600),
            caption(low, 0.88, "Slope, β", INK, align="left", fontWeight=600),
            placed(rule, x="value", y="bottom", y2="top"),
            *_estimates("plain", "Plain", WRONG, 0.52, after=1),
            *_estimates("repaired", "Repaired", RESULT, 0.18, after=3),
            _notice((low + high) / 2, 1.4),
        ],
    )


def _estimates(table: str, name: str, color: str, level: float, after: int) -> list[alt.Chart]:
    low, high = COEFFICIENTS
    fit = rows(f"{table}_coefficients", after).transform_calculate(
        level=f"datum.row + {level}",
        middle=f"clamp(datum.value, {low + 2.2}, {high - 2.2})",
        text=f"'{name} ' + datum.label",
    )
    rule = fit.mark_rule(color=color, strokeWidth=3, clip=True)
    return [
        placed(rule, x="low", x2="high", y="level"),
        dots(fit, "value", "level", color, size=36, stroke=color, clip=True),
        labels(fit, "middle", "level", "text", color, baseline="bottom", dy=-8, **CLEARING),
    ]


def by_mix() -> Plot:
    return _likelihood("by_mix", "old", "Share old, w")


def by_illness() -> Plot:
    return _likelihood("by_illness", "p1", "Old who are ill, p(1)")


def _likelihood(table: str, setting: str, title: str) -> Plot:
    return Plot(
        x=Axis(title, 0, 1, HALVES),
        y=Axis("Likelihood, L", 0, 0.25, (0, 0.1, 0.2)),
        layers=[
            line(rows(table, after=2), "value", "L", RESULT, clip=False),
            dots(rows("now", after=2), setting, "L", RESULT),
        ],
    )
