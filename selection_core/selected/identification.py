"""Unknown selection: what the selected share q settles, alone and with further knowledge."""

from dataclasses import dataclass
from typing import Any, Generic, overload

import numpy as np
from numpy.typing import ArrayLike

from selection_core.arrays import Floats
from selection_core.columns import float_array
from selection_core.probability import N
from selection_core.selected.binary import select_binary
from selection_core.selected.likelihood import Product, binary_log_likelihood, sample_likelihood
from selection_core.selected.prevalence import source_share, wilson_limits
from selection_core.status import ModelError, Status
from selection_core.validation import (
    is_number,
    require_cases,
    require_not_negative,
    require_probabilities,
)

COMPATIBILITY_TOLERANCE = 1e-12


@dataclass(frozen=True)
class Bounds(Generic[N]):
    """The values that fit the facts. They leave out sampling error, and an end may be a limit."""

    low: N
    high: N | None  # None if there is no ceiling

    @property
    def value(self) -> N | None:
        """The one value that fits, or None if several do."""
        return self.low if self.low == self.high else None


@dataclass(frozen=True)
class Identification(Generic[N]):
    """What is settled and what is still open. With q alone the status is `NOT_IDENTIFIED`."""

    status: Status
    p: Bounds[N]
    ratio: Bounds[N]  # a / b
    a: Bounds[N]
    b: Bounds[N]
    normalizer: Bounds[N]  # Z, the fraction of the source that is selected


def identify(
    q: N, *, p: N | None = None, ratio: N | None = None, normalizer: N | None = None
) -> Identification[N]:
    """Solve ap = qZ and b(1 − p) = (1 − q)Z, with a, b ≤ 1, for whatever is not given.

    Facts that contradict one another raise a `ModelError` whose status is `INCOMPATIBLE`.

    >>> from fractions import Fraction as F
    >>> known = identify(F(3, 5), p=F(1, 4))
    >>> known.ratio.value, known.a.value, known.normalizer.high
    (Fraction(9, 2), None, Fraction(5, 12))
    """
    _require_both_outcomes(q)
    require_probabilities((x for x in (p, normalizer) if x is not None), "a known share")
    if ratio is not None:
        require_not_negative(ratio, "the ratio a/b")
    if p in (0, 1) or 0 in (ratio, normalizer):
        raise _incompatible("The sample holds both outcomes, so both exist and can be selected.")
    zero, one = type(q)(0), type(q)(1)
    if ratio is not None:
        implied = source_share(q, ratio, one)
        if p is not None and abs(p - implied) > COMPATIBILITY_TOLERANCE:
            raise _incompatible(f"That ratio needs a prevalence of {float(implied):.4g}.")
        p = implied
    if p is not None:
        return _with_prevalence(q, p, ridge_ratio(q, p) if ratio is None else ratio, normalizer)
    if normalizer is not None:
        return _with_normalizer(q, normalizer)
    anything = Bounds(zero, one)
    return Identification(
        Status.NOT_IDENTIFIED, anything, Bounds(zero, None), anything, anything, anything
    )


def _with_prevalence(q: N, p: N, ratio: N, normalizer: N | None) -> Identification[N]:
    """The ratio is settled. Only Z sets the scale of a and b."""
    ceiling = min(p / q, (1 - p) / (1 - q))
    if normalizer is None:
        least, most = type(q)(0), ceiling
    elif normalizer / ceiling > 1 + COMPATIBILITY_TOLERANCE:
        raise _incompatible(
            f"With a prevalence of {float(p):.4g}, at most {float(ceiling):.4g} of the source can "
            "be selected. More would need a selection probability above 1."
        )
    else:
        least = most = normalizer

    def chance(limit: N) -> Bounds[N]:
        return Bounds(min(least / limit, type(q)(1)), min(most / limit, type(q)(1)))

    a, b = chance(p / q), chance((1 - p) / (1 - q))
    return Identification(Status.OK, Bounds(p, p), Bounds(ratio, ratio), a, b, Bounds(least, most))


