"""Whether Steinberg and Cardell's A3 has a maximum.

It has one exactly when chances π strictly between 0 and 1 can give the survey the participants'
weighted totals: Σ count π x = target. The margin ε is the furthest that such chances can all
keep from 0 and 1. Finding it is a linear program, which is slow, so two bounds come first.
"""

from typing import Any

import numpy as np
import scipy

from selection_core.arrays import Floats
from selection_core.status import ModelError, Status

LEAST_MARGIN = 1e-9
"""A margin no larger than this is 0, give or take rounding."""


def has_maximum(x: Floats, counts: Floats, target: Floats, fitted: Floats) -> bool:
    """Whether ε > 0. The `fitted` chances are a guess: they change the speed, not the answer."""
    # Chances held clear of 0 and 1 best show that there is a margin; free ones, that there is none.
    for floor in (10 * LEAST_MARGIN, 1e-15):
        at_least, at_most = margin_bounds(x, counts, target, fitted.clip(floor, 1 - floor))
        if at_most <= LEAST_MARGIN:
            return False
        if at_least > LEAST_MARGIN:
            return True
    return margin(x, counts, target) > LEAST_MARGIN


def margin_bounds(
    x: Floats, counts: Floats, target: Floats, chances: Floats
) -> tuple[float, float]:
    """Bounds on ε, from one Newton step d away from any chances between 0 and 1.

    From below: the step, taken on the chances, meets the totals, so they are a feasible π.
    From above: any feasible π has target·d ≤ Σ count max(x·d, 0) − ε Σ count |x·d|.
    """
    variances = chances * (1 - chances)
    try:
        step = np.linalg.solve((x.T * (counts * variances)) @ x, target - (counts * chances) @ x)
    except np.linalg.LinAlgError:
        return -np.inf, np.inf
    along = x @ step
    feasible = chances + variances * along
    at_least = float(min(feasible.min(), 1 - feasible.max()))
    length = counts @ np.abs(along)
    room = counts @ np.maximum(along, 0) - target @ step
    return at_least, float(room / length) if length > 0 else np.inf


def margin(x: Floats, counts: Floats, target: Floats) -> float:
    """ε by linear programming, or 0 if no chances meet the totals.

    Write π = 1/2 + u / (2t) with |u| ≤ 1. Then ε = (1 − 1/t) / 2 for the largest t at which
    Σ count u x = t (2 target − Σ count x): one constraint for each coefficient, not for each row.
    """
    columns = x.T * (counts / counts.mean())
    excess = 2 * target / counts.mean() - columns.sum(axis=1)
    bounds: Any = [(-1.0, 1.0)] * len(x) + [(0.0, 1 / LEAST_MARGIN)]  # on each u, and on t
    solution = scipy.optimize.linprog(
        c=np.append(np.zeros(len(x)), -1.0),
        A_eq=np.column_stack([columns, -excess]),
        b_eq=np.zeros(len(excess)),
        bounds=bounds,
        method="highs-ipm",
        options={"presolve": False, "primal_feasibility_tolerance": LEAST_MARGIN / 10},
    )
    if solution.fun is None:
        raise ModelError("The check that a maximum exists did not finish.", Status.NOT_CONVERGED)
    return (1 - 1 / max(-solution.fun, 1.0)) / 2
