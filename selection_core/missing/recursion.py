"""A record's contribution by the forward recursion, in time linear in its length.

    h₁(y) = f(y) P(r₁ | y)
    hₜ(y) = Σᵤ hₜ₋₁(u) f(y | u) P(rₜ | rₜ₋₁, u, y)

with h = 0 where y contradicts a seen value. L is the total of the last h.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import exp, fsum, inf, log
from operator import add, mul
from typing import Any, Generic

import numpy as np

from selection_core.arrays import Floats
from selection_core.missing.contributions import impossible
from selection_core.missing.records import (
    FITTING,
    Visit,
    record_counts,
    require_record,
    require_visits,
)
from selection_core.missing.visits import Transition, VisitModel
from selection_core.probability import N, log_chance, total
from selection_core.validation import require_probabilities

MOST_TABLED_VISITS = 100  # past this a float h may underflow
MOST_CELL_VISITS = 8


def advance(
    h: Mapping[Visit, N],
    visits: Iterable[Visit],
    factors: Mapping[Transition, N],
    times: Callable[[N, N], N] = mul,
    add_up: Callable[[list[N]], N] = total,
) -> dict[Visit, N]:
    """One step of the recursion, to each of `visits`. Before the first visit `h` is empty."""
    if not h:
        return {now: factors[None, now] for now in visits}
    return {now: add_up([times(h[u], factors[u, now]) for u in h]) for now in visits}


def sum_over(factors: Mapping[Transition, float], choices: Iterable[Iterable[Visit]]) -> float:
    """The total, over every way to take one visit from each choice, of its factors' product."""
    h: dict[Visit, float] = {}
    for visits in choices:
        h = advance(h, visits, factors)
    return total(h.values())


@dataclass(frozen=True)
class Forward(Generic[N]):
    """The working of the recursion."""

    h: tuple[tuple[N, N], ...]  # (hₜ(0), hₜ(1)) for each visit
    likelihood: N  # L


def forward(model: VisitModel[N], record: str) -> Forward[N]:
    """The table of h, and L. For a long record use `log_contribution`."""
    require_record(record)
    require_visits(len(record), MOST_TABLED_VISITS)
    h: dict[Visit, N] = {}
    table = []
    zero = 0 * model.p1
    for symbol in record:
        h = advance(h, FITTING[symbol], model.joint_factors)
        by_outcome = {visit.outcome: value for visit, value in h.items()}
        table.append((by_outcome.get(0, zero), by_outcome.get(1, zero)))
    return Forward(tuple(table), total(h.values()))


def grouped_terms(model: VisitModel[N], record: str, gaps: int) -> dict[str, N]:
    """Split L by the values in the first `gaps` gaps, without listing every term.

    Later gaps are summed over, and stay `?`: one gap of `1??` gives the groups `10?` and `11?`.
    """
    require_record(record)
    require_visits(len(record), MOST_CELL_VISITS)
    groups: dict[str, dict[Visit, N]] = {"": {}}
    for t, symbol in enumerate(record):
        branches = {symbol: FITTING[symbol]}
        if record.count("?", 0, t) < gaps:
            branches = {str(visit.outcome): (visit,) for visit in FITTING[symbol]}
        groups = _branch(groups, branches, model.joint_factors)
    return {name: total(h.values()) for name, h in groups.items()}


def step_shares(model: VisitModel[N], record: str) -> list[dict[tuple[int, int], N]]:
    """For each two neighboring visits, the share of L from the terms that go from u to y.

    That is hₜ(u) × the step's f g × the total over all later visits, divided by L.
    """
    working = forward(model, record)
    if working.likelihood == 0:
        raise impossible(record)
    later = dict.fromkeys(FITTING[record[-1]], 1 / working.likelihood)
    shares = []
    for h, symbol in zip(working.h[-2::-1], record[-2::-1], strict=True):
        visits = FITTING[symbol]
        onward = {(u, y): model.joint_factors[u, y] * later[y] for u in visits for y in later}
        shares.append({(u.outcome, y.outcome): h[u.outcome] * onward[u, y] for u, y in onward})
        later = {u: total(onward[u, y] for y in later) for u in visits}
    return shares[::-1]


