"""Whether positive counts vary as much as a Poisson regression says, no more and no less."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import cbrt, sqrt

import numpy as np
import scipy
from numpy.typing import ArrayLike

from selection_core.arrays import Floats
from selection_core.columns import by_name
from selection_core.fitting.fit import Z_95
from selection_core.selected.counts import poisson_rates, positive_counts, solve_truncated_poisson
from selection_core.selected.poisson import seen_moments
from selection_core.status import ModelError, Status


@dataclass(frozen=True)
class PoissonCheck:
    """A test whose statistic is standard normal if the counts are Poisson."""

    statistic: float  # above 0 if they vary more than that, which makes a population too small

    @property
    def p_value(self) -> float:
        """From both tails."""
        return float(2 * scipy.special.ndtr(-abs(self.statistic)))

    @property
    def rejects(self) -> bool:
        """Whether the p-value is below 5%."""
        return abs(self.statistic) > Z_95


def check_poisson(
    counts: ArrayLike,
    covariates: Mapping[str, ArrayLike] | None = None,
    *,
    exposure: ArrayLike | None = None,
    frequency: ArrayLike | None = None,
) -> PoissonCheck:
    """The score test of `fit_truncated_poisson` against the negative binomial.

    The score is Σ c, with c = ((y − λ)² − y)/2, less its mean. It is corrected for the bias that
    fitting brings and for its skew, which is large in a small sample.

    >>> check_poisson([1, 2, 3, 4, 6, 7], frequency=[43, 16, 8, 6, 2, 1]).rejects
    True
    """
    covariates = by_name(covariates, "covariates")
    sample = positive_counts(counts, frequency, *covariates.values(), exposure=exposure)
    solution = solve_truncated_poisson(sample, sample.rows.design(covariates))
    x, units = solution.design.orthogonal, sample.rows.frequency
    if sample.units <= x.shape[1]:
        raise ModelError("The fit leaves no counts over to check it against.", Status.UNDEFINED)
    rate = poisson_rates(x @ solution.at[0] + sample.offset)
    with np.errstate(over="ignore"):
        zeros = 1 / np.expm1(rate)  # for each unit seen
    seen = seen_moments(rate)

    # u = c − b(y − λ) is the part of c that fitting the rates cannot absorb. Its Poisson moments
    # are polynomials in λ, and those among the seen follow by taking out its value at y = 0.
    b = x @ solution.covariance @ ((units * zeros * rate**2 / 2 * seen.mean) @ x)
    at_zero = rate * (rate / 2 + b)
    first = -zeros * at_zero
    second = seen.mean * (rate / 2 + b**2) - zeros * at_zero**2
    third = seen.mean * (rate**2 + rate / 2 - 3 * b * rate * (1 - b) - b**3) - zeros * at_zero**3
    with_square = seen.mean * (rate - b + 2 * b * zeros * rate) + first * (
        seen.mean**2 - seen.variance
    )  # Cov(u, (y − μ)²)

    away = sample.y - rate
    score = units @ ((away**2 - sample.y) / 2 - b * away - first)
    leverage: Floats = np.vecdot(x @ solution.covariance, x)
    spread = sqrt(units @ (second - first**2))
    skew = units @ (third - 3 * first * second + 2 * first**3) / spread**3
    bias = -(units * leverage) @ with_square / 2
    return PoissonCheck(_unskewed(float(score - bias) / spread, float(skew)))


def _unskewed(t: float, skew: float) -> float:
    """Wilson and Hilferty's cube root, but never past 0 or above a positive t.

    Those limits matter when counts above 2 are so rare that t is far from any smooth law.
    """
    root = cbrt(1 + skew * t / 2)
    return float(min(3 * t / (root**2 + root + 1) + skew / 6, max(t, 0)))
