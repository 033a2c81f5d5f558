"""The families who join, and their average benefit against a representative trial's."""

import numpy as np

from lessons.kit import Frame, Settings, Slider, Step, show
from lessons.kit.frame import Table
from lessons.kit.numbers import Value
from lessons.kit.program import FAMILY, SUBSIDIES, program
from selection_core import Community, compare_benefit, decide
from selection_core.benefit import BenefitComparison, BenefitCurves

NOISE = Slider.between("noise", "Noise in cost, τ", 0.2, 0, 2, 0.05, "s")
SUBSIDY = Slider("subsidy", "Subsidy", 0, SUBSIDIES, "s")
GAIN_LOW = Slider.between("gain1", "Gain, ΔF(1)", 0.5, 0, 1, 0.05)
GAIN_HIGH = Slider.between("gain4", "Gain, ΔF(4)", 0.5, 0, 1, 0.05)

POINTS = 76
NOBODY: Table = {"label": ["Nobody joins: undefined"]}
TYPICAL_FAMILIES = Community().typical_families(25)

NOISY_RULE = Step(
    "Choose",
    r"\s{s(F)} = 1/(1+e^{-\text{EV}/\tau}) = 1/(1+e^{-(@value)/@noise}) = \s{@s}",
    note="EV is the expected value of joining",
)
SHARP_RULE = Step(
    "Choose",
    r"\text{EV} = @value",
    r"\s{s(F)} = \s{@s:0}",
    note="with no noise, a family joins just when its expected value EV is above 0",
)
MULTIPLY = Step(
    "Multiply",
    r"\f{f(F)}\,\s{s(F)} = \f{@f} \times \s{@s} = @weight",
    note="at $F = @family$, and likewise at every $F$",
)
ADD = Step(
    "Add",
    r"\Z{Z} = \textstyle\int \f{f(F)}\,\s{s(F)}\,dF = \Z{@Z}",
    note="the area under the weights: the share who join",
)
DIVIDE = Step(
    "Divide",
    r"\f{f(F)}\,\s{s(F)} / \Z{Z} = @weight / \Z{@Z} = \q{@density}",
    note="the joiners' density at $F = @family$",
)
CANNOT_DIVIDE = Step("Divide", note=r"$\Z{Z} = 0$, and nothing can be divided by 0.")

WHO = (
    "A share [@Z]{.Z} of families join. Their functioning averages [@joiners_mean:2]{.q}, "
    "against [@mean:2]{.f} in the whole population."
)
NO_JOINERS = (
    "Nobody joins, so the joiners' density and the community benefit are undefined. "
    "Lower a cost, or add noise."
)

TRIAL = Step(
    "Trial",
    r"\textstyle\int B\,\f{f}\,dF = \f{@trial}",
    note=r"expected benefit $B = \Delta F \cdot U' \cdot P$, averaged over everyone",
)
COMMUNITY = Step(
    "Community",
    r"\textstyle\int B\,\f{f}\,\s{s}\,dF / \Z{Z} = @weighted / \Z{@Z} = \q{@community}",
    note=r"averaged over the share $\Z{Z}$ who join",
)
COVARIANCE = Step(
    "Covariance",
    r"\text{Cov}(B, \s{s}) = @weighted - \f{@trial} \times \Z{@Z} = @covariance",
    note="mean of the product, minus product of the means",
)
GAP = Step(
    "Gap",
    r"\text{Cov}(B, \s{s}) / \Z{Z} = @covariance / \Z{@Z} = @gap = \q{@community} - \f{@trial}",
)
NO_COMMUNITY = Step("Community", note=r"$\Z{Z} = 0$: there are no joiners to average over.")
NO_GAP = Step("Gap", note="With no community benefit, the gap is undefined too.")

BOTH = "The trial finds a benefit of [@trial]{.f}, and joiners get [@community]{.q}. "
UNDERSTATES = BOTH + "Joining goes with a higher benefit, so the trial understates."
OVERSTATES = BOTH + "Joining goes with a lower benefit, so the trial overstates."
AGREES = BOTH + "Joining and benefit have no covariance, so the trial is right."
UNDEFINED = (
    "The trial finds a benefit of [@trial]{.f}. But nobody joins, so the community benefit is "
    "undefined, which is not the same as 0."
)


def joiners(at: Settings) -> Frame:
    result = compare_benefit(program(at), Community(noise=float(at[NOISE])))
    functioning = float(at[FAMILY])
    curves, family = result.curves(POINTS), result.at(np.array([functioning]))
    numbers: dict[str, Value] = {
        **_averages(result),
        "value": decide(result.program, functioning).expected_value,
        "f": family.population[0],
        "s": family.selection[0],
        "weight": family.weights[0],
        "density": None if family.joiners is None else family.joiners[0],
    }
    tables: dict[str, Table] = {
        "curves": _columns(curves),
        "family": _columns(family),
        "total": {"label": [f"Area Z = {show(result.normalizer)}"]},
        **_joiners(curves),
    }
    first_steps = (NOISY_RULE if at[NOISE] else SHARP_RULE, MULTIPLY, ADD)
    if family.joiners is None:
        return Frame(numbers, (*first_steps, CANNOT_DIVIDE), NO_JOINERS, tables)
    tables["family_joined"] = {"F": family.functioning, "density": family.joiners}
    return Frame(numbers, (*first_steps, DIVIDE), WHO, tables)


def gap(at: Settings) -> Frame:
    offer = program(at, float(at[SUBSIDY]), gain=(float(at[GAIN_LOW]), float(at[GAIN_HIGH])))
    result = compare_benefit(offer, Community(noise=float(at[NOISE])))
    families = result.at(TYPICAL_FAMILIES)
    numbers = _averages(result)
    tables: dict[str, Table] = {
        "families": {
            "F": families.functioning,
            "benefit": families.benefit,
            "chance": families.selection,
        },
        "trial": _average("Trial", result.trial_benefit),
        "share": {"Z": [result.normalizer]},
    }
    if result.joiners is None:
        tables["nobody"] = NOBODY
        return Frame(numbers, (TRIAL, NO_COMMUNITY, COVARIANCE, NO_GAP), UNDEFINED, tables)
    tables["community"] = _average("Community", result.joiners.benefit)
    difference = result.joiners.gap
    sentence = UNDERSTATES if difference > 0 else OVERSTATES if difference < 0 else AGREES
    return Frame(numbers, (TRIAL, COMMUNITY, COVARIANCE, GAP), sentence, tables)


def _averages(result: BenefitComparison) -> dict[str, Value]:
    joined = result.joiners
    return {
        "Z": result.normalizer,
        "mean": result.mean_functioning,
        "trial": result.trial_benefit,
        "weighted": result.weighted_benefit,
        "covariance": result.covariance,
        "joiners_mean": joined.mean_functioning if joined else None,
        "community": joined.benefit if joined else None,
        "gap": joined.gap if joined else None,
        "terms": str(result.program.utility),
    }


def _columns(curves: BenefitCurves) -> Table:
    return {
        "F": curves.functioning,
        "population": curves.population,
        "chance": curves.selection,
        "weight": curves.weights,
    }


def _joiners(curves: BenefitCurves) -> dict[str, Table]:
    if curves.joiners is None:
        return {"nobody": NOBODY}
    top = curves.joiners.argmax()
    return {
        "joiners": {"F": curves.functioning, "density": curves.joiners},
        "peak": {"F": [curves.functioning[top]], "density": [curves.joiners[top]]},
    }


def _average(name: str, benefit: float) -> Table:
    return {"benefit": [benefit], "label": [f"{name} {show(benefit)}"]}
