"""A selected sample, fitted with the offset and without it."""

import numpy as np

from lessons.covariates import logistic
from lessons.covariates.logistic import AGES, INTERCEPT, SLOPE
from selection_core import Status, fit_logistic, seeded_uniforms, select_logistic
from selection_core.selected.covariates import draw_by_covariate
from selection_lab.kit import Frame, Seed, Settings, Slider, Step, compare, show
from selection_lab.kit.frame import Dataset
from selection_lab.kit.numbers import Value

N = Slider("n", "People in the sample, n", 2000, (*range(100, 1000, 50), *range(1000, 10_001, 250)))
SEED = Seed()

LEVELS = np.linspace(0, 1, 11)

STEPS = (
    Step(
        "Plain fit",
        r"\text{log odds} = \alpha + \beta x",
        r"\hat\alpha = \wrong{@plain_intercept}",
        r"\hat\beta = \wrong{@plain_slope}",
        note="a hat marks an estimate",
    ),
    logistic.OFFSET,
    Step(
        "Repair",
        r"\text{log odds} = \alpha + \beta x + \s{c(x)}",
        r"\hat\alpha = \q{@repaired_intercept}",
        r"\hat\beta = \q{@repaired_slope}",
    ),
)
NO_FIT = (
    Step("Plain fit", note="The likelihood has no single peak."),
    logistic.OFFSET,
    Step("Repair", note="An offset cannot give it one."),
)

TOO_FEW = "This sample holds too few of the ill, or of the well, to fit a curve. Raise $n$."
SAME = (
    "The offset is 0 at every age, so the two fits agree. Selection on age alone needs no repair."
)
SHIFTED = (
    "Allowing for the offset moves the intercept from [@plain_intercept:plain]{.wrong} to "
    "[@repaired_intercept:plain]{.q}. The town's is [@intercept:plain]{.f}. Both fits give the "
    "same slope."
)
TILTED = (
    "The offset changes with age, so allowing for it moves the slope from "
    "[@plain_slope:plain]{.wrong} to [@repaired_slope:plain]{.q}. The town's is [@slope:plain]{.f}."
)
BARELY_SHIFTED = "The offset is so small that both fits give about the same intercept and slope."
BARELY_TILTED = (
    "The offset barely changes with age, so both fits give a slope of about "
    "[@repaired_slope:plain]{.q}. The town's is [@slope:plain]{.f}."
)


def frame(at: Settings) -> Frame:
    numbers: dict[str, Value] = dict.fromkeys(("repaired_intercept", "repaired_slope"))
    tables: dict[str, Dataset] = {
        "town": logistic.town_rows(at),
        "truth": {"value": [at[INTERCEPT], at[SLOPE]], "row": [1, 0]},
    }
    if logistic.never_selected(at):
        tables["notice"] = {"text": ["No offset exists"]}
        return Frame(numbers, logistic.without_offset(STEPS), logistic.NO_OFFSET, tables)

    curve = logistic.select_ages(at, LEVELS)
    people = draw_by_covariate(curve, seeded_uniforms(at[SEED], int(at[N])))
    totals = people.sum(axis=1)
    seen = totals > 0
    tables["seen"] = {"x": LEVELS[seen], "share": people[seen, 1] / totals[seen]}
    numbers |= {"offset0": float(curve.offset[0]), "offset1": float(curve.offset[-1])}

    x, ill, frequency = LEVELS.repeat(2), np.tile([0, 1], len(LEVELS)), people.ravel()
    a, b = logistic.chances(at, x)
    fits = {
        "plain": fit_logistic(ill, {"x": x}, frequency=frequency),
        "repaired": fit_logistic(ill, {"x": x}, a=a, b=b, frequency=frequency),
    }
    if any(fit.status is not Status.OK for fit in fits.values()):
        tables["notice"] = {"text": ["No estimate"]}
        return Frame(numbers, NO_FIT, TOO_FEW, tables)

    fitted = {}
    for name, fit in fits.items():
        values, lows, highs = [], [], []
        for estimate in fit.coefficients.values():
            assert estimate.value is not None
            assert estimate.interval
            values.append(estimate.value)
            lows.append(estimate.interval[0])
            highs.append(estimate.interval[1])
        intercept, slope = numbers[f"{name}_intercept"], numbers[f"{name}_slope"] = values
        fitted[name] = values
        tables[name] = {"x": AGES, "share": select_logistic(intercept, slope, AGES, 1, 1).source}
        tables[f"{name}_coefficients"] = {
            "row": [1, 0],
            "value": values,
            "low": lows,
            "high": highs,
            "label": [show(value, "plain") for value in values],
        }
    shifts, tilts = (
        compare(plain, repaired, "plain") for plain, repaired in zip(*fitted.values(), strict=True)
    )
    sentence = logistic.by_ratio(
        at, SAME, SHIFTED if shifts else BARELY_SHIFTED, TILTED if tilts else BARELY_TILTED
    )
    return Frame(numbers, STEPS, sentence, tables)
