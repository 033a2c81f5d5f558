"""The street and its scores, the simulated fits, and the study's evidence."""

import altair as alt

from lessons.kit.charts import (
    DASHED,
    DOTTED,
    HALO,
    Axis,
    Plot,
    band,
    boxes,
    caption,
    dots,
    fixed,
    labels,
    line,
    placed,
    rows,
)
from lessons.kit.colors import FAINT, INK, MUTED, RESULT, SELECTION, SOURCE, WRONG
from lessons.kit.program import FUNCTIONING
from lessons.pseudo_logit.study import MEAN, OLDER, SD

CHANCE = Axis("Chance of joining, P", 0, 1, (0, 0.5, 1))
LOWEST_SCORE = -12


def participants_alone() -> Plot:
    joiners = rows("families").transform_filter("datum.joined == 1")
    return Plot(x=FUNCTIONING, y=CHANCE, layers=_against_the_curve(joiners))


def survey_alone() -> Plot:
    unknown = rows("families").transform_calculate(yes="1", no="0", mark="'?'")
    either = unknown.mark_rule(color=FAINT, strokeWidth=1.5)
    return Plot(
        x=FUNCTIONING,
        y=CHANCE,
        layers=[
            placed(either, x="F", y="no", y2="yes"),
            line(rows("curve"), "F", "chance", SELECTION, clip=False),
            labels(unknown, "F", "yes", "mark", SOURCE, fontWeight=700, fontSize=18, **HALO),
            labels(unknown, "F", "no", "mark", SOURCE, fontWeight=700, fontSize=18, dy=-10, **HALO),
        ],
    )


def street() -> Plot:
    return Plot(x=FUNCTIONING, y=CHANCE, layers=_against_the_curve(rows("families")))


def _against_the_curve(families: alt.Chart) -> list[alt.Chart]:
    miss = families.mark_rule(color=MUTED, strokeDash=DOTTED)
    return [
        placed(miss, x="F", y="joined", y2="chance"),
        line(rows("curve"), "F", "chance", SELECTION, clip=False),
        dots(families, "F", "joined", SOURCE),
    ]


def scores() -> Plot:
    flat = rows("scores", after=3).transform_calculate(zero="0")
    top = rows("top", after=4).transform_calculate(name="'Census'")
    return Plot(
        x=Axis("Intercept, β₀", -4, 10, (-4, 0, 4, 8)),
        y=Axis("Log-likelihood", LOWEST_SCORE, 1, (-10, -5, 0)),
        layers=[
            line(flat, "intercept", "zero", MUTED, strokeDash=DOTTED),
            line(rows("scores", after=2), "intercept", "participants", WRONG, strokeDash=DASHED),
            line(rows("scores", after=4), "intercept", "census", RESULT),
            dots(rows("score", after=2), "intercept", "participants", WRONG, clip=True),
            dots(rows("score", after=4), "intercept", "census", RESULT, clip=True),
            caption(-4, 0, "Survey", align="left", dx=6, dy=-11),
            caption(10, 0, "Participants", WRONG, align="right", dy=-11),
            labels(top, "intercept", "census", "name", RESULT, dy=50, **HALO),
        ],
    )


def samples() -> Plot:
    counts = rows("samples").transform_calculate(
        left="datum.F - 0.11", right="datum.F + 0.11", zero="0"
    )
    weighted = rows("samples", after=1).transform_calculate(
        left="datum.F - 0.055", right="datum.F + 0.055", zero="0"
    )
    return Plot(
        x=Axis(FUNCTIONING.title, 0.85, 4.15, FUNCTIONING.ticks),
        y=Axis("Count ÷ N", 0, 0.32, (0, 0.1, 0.2, 0.3)),
        layers=[
            boxes(counts, "left", "right", "zero", "survey", color=SOURCE, opacity=0.35, clip=True),
            boxes(weighted, "left", "right", "zero", "participants", color=SELECTION, clip=True),
        ],
    )


def pseudo_fit() -> Plot:
    return Plot(
        x=FUNCTIONING,
        y=CHANCE,
        layers=[
            *_fitted("estimate", RESULT, after=2),
            line(rows("pooled", after=3), "F", "chance", WRONG, strokeDash=DASHED),
            *_key(("━ Pseudo-logit", RESULT), ("╍ Naive", WRONG), ("● Truth", SOURCE)),
        ],
    )


def seeing_fit() -> Plot:
    return Plot(
        x=FUNCTIONING,
        y=CHANCE,
        layers=[*_fitted("seeing", INK, after=4), *_key(("━ Logit", INK), ("● Truth", SOURCE))],
    )


def _fitted(table: str, color: str, after: int) -> list[alt.Chart]:
    missing = rows(f"no_{table}", after).transform_calculate(F="2.5", chance="0.6")
    return [
        band(rows(table, after), "F", "low", "high", color),
        line(rows(table, after), "F", "chance", color),
        dots(rows("truth"), "F", "chance", SOURCE, size=40, strokeWidth=0.5),
        labels(missing, "F", "chance", "label", color, fontWeight=600, **HALO),
    ]


def _key(*entries: tuple[str, str]) -> list[alt.Chart]:
    """Names stand in a corner, since good fits lie on top of the truth."""
    return [
        caption(4, 1, name, color, align="right", dy=4 + 17 * place, **HALO)
        for place, (name, color) in enumerate(entries)
    ]


def relative_odds() -> Plot:
    peak = rows("peak", after=2)
    tail = fixed(left=[1], right=[MEAN - 2 * SD], bottom=[0], top=[4])
    marks = fixed(
        at=[MEAN - 2 * SD, MEAN - SD, MEAN],
        name=["−2 SD", "−1 SD", "mean"],
        bottom=[0] * 3,
        top=[4] * 3,
    )
    return Plot(
        x=Axis("Involvement, v", 1, 4, (1, 2, 3, 4)),
        y=Axis("Relative odds of joining", 0, 4, (0, 1, 2, 3, 4)),
        layers=[
            boxes(tail, "left", "right", "bottom", "top", color=FAINT, opacity=0.5),
            placed(marks.mark_rule(color=MUTED, strokeDash=DOTTED), x="at", y="bottom", y2="top"),
            labels(marks, "at", "bottom", "name", MUTED, align="right", dx=-4, dy=-10),
            line(rows("curve", after=1), "involvement", "odds", RESULT),
            dots(rows("family", after=1), "involvement", "odds", INK),
            dots(peak, "involvement", "odds", RESULT, shape="diamond", size=150),
            labels(peak, "involvement", "odds", "label", RESULT, dy=-16, fontWeight=600, **HALO),
        ],
    )


def odds_ratios() -> Plot:
    older = rows("older").transform_calculate(height="-datum.row", edge="4.5")
    names = {float(-row): name for row, name in enumerate(OLDER)}
    bottom = 0.5 - len(OLDER)
    return Plot(
        x=Axis("Odds ratio", 0.07, 4.5, (0.1, 0.3, 1, 3), log=True),
        y=Axis("", bottom, 0.5, names),
        left=112,
        right=36,
        top=4,
        layers=[
            line(fixed(one=[1, 1], height=[bottom, 0.5]), "one", "height", MUTED, strokeWidth=1),
            placed(older.mark_rule(color=RESULT, strokeWidth=2), x="low", x2="high", y="height"),
            dots(older, "odds_ratio", "height", RESULT, size=80),
            labels(older, "edge", "height", "label", align="left", dx=4),
        ],
    )
