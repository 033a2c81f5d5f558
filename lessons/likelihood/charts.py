"""The two log-likelihoods, the sample that they judge, and a thousand samples more."""

from typing import Any

import altair as alt

from lessons.kit.charts import (
    DASHED,
    DOTTED,
    HALO,
    Axis,
    Plot,
    away_from_edge,
    band,
    boxes,
    caption,
    dots,
    labels,
    line,
    placed,
    rows,
)
from lessons.kit.colors import INK, MUTED, RESULT, SOURCE, WRONG
from lessons.likelihood.counts import DRAWN as COUNTS
from lessons.likelihood.repeats import DRAWN as INTERVALS
from lessons.likelihood.study import HIGHEST_RATE
from selection_core.likelihood_curves import DEPTH

QUARTERS = (0, 0.25, 0.5, 0.75, 1)
SHARE = Axis("Share ill in the town, p", 0, 1, QUARTERS)
RATE = Axis("Rate of visits, λ", 0, HIGHEST_RATE, range(HIGHEST_RATE + 1))
ABOVE: dict[str, Any] = {"baseline": "bottom", "dy": -5}
CLEARING: dict[str, Any] = HALO | {"strokeWidth": 8}  # breaks the line of the truth
HEADROOM = 6  # above the peaks, for the intervals


def share_curves() -> Plot:
    flat = rows("flat", after=4).transform_calculate(x="0.5", y="0.7")
    notes = [labels(flat, "x", "y", "text", RESULT, **HALO), _notice("notice", 0.5, -3)]
    return _curves(SHARE, summed=3, notes=notes)


def rate_curves() -> Plot:
    return _curves(RATE, summed=2, notes=[])


def _curves(x: Axis, summed: int, notes: list[alt.Chart]) -> Plot:
    """The step after the sum finds the peak, and the one after that drops Z."""
    candidate = rows("candidate", after=summed)
    shape = alt.ExprRef(f"datum.height > -{DEPTH} ? 'diamond' : 'triangle-down'")
    return Plot(
        x=x,
        y=Axis("Log-likelihood − peak", -DEPTH, HEADROOM, range(-DEPTH, 1, 2)),
        top=4,
        layers=[
            *_truth(x, -DEPTH, HEADROOM, HEADROOM - 0.6),
            line(rows("naive_curve", summed + 2), "value", "height", WRONG, strokeDash=DASHED),
            line(rows("curve", summed + 1), "value", "height", RESULT),
            *_interval("fit", x, 0.7, RESULT, summed + 1),
            *_interval("naive_fit", x, 2.9, WRONG, summed + 2),
            dots(candidate, "value", "height", INK, shape=shape, size=170),
            *notes,
        ],
    )


def _truth(x: Axis, low: float, high: float, label_at: float) -> list[alt.Chart]:
    truth = rows("truth").transform_calculate(
        low=f"{low}", high=f"{high}", level=f"{label_at}", name="'Truth'"
    )
    rule = truth.mark_rule(color=SOURCE, strokeWidth=2, strokeDash=DOTTED)
    side = away_from_edge("value", 0.8 * x.high, gap=5)
    return [
        placed(rule, x="value", y="low", y2="high"),
        labels(truth, "value", "level", "name", SOURCE, fontWeight=600, **side),
    ]


def _interval(table: str, x: Axis, level: float, color: str, after: int) -> list[alt.Chart]:
    """The label slides along with the estimate, and stops short of the edges."""
    fit = rows(table, after).transform_calculate(level=f"{level}")
    room = f"min(0.5, 125 * unit / width) * {x.high}"
    named = fit.transform_calculate(middle=f"clamp(datum.estimate || 0, {room}, {x.high} - {room})")
    rule = fit.mark_rule(color=color, strokeWidth=3, clip=True)
    return [
        placed(rule, x="low", x2="high", y="level"),
        dots(fit, "estimate", "level", color, size=36, stroke=color, clip=x is RATE),
        labels(named, "middle", "level", "label", color, baseline="bottom", dy=-8, **CLEARING),
    ]


