"""The one result type of every fit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from math import log, sqrt
from typing import ParamSpec

import numpy as np
import scipy

from selection_core.arrays import Floats
from selection_core.status import ModelError, Status

Arguments = ParamSpec("Arguments")

Z_95 = 1.959963984540054
"""The normal quantile of every interval here."""


@dataclass(frozen=True)
class Estimate:
    """One quantity with its 95% interval. What does not exist is None."""

    value: float | None
    se: float | None = None
    interval: tuple[float, float] | None = None

    @classmethod
    def wald(cls, value: float, se: float) -> "Estimate":
        """The estimate with the interval value ± 1.96 se."""
        return cls(value, se, (value - Z_95 * se, value + Z_95 * se))

    @classmethod
    def share(cls, yes: float, no: float, log_odds_se: float) -> "Estimate":
        """yes / (yes + no), with an interval that is normal in the log odds, so inside 0 to 1."""
        value, margin = yes / (yes + no), Z_95 * log_odds_se
        low, high = scipy.special.expit(log(yes / no) + np.array([-margin, margin])).tolist()
        return cls(value, value * no / (yes + no) * log_odds_se, (low, high))

    def covers(self, truth: float) -> bool:
        """Whether there is an interval, and it holds `truth`."""
        return self.interval is not None and self.interval[0] <= truth <= self.interval[1]


@dataclass(frozen=True)
class Fit:
    """A fitted model. Unless `status` is OK no estimate has a value, and `reason` says why."""

    status: Status
    coefficients: Mapping[str, Estimate] = field(default_factory=dict)
    derived: Mapping[str, Estimate] = field(default_factory=dict)  # such as a population size
    log_likelihood: float | None = None  # with all constants
    covariance: Floats | None = field(default=None, repr=False, compare=False)  # of coefficients
    reason: str = ""
    is_logit: bool = field(default=False, repr=False)  # whether x·β is the log odds of a yes

    def __getitem__(self, name: str) -> Estimate:
        """A coefficient by name, or else a derived quantity."""
        for estimates in (self.coefficients, self.derived):
            if name in estimates:
                return estimates[name]
        if self.status is not Status.OK:
            raise ModelError(f"There is no estimate of '{name}'. {self.reason}", self.status)
        known = ", ".join(map(str, [*self.coefficients, *self.derived]))
        raise ModelError(f"This fit has no '{name}'. It has: {known}.")


def wald_estimates(names: Sequence[str], values: Floats, covariance: Floats) -> dict[str, Estimate]:
    """Name each coefficient, and give it a standard error and an interval."""
    return {
        name: Estimate.wald(value, sqrt(variance))
        for name, value, variance in zip(
            names, values.tolist(), covariance.diagonal().tolist(), strict=True
        )
    }


def reports_status(fit: Callable[Arguments, Fit]) -> Callable[Arguments, Fit]:
    """Turn a fit's `ModelError` into its status. Invalid input still raises."""

    @wraps(fit)
    def reporting(*arguments: Arguments.args, **options: Arguments.kwargs) -> Fit:
        try:
            return fit(*arguments, **options)
        except ModelError as error:
            if error.status is Status.INVALID:
                raise
            return Fit(error.status, reason=str(error))

    return reporting
