"""Two simulated samples, and three fits to set beside the truth."""

import numpy as np

from selection_core import (
    Fit,
    KnownPrevalence,
    Sample,
    Status,
    fit_logistic,
    fit_pooled_logit,
    fit_steinberg_cardell,
    probability_band,
    seeded_uniforms,
    simulate_two_samples,
)
from selection_core.joining.two_samples import TwoSamples
from selection_lab.kit import Frame, Seed, Settings, Slider, Step, compare
from selection_lab.kit.frame import Dataset
from selection_lab.kit.numbers import Value

SIZES = [*range(10, 50, 5), *range(50, 200, 10), *range(200, 1000, 50), *range(1000, 2001, 100)]

SURVEYED = Slider("surveyed", "Families surveyed, N", 1000, [*SIZES, *range(2500, 5001, 500)], "f")
ENROLLED = Slider("enrolled", "Participants sampled, n", 200, [*range(2, 10), *SIZES], "s")
ERROR = Slider.between("error", "Weight used ÷ right weight", 1, 0.2, 3, 0.05, "wrong")
TRUE_SLOPE = Slider.between("truth", "True slope, β₁", -1, -2, 1, 0.05, "f")
SEED = Seed()

LEVELS = np.linspace(1, 4, 13)
SHARES = np.array([1, 2, 3, 4, 6, 8, 10, 12, 14, 14, 12, 9, 5]) / 100
# Pinning the curve at F = 3 keeps the share who join under 1/3, so three times it is a share too.
PIVOT, LOG_ODDS_AT_PIVOT = 3, -1.5
# Each sample has its own run of uniforms, so resizing one leaves the other as it was.
SURVEY_UNIFORMS = 2 * int(max(SURVEYED.stops.values()))

WEIGH = Step(
    "Weigh",
    r"w = N\,\Z{Z}/n = @surveyed \times \Z{@assumed} / @enrolled = @w:sig",
    note=r"each participant's weight; the share who join, $\Z{Z}$, is known",
)
WEIGH_WRONGLY = Step(
    "Weigh",
    r"w = N\,\wrong{Z}/n = @surveyed \times \wrong{@assumed} / @enrolled = \wrong{@w:sig}",
    note=r"but the share who join is really $\Z{@Z}$",
)
MAXIMIZE = Step(
    "Maximize",
    r"\text{slope} = \q{@estimate}",
    r"\text{SE} = @estimate_se",
    note="SE is the standard error; the 95% interval is @low:2 to @high:2",
)
NO_ESTIMATE = Step("Maximize", note="There is no estimate, and so no standard error or band.")
POOL = Step(
    "Stack",
    r"\text{slope} = \wrong{@pooled}",
    note="the naive logit, which counts everyone surveyed as staying away",
)
COMPARE = Step(
    "Compare",
    r"\text{slope} = @seeing",
    r"\text{SE} = @seeing_se",
    note="an ordinary logit, had this survey asked who joined",
)
CANNOT_POOL = Step("Stack", note="The naive logit has no estimate in these samples.")
CANNOT_COMPARE = Step(
    "Compare", note="Even had this survey asked, its logit would have no estimate."
)

FOUND = (
    "From simulated families, the pseudo-logit finds a slope of [@estimate:2]{.q}. "
    "The truth is [@truth]{.f}. "
)
ERRORS = FOUND + (
    "The fit's standard error is @estimate_se:plain, against @seeing_se:plain had the survey asked "
    "who joined, so "
)
WIDER = ERRORS + "it is less precise."
NARROWER = ERRORS + "here it seems more precise."
AS_WIDE = ERRORS + "it is about as precise."
MISLED = FOUND + "With the wrong weight it aims at the wrong curve, however large the samples."
NO_MAXIMUM = (
    "No maximum exists for these simulated samples. No chances between 0 and 1 make the survey "
    "match the weighted participants, so the fit improves and never reaches a top."
)
NO_FIT = "These simulated samples give no estimate. @reason"


