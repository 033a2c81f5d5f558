"""The interval of a Steinberg–Cardell intercept, by inverting a test of the score.

With the prevalence known, the intercept is a curved function of the slopes. Its standard error
shrinks as they near 0, so "estimate ± 1.96 se" is too short just when the slopes come out too
small. The statistic Q(β) = UᵀM⁻¹U, for the score U, takes the variance M afresh at each β. The
interval holds every intercept that some slopes bring within Q ≤ z².
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf
from typing import Any

import numpy as np
import scipy

from selection_core.arrays import Floats
from selection_core.fitting.fit import Z_95, Estimate
from selection_core.fitting.newton import Maximum

FARTHEST = 50
"""In standard errors. A search that gets this far, or never settles, has found no limit."""


def scatter(vectors: Floats, counts: Floats) -> Floats:
    """S(v) = Σ (v − v̄)(v − v̄)ᵀ, for a v in each column."""
    centered = vectors - (vectors @ counts / counts.sum())[:, None]
    products: Floats = (centered * counts) @ centered.T
    return products


@dataclass(frozen=True)
class FixedSizeScore:
    """U = target − Σ_survey Px, whose variance is M = S_survey(Px) + w² S_participants(x)."""

    x: Floats  # of the survey
    counts: Floats
    target: Floats  # w Σ_participants x
    target_variance: Floats

    def variance(self, p: Floats) -> Floats:
        """M, at the survey's chances."""
        return scatter(self.x.T * p, self.counts) + self.target_variance

    def statistic(self, beta: Floats) -> tuple[float, Floats]:
        """Q and its gradient."""
        p = scipy.special.expit(self.x @ beta)
        score = self.target - (self.counts * p) @ self.x
        variance = self.variance(p)
        floor = 1e-15 * variance.trace() + 1e-100  # M is singular where every slope is 0
        solved = np.linalg.solve(variance + floor * np.eye(len(score)), score)
        along = self.x @ solved
        centered = p * along - self.counts @ (p * along) / self.counts.sum()
        gradient = -2 * (self.counts * p * (1 - p) * along * (1 + centered)) @ self.x
        return float(score @ solved), gradient


def widened(wald: Estimate, score: FixedSizeScore, maximum: Maximum, wanted: Floats) -> Estimate:
    """Stretch the interval of `wanted`·β to the least and greatest values with Q ≤ z².

    It is never narrowed: with many idle covariates, the test alone rejects the truth too often.
    """
    at, bread = maximum.at, np.linalg.inv(maximum.information)

    def axes(beta: Floats) -> Floats:
        """R, shortest column first, such that Q(β + Rt) is about |t|² near the estimate."""
        variance = score.variance(scipy.special.expit(score.x @ beta))
        variances, directions = np.linalg.eigh(bread @ variance @ bread)
        return np.asarray(directions * np.sqrt(variances.clip(1e-14 * variances[-1])))

    # Where every slope is 0 the accepted set pinches to a point, so the search starts beside it.
    root = axes(at)
    beside = at + root[:, -1]
    if np.linalg.norm(axes(beside)[0]) > 10 * np.linalg.norm(root[0]):
        at, root = beside, axes(beside)
    toward = wanted @ root
    toward /= np.linalg.norm(toward)

    @lru_cache(maxsize=1)
    def room(*t: float) -> tuple[float, Floats]:
        value, gradient = score.statistic(at + root @ t)
        return (Z_95**2 - value) / (2 * Z_95), -gradient @ root / (2 * Z_95)

    search: dict[str, Any] = {
        "method": "SLSQP",
        "bounds": [(-FARTHEST, FARTHEST)] * len(at),
        "constraints": {"type": "ineq", "fun": lambda t: room(*t)[0], "jac": lambda t: room(*t)[1]},
        "options": {"ftol": 1e-7, "maxiter": 200},
    }

    def limit(sign: int) -> float:
        def loss(t: Floats) -> tuple[float, Floats]:
            return float(-sign * toward @ t), -sign * toward

        found = scipy.optimize.minimize(loss, sign * Z_95 / 2 * toward, jac=True, **search)
        if not found.success or np.abs(found.x).max() > 0.99 * FARTHEST:
            return sign * inf
        return float(wanted @ (at + root @ found.x))

    ends = limit(-1), limit(1), *(wald.interval or ())
    return replace(wald, interval=(min(ends), max(ends)))
