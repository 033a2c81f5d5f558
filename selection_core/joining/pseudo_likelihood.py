"""From the logit's log-likelihood A1 to Steinberg and Cardell's A3, term by term.

Throughout, P = expit(intercept + slope x) is the chance that a person takes part.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from selection_core.arrays import Floats
from selection_core.columns import finite_column, whole_column
from selection_core.fitting.rows import LARGEST_FREQUENCY
from selection_core.validation import require_not_negative, require_same_order


@dataclass(frozen=True)
class PseudoLikelihood:
    """The three sums of A3, which in a census are those of A2."""

    survey: float  # Σ_survey log(1 − P), as if nobody took part
    added: float  # Σ_participants log P
    removed: float  # Σ_participants log(1 − P)
    weight: float  # w = r0 / r1

    @property
    def value(self) -> float:
        """A3 = Σ_survey log(1 − P) + w Σ_participants log P − w Σ_participants log(1 − P)."""
        return self.survey + self.weight * self.added - self.weight * self.removed


@dataclass(frozen=True)
class CensusLikelihood:
    """The working of A1 = A2. Each array has an entry for each person."""

    probability: Floats  # P
    log_in: Floats  # log P
    log_out: Floats  # log(1 − P)
    terms: Floats  # y log P + (1 − y) log(1 − P)
    a1: float  # the sum of `terms`
    a2: PseudoLikelihood  # the same total, regrouped so that no y is needed for "everyone"


def census_likelihood(
    x: ArrayLike, joined: ArrayLike, coefficients: tuple[float, float]
) -> CensusLikelihood:
    """A1 = Σ [y log P + (1 − y) log(1 − P)], where y is 1 for those who joined and 0 otherwise.

    >>> census = census_likelihood([0, 1, 2], [0, 0, 1], (-1, 1))
    >>> round(census.a1, 4), round(census.a2.value, 4)
    (-1.3197, -1.3197)
    """
    require_same_order(x, joined)
    log_in, log_out = log_chances(x, coefficients)
    y = whole_column(joined, "record of who joined", 1, len(log_in))
    terms = y * log_in + (1 - y) * log_out
    a2 = pseudo_likelihood(x, np.ones_like(y), y, coefficients, weight=1.0)
    return CensusLikelihood(np.exp(log_in), log_in, log_out, terms, float(terms.sum()), a2)


def intercept_curves(
    x: ArrayLike, joined: ArrayLike, intercepts: ArrayLike, slope: float
) -> tuple[Floats, Floats]:
    """A1 at each intercept: for the participants alone, which is Σ log P, and for the census."""
    require_same_order(x, joined)
    covariate = finite_column(x, "covariate")
    y = whole_column(joined, "record of who joined", 1, len(covariate))
    log_odds = np.add.outer(finite_column(intercepts, "list of intercepts"), slope * covariate)
    log_in, log_out = (
        logs.reshape(log_odds.shape) for logs in log_chances(log_odds.ravel(), (0, 1))
    )
    return log_in @ y, log_in @ y + log_out @ (1 - y)


def pseudo_likelihood(
    x: ArrayLike,
    survey: ArrayLike,
    participants: ArrayLike,
    coefficients: tuple[float, float],
    weight: float,
) -> PseudoLikelihood:
    """A3 for two samples, each given as its count of people at each x."""
    require_same_order(x, survey, participants)
    log_in, log_out = log_chances(x, coefficients)
    surveyed = sample_counts(survey, "survey", len(log_in))
    enrolled = sample_counts(participants, "participant sample", len(log_in))
    require_not_negative(weight, "the weight")
    return PseudoLikelihood(
        float(surveyed @ log_out), float(enrolled @ log_in), float(enrolled @ log_out), weight
    )


def log_chances(x: ArrayLike, coefficients: tuple[float, float]) -> tuple[Floats, Floats]:
    """log P and log(1 − P) at each x, which stay finite however near P is to 0 or 1."""
    intercept, slope = finite_column(coefficients, "list of coefficients", 2)
    log_odds = intercept + slope * finite_column(x, "covariate")
    return -np.logaddexp(0, -log_odds), -np.logaddexp(0, log_odds)


def sample_counts(frequency: ArrayLike, sample: str, rows: int | None) -> Floats:
    """How many people each row of a sample stands for."""
    return whole_column(frequency, f"frequency in the {sample}", LARGEST_FREQUENCY, rows)
