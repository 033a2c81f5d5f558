"""Two towns and their samples, the ridge and its height, and what knowledge leaves of it."""

from typing import Any

import altair as alt

from lessons.shared.town import bar, town
from selection_lab.kit.charts import (
    DASHED,
    HALO,
    HALVES,
    Axis,
    Plot,
    band,
    boxes,
    caption,
    dots,
    fixed,
    labels,
    line,
    notice,
    placed,
    rows,
    rules,
)
from selection_lab.kit.colors import FAINT, INK, MUTED, RESULT, SELECTION, SOURCE, TOTAL, WRONG

PREVALENCE = Axis("Share ill in the town, p", 0, 1, HALVES)
RATIO = Axis("Ratio of chances, a/b", 0.01, 200, (0.01, 0.1, 1, 10, 100), log=True)


def your_people() -> Plot:
    return town("your_people", after=1)


def next_people() -> Plot:
    return town("next_people", after=2)


def people_on_the_ridge() -> Plot:
    return town("people", after=1)


def samples() -> Plot:
    return Plot(
        x=Axis("Share", 0, 1, HALVES),
        y=Axis(None, 4.25, 0),
        left=12,
        top=0,
        layers=[
            *bar("your_weights", "Your weights", SELECTION, row=0, after=1, ink=TOTAL),
            *bar("next_weights", "Next town's weights", SELECTION, row=1, after=2, ink=TOTAL),
            *bar("your_sample", "Your sample", RESULT, row=2.2, after=3, ink=RESULT),
            *bar("next_sample", "Next town's sample", RESULT, row=3.2, after=3, ink=RESULT),
        ],
    )


def ridge() -> Plot:
    return _on_the_ridge(
        band(rows("ridge", after=1), "p", "low", "high", RESULT, opacity=0.25),
        line(rows("ridge", after=1), "p", "ratio", RESULT, strokeWidth=1.5),
    )


def remaining_ridge() -> Plot:
    return _on_the_ridge(
        line(rows("ridge", after=1), "p", "ratio", MUTED, strokeWidth=1),
        line(rows("open_ridge", after=2), "p", "ratio", RESULT, strokeWidth=4),
        notice(0.6, 60, after=2, color=WRONG),
    )


def _on_the_ridge(*layers: alt.Chart) -> Plot:
    point = rows("point", after=1)
    is_left = "datum.p < 0.5"
    # Above the ridge there is room on the right, and below it on the left.
    beside = labels(
        point,
        *("p", "ratio", "label", INK),
        align=alt.ExprRef(f"{is_left} ? 'left' : 'right'"),
        dx=alt.ExprRef(f"{is_left} ? 8 : -8"),
        dy=alt.ExprRef(f"{is_left} ? -11 : datum.p > 0.96 ? -4 : 17"),
        **HALO,
    )
    equal = line(
        fixed(p=[0, 1], ratio=[1, 1]), "p", "ratio", MUTED, strokeWidth=1, strokeDash=DASHED
    )
    name = caption(1, 1, "a = b", align="right", dy=10)
    return Plot(
        PREVALENCE, RATIO, [equal, name, *layers, dots(point, "p", "ratio", RESULT), beside], top=18
    )


def height() -> Plot:
    flat, peak = rows("along_ridge", after=3), rows("equal_chances", after=3)
    names = flat.transform_filter("datum.p == 0.5").transform_calculate(
        level="'along the ridge'", assumed="'assuming|a = b'", x="0.03", y="0.88"
    )
    two_lines: dict[str, Any] = {"lineBreak": "|", "lineHeight": 16}
    return Plot(
        x=PREVALENCE,
        y=Axis("Likelihood, relative to the best", 0, 1.05, HALVES),
        left=50,
        top=18,
        layers=[
            line(peak, "p", "likelihood", WRONG, strokeWidth=2, strokeDash=DASHED),
            line(flat, "p", "likelihood", RESULT),
            dots(rows("height", after=3), "p", "likelihood", RESULT),
            labels(names, "p", "likelihood", "level", RESULT, baseline="bottom", dy=-8),
            labels(names, "x", "y", "assumed", WRONG, align="left", **two_lines, **HALO),
        ],
    )


def ranges() -> Plot:
    each = rows("ranges", after=2).transform_calculate(left="0", level="datum.row + 0.68")
    color = alt.ExprRef(f"datum.row == 0 ? '{SOURCE}' : datum.row == 3 ? '{TOTAL}' : '{SELECTION}'")
    tracks = fixed(low=[0] * 4, high=[1] * 4, level=[row + 0.68 for row in range(4)])
    span = {"x": "low", "x2": "high", "y": "level"}
    settled = each.transform_filter("datum.low == datum.high")
    return Plot(
        x=Axis("Values that fit", 0, 1, HALVES),
        y=Axis(None, 4, 0),
        left=12,
        top=0,
        layers=[
            rules(tracks, FAINT, span, strokeWidth=2),
            placed(each.mark_rule(stroke=color, strokeWidth=10), **span),
            placed(settled.mark_circle(fill=color, size=150, opacity=1), x="low", y="level"),
            labels(each, "left", "level", "label", align="left", baseline="bottom", dy=-9),
            notice(0.5, 2.15, after=2, color=WRONG),
        ],
    )


def chances() -> Plot:
    square = rows("any_chances", after=2)
    return Plot(
        x=Axis("Chance if ill, a", 0, 1, HALVES),
        y=Axis("Chance if well, b", 0, 1, HALVES),
        left=50,
        top=18,
        layers=[
            line(fixed(a=[0, 1], b=[0, 1]), "a", "b", MUTED, strokeWidth=1, strokeDash=DASHED),
            boxes(square, "low", "high", "low", "high", color=SELECTION, fillOpacity=0.3),
            line(rows("chances", after=2), "a", "b", SELECTION, strokeWidth=4, clip=False),
            dots(rows("settled_chances", after=2), "a", "b", SELECTION, size=170),
            notice(0.36, 0.85, after=2, color=WRONG),
        ],
    )
