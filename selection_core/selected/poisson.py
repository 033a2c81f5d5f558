"""The zero-truncated Poisson law: a count is seen only if it is at least 1."""

from dataclasses import dataclass
from math import ceil, exp, expm1, inf, lgamma, log, sqrt

import numpy as np
from numpy.typing import ArrayLike

from selection_core.arrays import Floats
from selection_core.columns import float_array
from selection_core.validation import is_number, refusal

SMALL_RATE = 0.01
"""Below this rate a subtraction would lose digits, and a series takes over."""


@dataclass(frozen=True)
class TruncatedPoisson:
    """Poisson counts at the rate λ, with s(0) = 0 and s(y) = 1 for every other y.

    >>> law = TruncatedPoisson(2)
    >>> round(law.normalizer, 4), round(law.mean, 4), law.mass(0)
    (0.8647, 2.313, 0.0)
    """

    rate: float

    def __post_init__(self) -> None:
        if not is_number(self.rate):
            raise refusal("the rate", "be one number", repr(self.rate))
        positive_rates(self.rate)

    @property
    def unseen_share(self) -> float:
        """P(Y = 0) = e^−λ, the share of the source that is never seen."""
        return exp(-self.rate)

    @property
    def normalizer(self) -> float:
        """Z = 1 − e^−λ."""
        return -expm1(-self.rate)

    @property
    def growth(self) -> float:
        """1 / Z, the factor by which every mass but the zero's grows, and the mean with them."""
        return 1 / self.normalizer

    @property
    def mean(self) -> float:
        """The mean of the counts that are seen, μ = λ / Z."""
        return float(seen_moments(np.array([self.rate], dtype=float)).mean[0])

    @property
    def variance(self) -> float:
        """The variance of the counts that are seen, μ(1 + λ − μ)."""
        return float(seen_moments(np.array([self.rate], dtype=float)).variance[0])

    @property
    def counts(self) -> range:
        """The counts from 0 up to where less than 10⁻¹⁵ of the mass is left."""
        return range(ceil(self.rate + 9 * sqrt(self.rate)) + 13)

    def source_mass(self, y: int) -> float:
        """f(y) = λ^y e^−λ / y!, before the zeros are removed."""
        return exp(self._log_source_mass(y))

    def mass(self, y: int) -> float:
        """f(y) / Z, and 0 at y = 0."""
        return exp(self.log_mass(y))

    def log_mass(self, y: int) -> float:
        """log f(y) − log Z, which stays finite where the mass itself underflows."""
        return self._log_source_mass(y) - log(self.normalizer) if y != 0 else -inf

    def _log_source_mass(self, y: int) -> float:
        if not (y >= 0 and y % 1 == 0):
            raise refusal("a count", "be a whole number, 0 or more", y)
        return y * log(self.rate) - self.rate - lgamma(y + 1)


@dataclass(frozen=True)
class Moments:
    """The counts that are seen, an entry for each rate."""

    mean: Floats  # μ
    excess: Floats  # μ − 1, with all its digits
    variance: Floats


def seen_moments(rate: Floats) -> Moments:
    """μ = λ / Z and v = μr, where r = 1 + λ − μ is the share of seen counts above 1."""
    mean = rate / -np.expm1(-rate)
    repeated = 1 - (mean - rate)
    if (small := rate < SMALL_RATE).any():
        tiny = rate[small]
        repeated[small] = tiny / 2 - tiny**2 / 12 + tiny**4 / 720
    return Moments(mean, rate - repeated, mean * repeated)


def seen_mean_curve(rates: ArrayLike) -> Floats:
    """The mean of the counts that are seen, for many rates at once."""
    return seen_moments(positive_rates(rates)).mean


def positive_rates(rates: ArrayLike) -> Floats:
    """One rate or many as an array, refusing any at which no count could be seen."""
    rate = np.atleast_1d(float_array(rates, "rate"))
    if not (allowed := (rate > 0) & (rate < inf)).all():
        raise refusal("the rate", "be finite and above 0", f"{rate[~allowed][0]:g}")
    return rate
