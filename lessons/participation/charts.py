"""Benefit against cost, the difference between them, and the subsidy that closes it."""

from typing import Any

import altair as alt

from lessons.participation.frame import STREET
from lessons.shared.program import FUNCTIONING, squeezed, squeezed_axis
from selection_lab.kit import charts as kit
from selection_lab.kit.charts import DASHED, DOTTED, HALO, Axis, Plot, fixed, rows
from selection_lab.kit.colors import FAINT, INK, MUTED, RESULT, SELECTION, SOURCE

AMOUNT = squeezed_axis("Dollars (uneven scale)", 0, 160, (0, 1, 3, 10, 30, 100))
VALUE = squeezed_axis("Expected value EV, dollars", -160, 160, (-50, -10, -1, 0, 1, 10, 50))
NEED = squeezed_axis("Subsidy, in dollars", 0, 250, (0, 2, 5, 10, 20, 50))
DOLLARS = Axis("Dollars", 0, 20, (0, 5, 10, 15, 20))
HOUSE = "M0-1 1 0H.7V1H-.7V0H-1z"


def street() -> Plot:
    """A row of homes along the scale. Those who join also appear in the classroom above it."""
    homes, joiners = fixed(F=STREET.tolist()), rows("street", after=3)
    house: dict[str, Any] = {"shape": HOUSE, "size": 300, "strokeWidth": 0}
    return Plot(
        x=Axis("Family functioning", 0.85, 4.15, FUNCTIONING.ticks),
        y=Axis(None, 0, 10),
        layers=[
            kit.boxes(fixed(left=[0.85]), "left", 4.15, 5.5, 10, color=SELECTION, opacity=0.1),
            kit.caption(2.5, 10, "At the classes", SELECTION, dy=14, fontWeight=600),
            kit.upright(joiners, "F", 2.5, 7, SELECTION, strokeDash=DOTTED),
            kit.dots(homes, "F", 2.5, SOURCE, **house),
            kit.dots(joiners, "F", 7, SELECTION, **house),
            kit.caption(0.9, 0, "Struggling", align="left", dy=-10),
            kit.caption(4.1, 0, "Thriving", align="right", dy=-10),
        ],
    )


def gamble() -> Plot:
    return Plot(
        x=DOLLARS,
        y=Axis(None, 3, 0),
        top=2,
        layers=[
            *_bar(rows("prize"), 0, "If the classes work", "dollars", "amount", SOURCE),
            *_bar(fixed(dollars=[0]), 1, "If they fail", "dollars", "dollars", SOURCE),
            *_bar(rows("balance", after=1), 2, "On average", "benefit", "gains", INK),
        ],
    )


def balance() -> Plot:
    gains = rows("balance", after=1)
    return Plot(
        x=DOLLARS,
        y=Axis(None, 2, 0),
        top=2,
        layers=[
            kit.boxes(gains, "benefit", "with_subsidy", 0.5, 0.9, color=SELECTION),
            *_bar(gains, 0, "Expected benefit", "benefit", "gains", INK),
            *_bar(rows("balance", after=2), 1, "Cost", "cost", "pays", MUTED),
        ],
    )


def _bar(
    layer: alt.Chart, row: int, name: str, dollars: str, text: str, color: str
) -> list[alt.Chart]:
    """With its name and amount, it fills one unit of a y axis that counts rows from the top."""
    top = row + 0.5
    named = layer.transform_calculate(label=f"'{name}: ' + datum.{text}")
    return [
        kit.label(named, 0, top, color, align="left", baseline="bottom", dy=-3, fontWeight=600),
        kit.boxes(layer, 0, dollars, top, row + 0.9, color=color, stroke=color),
    ]


def benefit_and_cost() -> Plot:
    family = ("benefit", "cost")
    benefits, costs = (squeezed(rows("family", after), *family) for after in (1, 2))
    return Plot(
        x=FUNCTIONING,
        y=AMOUNT,
        right=74,
        layers=[
            _shading(AMOUNT, after=4),
            kit.line(squeezed(rows("curves"), "benefit"), "F", "benefit_at", INK),
            kit.line(squeezed(rows("curves"), "cost"), "F", "cost_at", MUTED, strokeDash=DASHED),
            _name("benefit", "Benefit B", INK, other="cost", higher=">"),
            _name("cost", "Cost C", MUTED, other="benefit", higher=">="),
            kit.upright(costs, "F", "benefit_at", "cost_at", INK),
            kit.dots(costs, "F", "cost_at", MUTED, shape="square", size=70),
            kit.dots(benefits, "F", "benefit_at", INK, size=90),
            *_cutoffs(AMOUNT, after=4),
        ],
    )


