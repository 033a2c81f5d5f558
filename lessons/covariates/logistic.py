"""A logistic curve of illness against age, and what selection adds to its log odds."""

import numpy as np

from lessons.covariates.groups import A0, A1, B0, B1
from selection_core import select_logistic
from selection_core.arrays import Floats
from selection_core.selected.covariates import LogisticSelection, sliding_chance
from selection_lab.kit import Frame, Settings, Slider, Step, compare, show
from selection_lab.kit.frame import Dataset
from selection_lab.kit.numbers import Value

INTERCEPT = Slider.between("intercept", "Intercept (log odds if young), α", -2, -3, 1, 0.1, "f")
SLOPE = Slider.between("slope", "Slope (rise from young to old), β", 2, -2, 4, 0.1, "f")

AGES = np.linspace(0, 1, 21)

OFFSET = Step(
    "Offset",
    r"c(0) = \log(\s{a(0)}/\s{b(0)}) = \log(\s{@a0}/\s{@b0}) = \s{@offset0}",
    r"c(1) = \log(\s{@a1}/\s{@b1}) = \s{@offset1}",
)
STEPS = (
    OFFSET,
    Step(
        "Intercept",
        r"\f{\alpha} + c(0) = \f{@intercept} + (\s{@offset0}) = \q{@seen_intercept}",
        note="the sample's log odds of illness at $x = 0$",
    ),
    Step(
        "Slope",
        r"\f{\beta} + c(1) - c(0) = \f{@slope} + (\s{@offset1}) - (\s{@offset0}) = \q{@seen_slope}",
        note="the sample's rise from $x = 0$ to $x = 1$",
    ),
)
NO_OFFSET = (
    "A chance of selection is 0, so $\\log(\\s{a}/\\s{b})$ does not exist and no offset "
    "can repair the fit. Raise every chance above 0."
)

UNCHANGED = (
    "At each age the ill and the well have the same chance of selection. The sample follows the "
    "town's own curve: neither coefficient changes."
)
SHIFTED = (
    "The two chances have one ratio, $\\s{a}/\\s{b}$, at every age. The intercept moves from "
    "[@intercept:plain]{.f} to [@seen_intercept:plain]{.q}, and the slope stays at "
    "[@slope:plain]{.f}."
)
TILTED = (
    "The ratio of the two chances, $\\s{a}/\\s{b}$, differs with age. That changes the slope: "
    "it is [@slope:plain]{.f} in the town, and [@seen_slope:plain]{.q} in the sample."
)
BARELY_TILTED = (
    "The ratio of the two chances, $\\s{a}/\\s{b}$, barely differs with age. The slope is about "
    "[@slope:plain]{.f} in both the town and the sample."
)


def frame(at: Settings) -> Frame:
    a, b = chances(at, AGES)
    tables: dict[str, Dataset] = {
        "town": town_rows(at),
        "chances": {"x": AGES, "a": a, "b": b},
        "ends": {"a": [a[-1]], "b": [b[-1]]},
    }
    young, old = tables["town"]["share"][0], tables["town"]["share"][-1]
    tables["town_ends"] = {
        "x": [0, 1],
        "logit": [at[INTERCEPT], at[INTERCEPT] + at[SLOPE]],
        "label": [f"{show(share, 'pct')} ill" for share in (young, old)],
    }
    tables["town_name"] = {"label": [f"Town: slope {show(at[SLOPE], '1')}"]}
    if never_selected(at):
        tables["notice"] = {"text": ["No offset exists"]}
        absent = dict.fromkeys(("seen_intercept", "seen_slope"))
        return Frame(absent, without_offset(STEPS), NO_OFFSET, tables)

    curve = select_ages(at, AGES)
    tables["sample"] = {
        "x": AGES,
        "share": curve.selected,
        "logit": curve.selected_logit,
        "Z": curve.normalizer,
    }
    tables["gap"] = {"x": AGES, "town": curve.source_logit, "sample": curve.selected_logit}
    tables["curve_ends"] = {
        "town_share": curve.source[-1:],
        "town_logit": curve.source_logit[-1:],
        "sample_share": curve.selected[-1:],
        "sample_logit": curve.selected_logit[-1:],
    }
    seen_slope = _tidy(curve.selected_logit[-1] - curve.selected_logit[0])
    tables["sample_name"] = {"label": [f"Sample: slope {show(seen_slope, '1')}"]}
    numbers: dict[str, Value] = {
        "young_share": young,
        "offset0": float(curve.offset[0]),
        "offset1": float(curve.offset[-1]),
        "seen_intercept": _tidy(curve.selected_logit[0]),
        "seen_slope": seen_slope,
    }
    tilted = TILTED if compare(seen_slope, at[SLOPE], "plain") else BARELY_TILTED
    return Frame(numbers, STEPS, by_ratio(at, UNCHANGED, SHIFTED, tilted), tables)


def chances(at: Settings, x: Floats) -> tuple[Floats, Floats]:
    return (
        sliding_chance(float(at[A0]), float(at[A1]), x),
        sliding_chance(float(at[B0]), float(at[B1]), x),
    )


def select_ages(at: Settings, x: Floats) -> LogisticSelection:
    return select_logistic(float(at[INTERCEPT]), float(at[SLOPE]), x, *chances(at, x))


def town_rows(at: Settings) -> Dataset:
    town = select_logistic(float(at[INTERCEPT]), float(at[SLOPE]), AGES, 1, 1)
    return {"x": AGES, "share": town.source, "logit": town.source_logit}


def never_selected(at: Settings) -> bool:
    return 0 in (at[A0], at[B0], at[A1], at[B1])


def without_offset(steps: tuple[Step, ...]) -> list[Step]:
    return [Step(step.name, note="This needs every chance to be above 0.") for step in steps]


def by_ratio(at: Settings, one: str, constant: str, varying: str) -> str:
    """The sentence for an a/b that is 1 at every age, another constant, or neither."""
    young, old = at[A0] / at[B0], at[A1] / at[B1]
    return varying if young != old else one if young == 1 else constant


def _tidy(coefficient: float) -> float:
    """Rounding error would show a slope of 0 as 10⁻¹⁶."""
    return round(float(coefficient), 12)
