"""MCAR, MAR or MNAR: a fact about g, which no sample can settle."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from typing import Generic

from selection_core.missing.contributions import all_equal, contribution
from selection_core.missing.records import FITTING, require_visits, response_history
from selection_core.missing.visits import VisitModel
from selection_core.probability import N

MOST_CLASSIFIED_VISITS = 8


class Mechanism(StrEnum):
    """What the chance of a response history depends on."""

    MCAR = "MCAR"  # no outcome
    MAR = "MAR"  # only outcomes which that history reveals
    MNAR = "MNAR"  # an outcome which it hides


@dataclass(frozen=True)
class Classification(Generic[N]):
    """A mechanism, with the evidence for it."""

    mechanism: Mechanism
    g: Mapping[str, Mapping[str, N]]  # g[history][y], for the y that can occur
    nonignorable: tuple[str, ...]  # the records whose g cannot leave the sum


def classify_mechanism(model: VisitModel[N], visits: int = 2) -> Classification[N]:
    """Classify from g(r | y) over possible outcomes, so unreachable parameters do not count."""
    require_visits(visits, MOST_CLASSIFIED_VISITS)
    g: dict[str, dict[str, N]] = defaultdict(dict)
    nonignorable = []
    for record in map("".join, product(FITTING, repeat=visits)):
        working = contribution(model, record)
        possible = {term.completion: term.g for term in working.terms if term.f > 0}
        g[response_history(record)].update(possible)
        if working.common_g is None:
            nonignorable.append(record)
    if nonignorable:
        mechanism = Mechanism.MNAR
    elif all(all_equal(list(row.values())) for row in g.values()):
        mechanism = Mechanism.MCAR
    else:
        mechanism = Mechanism.MAR
    return Classification(mechanism, dict(g), tuple(nonignorable))
