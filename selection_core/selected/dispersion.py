"""How the counts seen compare with what a fit expects."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import scipy

from selection_core.arrays import Floats
from selection_core.fitting.fit import Estimate, Fit
from selection_core.fitting.predictions import linear_predictor
from selection_core.selected.poisson import seen_moments


def pearson_dispersion(
    fit: Fit,
    counts: Floats,
    terms: Mapping[str, Floats],
    frequency: Floats,
    exposure: Floats | float = 1.0,
) -> float | None:
    """Σ (y − μ)² / v for each degree of freedom of a truncated Poisson fit, if it has any."""
    if (freedom := frequency.sum() - len(fit.coefficients)) < 1:
        return None
    seen = seen_moments(_rates(linear_predictor(fit, terms, len(counts)) + np.log(exposure)))
    return float(frequency @ ((counts - seen.mean) ** 2 / seen.variance) / freedom)


def expected_histogram(
    fit: Fit,
    tops: Floats,
    terms: Mapping[str, Floats],
    frequency: Floats,
    *,
    truncated: bool,
    exposure: Floats | float = 1.0,
) -> Floats:
    """The units expected in each bin of counts. `tops` holds each bin's largest, starting with 0.

    In a `truncated` fit each unit seen stands for 1 / P(Y > 0) units. For speed, log rates are
    rounded to three decimals, and rows that then agree are taken together.
    """
    log_rates = (linear_predictor(fit, terms, len(frequency)) + np.log(exposure)).round(3)
    distinct, group = np.unique(log_rates, return_inverse=True)
    means = _rates(distinct)
    above: Any
    if alpha := fit.derived.get("alpha", Estimate(None)).value:
        above = scipy.special.betainc(tops[:, None] + 1, 1 / alpha, means / (means + 1 / alpha))
    else:
        above = scipy.special.pdtrc(tops[:, None], means)
    stands_for = np.bincount(group, frequency) / (above[0] if truncated else 1)
    expected: Floats = -np.diff(above, axis=0, prepend=1) @ stands_for
    return expected


def _rates(log_rates: Floats) -> Floats:
    """Kept from 0 and infinity, which no chart or check could tell them from."""
    rates: Floats = np.exp(log_rates.clip(-30, 30))
    return rates
