"""Chao's lower bound on a population, which holds however the units' Poisson rates differ."""

from math import sqrt

from numpy.typing import ArrayLike

from selection_core.fitting.fit import Estimate
from selection_core.selected.counts import positive_counts
from selection_core.selected.population import lognormal, with_seen


def chao_lower_bound(counts: ArrayLike, *, frequency: ArrayLike | None = None) -> Estimate:
    """n + f₁²/(2f₂), where f₁ units were seen once and f₂ twice. If f₂ = 0, n + f₁(f₁ − 1)/2.

    The interval is for the bound, so only its low end speaks of the population. A bound that adds
    nobody to those seen has no interval.

    >>> round(chao_lower_bound([1, 2, 3], frequency=[43, 16, 17]).value)
    134
    """
    sample = positive_counts(counts, frequency)
    once, twice = (float(sample.rows.frequency @ (sample.y == times)) for times in (1, 2))
    zeros = once**2 / (2 * twice) if twice else once * (once - 1) / 2
    if not zeros:
        return Estimate(sample.units)
    if twice:
        r = once / twice
        variance = twice * (r**4 / 4 + r**3 + r**2 / 2)
    else:
        variance = zeros + once * (2 * once - 1) ** 2 / 4 - once**4 / (4 * (sample.units + zeros))
    return with_seen(lognormal(zeros, sqrt(variance)), sample.units)
