"""A record's paths and terms, the recursion and its cost, a sample's curve, and the checks."""

from dataclasses import replace
from typing import Any

import altair as alt

from lessons.histories.checks import CHECKS, WIDEST
from lessons.histories.recursion import LONGEST
from lessons.histories.sample import DEPTH
from selection_core.missing.records import FITTING
from selection_lab.kit import charts as kit
from selection_lab.kit.charts import DASHED, DOTTED, HALO, QUARTERS, Axis, Plot, fixed, rows
from selection_lab.kit.colors import FAINT, INK, MUTED, PAPER, RESULT, SOURCE, WRONG

BY_VERDICT = alt.ExprRef(f"datum.passed ? '{RESULT}' : '{WRONG}'")


def _along(table: str, after: int = 0) -> alt.Chart:
    """Spread the record's visits from 0 to 1, however many there are."""
    return rows(table, after).transform_calculate(
        at="(datum.visit - 0.5) / datum.visits", then="(datum.visit + 0.5) / datum.visits"
    )


def paths() -> Plot:
    visits = _along("visits").transform_calculate(
        top="1.5",
        bottom="-0.3",
        left="datum.at - 0.42 / datum.visits",
        right="datum.at + 0.42 / datum.visits",
    )
    gaps = visits.transform_filter("datum.symbol == '?'")
    links = _along("paths", after=4)
    ends = {"x": "at", "y": "outcome", "x2": "then", "y2": "next"}
    thickness = alt.ExprRef("datum.share > 0 ? 0.7 + 14 * datum.share : 0")
    fill = alt.ExprRef(f"datum.seen ? '{SOURCE}' : '{PAPER}'")
    values = _along("values", after=1).mark_point(
        size=330, opacity=1, stroke=SOURCE, strokeWidth=2.5, fill=fill
    )
    beside: dict[str, Any] = {"align": "right", "dx": -2}
    return Plot(
        x=Axis(None, 0, 1),
        y=Axis(None, -0.3, 1.5),
        left=50,
        right=2,
        top=2,
        layers=[
            kit.boxes(gaps, "left", "right", "top", "bottom", color=FAINT, opacity=0.4),
            kit.rules(links, RESULT, ends, opacity=0.6, strokeCap="round", strokeWidth=thickness),
            kit.placed(values, x="at", y="outcome"),
            kit.labels(visits, "at", "top", "symbol", dy=12, fontSize=18, fontWeight=700),
            kit.labels(visits, "at", "bottom", "visit", MUTED, dy=-9),
            kit.caption(0, 1.5, "Record", dy=12, **beside),
            kit.caption(0, 1, "Ill, 1", **beside),
            kit.caption(0, 0, "Well, 0", **beside),
            kit.caption(0, -0.3, "Visit", dy=-9, **beside),
            kit.label(rows("no_paths", after=4), 0.5, 0.5, **HALO),
        ],
    )


def terms() -> Plot:
    def bars(after: int) -> alt.Chart:
        return rows("terms", after).transform_calculate(
            zero="0",
            at="(datum.row + 0.5) / datum.rows",
            top="datum.at - min(0.4 / datum.rows, 0.11)",
            bottom="datum.at + min(0.4 / datum.rows, 0.11)",
        )

    return Plot(
        x=Axis("Share of the record's chance", 0, 1, QUARTERS, ".0%"),
        y=Axis(None, 1, 0),
        left=70,
        right=20,
        top=2,
        layers=[
            kit.labels(
                bars(1), "zero", "at", "outcomes", SOURCE, align="right", dx=-6, fontWeight=600
            ),
            kit.boxes(bars(4), "zero", "share", "top", "bottom", color=RESULT, fillOpacity=0.35),
            kit.label(bars(4), "share", "at", **kit.away_from_edge("share", 0.6, gap=5)),
        ],
    )


def totals() -> Plot:
    """Visits run down the page, so that each total has room for its number."""
    visits = _along("visits").transform_calculate(number="-2.5", shown="-1.75")
    ends = {"x": "outcome", "y": "at", "x2": "next", "y2": "then"}
    beside = kit.aside("datum.outcome == 0", gap=10)
    first = _along("totals", after=1).transform_filter("datum.visit == 1")
    later = _along("totals", after=2).transform_filter("datum.visit > 1")
    heads = fixed(
        x=[-2.5, -1.75, -0.3, 1.3], y=[0] * 4, name=["Visit", "Record", "Well, h(0)", "Ill, h(1)"]
    )
    return Plot(
        x=Axis(None, -2.8, 2.5),
        y=Axis(None, 1, 0),
        top=20,
        right=2,
        layers=[
            kit.rules(_along("links", after=2), MUTED, ends, strokeWidth=1.2),
            kit.dots(_along("totals"), "outcome", "at", RESULT),
            kit.label(first, "outcome", "at", RESULT, **beside),
            kit.label(later, "outcome", "at", RESULT, **beside),
            kit.labels(visits, "number", "at", "visit", MUTED),
            kit.labels(visits, "shown", "at", "symbol", fontWeight=700),
            kit.labels(heads, "x", "y", "name", MUTED, dy=-10),
        ],
    )


