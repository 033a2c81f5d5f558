"""The curve of a fitted logit, with its confidence band."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import ArrayLike

from selection_core.arrays import Floats
from selection_core.columns import by_name, finite_column
from selection_core.fitting.design import INTERCEPT
from selection_core.fitting.fit import Z_95, Fit
from selection_core.status import ModelError, Status
from selection_core.validation import require_same_order


@dataclass(frozen=True)
class ProbabilityBand:
    """Fitted chances, each with its own 95% interval."""

    probability: Floats
    lower: Floats
    upper: Floats


def probability_band(fit: Fit, covariates: Mapping[str, ArrayLike]) -> ProbabilityBand:
    """expit(x·β ± 1.96 √(xᵀVx)) along the covariates. A single number holds a covariate fixed."""
    if fit.status is not Status.OK or fit.covariance is None:
        raise ModelError(f"There is no fitted curve. {fit.reason}", fit.status)
    if not fit.is_logit:
        raise ModelError("Only a logit for a yes-or-no outcome has a curve of probabilities.")
    covariates = by_name(covariates, "covariates")
    require_same_order(*covariates.values())
    if unmatched := (fit.coefficients.keys() - {INTERCEPT}) ^ covariates.keys():
        raise ModelError(f"The covariate '{min(unmatched)}' must be in both the fit and the curve.")
    given = {INTERCEPT: 1.0, **covariates}
    columns = [
        finite_column(np.atleast_1d(given[name]), f"covariate '{name}'")
        for name in fit.coefficients
    ]
    if len({len(column) for column in columns} - {1}) > 1:
        raise ModelError("Give each covariate one value, or as many as the others have.")
    x = np.array(np.broadcast_arrays(*columns))
    log_odds = np.array([estimate.value for estimate in fit.coefficients.values()]) @ x
    margin = Z_95 * np.sqrt(np.maximum((x * (fit.covariance @ x)).sum(axis=0), 0))
    return ProbabilityBand(*scipy.special.expit([log_odds, log_odds - margin, log_odds + margin]))
