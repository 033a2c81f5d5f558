"""The bars that lose their zero, and the seen mean against the rate."""

from typing import Any

import altair as alt

from lessons.poisson.frame import COUNTS, TALLEST
from selection_lab.kit.charts import (
    DASHED,
    DOTTED,
    HALO,
    Axis,
    Plot,
    boxes,
    caption,
    dots,
    fixed,
    labels,
    line,
    rows,
    rules,
)
from selection_lab.kit.colors import INK, MUTED, RESULT, SOURCE

CLEAR = 1.7  # labels start to the right of the two bars that can be tall
PALE: dict[str, Any] = {"color": SOURCE, "fillOpacity": 0.2, "stroke": SOURCE}


def bars() -> Plot:
    removed: dict[str, Any] = {"fillOpacity": 0, "stroke": INK, "strokeDash": [4, 3]}
    tall = rows("tall", after=3).transform_calculate(x=str(CLEAR), y="0.39")
    zero = _bar("zero", 1, "0").transform_calculate(foot=f"min(datum.source, {TALLEST})")
    return Plot(
        x=Axis("Count, y", -0.6, COUNTS[-1] + 0.6, range(0, COUNTS.stop, 2)),
        y=Axis("Probability", 0, TALLEST, (0, 0.2, 0.4, 0.6)),
        left=50,
        right=4,
        top=16,
        layers=[
            boxes(_bar("counts", 0, "datum.count"), "start", "end", "low", "high", **PALE),
            # The source's zero bar fades once the first step has removed it.
            boxes(
                _bar("zero", 0, "0"),
                *("start", "end", "low", "high"),
                **PALE,
                opacity=alt.ExprRef("shown >= 1 ? 0 : 1"),
            ),
            boxes(zero, "start", "end", "low", "high", **removed),
            boxes(
                _bar("counts", 3, "datum.count").transform_calculate(
                    grown=f"min(datum.seen, {TALLEST})"
                ),
                *("start", "end", "high", "grown"),
                color=RESULT,
            ),
            _cut(zero, "source", INK),
            _cut(_bar("counts", 3, "datum.count"), "seen", RESULT),
            *_flag(zero.transform_calculate(mean="0"), 0.57, INK, strokeDash=DOTTED),
            *_flag(rows("rate").transform_calculate(foot="0"), 0.51, SOURCE, strokeDash=DASHED),
            *_flag(rows("seen_mean", 4).transform_calculate(foot="0"), 0.45, RESULT),
            labels(tall, "x", "y", "label", MUTED, align="left", dx=4, **HALO),
        ],
    )


def _bar(table: str, after: int, count: str) -> alt.Chart:
    return rows(table, after).transform_calculate(
        middle=count,
        start=f"{count} - 0.42",
        end=f"{count} + 0.42",
        low="0",
        high=f"min(datum.source, {TALLEST})",
    )


def _cut(bar: alt.Chart, height: str, color: str) -> alt.Chart:
    """An arrowhead on each bar that passes the top of the axis."""
    cut = bar.transform_filter(f"datum.{height} > {TALLEST}").transform_calculate(top=str(TALLEST))
    return dots(cut, "middle", "top", color, shape="triangle-up", yOffset=-7)


def _flag(layer: alt.Chart, height: float, color: str, **style: Any) -> list[alt.Chart]:
    """A pole at the row's `mean`, with its label at this height."""
    flag = layer.transform_calculate(top=str(height), clear=f"max(datum.mean, {CLEAR})")
    has_room = "datum.mean < 7.5"
    return [
        rules(flag, color, {"x": "mean", "y": "foot", "y2": "top"}, strokeWidth=1.5, **style),
        rules(flag, color, {"x": "mean", "x2": "clear", "y": "top"}, strokeWidth=1.5, **style),
        labels(
            flag,
            *("clear", "top", "label", color),
            align=alt.ExprRef(f"{has_room} ? 'left' : 'right'"),
            dx=alt.ExprRef(f"{has_room} ? 4 : -5"),
            fontWeight=600,
            **HALO,
        ),
    ]


def curve() -> Plot:
    point = rows("point", after=4)
    ticks = (0, 2, 4, 6, 8, 10)
    is_low = "datum.rate < 4.5"
    return Plot(
        x=Axis("Rate, λ", 0, 10, ticks),
        y=Axis("Mean of the seen counts, μ", 0, 10.2, (1, *ticks[1:])),
        left=46,
        top=16,
        layers=[
            line(fixed(x=[0, 10], y=[0, 10]), "x", "y", MUTED, strokeWidth=1.5, strokeDash=DASHED),
            caption(7.8, 6.8, "μ = λ", align="left"),
            line(rows("curve", after=4), "rate", "seen_mean", RESULT),
            dots(point, "rate", "seen_mean", RESULT),
            labels(
                point,
                *("rate", "seen_mean", "label", RESULT),
                align=alt.ExprRef(f"{is_low} ? 'left' : 'right'"),
                dx=alt.ExprRef(f"{is_low} ? 12 + 24 * (datum.seen_mean - datum.rate) : -10"),
                dy=alt.ExprRef(f"{is_low} ? 6 : -6"),
                **HALO,
            ),
        ],
    )
