"""Who joins a program: each family weighs its expected benefit against its cost.

Family functioning F runs from 1 to 4, and x = F − 1. The reasoning is that of the study
*Participation in Universal Prevention Programs*; the functional forms are ours.
"""

from dataclasses import dataclass
from functools import reduce
from math import exp, inf
from operator import add
from typing import Any, Generic, TypeVar

import numpy as np
import scipy

from selection_core.arrays import Floats
from selection_core.columns import float_array
from selection_core.status import ModelError
from selection_core.validation import (
    is_number,
    numbers,
    require_not_negative,
    require_probabilities,
    require_same_order,
)

LOWEST, HIGHEST = 1.0, 4.0
"""The ends of the functioning scale."""

SCAN = np.linspace(LOWEST, HIGHEST, 3001)
BREAK_EVEN_TOLERANCE = 1e-12
"""An expected value this small beside the cost is rounding, and counts as 0."""

Families = TypeVar("Families", float, Floats)
"""One family in gives numbers out; an array of families gives arrays."""


@dataclass(frozen=True)
class Program:
    """What a program offers and costs. With the defaults, only the middle of the scale joins.

    A pair gives the values at F = 1 and F = 4, with a straight line between them.
    """

    gain: tuple[float, float] = (0.5, 0.5)  # ΔF, the rise in functioning after a success
    success: tuple[float, float] = (0.5, 0.5)  # P, the chance of success
    utility: tuple[tuple[float, float], ...] = ((40.0, 1.0),)  # (A, α) for each term of U′
    least_cost: float = 1.0  # Cm, which every family pays
    extra_cost: float = 16.0  # K, which a family at F = 1 pays besides
    cost_decay: float = 2.0  # κ, how fast the extra cost fades as F rises
    subsidy: float = 0.0

    def __post_init__(self) -> None:
        success = numbers(self.success, "the chances of success at F = 1 and F = 4", 2)
        require_probabilities(success, "a chance of success")
        gain = numbers(self.gain, "the gains at F = 1 and F = 4", 2)
        terms = [numbers(term, "each term (A, α) of the utility", 2) for term in self.utility]
        if not terms or not all(0 < c < inf for term in terms for c in term):
            raise ModelError("Utility needs at least one term, with A and α finite and above 0.")
        require_same_order(self.gain, self.success)
        require_same_order(*self.utility)
        require_not_negative(gain[0], "the gain at F = 1")
        require_not_negative(gain[1], "the gain at F = 4")
        require_not_negative(self.least_cost, "the least cost")
        require_not_negative(self.extra_cost, "the extra cost")
        require_not_negative(self.cost_decay, "the decay of the cost")
        require_not_negative(self.subsidy, "the subsidy")


@dataclass(frozen=True)
class Decision(Generic[Families]):
    """The working of the choice to join."""

    gain: Families  # ΔF
    marginal_utility: Families  # U′
    success: Families  # P
    benefit: Families  # B = ΔF U′ P
    cost: Families  # C
    expected_value: Families  # EV = B − C + subsidy; the family joins when it is above 0

    @property
    def break_even_subsidy(self) -> Families:
        """max(0, C − B): the whole subsidy at which joining stops being a loss."""
        shortfall = self.cost - self.benefit
        return (shortfall + abs(shortfall)) / 2


def decide(program: Program, functioning: Families) -> Decision[Families]:
    """EV = ΔF U′ P − C + subsidy, where U′ = Σ A exp(−αx) and C = Cm + K exp(−κx).

    >>> family = decide(Program(), 1.0)
    >>> family.benefit, family.cost, family.expected_value
    (10.0, 17.0, -7.0)
    """
    if not is_number(functioning):
        many: Any = float_array(functioning, "family functioning")
        functioning = many
    on_scale = (functioning >= LOWEST) & (functioning <= HIGHEST)
    if not (on_scale if isinstance(on_scale, bool) else on_scale.all()):
        raise ModelError("Family functioning must lie between 1 and 4.")
    x = functioning - LOWEST
    gain, success = _line(program.gain, x), _line(program.success, x)
    marginal_utility = reduce(add, [_decay(height, rate, x) for height, rate in program.utility])
    benefit = gain * marginal_utility * success
    cost = float(program.least_cost) + _decay(program.extra_cost, program.cost_decay, x)
    value = benefit - cost + float(program.subsidy)
    # Where benefit and cost coincide, rounding alone must not decide who joins.
    value = value - value * (abs(value) <= BREAK_EVEN_TOLERANCE * cost)
    return Decision(gain, marginal_utility, success, benefit, cost, value)


@dataclass(frozen=True)
class Joining:
    """The families with EV > 0."""

    intervals: tuple[tuple[float, float], ...]  # from low F to high; empty when nobody joins

    @property
    def cutoffs(self) -> tuple[float, ...]:
        """The values of F, inside the scale, at which the choice changes."""
        return tuple(end for ends in self.intervals for end in ends if LOWEST < end < HIGHEST)


def who_joins(program: Program) -> Joining:
    """Scan the scale in steps of 0.001, and refine each change in the sign of EV.

    The signs of U′, U″, C′ and C″ do not fix the number of cut-offs, so none is assumed.

    >>> [round(cutoff, 3) for cutoff in who_joins(Program()).cutoffs]
    [1.693, 3.079]
    """

    def expected_value(functioning: float) -> float:
        return decide(program, functioning).expected_value

    joins = decide(program, SCAN).expected_value > 0
    ends = [
        scipy.optimize.brentq(expected_value, SCAN[step], SCAN[step + 1])
        for step in np.flatnonzero(joins[:-1] != joins[1:])
    ]
    if joins[0]:
        ends.insert(0, LOWEST)
    if joins[-1]:
        ends.append(HIGHEST)
    return Joining(tuple(zip(ends[::2], ends[1::2], strict=True)))


def _line(ends: tuple[float, float], x: Families) -> Families:
    first, last = map(float, ends)
    return first + (last - first) / (HIGHEST - LOWEST) * x


def _decay(height: float, rate: float, x: Families) -> Families:
    if isinstance(x, np.ndarray):
        return float(height) * np.exp(-float(rate) * x)
    return height * exp(-rate * x)
