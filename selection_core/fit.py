"""The one result type of every fit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from math import sqrt
from typing import ParamSpec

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

    def __getitem__(self, name: str) -> Estimate:
        """A coefficient or a derived quantity, by name."""
        return self.coefficients[name] if name in self.coefficients else self.derived[name]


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