def costs() -> Plot:
    listing, recursion = rows("costs"), rows("costs", after=4)
    now = "datum.added == 0"

    def end(curve: alt.Chart, words: str) -> alt.Chart:
        return curve.transform_filter(f"datum.visits == {LONGEST}").transform_calculate(name=words)

    listed = end(listing, "'Listing ' + format(datum.listing, ',')")
    recursed = end(recursion, "'Recursion ' + datum.recursion")
    ticks = {1.0: "1", 100: "100", 10**4: "10⁴", 10**6: "10⁶"}
    return Plot(
        x=Axis("Visits", 1, LONGEST, (2, 4, 8, 12, 16)),
        y=Axis("Operations (log scale)", 1, 10**7, ticks, log=True),
        layers=[
            kit.line(listing, "visits", "listing", INK, strokeDash=DASHED),
            kit.line(recursion, "visits", "recursion", RESULT),
            kit.dots(listing.transform_filter(now), "visits", "listing", INK, shape="square"),
            kit.dots(recursion.transform_filter(now), "visits", "recursion", RESULT),
            kit.labels(listed, "visits", "listing", "name", align="right", dx=-6, dy=-11),
            kit.labels(recursed, "visits", "recursion", "name", RESULT, align="right", dy=18),
        ],
    )


def log_likelihood() -> Plot:
    plot, peak = unnamed_peak(), rows("peak", after=3)
    named = [
        kit.upright(peak, "m1", 0, -DEPTH, MUTED, strokeDash=DOTTED),
        kit.label(peak, "m1", 0, MUTED, dy=-15, **kit.away_from_edge("m1", 0.5, 0)),
    ]
    return replace(plot, layers=[*named, *plot.layers])


def unnamed_peak() -> Plot:
    point = rows("point", after=3)
    return Plot(
        x=Axis("Chance of staying ill, m₁", 0, 1, QUARTERS),
        y=Axis("ℓ (peak = 0)", -DEPTH, 0, range(-DEPTH, 1, 2)),
        top=26,
        layers=[
            kit.line(rows("curve", after=3), "m1", "drop", RESULT),
            kit.dots(point, "m1", "drop", RESULT),
            kit.label(point, "m1", "drop", dy=-14, **HALO, **kit.away_from_edge("m1", 0.5, 4)),
            kit.label(rows("no_curve", after=3), 0.5, -DEPTH / 2, **HALO),
        ],
    )


def verdicts() -> Plot:
    names = fixed(row=range(len(CHECKS)), name=list(CHECKS)).transform_calculate(zero="0")
    layers = [kit.labels(names, "zero", "row", "name", align="right", dx=-6)]
    for row in range(len(CHECKS)):
        check = rows("checks", after=row + 1).transform_filter(f"datum.row == {row}")
        worded = check.transform_calculate(
            one="1", verdict=f"datum.label + (datum.ratio >= {WIDEST} ? ', 2 or more' : '')"
        )
        layers += [
            kit.level_bars(check, "ratio", "row", 0.52, color=BY_VERDICT, fillOpacity=0.35),
            kit.labels(worded, "one", "row", "verdict", align="left", dx=7),
        ]
    return Plot(
        x=Axis("What it finds ÷ what it should find", 0, WIDEST, (0, 0.5, 1, 1.5, 2)),
        y=Axis(None, 3.5, -0.5),
        left=74,
        top=2,
        layers=[*layers, kit.guide([1, 1], [-0.5, 3.5], INK)],
    )


def nine_records() -> Plot:
    names = [first + second for first in FITTING for second in FITTING]
    tallest, across = 0.5, ("datum.place - 0.45", "datum.place + 0.45")
    bars = rows("records", after=4).transform_calculate(
        height=f"min(datum.calculated, {tallest})",
        passed="abs(datum.calculated - datum.right) < 0.00002",
        cut=f"datum.calculated > {tallest} ? '↑' : ''",
    )
    return Plot(
        x=Axis("Record of two visits", -0.5, len(names) - 0.5, dict(enumerate(names))),
        y=Axis("Chance, L", 0, tallest, (0, 0.25, 0.5)),
        top=24,
        layers=[
            kit.upright_bars(bars, "place", "height", 0.6, color=BY_VERDICT, fillOpacity=0.35),
            kit.level(rows("records", after=1), *across, "right", INK, strokeWidth=2.5),
            kit.labels(bars, "place", "height", "cut", dy=9),
            kit.label(rows("total", after=4), -0.5, tallest, align="left", dx=6, dy=-14),
        ],
    )
