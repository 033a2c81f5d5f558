"""The likelihood of a selected sample, in the pieces that a blackboard would show."""

from dataclasses import dataclass
from functools import reduce
from math import inf
from operator import mul
from typing import Generic

import numpy as np
import scipy
from numpy.typing import ArrayLike

from selection_core.arrays import Floats
from selection_core.columns import probability_array
from selection_core.probability import N, log_chance
from selection_core.selected.counts import positive_counts
from selection_core.selected.poisson import positive_rates
from selection_core.status import ModelError, Status
from selection_core.validation import require_cases, require_probabilities


@dataclass(frozen=True)
class Product(Generic[N]):
    """A likelihood as its factors: each a probability, and the number of units that have it."""

    factors: tuple[tuple[N, int], ...]

    @property
    def value(self) -> N:
        """The product. In floats it underflows for a large sample, where `log` does not."""
        return reduce(mul, (chance**units for chance, units in self.factors))

    @property
    def log(self) -> float:
        """Σ units × log chance, which is −∞ if something impossible happened."""
        return sum(units * log_chance(chance) for chance, units in self.factors if units)


def sample_likelihood(q: N, k: int, n: int) -> Product[N]:
    """q^k (1 − q)^(n − k), for k cases among n selected. It depends on p, a and b only by q."""
    require_probabilities([q], "a selected share")
    require_cases(k, n)
    return Product(((q, k), (1 - q, n - k)))


@dataclass(frozen=True)
class LogLikelihood:
    """The three sums in ℓ = Σ log f + Σ log s − Σ log Z, at each value of the parameter."""

    at: Floats
    log_source: Floats
    log_selection: float  # a constant, which is why selection acts only through Z
    log_normalizer: Floats

    @property
    def correct(self) -> Floats:
        """The log-likelihood of the sample, given that it was selected."""
        return self.without_normalizer - self.log_normalizer

    @property
    def without_normalizer(self) -> Floats:
        """The mistake of dropping Z. Its maximum is at the naive estimate."""
        return self.log_source + self.log_selection


def binary_log_likelihood(p: ArrayLike, k: int, n: int, a: float, b: float) -> LogLikelihood:
    """ℓ(p) for k cases among n selected. One unit's contribution is that of a sample with n = 1."""
    require_cases(k, n)
    require_probabilities((a, b), "a selection probability")
    at = np.atleast_1d(probability_array(p, "prevalence"))
    log_selection = Product(((a, k), (b, n - k))).log
    if log_selection == -inf:
        raise ModelError("An outcome with selection probability 0 cannot be in the sample.")
    normalizer = at * float(a) + (1 - at) * float(b)
    if not normalizer.all():
        raise ModelError("At one of these prevalences nobody can be selected.", Status.UNDEFINED)
    log_source = scipy.special.xlogy(k, at) + scipy.special.xlog1py(n - k, -at)
    return LogLikelihood(at, log_source, log_selection, n * np.log(normalizer))


def count_log_likelihood(
    rate: ArrayLike, counts: ArrayLike, *, frequency: ArrayLike | None = None
) -> LogLikelihood:
    """ℓ(λ) for counts that were seen only because they are positive."""
    at = positive_rates(rate)
    sample = positive_counts(counts, frequency)
    log_source = sample.events * np.log(at) - sample.units * at - sample.log_factorials
    return LogLikelihood(at, log_source, 0.0, sample.units * np.log(-np.expm1(-at)))
