"""What can be worked out from a printed table of logit coefficients and sample summaries."""

from dataclasses import dataclass
from math import exp, inf, log, sqrt
from sys import float_info
from typing import Generic

import numpy as np
from numpy.typing import ArrayLike

from selection_core.arrays import Floats
from selection_core.fitting.fit import Z_95, Estimate
from selection_core.probability import N
from selection_core.status import ModelError, Status
from selection_core.validation import refusal, require_finite, require_positive, require_same_order


@dataclass(frozen=True)
class QuadraticLogit(Generic[N]):
    """Log odds that are quadratic in two scores, u and v, with an intercept that is unknown."""

    u: N
    v: N
    uu: N
    vv: N
    uv: N

    def __post_init__(self) -> None:
        require_finite(self.u, self.v, self.uu, self.vv, self.uv)

    def peak(self, u: N) -> N:
        """The v with the highest odds at this u: (b_v + b_uv u) / (−2 b_vv)."""
        require_finite(u)
        if self.vv >= 0:
            raise ModelError(
                "The odds have a peak only if the squared term is negative.", Status.NO_MAXIMISER
            )
        return (self.v + self.uv * u) / (-2 * self.vv)

    def relative_odds(self, u: ArrayLike, v: ArrayLike, reference: tuple[float, float]) -> Floats:
        """The odds at each (u, v) over the odds at `reference`. The intercept cancels."""
        require_same_order(u, v)
        return np.exp(self._log_odds(u, v) - self._log_odds(*reference))

    def _log_odds(self, u: ArrayLike, v: ArrayLike) -> Floats:
        u, v = np.broadcast_arrays(np.asarray(u, dtype=float), np.asarray(v, dtype=float))
        coefficients = np.array([self.u, self.v, self.uu, self.vv, self.uv], dtype=float)
        log_odds: Floats = np.stack([u, v, u * u, v * v, u * v], axis=-1) @ coefficients
        return log_odds


def odds_ratio(coefficient: float, se: float) -> Estimate:
    """exp(b), with the interval exp(b ± 1.96 se)."""
    require_positive(se, "a standard error")
    margin = Z_95 * se
    require_finite(coefficient)
    if coefficient + margin > log(float_info.max):
        raise ModelError("That odds ratio is too large to compute. Give its logarithm, b.")
    return Estimate(
        exp(coefficient), interval=(exp(coefficient - margin), exp(coefficient + margin))
    )


def sd_from_se(se: float, size: int) -> float:
    """The standard deviation behind the standard error of a mean: se √n."""
    require_positive(se, "a standard error")
    if not 1 <= size < inf:
        raise refusal("the sample size", "be at least 1", size)
    return se * sqrt(size)


def standard_score(value: float, mean: float, sd: float) -> float:
    """How many standard deviations a value lies above the mean: (value − mean) / sd."""
    require_positive(sd, "a standard deviation")
    require_finite(value, mean)
    return (value - mean) / sd
