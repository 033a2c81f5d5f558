"""The density, the response curve and their product; two weeks; and a rule's nodes and errors."""

import altair as alt

from lessons.continuous.parameters import EDGE
from lessons.continuous.quadrature import USUAL_CHECK
from lessons.continuous.value import WHOLE_HOURS
from selection_lab.kit import charts as kit
from selection_lab.kit.charts import DASHED, DOTTED, HALO, QUARTERS, Axis, Plot, rows
from selection_lab.kit.colors import INK, MUTED, RESPONSE, RESULT, SOURCE, WRONG

EVEN = (-4, -2, 0, 2, 4)
OUTCOME = Axis("Extra sleep (hours)", -EDGE, EDGE, EVEN)
DENSITY = Axis("Density", 0, 0.7, (0, 0.2, 0.4, 0.6))
LOW_DENSITY = Axis("Density", 0, 0.55, (0, 0.2, 0.4))
CHANCE = Axis("Chance of a reply", 0, 1, QUARTERS)


def volunteers() -> Plot:
    """A bar of people for each whole hour. Its foot is those whose diaries are missing."""
    group, split = rows("volunteers"), rows("volunteers", after=1)
    counted = split.transform_calculate(label="datum.missing + ' of ' + datum.people")
    return Plot(
        x=Axis("Extra sleep (hours)", -2.6, 2.6, WHOLE_HOURS),
        y=Axis("Volunteers", 0, 55, (0, 20, 40)),
        layers=[
            kit.upright_bars(
                group, "hours", "people", 0.8, color=SOURCE, fillOpacity=0.15, stroke=SOURCE
            ),
            kit.upright_bars(split, "hours", "missing", 0.8, color=RESULT, opacity=0.5),
            kit.label(counted, "hours", "people", RESULT, dy=-10, fontWeight=600),
            kit.label(rows("absent", after=2), -2.5, 52, RESULT, align="left", fontWeight=600),
        ],
    )


def bell() -> Plot:
    curve = kit.line(rows("curves"), "outcome", "density", SOURCE)
    return Plot(OUTCOME, LOW_DENSITY, [curve, *_missing_area(after=0, key_height=0.52)])


def replies() -> Plot:
    return Plot(OUTCOME, CHANCE, [_response_curve()])


def density() -> Plot:
    curve = kit.line(rows("curves"), "outcome", "density", SOURCE)
    return Plot(OUTCOME, DENSITY, [curve, *_seen_value("density", SOURCE, after=0)])


def response() -> Plot:
    curves = rows("curves")
    missing = kit.band(curves, "outcome", "chance_seen", 1, RESPONSE, opacity=0.12)
    return Plot(
        OUTCOME, CHANCE, [missing, _response_curve(), *_seen_value("chance_seen", RESPONSE, 1)]
    )


def product() -> Plot:
    return Plot(
        OUTCOME,
        DENSITY,
        [
            kit.line(rows("curves"), "outcome", "density", SOURCE, strokeWidth=1.2),
            *_missing_area(after=3, key_height=0.68),
            kit.line(rows("curves", 2), "outcome", "seen", INK, strokeWidth=2, strokeDash=DASHED),
            kit.caption(-EDGE, 0.61, "╍ came back", INK, align="left", dx=8),
            *_seen_value("seen", INK, after=2),
        ],
    )


def two_visits() -> Plot:
    subject, midpoint = rows("subject"), rows("midpoint")
    return Plot(
        x=Axis("Extra hours in week 1", -EDGE, EDGE, EVEN),
        y=Axis("Extra hours in week 2", -EDGE, EDGE, EVEN),
        layers=[
            kit.line(rows("outer_contour"), "first", "second", SOURCE, strokeWidth=1.5),
            kit.line(rows("inner_contour"), "first", "second", SOURCE),
            kit.rules(midpoint, RESPONSE, {"y": "second"}, strokeWidth=2, strokeDash=DASHED),
            kit.label(midpoint, EDGE, "second", RESPONSE, align="right", dy=-10),
            kit.rules(subject, INK, {"x": "first"}, strokeWidth=2),
            kit.tag(subject, "first", EDGE, "y₁", dy=8, **kit.away_from_edge("first", 0, gap=6)),
            kit.dots(rows("subject", after=2), "first", "mean", SOURCE),
        ],
    )


def second_visit() -> Plot:
    return Plot(
        x=Axis("Extra hours in week 2", -EDGE, EDGE, EVEN),
        y=Axis("Density", 0, 0.8, (0, 0.2, 0.4, 0.6, 0.8)),
        layers=[
            kit.line(
                rows("curves"), "outcome", "everyone", MUTED, strokeWidth=1.5, strokeDash=DOTTED
            ),
            kit.line(rows("curves", after=2), "outcome", "density", SOURCE),
            *_missing_area(after=3, key_height=0.77),
        ],
    )


def nodes() -> Plot:
    node = rows("nodes")
    size = alt.ExprRef("12 + 1400 * datum.weight")
    return Plot(
        OUTCOME,
        CHANCE,
        [
            _response_curve(),
            kit.upright(node, "outcome", 0, "chance_seen", SOURCE, strokeWidth=1, opacity=0.5),
            kit.dots(node, "outcome", "chance_seen", SOURCE, size=size, opacity=0.8, strokeWidth=0),
        ],
        top=20,
    )


def errors() -> Plot:
    every = rows("errors", after=4)
    usual = every.transform_filter(f"indexof({list(USUAL_CHECK)}, datum.nodes) >= 0")
    sizes = {0.0: "1", -2: "10⁻²", -4: "10⁻⁴", -6: "10⁻⁶", -8: "≤10⁻⁸"}
    chosen = rows("chosen", after=4).mark_point(color=INK, size=300, strokeWidth=2, opacity=1)
    return Plot(
        x=Axis("Number of nodes, n", 1, 200, (1, 3, *USUAL_CHECK, 200), log=True),
        y=Axis("Size of the error", -8, 0, sizes),
        left=70,
        layers=[
            kit.guide([1, 200], [-4.3, -4.3], MUTED, strokeWidth=1, strokeDash=DOTTED),
            kit.caption(1, -4.3, "good to 4 decimals", align="left", dx=6, dy=12, **HALO),
            kit.line(every, "nodes", "log10_error", WRONG, strokeDash=DASHED, clip=False),
            kit.dots(usual, "nodes", "log10_error", WRONG, shape="square", size=90),
            kit.placed(chosen, x="nodes", y="log10_error"),
        ],
    )


def _response_curve() -> alt.Chart:
    return kit.line(rows("curves"), "outcome", "chance_seen", RESPONSE, clip=False)


def _seen_value(height: str, color: str, after: int) -> list[alt.Chart]:
    """A stem up to the curve at the value y."""
    value = rows("value", after)
    return [
        kit.upright(value, "outcome", 0, height, color, strokeWidth=1.5, strokeDash=DOTTED),
        kit.dots(value, "outcome", height, color),
    ]


def _missing_area(after: int, key_height: float) -> list[alt.Chart]:
    curves = rows("curves", after)
    key = rows("area", after + 1).transform_calculate(  # a question shows the area unnamed
        x=f"{-EDGE}", y=f"{key_height}", text="'■ ' + datum.label"
    )
    return [
        kit.band(curves, "outcome", 0, "missing", RESULT, opacity=0.35),
        kit.line(curves, "outcome", "missing", RESULT),
        kit.labels(key, "x", "y", "text", RESULT, align="left", dx=8, fontWeight=600),
    ]
