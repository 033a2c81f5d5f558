"""Four records, and the two things that their conditional likelihood cannot see."""

from fractions import Fraction
from functools import cache

import numpy as np

from lessons.covariates.groups import OLD, P0, P1, select_town, town_tables
from selection_core import conditional_likelihood
from selection_lab.kit import Frame, Settings, Slider, Step
from selection_lab.kit.frame import Dataset
from selection_lab.kit.numbers import Value

SCALE = Slider.between("scale", "Multiply every chance of selection by", 1, 0.05, 1.25, 0.05, "s")

CHANCES = ((Fraction("0.5"), Fraction("0.1")), (Fraction("0.8"), Fraction("0.2")))
YOUNG, ELDER, ILL, WELL = 0, 1, 0, 1
RECORDS = ((YOUNG, ILL), (YOUNG, WELL), (ELDER, ILL), (ELDER, ILL))

STEPS = (
    Step(
        "Divide",
        r"\q{q(0)} = \f{p(0)}\,\s{a(0)} / \Z{Z(0)} = @ill0 / \Z{@Z0} = \q{@q0}",
        r"\q{q(1)} = @ill1 / \Z{@Z1} = \q{@q1}",
    ),
    Step(
        "Multiply",
        r"\q{L} = \q{q(0)}\,(1-\q{q(0)})\,\q{q(1)}^2"
        r" = \q{@q0} \times @not_q0 \times \q{@q1}^2 = \q{@L}",
        note="one factor for each patient",
    ),
    Step(
        "Left out",
        r"(1-\Z{Z}) / \Z{Z} = (1 - \Z{@Z}) / \Z{@Z} = @left_out",
        note="people who stay away, for each one who comes",
    ),
)
SENTENCE = (
    "This town is [@old:pct]{.f} old, and [@Z:pct]{.Z} of it comes to the clinic. Change its mix "
    "of ages, or multiply every chance alike, and the four patients' likelihood stays at "
    "[@L:plain]{.q}."
)


def frame(at: Settings) -> Frame:
    chances = [(a * at[SCALE], b * at[SCALE]) for a, b in CHANCES]
    town = select_town(at, chances)
    working = conditional_likelihood([group.source for group in town.at], chances, RECORDS)
    likelihood = working.correct.value
    numbers: dict[str, Value] = {
        "L": likelihood,
        "Z": town.mix.normalizer,
        "left_out": town.left_out_each,
    }
    for x, group in enumerate(town.at):
        numbers[f"ill{x}"], numbers[f"Z{x}"] = group.weights[0], group.normalizer
        numbers[f"q{x}"], numbers[f"not_q{x}"] = group.selected
    tables: dict[str, Dataset] = {
        **town_tables(town, chances),
        "by_mix": {"value": [0, 1], "L": [likelihood, likelihood]},
        "by_illness": _by_illness(at[P0]),
        "now": {"old": [at[OLD]], "p1": [at[P1]], "L": [likelihood]},
    }
    return Frame(numbers, STEPS, SENTENCE, tables)


@cache
def _by_illness(p0: Fraction) -> Dataset:
    """L against p(1), which neither the mix nor the scale of the chances can move."""
    shares = (np.linspace(0, 1, 41) ** 1.5).tolist()
    young, chances = (float(p0), float(1 - p0)), [list(map(float, each)) for each in CHANCES]
    products = (conditional_likelihood([young, (p, 1 - p)], chances, RECORDS) for p in shares)
    return {"value": shares, "L": [product.correct.value for product in products]}
