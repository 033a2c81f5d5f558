"""Separation: whether the likelihood of a regression has no maximum at all."""

from dataclasses import dataclass

import numpy as np
import scipy

from selection_core.arrays import Floats, Integers
from selection_core.status import ModelError, Status

CONSTRAINT_TOLERANCE = 1e-8
CLEARLY_POSITIVE = 1e-5
ROWS_PER_ROUND = 20


@dataclass(frozen=True)
class Constraints:
    """Which changes to its linear predictors a row can bear for ever.

    A row of kind k loses no likelihood along the change d exactly when `contrasts[k] @ d ≥ 0`.
    """

    kinds: Integers  # one for each row
    contrasts: Floats  # (kinds, contrasts, predictors)


def separating_direction(x: Floats, constraints: Constraints) -> Floats | None:
    """Coefficients (predictors, columns) along which some row gains and none loses, if any exist.

    This is a linear program: make the sum of all contrasts large, with none negative. Few rows
    bind, so it starts with none and adds those that the last answer harmed most.
    """
    groups = [
        (x[constraints.kinds == k], contrasts) for k, contrasts in enumerate(constraints.contrasts)
    ]
    gain = sum(np.outer(contrasts.sum(axis=0), rows.sum(axis=0)) for rows, contrasts in groups)
    cost = -np.ravel(gain) / len(x)
    binding = {(0.0,) * len(cost): None}  # a set that keeps its order
    while True:
        program = scipy.optimize.linprog(
            cost,
            A_ub=-np.array(list(binding)),
            b_ub=np.zeros(len(binding)),
            bounds=(-1, 1),
            options={"primal_feasibility_tolerance": CONSTRAINT_TOLERANCE / 10},
        )
        if program.x is None:
            raise ModelError(
                "Whether an estimate exists could not be settled.", Status.NOT_CONVERGED
            )
        direction = program.x.reshape(-1, x.shape[1])
        known, best = len(binding), 0.0
        for rows, contrasts in groups:
            for contrast in contrasts:
                margins = rows @ (contrast @ direction)
                best = max(best, margins.max(initial=0))
                harmed = np.flatnonzero(margins < -CONSTRAINT_TOLERANCE)
                for row in harmed[margins[harmed].argsort()[:ROWS_PER_ROUND]]:
                    binding[tuple(np.kron(contrast, rows[row]))] = None
        if len(binding) == known:
            return direction if best > CLEARLY_POSITIVE else None
