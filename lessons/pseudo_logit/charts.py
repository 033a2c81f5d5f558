"""The street and its scores, the simulated fits, and the study's evidence."""

from collections.abc import Sequence

import altair as alt

from lessons.pseudo_logit.study import MEAN, OLDER, SD
from lessons.shared.program import FUNCTIONING, PERCENT_MARGIN
from lessons.shared.town import bar
from selection_lab.kit import charts as kit
from selection_lab.kit.charts import DASHED, DOTTED, HALO, HALVES, Axis, Plot, cell, fixed, rows
from selection_lab.kit.colors import FAINT, INK, MUTED, RESULT, SELECTION, SOURCE, WRONG

CHANCE = Axis("Chance of joining, P", 0, 1, HALVES, ".0%")
INTERCEPT_AXIS = Axis("Intercept, β₀", -4, 10, (-4, 0, 4, 8))


def forms() -> Plot:
    return Plot(
        x=Axis(None, 0, 1),
        y=Axis(None, 3, 0),
        top=0,
        layers=[
            *bar("forms", "The joiners' forms", RESULT, 0, after=0),
            *_held(bar("town", "From this town?", SOURCE, 1, after=1), cell("town", "ill", 1)),
            *_held(bar("twin", "Or from this one?", SOURCE, 2, after=1), cell("twin", "ill", 1)),
        ],
    )


def _held(layers: list[alt.Chart], number: str) -> list[alt.Chart]:
    """Fixed marks that wait with a cell of the frame, which is 0 until its step is revealed."""
    return [layer.transform_filter(f"{number} > 0") for layer in layers]


def participants_alone() -> Plot:
    joiners = rows("families").transform_filter("datum.joined == 1")
    return Plot(x=FUNCTIONING, y=CHANCE, left=PERCENT_MARGIN, layers=_against_the_curve(joiners))


def survey_alone() -> Plot:
    unknown = rows("families")
    return Plot(
        x=FUNCTIONING,
        y=CHANCE,
        left=PERCENT_MARGIN,
        layers=[
            kit.rules(unknown, FAINT, {"x": "F"}, strokeWidth=1.5),
            kit.line(rows("curve"), "F", "chance", SELECTION, clip=False),
            kit.tag(unknown, "F", 1, "?", SOURCE, fontWeight=700, fontSize=18, dy=10, **HALO),
            kit.tag(unknown, "F", 0, "?", SOURCE, fontWeight=700, fontSize=18, dy=-10, **HALO),
        ],
    )


def street() -> Plot:
    return Plot(
        x=FUNCTIONING, y=CHANCE, left=PERCENT_MARGIN, layers=_against_the_curve(rows("families"))
    )


def _against_the_curve(families: alt.Chart) -> list[alt.Chart]:
    return [
        kit.upright(families, "F", "joined", "chance", MUTED, strokeDash=DOTTED),
        kit.line(rows("curve"), "F", "chance", SELECTION, clip=False),
        kit.dots(families, "F", "joined", SOURCE),
    ]


def scores() -> Plot:
    flat = rows("scores", after=3)
    rising = rows("scores", after=2)
    start = flat.transform_filter(f"datum.intercept == {INTERCEPT_AXIS.low}")
    end = rising.transform_filter(f"datum.intercept == {INTERCEPT_AXIS.high}")
    return Plot(
        x=INTERCEPT_AXIS,
        y=Axis("Fit (log-likelihood)", -12, 1, (-10, -5, 0)),
        layers=[
            kit.line(flat, "intercept", 0, MUTED, strokeDash=DOTTED),
            kit.line(rising, "intercept", "participants", WRONG, strokeDash=DASHED),
            kit.line(rows("scores", after=4), "intercept", "census", RESULT),
            kit.dots(rows("score", after=2), "intercept", "participants", WRONG, clip=True),
            kit.dots(rows("score", after=4), "intercept", "census", RESULT, clip=True),
            kit.tag(start, "intercept", 0, "Survey", MUTED, align="left", dx=6, dy=-11),
            kit.tag(end, "intercept", 0, "Participants", WRONG, align="right", dy=-11),
            kit.tag(rows("top", after=4), "intercept", "census", "Census", RESULT, dy=50, **HALO),
        ],
    )


