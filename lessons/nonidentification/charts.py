"""Two towns and their samples, the ridge and its height, and what knowledge leaves of it."""

from typing import Any

import altair as alt

from lessons.nonidentification.sample import Q
from lessons.shared.town import bar, town
from lessons.shared.two_crowds import two_crowds
from selection_lab.kit import charts as kit
from selection_lab.kit.charts import DASHED, HALO, HALVES, QUARTERS, Axis, Plot, fixed, rows
from selection_lab.kit.colors import FAINT, MUTED, RESULT, SELECTION, SOURCE, TOTAL, WRONG

PERCENTS = {0.0: "0", 0.5: "50%", 1.0: "100%"}  # "0%" would touch the label of the other axis
PREVALENCE = Axis("Share ill in the town, p", 0, 1, PERCENTS)
RATIO = Axis("Ratio of chances, a/b", 0.01, 200, (0.01, 0.1, 1, 10, 100), log=True)


def your_people() -> Plot:
    return town("your_people", after=1)


def next_people() -> Plot:
    return town("next_people", after=2)


def both_towns() -> Plot:
    return two_crowds(("Your town", "your_people", 1), ("The other town", "next_people", 0))


def people_on_the_ridge() -> Plot:
    return town("people", after=1)


def samples() -> Plot:
    return Plot(
        x=Axis("Share", 0, 1, HALVES, ".0%"),
        y=Axis(None, 4.25, 0),
        left=12,
        right=20,
        top=0,
        layers=[
            *bar("your_weights", "Your weights", SELECTION, row=0, after=1, ink=TOTAL),
            *bar("next_weights", "Other town's weights", SELECTION, row=1, after=2, ink=TOTAL),
            *bar("your_sample", "Your sample", RESULT, row=2.2, after=3, ink=RESULT),
            *bar("next_sample", "Other town's sample", RESULT, row=3.2, after=3, ink=RESULT),
        ],
    )


def ridge() -> Plot:
    return _on_the_ridge(
        kit.band(rows("ridge", after=1), "p", "low", "high", RESULT, opacity=0.25),
        kit.line(rows("ridge", after=1), "p", "ratio", RESULT, strokeWidth=1.5),
    )


def bare_ridge() -> Plot:
    return _on_the_ridge(kit.line(rows("ridge"), "p", "ratio", RESULT))


def remaining_ridge() -> Plot:
    return _on_the_ridge(
        kit.line(rows("ridge", after=1), "p", "ratio", MUTED, strokeWidth=1),
        kit.line(rows("open_ridge", after=2), "p", "ratio", RESULT, strokeWidth=4),
        kit.notice(0.6, 60, after=2, color=WRONG),
    )


def _on_the_ridge(*layers: alt.Chart) -> Plot:
    point = rows("point", after=1)
    # Above the ridge there is room on the right, and below it on the left.
    lift = alt.ExprRef("datum.p < 0.5 ? -11 : datum.p > 0.96 ? -4 : 17")
    beside = kit.label(point, "p", "ratio", dy=lift, **kit.away_from_edge("p", 0.5, gap=8), **HALO)
    equal = kit.guide([0, 1], [1, 1], MUTED, strokeWidth=1, strokeDash=DASHED)
    name = kit.caption(1, 1, "a = b", align="right", dy=10)
    return Plot(
        PREVALENCE,
        RATIO,
        [equal, name, *layers, kit.dots(point, "p", "ratio", RESULT), beside],
        right=20,
        top=18,
    )


def height() -> Plot:
    flat, peak = rows("along_ridge", after=3), rows("equal_chances", after=3)
    names = flat.transform_filter("datum.p == 0.5")
    two_lines: dict[str, Any] = {"lineBreak": "|", "lineHeight": 16}
    return Plot(
        x=PREVALENCE,
        y=Axis("Likelihood (best = 1)", 0, 1.05, HALVES),
        left=50,
        right=20,
        top=18,
        layers=[
            kit.line(peak, "p", "likelihood", WRONG, strokeWidth=2, strokeDash=DASHED),
            kit.line(flat, "p", "likelihood", RESULT),
            kit.dots(rows("height", after=3), "p", "likelihood", RESULT),
            kit.tag(names, "p", "likelihood", "along the ridge", RESULT, baseline="bottom", dy=-8),
            kit.tag(names, 0.03, 0.88, "assuming|a = b", WRONG, align="left", **two_lines, **HALO),
        ],
    )