def frame(at: Settings) -> Frame:
    surveyed, enrolled, slope = int(at[SURVEYED]), int(at[ENROLLED]), float(at[TRUE_SLOPE])
    intercept = LOG_ODDS_AT_PIVOT - PIVOT * slope
    uniforms = seeded_uniforms(at[SEED], SURVEY_UNIFORMS + enrolled)
    drawn = simulate_two_samples(
        LEVELS,
        SHARES,
        (intercept, slope),
        uniforms[: 2 * surveyed].reshape(-1, 2),
        uniforms[SURVEY_UNIFORMS:],
    )
    samples = Sample({"F": LEVELS}, drawn.survey), Sample({"F": LEVELS}, drawn.participants)
    assumed = KnownPrevalence(float(at[ERROR]) * drawn.prevalence)
    weight = assumed.weight(surveyed, enrolled)
    fits = {
        "estimate": fit_steinberg_cardell(*samples, assumed, wald=True),  # only the slope is shown
        "pooled": fit_pooled_logit(*samples),
        "seeing": _fit_seeing_participation(drawn),
    }
    numbers: dict[str, Value] = {
        **dict.fromkeys([*fits, "low", "high", "width"]),
        "Z": drawn.prevalence,
        "assumed": assumed.prevalence,
        "w": weight,
        "hidden": round(weight * enrolled),
        "upside_down": 1 / weight,
        "reason": fits["estimate"].reason,
        "survey_counts": str(drawn.survey.astype(int).tolist()),
        "participant_counts": str(drawn.participants.astype(int).tolist()),
        "assumed_digits": f"{assumed.prevalence:.8f}",
    }
    tables: dict[str, Dataset] = {
        "samples": {
            "F": LEVELS,
            "survey": drawn.survey / surveyed,
            "participants": weight * drawn.participants / surveyed,
        },
        "truth": {"F": LEVELS, "chance": drawn.probability},
    }
    for name, fit in fits.items():
        if fit.status is Status.OK:
            numbers |= {name: fit["F"].value, f"{name}_se": fit["F"].se}
            band = probability_band(fit, {"F": LEVELS})
            tables[name] = {
                "F": LEVELS,
                "chance": band.probability,
                "low": band.lower,
                "high": band.upper,
            }
        else:
            missing = "No maximum exists" if fit.status is Status.NO_MAXIMISER else "No estimate"
            tables[f"no_{name}"] = {"label": [missing]}
    if "estimate" in tables and (interval := fits["estimate"]["F"].interval):
        numbers |= {"low": interval[0], "high": interval[1], "width": interval[1] - interval[0]}
    steps = (
        WEIGH if at[ERROR] == 1 else WEIGH_WRONGLY,
        MAXIMIZE if "estimate" in tables else NO_ESTIMATE,
        POOL if "pooled" in tables else CANNOT_POOL,
        COMPARE if "seeing" in tables else CANNOT_COMPARE,
    )
    return Frame(
        numbers, steps, _sentence(fits["estimate"], fits["seeing"], at[ERROR] == 1), tables
    )


def _fit_seeing_participation(drawn: TwoSamples) -> Fit:
    return fit_logistic(
        np.repeat([1, 0], len(LEVELS)),
        {"F": np.tile(LEVELS, 2)},
        frequency=np.append(drawn.survey_joined, drawn.survey - drawn.survey_joined),
    )


def _sentence(pseudo: Fit, seeing: Fit, right_weight: bool) -> str:
    if pseudo.status is not Status.OK:
        return NO_MAXIMUM if pseudo.status is Status.NO_MAXIMISER else NO_FIT
    if not right_weight:
        return MISLED
    if seeing.status is not Status.OK:
        return FOUND
    seen = compare(pseudo["F"].se or 0, seeing["F"].se or 0, "plain")
    return {1: WIDER, -1: NARROWER, 0: AS_WIDE}[seen]
