"""Comparing a model with a larger one that contains it."""

from dataclasses import dataclass

import scipy


@dataclass(frozen=True)
class LikelihoodRatio:
    """Twice the log-likelihood that the larger model gains, and its chi-squared tail."""

    statistic: float
    degrees_of_freedom: int
    p_value: float | None  # None when no degree of freedom is left to test


def likelihood_ratio(larger: float, smaller: float, degrees_of_freedom: int) -> LikelihoodRatio:
    """Compare two maximized log-likelihoods by 2(larger − smaller)."""
    statistic = max(0.0, 2 * (larger - smaller))  # rounding can put an exact fit below 0
    if degrees_of_freedom < 1:
        return LikelihoodRatio(statistic, 0, None)
    tail = float(scipy.special.chdtrc(degrees_of_freedom, statistic))
    return LikelihoodRatio(statistic, degrees_of_freedom, tail)
