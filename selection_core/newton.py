"""The one optimizer: Newton's method, with steps halved until they climb."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy

from selection_core.arrays import Floats

Objective = Callable[[Floats], tuple[float, Floats, Floats]]
"""Parameters to (value, gradient, information), where information is minus the Hessian."""

MOST_HALVINGS = 40


@dataclass(frozen=True)
class Summit:
    """Where the climb ended. Whether a maximum exists is for each model to check."""

    at: Floats
    value: float
    information: Floats
    converged: bool


def maximize(
    objective: Objective, start: Floats, *, tolerance: float = 1e-12, most_steps: int = 200
) -> Summit:
    """Climb until a full step promises less than `tolerance` of further rise."""
    at = np.asarray(start, dtype=float)
    value, gradient, information = objective(at)
    for _ in range(most_steps):
        step = _uphill(gradient, information)
        if gradient @ step < tolerance:
            return Summit(at, value, information, converged=True)
        # Near the top a real rise is smaller than the rounding in a long sum.
        floor = value - 1e-13 * abs(value)
        for _ in range(MOST_HALVINGS):
            trial = objective(ahead := at + step)
            if trial[0] >= floor:
                break
            step = step / 2
        else:
            break
        at = ahead
        value, gradient, information = trial
    return Summit(at, value, information, converged=False)


def _uphill(gradient: Floats, information: Floats) -> Floats:
    """Newton's step, turned uphill along any direction in which the surface is not concave."""
    step: Floats
    _, step, not_concave = scipy.linalg.lapack.dposv(information, gradient)
    if not not_concave:
        return step
    scale = np.sqrt(np.maximum(np.abs(information.diagonal()), 1e-300))
    curvature, directions = np.linalg.eigh(information / np.outer(scale, scale))
    curvature = np.maximum(np.abs(curvature), 1e-14)
    step = directions @ (directions.T @ (gradient / scale) / curvature) / scale
    return step
