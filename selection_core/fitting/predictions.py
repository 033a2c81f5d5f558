"""What a fitted regression predicts at given covariates."""

from collections.abc import Mapping, Sequence

import numpy as np
import scipy

from selection_core.arrays import Floats
from selection_core.fitting.design import INTERCEPT
from selection_core.fitting.fit import Fit


def linear_predictor(fit: Fit, terms: Mapping[str, Floats], rows: int, prefix: str = "") -> Floats:
    """x·β in each row. In a multinomial fit, `prefix` picks one outcome's coefficients."""
    total = np.zeros(rows)
    for name, x in {INTERCEPT: np.ones(rows), **terms}.items():
        total += (fit[prefix + name].value or 0) * x
    return total


def outcome_chances(
    fit: Fit, terms: Mapping[str, Floats], rows: int, prefixes: Sequence[str] = ("",)
) -> Floats:
    """exp(x·βⱼ) / Σ exp(x·βₖ) in a logit: a row for the baseline, then one for each prefix."""
    log_odds = [linear_predictor(fit, terms, rows, prefix) for prefix in prefixes]
    chances: Floats = scipy.special.softmax([np.zeros(rows), *log_odds], axis=0)
    return chances


def at_means(terms: Mapping[str, Floats], frequency: Floats, rows: int) -> dict[str, Floats]:
    """Rows in which each term is held at its mean over all units."""
    return {name: np.full(rows, np.average(x, weights=frequency)) for name, x in terms.items()}