def samples() -> Plot:
    counts, weighted = rows("samples"), rows("samples", after=1)
    return Plot(
        x=Axis(FUNCTIONING.title, 0.85, 4.15, FUNCTIONING.ticks),
        y=Axis("Share of the survey", 0, 0.32, (0, 0.1, 0.2, 0.3), ".0%"),
        layers=[
            kit.upright_bars(counts, "F", "survey", 0.22, color=SOURCE, opacity=0.35, clip=True),
            kit.upright_bars(weighted, "F", "participants", 0.11, color=SELECTION, clip=True),
        ],
    )


def pseudo_fit() -> Plot:
    return Plot(
        x=FUNCTIONING,
        y=CHANCE,
        left=PERCENT_MARGIN,
        layers=[
            *_fitted("estimate", RESULT, after=2),
            kit.line(rows("pooled", after=3), "F", "chance", WRONG, strokeDash=DASHED),
            *_key(0, "Pseudo-logit", RESULT),
            *_truth(1),
            *_held(_key(2, "Naive", WRONG, DASHED), cell("truth", "F", after=3)),
        ],
    )


def seeing_fit() -> Plot:
    return Plot(
        x=FUNCTIONING,
        y=CHANCE,
        left=PERCENT_MARGIN,
        layers=[*_fitted("seeing", INK, after=4), *_key(0, "Logit", INK), *_truth(1)],
    )


def _fitted(table: str, color: str, after: int) -> list[alt.Chart]:
    return [
        kit.band(rows(table, after), "F", "low", "high", color),
        kit.line(rows(table, after), "F", "chance", color),
        kit.label(rows(f"no_{table}", after), 2.5, 0.6, color, fontWeight=600, **HALO),
    ]


def _truth(place: int) -> list[alt.Chart]:
    entry = _entry(place, "Truth")
    return [
        kit.dots(rows("truth"), "F", "chance", SOURCE, size=40, strokeWidth=0.5),
        kit.dots(entry, "middle", "height", SOURCE, size=40, strokeWidth=0.5),
        _name(entry, SOURCE),
    ]


def _key(place: int, name: str, color: str, dash: Sequence[int] = ()) -> list[alt.Chart]:
    entry = _entry(place, name)
    stroke = kit.level(
        entry, "left", "right", "height", color, strokeWidth=2.5, strokeDash=list(dash)
    )
    return [stroke, _name(entry, color)]


def _entry(place: int, name: str) -> alt.Chart:
    """A line of the key. Names stand in a corner, since good fits lie on top of the truth."""
    return fixed(left=[3.65], middle=[3.82], right=[4], height=[0.98 - 0.12 * place], name=[name])


def _name(entry: alt.Chart, color: str) -> alt.Chart:
    return kit.labels(entry, "left", "height", "name", color, align="right", dx=-5, **HALO)


def relative_odds() -> Plot:
    peak = rows("peak", after=2)
    tail = rows("peak", after=3)
    marks = fixed(at=[MEAN - 2 * SD, MEAN - SD, MEAN], name=["−2 SD", "−1 SD", "mean"], y=[0] * 3)
    return Plot(
        x=Axis("Child’s rating of involvement, v", 1, 4, (1, 2, 3, 4)),
        y=Axis("Odds ÷ average family’s odds", 0, 4, (0, 1, 2, 3, 4)),
        layers=[
            kit.boxes(tail, 1, "involvement", 0, 4, color=FAINT, opacity=0.5),
            kit.rules(marks, MUTED, {"x": "at"}, strokeDash=DOTTED),
            kit.labels(marks, "at", "y", "name", MUTED, align="right", dx=-4, dy=-10),
            kit.line(rows("curve", after=1), "involvement", "odds", RESULT),
            kit.dots(rows("family", after=1), "involvement", "odds", INK),
            kit.dots(peak, "involvement", "odds", RESULT, shape="diamond", size=150),
            kit.label(peak, "involvement", "odds", RESULT, dy=-16, fontWeight=600, **HALO),
        ],
    )


def odds_ratios() -> Plot:
    older = rows("older").transform_calculate(height="-datum.row")
    names = {float(-row): name for row, name in enumerate(OLDER)}
    return Plot(
        x=Axis("Odds ratio for joining", 0.07, 4.5, (0.1, 0.3, 1, 3), log=True),
        y=Axis("", 0.5 - len(OLDER), 0.5, names),
        left=112,
        right=36,
        top=4,
        layers=[
            kit.rules(fixed(one=[1]), MUTED, {"x": "one"}),
            kit.level(older, "low", "high", "height", RESULT, strokeWidth=2),
            kit.dots(older, "odds_ratio", "height", RESULT, size=80),
            kit.label(older, 4.5, "height", align="left", dx=4),
        ],
    )
