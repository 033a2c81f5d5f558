"""Where each analysis of two visits ends up as the sample grows without limit.

Each gives the pair P(Y₁ = 1), P(Y₂ = 1), to set beside the truth, `model.means()`.
A mean that the analysis cannot determine is None.
"""

from collections.abc import Iterator, Mapping
from itertools import combinations

import numpy as np

from selection_core.arrays import Floats
from selection_core.fitting.newton import maximize
from selection_core.missing.contributions import (
    contribution,
    history_probabilities,
    impossible,
    outcome_law,
)
from selection_core.missing.recursion import cells
from selection_core.missing.sensitivity import visit_shares
from selection_core.missing.visits import VisitModel
from selection_core.probability import N
from selection_core.selected.selection import Selection, select
from selection_core.status import ModelError, Status

OUTCOMES = ("00", "01", "10", "11")
IS_ONE = np.array([[int(symbol) for symbol in y] for y in OUTCOMES], dtype=float)
SAME = 1e-6  # looser than the search's error, and finer than any difference worth showing


def complete_cases(model: VisitModel[N]) -> Selection[N]:
    """Keeping complete records is selection with s(y) = g(11 | y), for y = 00, 01, 10, 11."""
    inclusion = [history_probabilities(model, y)["11"] for y in OUTCOMES]
    return select(list(outcome_law(model).values()), inclusion)


def complete_case_limit(model: VisitModel[N]) -> tuple[N | None, N | None]:
    """The means among subjects seen at both visits."""
    kept = complete_cases(model)
    if kept.normalizer == 0:
        return None, None
    _, second_only, first_only, both = kept.selected
    return first_only + both, second_only + both


def available_case_limit(model: VisitModel[N]) -> tuple[N | None, N | None]:
    """Each visit's mean among those seen at it: omit g, and treat the visits as independent.

    With dependent outcomes this can be biased even under MAR. Compare `ignorable_limit`.
    """
    shares = cells(model)
    first, second = (
        ones / (zeros + ones) if zeros + ones > 0 else None
        for zeros, ones, _ in (visit_shares(shares, 1), visit_shares(shares, 2))
    )
    return first, second


def ignorable_limit(model: VisitModel[N]) -> tuple[float | None, float | None]:
    """Omit g and maximize Σ P(record) log f(y_seen), letting Y₂ depend on Y₁.

    Under MAR this is the truth.
    """
    shares = _occurring(model)
    rows = [{term.completion: 1.0 for term in contribution(model, r).terms} for r in shares]
    return _fitted_means(shares, rows)


def assumed_response_limit(
    model: VisitModel[N], assumed: VisitModel[N]
) -> tuple[float | None, float | None]:
    """Maximize Σ P(record) log Σ f g over f, with g fixed by the a, b and c of `assumed`.

    When that g is right this is the truth. If it forbids a record that occurs, the data are
    impossible.
    """
    shares = _occurring(model)
    rows = []
    for record in shares:
        g = {term.completion: float(term.g) for term in contribution(assumed, record).terms}
        largest = max(g.values())
        if largest == 0:
            raise impossible(record)
        rows.append({y: value / largest for y, value in g.items()})  # a constant moves no maximum
    return _fitted_means(shares, rows)


def _occurring(model: VisitModel[N]) -> dict[str, float]:
    return {record: float(share) for record, share in cells(model).items() if share > 0}


def _fitted_means(
    shares: Mapping[str, float], rows: list[dict[str, float]]
) -> tuple[float | None, float | None]:
    """The means on which all best laws agree. Each row holds the multipliers of f in one L."""
    design = np.array([[row.get(y, 0.0) for y in OUTCOMES] for row in rows])
    laws = list(_best_laws(np.array(list(shares.values())), design))
    if not laws:
        raise ModelError("The search for the best fit did not settle.", Status.NOT_CONVERGED)
    first, second = (
        float(means[0]) if np.ptp(means) < SAME else None for means in (np.array(laws) @ IS_ONE).T
    )
    return first, second


def _best_laws(shares: Floats, design: Floats) -> Iterator[Floats]:
    """The corners of the set of laws f that maximize Σ share · log(design f).

    There is one, unless the records cannot tell some outcomes apart. Then each corner puts all
    its mass on outcomes that they can.
    """
    known = np.vstack([design, np.ones(len(OUTCOMES))])
    rank = np.linalg.matrix_rank(known)
    for support in map(list, combinations(range(len(OUTCOMES)), rank)):
        columns = design[:, support]
        if np.linalg.matrix_rank(known[:, support]) == rank and columns.any(axis=1).all():
            law = np.zeros(len(OUTCOMES))
            law[support] = _likeliest_law(shares, columns)
            # The objective is concave, so it is at its maximum if no outcome's slope exceeds 1.
            if (shares / (design @ law) @ design).max() < 1 + SAME:
                yield law


def _likeliest_law(shares: Floats, design: Floats) -> Floats:
    """Maximize Σ share · log(design f) − Σ f, whose maximum has Σ f = 1.

    Searching in √f keeps f from going negative, and still lets it reach 0.
    """

    def objective(root: Floats) -> tuple[float, Floats, Floats]:
        likelihoods = design @ root**2
        if not likelihoods.all():
            return -np.inf, root, np.eye(len(root))
        slope = shares / likelihoods @ design - 1
        scores = 2 * design * root / likelihoods[:, None]
        information = scores.T * shares @ scores - 2 * np.diag(slope)
        return float(shares @ np.log(likelihoods) - root @ root), 2 * root * slope, information

    # Start with each record's share spread over its completions.
    start = np.sqrt(shares / design.sum(axis=1) @ design)
    law: Floats = maximize(objective, start, tolerance=1e-24).at ** 2
    return law / float(law.sum())