def _name(column: str, name: str, color: str, other: str, higher: str) -> alt.Chart:
    """At the curve's right end, and set off from the other curve's name."""
    ends = squeezed(rows("ends"), column, other)
    apart = alt.ExprRef(f"datum.{column} {higher} datum.{other} ? -8 : 8")
    return kit.tag(
        ends, 4, f"max(datum.{column}_at, 0.3)", name, color, align="left", dx=8, dy=apart
    )


def expected_value() -> Plot:
    family = squeezed(rows("family", after=3), "expected_value")
    curve = squeezed(rows("curves", after=3), "expected_value")
    off_zero = alt.ExprRef("datum.expected_value > 0 ? -16 : 16")
    side = kit.away_from_edge("F", 2.5, gap=4)
    return Plot(
        x=FUNCTIONING,
        y=VALUE,
        layers=[
            _shading(VALUE, after=4),
            kit.rules(fixed(zero=[0]), MUTED, {"y": "zero"}),
            kit.caption(4, VALUE.high, "Joins above 0", SELECTION, align="right", dx=-4, dy=10),
            kit.caption(4, VALUE.low, "Stays away below 0", align="right", dx=-4, dy=-10),
            kit.line(curve, "F", "expected_value_at", RESULT),
            kit.dots(family, "F", "expected_value_at", RESULT),
            kit.label(family, "F", "expected_value_at", RESULT, dy=off_zero, **HALO, **side),
        ],
    )


def break_even() -> Plot:
    offer = squeezed(rows("offer"), "subsidy")
    need = squeezed(rows("need", after=2), "break_even")
    riskiest = squeezed(rows("highest_risk", after=2), "break_even")
    beside = {"align": "left", "dx": 9, "dy": -10, "fontWeight": 600}
    above = {"align": "right", "dx": -4, "dy": -10}
    return Plot(
        x=FUNCTIONING,
        y=NEED,
        layers=[
            _shading(NEED, after=3),
            kit.line(need, "F", "break_even_at", RESULT, clip=False),
            kit.rules(offer, SELECTION, {"y": "subsidy_at"}, strokeWidth=2.5, strokeDash=DASHED),
            *_cutoffs(NEED, after=3),
            kit.label(offer, 4, "subsidy_at", SELECTION, **above, **HALO),
            kit.dots(riskiest, "F", "break_even_at", RESULT),
            kit.label(riskiest, "F", "break_even_at", RESULT, **beside, **HALO),
        ],
    )


def reach() -> Plot:
    return Plot(
        x=FUNCTIONING,
        y=Axis(None, 0, 2),
        left=12,
        layers=[
            *_strip("unaided", "unaided", "With no subsidy", level=1, after=0),
            *_strip("joining", "aided", "With the subsidy", level=0, after=3),
        ],
    )


def _strip(table: str, summary: str, name: str, level: int, after: int) -> list[alt.Chart]:
    bottom, top = level + 0.15, level + 0.5
    known = rows("summary", after).transform_filter(f"datum.{summary}")  # gray means “stays away”
    return [
        kit.caption(1, top, name, INK, align="left", dy=-30, fontWeight=600),
        kit.labels(rows("summary", after), 1, top, summary, SELECTION, align="left", dy=-12),
        kit.boxes(known, 1, 4, bottom, top, color=FAINT, opacity=0.5),
        kit.boxes(rows(table, after), "low", "high", bottom, top, color=SELECTION),
    ]


def _shading(y: Axis, after: int) -> alt.Chart:
    ranges = rows("joining", after)
    return kit.boxes(ranges, "low", "high", y.low, y.high, color=SELECTION, opacity=0.14)


def _cutoffs(y: Axis, after: int) -> list[alt.Chart]:
    """Each label has a line of its own, since two cut-offs can be as close as they like."""
    cutoffs = rows("cutoffs", after)
    own_line = alt.ExprRef("8 + 17 * datum.order")
    side = kit.away_from_edge("F", 3.3, gap=4)
    return [
        kit.rules(cutoffs, SELECTION, {"x": "F"}, strokeDash=DOTTED),
        kit.label(cutoffs, "F", y.high, SELECTION, dy=own_line, fontWeight=600, **side),
    ]
