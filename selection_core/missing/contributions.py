"""A record's contribution by enumeration: multiply f by g, then add over what is unseen."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import isclose, log
from typing import Generic, NamedTuple

from selection_core.missing.records import FITTING, Visit, require_record, require_visits
from selection_core.missing.visits import VisitModel
from selection_core.probability import PROBABILITY_TOLERANCE, N, total
from selection_core.status import ModelError, Status

MOST_LISTED_VISITS = 12


class Term(NamedTuple, Generic[N]):
    """One way to fill a record's gaps."""

    completion: str  # y, such as "110" for the record "1?0"
    f_factors: tuple[N, ...]  # one for each visit
    g_factors: tuple[N, ...]
    f: N  # f(y)
    g: N  # g(r | y)
    joint: N  # f(y) g(r | y)


@dataclass(frozen=True)
class Contribution(Generic[N]):
    """The working of one record's likelihood."""

    record: str
    terms: tuple[Term[N], ...]  # in binary order
    likelihood: N  # L

    @property
    def summed_visits(self) -> tuple[int, ...]:
        """The visits that are summed over, counted from 1. The others stay fixed."""
        return tuple(t for t, symbol in enumerate(self.record, 1) if symbol == "?")

    @property
    def log_likelihood(self) -> float:
        """log L. A record with L = 0 is impossible."""
        if self.likelihood == 0:
            raise impossible(self.record)
        return log(self.likelihood)

    @property
    def seen_probability(self) -> N:
        """f(y_seen) = Σ f: the same sum without g."""
        return total(term.f for term in self.terms)

    @property
    def common_g(self) -> N | None:
        """The g that every possible completion shares, so that L = g · f(y_seen).

        None when they differ, and g must stay inside the sum.
        """
        possible = [term.g for term in self.terms if term.f > 0] or [self.terms[0].g]
        return possible[0] if all_equal(possible) else None

    def part_with_one(self, visit: int) -> N:
        """The part of L from completions with a 1 at `visit`, which groups a long sum in two."""
        require_visits(visit, len(self.record))
        ones = [term.joint for term in self.terms if term.completion[visit - 1] == "1"]
        return total(ones) if ones else 0 * self.likelihood


def contribution(model: VisitModel[N], record: str) -> Contribution[N]:
    """L = Σ f(y) g(r | y), over every completion y of the record.

    >>> model = VisitModel(0.6, m=(0.4, 0.4), a=(0.5, 0.8), b=(0.6, 0.9), c=(0.2, 0.4))
    >>> [(term.completion, round(term.joint, 4)) for term in contribution(model, "1?").terms]
    [('10', 0.1152), ('11', 0.0192)]
    """
    require_record(record)
    require_visits(len(record), MOST_LISTED_VISITS)
    terms = _terms(model, [FITTING[symbol] for symbol in record])
    return Contribution(record, terms, total(term.joint for term in terms))


def one_term(model: VisitModel[N], record: str, guess: int) -> Term[N]:
    """The term in which every gap holds `guess`: 0 gives the first of the sum, and 1 the last."""
    require_record(record)
    if guess not in (0, 1):
        raise ModelError("A gap holds 0 or 1.")
    choices = FITTING | {"?": (Visit(guess, seen=False),)}
    return _terms(model, [choices[symbol] for symbol in record])[0]


def outcome_law(model: VisitModel[N], visits: int = 2) -> dict[str, N]:
    """f(y) for every run of outcomes y, in binary order."""
    require_visits(visits, MOST_LISTED_VISITS)
    return {term.completion: term.f for term in contribution(model, "?" * visits).terms}


def history_probabilities(model: VisitModel[N], outcomes: str) -> dict[str, N]:
    """g(r | y) for every history r, from all seen to all missed, given outcomes such as "10"."""
    if not (isinstance(outcomes, str) and set(outcomes) <= {"0", "1"}):
        raise ModelError('Give every outcome as 0 or 1, in a text such as "10".')
    require_visits(len(outcomes), MOST_LISTED_VISITS)
    terms = _terms(model, [(Visit(int(y), True), Visit(int(y), False)) for y in outcomes])
    histories = product("10", repeat=len(outcomes))
    return {"".join(history): term.g for history, term in zip(histories, terms, strict=True)}


def all_equal(values: Sequence[N]) -> bool:
    """Whether the values are the same: exactly for fractions, up to rounding for floats."""
    if isinstance(values[0], Fraction):
        return all(value == values[0] for value in values)
    return all(isclose(value, values[0], rel_tol=PROBABILITY_TOLERANCE) for value in values)


def impossible(record: str) -> ModelError:
    """The error for a record that the model cannot produce."""
    shown = record if len(record) <= MOST_LISTED_VISITS else record[:MOST_LISTED_VISITS] + "…"
    return ModelError(
        f"The record {shown} has probability 0 under this model, so it has no log-likelihood.",
        Status.IMPOSSIBLE,
    )


def _terms(model: VisitModel[N], choices: Sequence[Sequence[Visit]]) -> tuple[Term[N], ...]:
    """List every term, where the recursion would merge them. Branches share early products."""
    f_of, g_of = model.outcome_factors, model.response_factors
    one = 1 + 0 * model.p1
    branches: list[tuple[Visit | None, Term[N]]] = [(None, Term("", (), (), one, one, one))]
    for visits in choices:
        branches = [
            (now, _extend(stem, now.outcome, f_of[before, now], g_of[before, now]))
            for before, stem in branches
            for now in visits
        ]
    return tuple(term for _, term in branches)


def _extend(stem: Term[N], outcome: int, f_factor: N, g_factor: N) -> Term[N]:
    f, g = stem.f * f_factor, stem.g * g_factor
    f_factors, g_factors = stem.f_factors, stem.g_factors
    f_factors += (f_factor,)
    g_factors += (g_factor,)
    return Term(stem.completion + str(outcome), f_factors, g_factors, f, g, f * g)