def cells(model: VisitModel[N], visits: int = 2) -> dict[str, N]:
    """L for every record of this length. Two visits give nine: 00, 01, 0?, 10, … ??."""
    require_visits(visits, MOST_CELL_VISITS)
    rows: dict[str, dict[Visit, N]] = {"": {}}
    for _ in range(visits):
        rows = _branch(rows, FITTING, model.joint_factors)
    return {record: total(h.values()) for record, h in rows.items()}


def _branch(
    stems: Mapping[str, Mapping[Visit, N]],
    branches: Mapping[str, Iterable[Visit]],
    factors: Mapping[Transition, N],
) -> dict[str, dict[Visit, N]]:
    """Advance each stem's h along each branch, and add the branch's symbol to its name."""
    return {
        name + symbol: advance(h, visits, factors)
        for name, h in stems.items()
        for symbol, visits in branches.items()
    }


def log_contribution(model: VisitModel[N], record: str) -> float:
    """log L for a record of any length. A record with L = 0 is impossible.

    Each h is kept as its own log. One scale for both would lose the smaller over a long gap,
    and the next seen value may rule out the larger.
    """
    require_record(record)
    factors = {step: log_chance(p) for step, p in model.joint_factors.items()}
    log_h: dict[Visit, float] = {}
    for symbol in record:
        log_h = advance(log_h, FITTING[symbol], factors, times=add, add_up=_log_total)
    log_likelihood = _log_total(list(log_h.values()))
    if log_likelihood == -inf:
        raise impossible(record)
    return log_likelihood


def _log_total(logs: Sequence[float]) -> float:
    """log Σ exp, rescaled by the largest term so that nothing underflows."""
    scale = max(logs)
    if len(logs) == 1 or scale == -inf:
        return scale
    return scale + log(sum(exp(value - scale) for value in logs))


@dataclass(frozen=True)
class SampleLikelihood:
    """The working of a sample's log-likelihood, for each record that occurs."""

    logs: Mapping[str, float]  # log L
    subtotals: Mapping[str, float]  # count × log L
    log_likelihood: float  # ℓ


def sample_log_likelihood(model: VisitModel[N], counts: Mapping[str, float]) -> SampleLikelihood:
    """ℓ = Σ log L over independent subjects, from how many have each record.

    One record with L = 0 makes the sample impossible.
    """
    counts = record_counts(counts)
    logs = {record: log_contribution(model, record) for record in counts if counts[record] > 0}
    subtotals = {record: counts[record] * value for record, value in logs.items()}
    return SampleLikelihood(logs, subtotals, fsum(subtotals.values()))


def persistence_curve(model: VisitModel[N], counts: Mapping[str, float], m1: Floats) -> Floats:
    """ℓ at each value of m₁ = P(Yₜ = 1 | Yₜ₋₁ = 1), with the rest of the model held fixed.

    It is −∞ where the sample is impossible.
    """
    counts = record_counts(counts)
    require_probabilities((m1.min(), m1.max()), "an outcome probability")
    after_one = (1 - m1, m1)
    factors: dict[Transition, Any] = {
        (before, now): after_one[now.outcome] * float(model.response_factors[before, now])
        if before and before.outcome
        else float(factor)
        for (before, now), factor in model.joint_factors.items()
    }
    curve = np.zeros(len(m1))
    for record in (record for record in counts if counts[record] > 0):
        require_visits(len(record), MOST_CELL_VISITS)
        with np.errstate(divide="ignore"):
            curve += counts[record] * np.log(sum_over(factors, map(FITTING.__getitem__, record)))
    return curve


@dataclass(frozen=True)
class Cost:
    """The arithmetic that one L takes by hand."""

    multiplications: int
    additions: int

    @property
    def operations(self) -> int:
        """Both kinds together."""
        return self.multiplications + self.additions


def enumeration_cost(record: str) -> Cost:
    """With k gaps in T visits there are 2ᵏ terms, each a product of 2T factors."""
    require_record(record)
    terms = 2 ** record.count("?")
    return Cost(terms * (2 * len(record) - 1), terms - 1)


def recursion_cost(record: str) -> Cost:
    """Each pair of values at neighboring visits takes two multiplications, h × f × g."""
    require_record(record)
    widths = [len(FITTING[symbol]) for symbol in record]
    pairs = sum(before * now for before, now in pairwise(widths))
    return Cost(widths[0] + 2 * pairs, pairs - sum(widths[1:]) + widths[-1] - 1)
