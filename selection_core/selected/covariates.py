"""Selection when there is a covariate x: each value of x has its own normalizer Z(x)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

import numpy as np
import scipy
from numpy.typing import ArrayLike

from selection_core.arrays import Floats, Integers
from selection_core.columns import float_array, probability_array
from selection_core.probability import N, total
from selection_core.sampling import tally
from selection_core.selected.likelihood import Product
from selection_core.selected.selection import Selection, select
from selection_core.status import ModelError, Status
from selection_core.validation import checked_law, require_probabilities, require_same_order


@dataclass(frozen=True)
class Strata(Generic[N]):
    """The working of a selection at each x, and of what it does to the mix of x."""

    at: tuple[Selection[N], ...]  # weights f(y | x) s(y, x), and the normalizer Z(x)
    mix: Selection[N]  # weights P(x) Z(x), and the overall chance of being selected

    @property
    def left_out_each(self) -> N | None:
        """(1 − Z) / Z, the units expected to be left out for each one selected, if any can be."""
        return (1 - self.mix.normalizer) / self.mix.normalizer if self.mix.normalizer else None


def select_by_covariate(
    source: Sequence[Sequence[N]], inclusion: Sequence[Sequence[N]], mix: Sequence[N]
) -> Strata[N]:
    """Select at each x, from f(y | x) and s(y, x) with a row for each x, and the shares P(x)."""
    require_same_order(source, inclusion, mix)
    mix = checked_law(mix, "the shares of x")
    strata = _select_each(source, inclusion)
    if len(mix) != len(strata):
        raise ModelError(f"Give one share for each of the {len(strata)} values of x.")
    weights = tuple(share * stratum.normalizer for share, stratum in zip(mix, strata, strict=True))
    return Strata(strata, Selection(mix, weights, total(weights)))


@dataclass(frozen=True)
class ConditionalLikelihood(Generic[N]):
    """A factor for each distinct record, in order of first appearance."""

    correct: Product[N]  # Π f s / Z(x)
    without_normalizer: Product[N]  # Π f s


def conditional_likelihood(
    source: Sequence[Sequence[N]],
    inclusion: Sequence[Sequence[N]],
    records: Sequence[tuple[int, int]],
) -> ConditionalLikelihood[N]:
    """The likelihood of records (x, y), given each x and that each unit was selected.

    It needs neither the law of x nor the number left out, and says nothing of them.
    """
    strata = _select_each(source, inclusion)
    units = Counter((x, y) for x, y in records)
    if not units:
        raise ModelError("There are no records.")
    for x, y in units:
        if x not in range(len(strata)) or y not in range(len(strata[int(x)].source)):
            raise ModelError(f"The record x = {x}, y = {y} is not in the table.")
    return ConditionalLikelihood(
        Product(tuple((strata[int(x)].selected[int(y)], n) for (x, y), n in units.items())),
        Product(tuple((strata[int(x)].weights[int(y)], n) for (x, y), n in units.items())),
    )


@dataclass(frozen=True)
class LogisticSelection:
    """A logistic curve before and after selection, an entry for each x."""

    source_logit: Floats  # α + βx
    offset: Floats  # log(a(x) / b(x))
    selected_logit: Floats  # their sum
    source: Floats  # p(x)
    normalizer: Floats  # Z(x)
    selected: Floats  # q(x)


def select_logistic(
    intercept: float, slope: float, x: ArrayLike, a: ArrayLike, b: ArrayLike
) -> LogisticSelection:
    """logit q(x) = α + βx + log(a(x) / b(x)). Each chance is one number, or one for each x."""
    require_same_order(x, a, b)
    logit = float(intercept) + float(slope) * np.atleast_1d(float_array(x, "covariate"))
    if not np.isfinite(logit).all():
        raise ModelError("The intercept, the slope and every x must be finite.")
    offset = selection_offset(a, b)
    if offset.size != 1 and offset.shape != logit.shape:
        raise ModelError(f"Give each chance as one number, or one for each of the {logit.size} x.")
    offset = offset + np.zeros_like(logit)
    p = scipy.special.expit(logit)
    normalizer = p * np.asarray(a, dtype=float) + (1 - p) * np.asarray(b, dtype=float)
    shifted = logit + offset
    return LogisticSelection(logit, offset, shifted, p, normalizer, scipy.special.expit(shifted))


def sliding_chance(at_0: float, at_1: float, x: Floats) -> Floats:
    """s(x) = s(0)^(1 − x) s(1)^x for x from 0 to 1. Two of these give an offset linear in x."""
    require_probabilities((at_0, at_1), "a selection probability")
    chances: Floats = at_0 ** (1 - x) * at_1**x
    return np.minimum(chances, 1)


def draw_by_covariate(curve: LogisticSelection, uniforms: Floats) -> Integers:
    """A selected unit for each uniform, from a source with equally many at each x.

    The result has a row for each x, counting Y = 0 and then Y = 1.
    """
    mix = curve.normalizer / curve.normalizer.sum()
    cells = mix[:, None] * np.column_stack([1 - curve.selected, curve.selected])
    return tally(cells.ravel().tolist(), uniforms).reshape(cells.shape)


def selection_offset(a: ArrayLike, b: ArrayLike) -> Floats:
    """log(a / b): what selection adds to the log odds, and so what a fit must allow for."""
    require_same_order(a, b)
    cases, others = (probability_array(s, "selection probability") for s in (a, b))
    if cases.shape != others.shape and 1 not in (cases.size, others.size):
        raise ModelError(f"There are {cases.size} values of a, but {others.size} of b.")
    if not (cases.all() and others.all()):
        raise ModelError(
            "An outcome is never selected, so no offset can repair the log odds.", Status.UNDEFINED
        )
    offset: Floats = np.log(cases) - np.log(others)
    return offset


def _select_each(
    source: Sequence[Sequence[N]], inclusion: Sequence[Sequence[N]]
) -> tuple[Selection[N], ...]:
    if len(source) != len(inclusion):
        raise ModelError(f"Give selection probabilities for each of the {len(source)} values of x.")
    require_same_order(source, inclusion)
    require_same_order(*source, *inclusion)
    return tuple(select(f, s) for f, s in zip(source, inclusion, strict=True))