def _with_normalizer(q: N, normalizer: N) -> Identification[N]:
    """Those left out may be all well, or all ill."""
    cases, others, left_out = q * normalizer, (1 - q) * normalizer, 1 - normalizer
    least_a, least_b = cases / (cases + left_out), others / (others + left_out)
    return Identification(
        Status.OK,
        p=Bounds(cases, cases + left_out),
        ratio=Bounds(least_a, 1 / least_b),
        a=Bounds(least_a, type(q)(1)),
        b=Bounds(least_b, type(q)(1)),
        normalizer=Bounds(normalizer, normalizer),
    )


@overload
def ridge_ratio(q: N, p: N) -> N: ...
@overload
def ridge_ratio(q: float, p: Floats) -> Floats: ...
def ridge_ratio(q: Any, p: Any) -> Any:
    """a/b = odds(q) / odds(p): the selection that makes the prevalence p look like q."""
    return q * (1 - p) / ((1 - q) * p)


def ridge_chances(q: N, p: N, larger: N) -> tuple[N, N]:
    """The chances (a, b) that make the prevalence p look like q, given the larger of the two."""
    require_probabilities([larger], "a selection probability")
    ratio = identify(q, p=p).ratio.low
    return (larger, larger / ratio) if ratio > 1 else (larger * ratio, larger)


@overload
def implied_chances(q: N, p: N, normalizer: N) -> tuple[N, N]: ...
@overload
def implied_chances(q: float, p: Floats, normalizer: float) -> tuple[Floats, Floats]: ...
def implied_chances(q: Any, p: Any, normalizer: Any) -> Any:
    """a = qZ / p and b = (1 − q)Z / (1 − p), for 0 < p < 1. Above 1, the facts conflict."""
    return q * normalizer / p, (1 - q) * normalizer / (1 - p)


def relative_likelihood(q: ArrayLike, k: int, n: int) -> Floats:
    """q^k (1 − q)^(n − k) at each selected share, as a part of its greatest value, at q = k/n."""
    at = binary_log_likelihood(q, k, n, 1, 1).correct
    return np.exp(at - sample_likelihood(k / n, k, n).log)


@dataclass(frozen=True)
class Ridge:
    """The pairs (p, a/b) that fit a sample equally well, within the band of its sampling error."""

    p: Floats
    ratio: Floats
    low: Floats
    high: Floats


def ridge(q: float, n: int, p: ArrayLike) -> Ridge:
    """The ridge for a share q of n units, at those of the prevalences `p` inside 0 to 1.

    The band carries the Wilson limits of q, so more data make it thinner, and never shorter.
    """
    _require_both_outcomes(q)
    require_cases(0, n)
    prevalence = np.atleast_1d(float_array(p, "prevalence"))
    inside = prevalence[(prevalence > 0) & (prevalence < 1)]
    low, high = wilson_limits(q * n, n)
    return Ridge(inside, *(ridge_ratio(share, inside) for share in (float(q), low, high)))


def frame_likelihood(p: N, a: N, b: N, k: int, n: int, frame: int) -> Product[N]:
    """(ap)^k (b(1 − p))^(n − k) (1 − Z)^(N − n), when n were selected from a frame of N."""
    require_cases(k, n)
    if not (frame >= n and frame % 1 == 0):
        raise ModelError(f"The frame must be a whole number of units, at least the {n} selected.")
    cases, others = select_binary(p, a, b).weights
    left_out = select_binary(p, 1 - a, 1 - b).normalizer
    return Product(((cases, k), (others, n - k), (left_out, frame - n)))


def _require_both_outcomes(q: N) -> None:
    if not (is_number(q) and 0 < q < 1):
        raise ModelError(f"The sample must hold both outcomes, but its share of cases is {q}.")


def _incompatible(why: str) -> ModelError:
    return ModelError(f"These facts contradict one another. {why}", Status.INCOMPATIBLE)