def _notice(table: str, x: float, y: float) -> alt.Chart:
    return labels(rows(table).transform_calculate(x=f"{x}", y=f"{y}"), "x", "y", "text", **HALO)


def share_fit() -> Plot:
    return Plot(
        x=Axis("Share ill in the sample", 0, 1, (0, 0.5, 1)),
        y=Axis(None, 0, 3),
        left=12,
        top=0,
        layers=[
            *_bar("sample", "Sample", MUTED, level=2, after=0),
            *_bar("expected", "◆ Candidate", INK, level=1, after=2),
            *_bar("fitted", "Peak", RESULT, level=0, after=4),
        ],
    )


def _bar(table: str, name: str, color: str, level: int, after: int) -> list[alt.Chart]:
    bar = rows(table, after).transform_calculate(
        start="0", end="1", low=f"{level + 0.12}", high=f"{level + 0.55}"
    )
    return [
        caption(0, level + 0.55, name, color, align="left", fontWeight=600, **ABOVE),
        boxes(bar, "start", "ill", "low", "high", color=color, stroke=color),
        boxes(bar, "ill", "end", "low", "high", color=color, fillOpacity=0.12, stroke=color),
        labels(bar, "end", "high", "label", align="right", **ABOVE),
        _notice(f"no_{table}", 0.5, level + 0.33),
    ]


def count_fit() -> Plot:
    seen = rows("sample").transform_calculate(
        left="datum.count - 0.4", right="datum.count + 0.4", floor="0"
    )
    zeros = rows("zeros", after=5).transform_calculate(
        left="-0.4",
        right="0.4",
        floor="0",
        top="min(datum.share, 1.05)",
        level="1.14",
        text="(datum.share > 1.05 ? '▲ ' : '') + datum.label",
    )
    outline: dict[str, Any] = {"stroke": RESULT, "strokeDash": DASHED, "strokeWidth": 2}
    return Plot(
        x=Axis("Visits, y", -0.6, COUNTS[-1] + 0.6, range(COUNTS[-1] + 1)),
        y=Axis("People ÷ n", 0, 1.2, (0, 0.5, 1)),
        top=4,
        layers=[
            boxes(seen, "left", "right", "floor", "share", color=MUTED, opacity=0.45),
            boxes(zeros, "left", "right", "floor", "top", color=RESULT, fillOpacity=0.2, **outline),
            labels(zeros, "left", "level", "text", RESULT, align="left"),
            dots(rows("expected", after=1), "count", "share", INK, shape="diamond"),
        ],
    )


def corrected_shares() -> Plot:
    return _repeats(SHARE, "", RESULT)


def naive_shares() -> Plot:
    return _repeats(SHARE, "naive_", WRONG)


def corrected_rates() -> Plot:
    return _repeats(RATE, "", RESULT)


def naive_rates() -> Plot:
    return _repeats(RATE, "naive_", WRONG)


def _repeats(x: Axis, prefix: str, color: str) -> Plot:
    """A histogram of every estimate stands on 0, and the first intervals hang below it."""
    heap = rows(prefix + "estimates", after=2).transform_calculate(floor="0")
    each = rows(prefix + "intervals", after=3).transform_calculate(
        level=f"-0.1 - 1.8 * datum.sample / {INTERVALS}", middle="(datum.low + datum.high) / 2"
    )
    rule = each.mark_rule(color=color, strokeWidth=2.5, clip=True)
    missed = alt.ExprRef(f"datum.hit || datum.middle > {x.high} ? 0 : 1")
    return Plot(
        x=x,
        y=Axis(None, -2, 1.3),
        left=14,
        top=4,
        layers=[
            band(heap, "estimate", "floor", "height", color, interpolate="step", opacity=0.55),
            placed(rule, x="low", x2="high", y="level"),
            dots(each, "middle", "level", INK, shape="cross", angle=45, size=70, opacity=missed),
            *_truth(x, -2, 1.3, 1.17),
            *([_notice("notice", 0.5, -0.3)] if x is SHARE else []),
        ],
    )
