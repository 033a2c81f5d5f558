"""How many units were never seen, because their count was 0."""

from math import exp, isfinite, log1p, sqrt

import numpy as np

from selection_core.arrays import Floats
from selection_core.fitting.fit import Z_95, Estimate

NO_ZEROS = 50
"""From this −log P(Y = 0) up, the unseen zeros are too few to have an interval."""


def population(
    rarity: Floats, gradient: Floats, covariance: Floats, frequency: Floats
) -> dict[str, Estimate]:
    """N = Σ 1/Z, with variance Σ (1 − Z)/Z² + dᵀVd, where d is the gradient of N.

    `rarity` is each row's −log P(Y = 0), and `gradient` has a row of its derivatives for each.
    """
    with np.errstate(over="ignore", invalid="ignore"):
        zeros_each = 1 / np.expm1(rarity)  # (1 − Z) / Z
        spread = frequency * zeros_each * (1 + zeros_each)
        d = spread @ gradient
        zeros = float(frequency @ zeros_each)
        se = float(np.sqrt(spread.sum() + d @ covariance @ d))
    if not isfinite(se):  # some unit was all but impossible to see, and stands for too many
        return {"unseen": Estimate(None), "population_size": Estimate(None)}
    unseen = Estimate(zeros, se) if rarity.min() >= NO_ZEROS else lognormal(zeros, se)
    return {"unseen": unseen, "population_size": with_seen(unseen, float(frequency.sum()))}


def lognormal(zeros: float, se: float) -> Estimate:
    """An interval that is normal in the logarithm of the zeros, so N never falls below n."""
    factor = exp(Z_95 * sqrt(log1p((se / zeros) ** 2)))
    return Estimate(zeros, se, (zeros / factor, zeros * factor))


def with_seen(unseen: Estimate, n: float) -> Estimate:
    """The population size: the unseen zeros, and the n units seen."""
    limits = unseen.interval
    return Estimate(n + (unseen.value or 0), unseen.se, limits and (n + limits[0], n + limits[1]))
