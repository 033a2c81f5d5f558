"""Fitting counts in which no zero can be seen, and estimating how many zeros there were."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import exp, isfinite, log, log1p, sqrt

import numpy as np
import scipy
from numpy.typing import ArrayLike

from selection_core.arrays import Floats
from selection_core.columns import by_name, whole_column
from selection_core.fitting.design import Design
from selection_core.fitting.fit import Z_95, Estimate, Fit, reports_status
from selection_core.fitting.regression import Model, Solution, Terms, solve
from selection_core.fitting.rows import LARGEST_COUNT, OccupiedRows, occupied_rows
from selection_core.fitting.separation import Constraints
from selection_core.selected.poisson import seen_moments
from selection_core.selected.rate import likeliest_rates, likelihood_limits, naive_limits
from selection_core.status import ModelError, Status
from selection_core.validation import require_same_order

NO_ZEROS = 50
"""From this rate up, the unseen zeros are too few to have an interval."""

ALL_ONES = (
    "Every count is 1, so the likelihood climbs for ever as the rate falls toward 0, and any "
    "number of zeros may be unseen."
)
SOME_ALL_ONES = (
    "The covariates pick out rows in which every count is 1, so the likelihood climbs for ever "
    "as their rate falls toward 0."
)


@dataclass(frozen=True)
class Counts:
    """A sample of counts, with the three sums on which a Poisson likelihood depends."""

    rows: OccupiedRows
    y: Floats  # of the rows kept
    units: float  # n
    events: float  # Σ y
    log_factorials: float  # Σ log y!


def positive_counts(counts: ArrayLike, frequency: ArrayLike | None, *beside: ArrayLike) -> Counts:
    """Check a sample in which no zero can be seen. A row of zeros with no units does no harm."""
    require_same_order(counts, frequency, *beside)
    y = whole_column(counts, "count", LARGEST_COUNT)
    rows = occupied_rows(frequency, len(y))
    y, units = y[rows.kept], rows.frequency
    if not y.all():
        raise ModelError(
            f"The count in row {np.arange(rows.given)[rows.kept][y.argmin()] + 1} is 0, but this "
            "model is for samples in which zeros cannot be seen. Leave the zeros out."
        )
    log_factorials = float(units @ scipy.special.gammaln(y + 1))
    return Counts(rows, y, float(units.sum()), float(units @ y), log_factorials)


@reports_status
def fit_truncated_poisson(
    counts: ArrayLike,
    covariates: Mapping[str, ArrayLike] | None = None,
    *,
    frequency: ArrayLike | None = None,
) -> Fit:
    """Fit log λ = x·β to positive counts, each with the likelihood f(y) / Z.

    Derived: the `unseen` zeros and the `population_size`, which are too small if rates differ in
    ways that the covariates miss. Without covariates also the `rate`, with its likelihood
    interval. That interval remains when all counts are 1 and there is no estimate.

    >>> fit = fit_truncated_poisson([1, 2, 3, 4], frequency=[32, 16, 6, 1])
    >>> round(fit["rate"].value, 3), round(fit["population_size"].value)
    (0.972, 88)
    """
    covariates = by_name(covariates, "covariates")
    sample = positive_counts(counts, frequency, *covariates.values())
    design = sample.rows.design(covariates)
    units, events = np.array([sample.units]), np.array([sample.events])
    common = likeliest_rates(units, events)

    def terms(eta: Floats, rows: slice) -> tuple[Floats, Floats, Floats]:
        rate = _rates(eta)
        seen = seen_moments(rate)
        extra = sample.y[rows] - 1
        logs = extra * eta - rate + np.log(seen.mean)  # log Z = η − log μ
        return logs[0], extra - seen.excess, seen.variance

    derived = {}
    if not covariates:
        low, high = likelihood_limits(units, events, common)
        interval = (low.item(), high.item())
        derived["rate"] = Estimate(None, None, interval)
    if not common.all():
        return Fit(Status.NO_MAXIMISER, derived=derived, reason=ALL_ONES)

    solution = _solve(sample, design, terms, common.item())
    fit = solution.in_units()
    if not covariates:
        rate = common.item()
        derived["rate"] = Estimate(rate, rate * sqrt(solution.covariance.item()), interval)
    return replace(fit, derived=derived | _population(sample, solution))


@reports_status
def fit_naive_poisson(
    counts: ArrayLike,
    covariates: Mapping[str, ArrayLike] | None = None,
    *,
    frequency: ArrayLike | None = None,
) -> Fit:
    """Ordinary Poisson regression on the same positive counts: the mistake of dropping Z.

    Without covariates the `rate` is derived, and is the mean of the counts.
    """
    covariates = by_name(covariates, "covariates")
    sample = positive_counts(counts, frequency, *covariates.values())
    mean = sample.events / sample.units

    def terms(eta: Floats, rows: slice) -> tuple[Floats, Floats, Floats]:
        rate = _rates(eta)
        return (sample.y[rows] * eta - rate)[0], sample.y[rows] - rate, rate

    fit = _solve(sample, sample.rows.design(covariates), terms, mean, 0).in_units()
    if covariates:
        return fit
    low, high = naive_limits(np.array([sample.units]), np.array([sample.events]))
    rate = Estimate(mean, sqrt(mean / sample.units), (low.item(), high.item()))
    return replace(fit, derived={"rate": rate})


def _rates(eta: Floats) -> Floats:
    """λ = e^η, kept from underflowing to 0."""
    rates: Floats = np.exp(np.maximum(eta, -700))
    return rates


def _solve(sample: Counts, design: Design, terms: Terms, rate: float, least: int = 1) -> Solution:
    """Start from one common rate. `least` is the smallest count that the model allows."""
    start = np.zeros((1, len(design.names)))
    start[0, 0] = log(rate)
    # A row with the least count can bear a falling rate for ever; any other can bear no change.
    constraints = Constraints(
        (sample.y > least).astype(np.intp), np.array([[[-1.0], [0]], [[-1], [1]]])
    )
    model = Model([""], terms, start, constraints, SOME_ALL_ONES)
    solution = solve(model, design, sample.rows.frequency)
    return replace(solution, log_likelihood=solution.log_likelihood - sample.log_factorials)


def _population(sample: Counts, solution: Solution) -> dict[str, Estimate]:
    """N = Σ 1/Z, with variance Σ e^−λ/Z² + dᵀ I⁻¹ d, where d = Σ x λe^−λ/Z².

    The interval for the zeros is normal in their logarithm, so N never falls below n.
    """
    x, frequency = solution.design.orthogonal, sample.rows.frequency
    rate = _rates(x @ solution.at[0])
    with np.errstate(over="ignore", invalid="ignore"):
        zeros_each = 1 / np.expm1(rate)  # e^−λ / Z
        spread = frequency * zeros_each * (1 + zeros_each)
        d = (spread * rate) @ x
        zeros = float(frequency @ zeros_each)
        se = float(np.sqrt(spread.sum() + d @ solution.covariance @ d))
    if not isfinite(se):  # some unit was all but impossible to see, and stands for too many
        return {"unseen": Estimate(None), "population_size": Estimate(None)}
    n = sample.units
    if rate.min() >= NO_ZEROS:
        return {"unseen": Estimate(zeros, se), "population_size": Estimate(n + zeros, se)}
    factor = exp(Z_95 * sqrt(log1p((se / zeros) ** 2)))
    low, high = zeros / factor, zeros * factor
    return {
        "unseen": Estimate(zeros, se, (low, high)),
        "population_size": Estimate(n + zeros, se, (n + low, n + high)),
    }
