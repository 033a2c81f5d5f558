"""The terms as areas, the three answers, the records' shares, and the tipping curve."""

import altair as alt

from lessons.ignorability.study import ILL_AT_FIRST, RECORDS
from lessons.ignorability.tipping import WIDEST
from selection_lab.kit.charts import (
    DASHED,
    DOTTED,
    HALO,
    QUARTERS,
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
from selection_lab.kit.colors import FAINT, INK, MUTED, PAPER, RESPONSE, RESULT, SOURCE

RECORD_AXIS = Axis("Record", -0.6, len(RECORDS) - 0.4, dict(enumerate(RECORDS)))


def terms() -> Plot:
    """Each pair of outcomes is a column as wide as f, filled as high as g."""
    term = rows("terms").transform_calculate(
        middle="(datum.start + datum.end) / 2", floor="0", top="1", below="-0.07"
    )
    split = 1 - ILL_AT_FIRST
    inside = alt.ExprRef("datum.dropout > 0.85 ? 12 : -11")
    return Plot(
        x=Axis("Outcomes at visits 1 and 2 (1 is ill)", 0, 1, ()),
        y=Axis("Chance of dropout, g", -0.14, 1, QUARTERS),
        top=26,
        layers=[
            boxes(term, "start", "end", "floor", "top", fill=PAPER, stroke=FAINT),
            boxes(term, "start", "end", "floor", "dropout", color=RESULT, opacity=0.3),
            line(fixed(x=[split, split], y=[-0.14, 1]), "x", "y", INK, strokeWidth=1.5),
            rules(term, RESPONSE, {"x": "start", "x2": "end", "y": "dropout"}, strokeWidth=3),
            labels(term, "middle", "dropout", "label", RESPONSE, dy=inside, fontWeight=600),
            labels(term, "middle", "below", "outcomes", SOURCE, fontWeight=600),
            caption(split / 2, 1, "Record 0?", INK, dy=-12),
            caption((1 + split) / 2, 1, "Record 1?", INK, dy=-12),
        ],
    )


def answers() -> Plot:
    truth = rows("truth", after=4).transform_calculate(high="3")
    none = rows("no_answer").transform_calculate(x="0", y="datum.level + 0.3")
    return Plot(
        x=Axis("Share ill at visit 2", 0, 1, QUARTERS),
        y=Axis(None, 0, 3),
        left=12,
        top=24,
        layers=[
            rules(truth, SOURCE, {"x": "share"}, strokeWidth=2.5),
            labels(truth, "share", "high", "label", SOURCE, dy=-11, fontWeight=600),
            *_answer("complete", "Complete cases", INK, level=2, after=1),
            *_answer("omitted", "Omit g", INK, level=1, after=2),
            *_answer("full", "Full likelihood, assumed g", RESULT, level=0, after=3),
            labels(none, "x", "y", "label", MUTED, align="left", **HALO),
        ],
    )


def _answer(table: str, name: str, color: str, level: int, after: int) -> list[alt.Chart]:
    """A named dot, tied to the truth once that is revealed."""
    height = level + 0.3
    answer = rows(table, after).transform_calculate(y=f"{height}")
    gap = rows(table, after=4).transform_calculate(y=f"{height}")
    is_left = "datum.share > 0.85 || datum.share > 0.15 && datum.share <= datum.truth + 1e-4"
    beside = {
        "align": alt.ExprRef(f"{is_left} ? 'right' : 'left'"),
        "dx": alt.ExprRef(f"{is_left} ? -11 : 11"),
    }
    return [
        caption(0, height, name, color, align="left", dy=-21, fontWeight=600),
        rules(
            gap, color, {"x": "share", "x2": "truth", "y": "y"}, strokeWidth=2, strokeDash=DOTTED
        ),
        dots(answer, "share", "y", color, size=170),
        labels(answer, "share", "y", "label", color, **beside, **HALO),
    ]


def fit() -> Plot:
    return Plot(
        x=RECORD_AXIS,
        y=Axis("Share of records", 0, 0.6, (0, 0.2, 0.4, 0.6)),
        layers=[
            boxes(_bars("data"), "left", "right", "floor", "share", color=MUTED, opacity=0.35),
            dots(rows("fit", after=3), "place", "share", RESULT, shape="diamond", size=170),
        ],
    )


def world_a() -> Plot:
    return _world("world_A", sum_step=1, truth_step=3)


def world_b() -> Plot:
    return _world("world_B", sum_step=2, truth_step=4)


def _world(table: str, sum_step: int, truth_step: int) -> Plot:
    """The bars are the data. Who is ill inside each one is revealed with the world's truth."""
    chosen = rows("chosen").transform_calculate(top="0.35")
    sides = ("left", "right", "floor")
    return Plot(
        x=RECORD_AXIS,
        y=Axis("Share of records", 0, 0.35, (0, 0.1, 0.2, 0.3)),
        layers=[
            dots(chosen, "place", "top", INK, shape="triangle-down", size=170),
            boxes(_bars(table), *sides, "share", color=SOURCE, fillOpacity=0.2, stroke=SOURCE),
            boxes(_bars(table, truth_step), *sides, "ill_at_second", color=SOURCE),
            labels(rows(table, sum_step), "place", "share", "label", dy=-10),
        ],
    )


def _bars(table: str, after: int = 0) -> alt.Chart:
    return rows(table, after).transform_calculate(
        left="datum.place - 0.36", right="datum.place + 0.36", floor="0"
    )


def second_visit() -> Plot:
    """Everyone, stacked so that the dropouts span the bounds."""
    bounds = rows("bounds").transform_calculate(left="0", right="1", floor="0", top="1")
    parts = (
        ("floor", "low", "seen ill", PAPER, {"color": SOURCE}),
        ("low", "high", "dropped out", INK, {"color": MUTED, "opacity": 0.15}),
        ("high", "top", "seen well", INK, {"color": SOURCE, "opacity": 0.3}),
    )
    layers = []
    for low, high, name, color, style in parts:
        named = bounds.transform_calculate(
            x="0.5",
            y=f"(datum.{low} + datum.{high}) / 2",
            name=f"datum.{high} - datum.{low} > 0.08 ? '{name}' : ''",
        )
        layers += [
            boxes(bounds, "left", "right", low, high, **style),
            labels(named, "x", "y", "name", color),
        ]
    return Plot(Axis("Everyone", 0, 1, ()), Axis("Share", 0, 1, QUARTERS), layers, top=26)


def tipping() -> Plot:
    ends = {"left": f"{1 / WIDEST}", "right": f"{WIDEST}"}
    bounds = rows("bounds", after=1).transform_calculate(**ends)
    threshold = rows("threshold").transform_calculate(**ends, name="'threshold'")
    point = rows("tipping", after=4).transform_calculate(floor="0")
    notice = rows("notice", after=4).transform_calculate(x=f"{WIDEST}", y="1")
    ticks = {0.02: "0.02", 0.1: "0.1", 1: "1 (MAR)", 10: "10", 50: "50"}
    above = alt.ExprRef("datum.share > 0.9 ? 11 : -10")
    return Plot(
        x=Axis("Assumed odds ratio, exp δ", 1 / WIDEST, WIDEST, ticks, log=True),
        y=Axis("Share ill at visit 2", 0, 1, QUARTERS),
        top=26,
        layers=[
            boxes(bounds, "left", "right", "low", "high", color=MUTED, opacity=0.15),
            rules(threshold, INK, {"y": "share"}, strokeWidth=1.5, strokeDash=DASHED),
            line(rows("curve", after=3), "odds_ratio", "share", RESULT),
            labels(threshold, "left", "share", "name", align="left", dx=6, dy=above, **HALO),
            rules(point, INK, {"x": "odds_ratio", "y": "floor", "y2": "share"}, strokeDash=DOTTED),
            dots(point, "odds_ratio", "share", INK, shape="diamond", size=190),
            dots(rows("assumed", after=3), "odds_ratio", "share", RESULT, size=150),
            labels(notice, "x", "y", "label", align="right", dy=-12, fontWeight=600),
        ],
    )