def against_the_fair_town() -> Plot:
    fair, other = fixed(p=[float(Q)], likelihood=[1]), rows("height", after=3)
    return Plot(
        x=PREVALENCE,
        y=Axis("Likelihood ÷ fair town’s", 0, 2, (0, 1, 2)),
        left=46,
        right=20,
        layers=[
            kit.line(rows("along_ridge", after=3), "p", "likelihood", RESULT),
            kit.upright(rows("height"), "p", 0, 1.75, MUTED, strokeDash=DASHED),
            kit.tag(rows("height"), "p", 1.9, "the other town"),
            kit.dots(other, "p", "likelihood", RESULT),
            kit.dots(fair, "p", "likelihood", RESULT),
            kit.tag(fair, "p", "likelihood", "the fair town", dy=-16),
        ],
    )


def ranges() -> Plot:
    each = rows("ranges", after=2).transform_calculate(level="datum.row + 0.68")
    color = alt.ExprRef(f"datum.row == 0 ? '{SOURCE}' : datum.row == 3 ? '{TOTAL}' : '{SELECTION}'")
    tracks = fixed(low=[0] * 4, high=[1] * 4, level=[row + 0.68 for row in range(4)])
    span = {"x": "low", "x2": "high", "y": "level"}
    settled = each.transform_filter("datum.low == datum.high")
    return Plot(
        x=Axis("Values that fit", 0, 1, HALVES, ".0%"),
        y=Axis(None, 4, 0),
        left=12,
        right=20,
        top=0,
        layers=[
            kit.rules(tracks, FAINT, span, strokeWidth=2),
            kit.placed(each.mark_rule(stroke=color, strokeWidth=10), **span),
            kit.placed(settled.mark_circle(fill=color, size=150, opacity=1), x="low", y="level"),
            kit.label(each, 0, "level", align="left", baseline="bottom", dy=-9),
            kit.notice(0.5, 2.15, after=2, color=WRONG),
        ],
    )


def seen_and_unseen() -> Plot:
    """The town as one bar, whose unseen middle is the range of its share ill."""
    town, bounds = rows("bounds"), rows("bounds", after=2)
    middle, top, foot = "clamp((datum.low + datum.high) / 2, 0.15, 0.85)", 0.2, 0.5
    return Plot(
        x=Axis("Share of the town", 0, 1, QUARTERS, ".0%"),
        y=Axis(None, 1, 0),
        left=12,
        right=20,
        layers=[
            kit.boxes(
                town, "low", "high", top, foot, fillOpacity=0, stroke=MUTED, strokeDash=DASHED
            ),
            kit.boxes(town, 0, "low", top, foot, color=SOURCE, stroke=SOURCE),
            kit.boxes(town, "high", 1, top, foot, color=SOURCE, fillOpacity=0.2, stroke=SOURCE),
            kit.labels(town, 0, top, "ill", SOURCE, align="left", dy=-12),
            kit.labels(town, 1, top, "well", SOURCE, align="right", dy=-12),
            kit.labels(town, middle, foot, "unseen", dy=12),
            kit.level(bounds, "low", "high", 0.92, RESULT, strokeWidth=8),
            kit.label(bounds, 0.5, 0.92, RESULT, dy=-16, fontWeight=600),
        ],
    )


def chances() -> Plot:
    square = rows("any_chances", after=2)
    return Plot(
        x=Axis("Chance if ill, a", 0, 1, PERCENTS),
        y=Axis("Chance if well, b", 0, 1, HALVES, ".0%"),
        left=66,
        right=20,
        top=18,
        layers=[
            kit.guide([0, 1], [0, 1], MUTED, strokeWidth=1, strokeDash=DASHED),
            kit.boxes(square, "low", "high", "low", "high", color=SELECTION, fillOpacity=0.3),
            kit.line(rows("chances", after=2), "a", "b", SELECTION, strokeWidth=4, clip=False),
            kit.dots(rows("settled_chances", after=2), "a", "b", SELECTION, size=170),
            kit.notice(0.36, 0.85, after=2, color=WRONG),
        ],
    )
