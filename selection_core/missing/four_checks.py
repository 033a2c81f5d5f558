"""Four checks on a calculation of L, and four ways to break it to see which check notices."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from math import inf, isclose
from typing import Any

import numpy as np

from selection_core.missing.contributions import MOST_LISTED_VISITS, contribution
from selection_core.missing.normal_response import NormalResponse
from selection_core.missing.records import (
    EVERY_VISIT,
    FITTING,
    Visit,
    require_record,
    require_visits,
)
from selection_core.missing.recursion import advance, sum_over
from selection_core.missing.visits import TRANSITIONS, Transition, VisitModel
from selection_core.probability import PROBABILITY_TOLERANCE, N, total
from selection_core.status import ModelError

STEEP_RESPONSE = NormalResponse(mu=0, sigma=1, k=200, c=0.1)
"""A sum has no rule to refine, so the stability check tries the rule on this integral."""

CRUDE_NODES = 10


class Fault(StrEnum):
    """A deliberate error in the calculation."""

    UNNORMALIZED_G = "unnormalized_g"  # a missed visit gets the factor 1, not 1 − P(seen)
    SHORT_DOMAIN = "short_domain"  # the sum over an unseen value stops at 0
    CRUDE_RULE = "crude_rule"  # integrals use ten Gauss–Hermite nodes
    REVERSED_INDICATOR = "reversed_indicator"  # g reads r = 1 as missed


@dataclass(frozen=True)
class Check:
    """A number from the calculation, beside what it should be."""

    got: float
    expected: float
    at: str = ""  # the outcomes or the record that were tried, if the check names one

    @property
    def passed(self) -> bool:
        """Whether the two agree, up to rounding."""
        return isclose(self.got, self.expected, rel_tol=PROBABILITY_TOLERANCE)

    @property
    def ratio(self) -> float:
        """got / expected. It is 1 when both are 0, and infinite when only the second is."""
        return self.got / self.expected if self.expected else inf if self.got else 1.0


@dataclass(frozen=True)
class FourChecks:
    """A record's L by a calculation that may be broken, and the checks on that calculation."""

    likelihood: float
    normalization: Check  # the total of g over histories, at the y where it is furthest from 1
    domain: Check  # the total of L over all records of this length
    stability: Check  # P(unseen) under STEEP_RESPONSE, against a finer rule
    coding: Check  # a complete record's L, against f · a · b ⋯ b

    @property
    def finite_and_nonnegative(self) -> bool:
        """The part of the stability check that applies to a sum."""
        return 0 <= self.likelihood < inf


def four_checks(model: VisitModel[N], record: str, faults: Collection[Fault] = ()) -> FourChecks:
    """Calculate the record's L with these faults, and check the calculation."""
    require_record(record)
    require_visits(len(record), MOST_LISTED_VISITS)
    if not set(faults) <= set(Fault):
        raise ModelError(f"Give a list of faults from among: {', '.join(Fault)}.")
    g, joint = _factors(model, faults)

    def likelihood(record: str) -> float:
        return sum_over(joint, (FITTING[symbol] for symbol in record))

    # Complete records need no sum and no complement, so only the coding can spoil them.
    # The short ones are there in case the first agrees by coincidence.
    known_cells: list[Check] = [
        Check(likelihood(cell), float(contribution(model, cell).likelihood), cell)
        for cell in (record.replace("?", "1"), "11", "10", "01", "00", "1", "0")
    ]
    return FourChecks(
        likelihood(record),
        normalization=_normalization(g, len(record)),
        domain=Check(sum_over(joint, [EVERY_VISIT] * len(record)), 1.0),
        stability=_stability(crude=Fault.CRUDE_RULE in faults),
        coding=next((cell for cell in known_cells if not cell.passed), known_cells[0]),
    )


def faulty_cells(model: VisitModel[N], faults: Collection[Fault]) -> dict[str, float]:
    """L for the nine records of two visits, as a calculation with these faults gives it."""
    _, joint = _factors(model, faults)
    return {
        first + second: sum_over(joint, (FITTING[first], FITTING[second]))
        for first in FITTING
        for second in FITTING
    }


def _factors(
    model: VisitModel[N], faults: Collection[Fault]
) -> tuple[dict[Transition, float], dict[Transition, float]]:
    """Each step's factor of g, and of f · g."""
    g = {step: _response_factor(model, step, faults) for step in TRANSITIONS}
    joint = {step: float(model.outcome_factors[step]) * g[step] for step in TRANSITIONS}
    if Fault.SHORT_DOMAIN in faults:
        joint |= {(before, now): 0.0 for before, now in TRANSITIONS if now == Visit(1, seen=False)}
    return g, joint


def _response_factor(model: VisitModel[N], step: Transition, faults: Collection[Fault]) -> float:
    before, now = step
    if Fault.REVERSED_INDICATOR in faults:
        before = before and Visit(before.outcome, not before.seen)
        now = Visit(now.outcome, not now.seen)
    if Fault.UNNORMALIZED_G in faults and not now.seen:
        return 1.0
    return float(model.response_factors[before, now])


def _normalization(g: Mapping[Transition, float], visits: int) -> Check:
    """Total g over histories for every y at once: each h is an array, with a place for each y."""
    h: dict[Visit, Any] = {}
    places = np.eye(2)
    for _ in range(visits):
        onward = advance(h, EVERY_VISIT, g)
        h = {now: np.multiply.outer(onward[now], places[now.outcome]).ravel() for now in onward}
    totals = total(h.values())
    # Rounding keeps float noise from choosing the y to show.
    worst = int(np.abs(totals - 1).round(12).argmax())
    return Check(float(totals[worst]), 1.0, f"{worst:0{visits}b}")


@cache
def _stability(*, crude: bool) -> Check:
    panels = STEEP_RESPONSE.chance(seen=False)
    used = STEEP_RESPONSE.gauss_hermite(CRUDE_NODES, seen=False) if crude else panels
    return Check(used.value, panels.finer)
