"""The rate behind n positive counts that total t, for many samples at once.

A sample's likelihood depends on λ only through n and t. Each equation here has one unknown and
is convex or concave, so Newton's steps close in on its root from one side and need no halving.
"""

import numpy as np

from selection_core.arrays import Floats
from selection_core.fitting.fit import Z_95
from selection_core.fitting.newton import positive_roots
from selection_core.selected.poisson import seen_moments


def likeliest_rates(units: Floats, events: Floats) -> Floats:
    """Solve μ(λ) = ȳ. For a sample of all ones this gives 0, the limit that is never reached."""
    repeats = events > units
    excess = ((events - units) / units)[repeats]

    def factor(rate: Floats) -> Floats:
        seen = seen_moments(rate)
        return 1 - (seen.excess - excess) / seen.variance

    rates = np.zeros(len(units))
    rates[repeats] = positive_roots(factor, np.minimum(excess + 1, 2 * excess))  # from above
    return rates


def likelihood_limits(units: Floats, events: Floats, rates: Floats) -> tuple[Floats, Floats]:
    """The ends of {λ: 2(ℓ_max − ℓ) ≤ 1.96²}. For all ones, ℓ_max = 0 and the lower end is 0."""
    repeats = rates > 0
    excess = (events - units) / units
    drop = Z_95**2 / 2 / units

    def log_likelihood(rate: Floats) -> tuple[Floats, Floats, Floats]:
        """ℓ per unit, less its constant, with its slope and curvature in log λ."""
        seen = seen_moments(rate)
        return excess * np.log(rate) - rate + np.log(seen.mean), excess - seen.excess, seen.variance

    center = np.where(repeats, rates, 2 * drop)
    maximum, _, curvature = log_likelihood(center)
    level = maximum * repeats - drop
    limits = center * np.exp(np.outer([-1, 1], np.sqrt(2 * drop / curvature) * repeats))

    def factor(rate: Floats) -> Floats:
        height, slope, _ = log_likelihood(rate)
        return np.exp((level - height) / slope)

    limits = positive_roots(factor, limits)
    return limits[0] * repeats, limits[1]


def naive_limits(units: Floats, events: Floats) -> tuple[Floats, Floats]:
    """ȳ ± 1.96 √(ȳ/n), cut off at 0: the usual interval, which forgets that zeros are missing."""
    margin = Z_95 * np.sqrt(events)
    return np.maximum(events - margin, 0) / units, (events + margin) / units
