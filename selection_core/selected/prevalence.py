"""Estimating a prevalence from k cases among n selected units, with known chances a and b."""

from math import sqrt
from typing import Any, TypeVar, overload

from selection_core.arrays import Floats
from selection_core.fitting.fit import Z_95, Estimate, Fit, reports_status
from selection_core.probability import N
from selection_core.selected.likelihood import sample_likelihood
from selection_core.selected.recovery import unselect
from selection_core.status import Status
from selection_core.validation import require_cases

Cases = TypeVar("Cases", float, Floats)


@overload
def source_share(q: N, a: N, b: N) -> N: ...
@overload
def source_share(q: Floats, a: float, b: float) -> Floats: ...
def source_share(q: Any, a: Any, b: Any) -> Any:
    """p = qb / (qb + (1 − q)a), for one selected share or many. Both chances must be above 0."""
    return q * b / (q * b + (1 - q) * a)


def wilson_limits(k: Cases, n: int) -> tuple[Cases, Cases]:
    """The shares q from which k/n lies 1.96 standard errors, √(q(1 − q)/n), away."""

    def lower(cases: Cases) -> Cases:
        # The smaller root of the quadratic, in the form that is exactly 0 when there is no case.
        spread: Cases = Z_95 * (cases * (n - cases) / n + Z_95**2 / 4) ** 0.5
        return cases**2 / n / (cases + Z_95**2 / 2 + spread)

    return lower(k), 1 - lower(n - k)


@reports_status
def fit_prevalence(k: int, n: int, a: float = 1.0, b: float = 1.0) -> Fit:
    """Carry q = k/n and its Wilson limits back to the source. Without a and b, the naive fit.

    The coefficient is `prevalence`; `selected_share` is derived. With no case, or only cases,
    there is an estimate and an interval but no standard error.

    >>> fit_prevalence(40, 70, a=0.8, b=0.2)["prevalence"].value
    0.25
    """
    require_cases(k, n)
    k, n = int(k), int(n)  # in a NumPy integer, k² can overflow
    unselect([k, n - k], [a, b])  # refuses chances from which there is no way back
    return Fit(
        Status.OK,
        {"prevalence": estimate_prevalence(k, n, float(a), float(b))},
        {"selected_share": estimate_prevalence(k, n, 1.0, 1.0)},
        sample_likelihood(k / n, k, n).log,
    )


def estimate_prevalence(k: int, n: int, a: float, b: float) -> Estimate:
    """p from checked arguments. Selection only shifts the log odds, so their error is that of q."""
    p = k * b / (k * b + (n - k) * a)  # from the counts, which saves rounding k/n
    low, high = wilson_limits(k, n)
    se = p * (1 - p) * sqrt(1 / k + 1 / (n - k)) if 0 < k < n else None
    return Estimate(p, se, (source_share(low, a, b), source_share(high, a, b)))
