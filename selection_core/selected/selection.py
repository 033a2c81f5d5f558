"""Known selection: multiply, add, divide. And the way back."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Generic

from selection_core.probability import (
    N,
    checked_counts,
    numbers,
    require_distribution,
    require_probabilities,
    require_whole,
    total,
)
from selection_core.status import ModelError, Status


@dataclass(frozen=True)
class Selection(Generic[N]):
    """The working of one selection, an entry for each outcome y."""

    source: tuple[N, ...]  # f(y)
    weights: tuple[N, ...]  # f(y) s(y)
    normalizer: N  # Z = P(S = 1)

    @property
    def selected(self) -> tuple[N, ...]:
        """The law among those selected, f(y) s(y) / Z. It is undefined when Z = 0."""
        if self.normalizer == 0:
            raise ModelError(
                "Nobody can be selected. Raise a selection probability.", Status.UNDEFINED
            )
        return tuple(weight / self.normalizer for weight in self.weights)


def select(source: Sequence[N], inclusion: Sequence[N]) -> Selection[N]:
    """Pass the law f(y) through the selection chances s(y).

    >>> from fractions import Fraction as F
    >>> select([F(1, 4), F(3, 4)], [F(4, 5), F(1, 5)]).selected
    (Fraction(4, 7), Fraction(3, 7))
    """
    source = numbers(source, "the source probabilities")
    require_distribution(source)
    inclusion = _one_chance_each(source, inclusion)
    weights = tuple(f * s for f, s in zip(source, inclusion, strict=True))
    return Selection(source, weights, total(weights))


@dataclass(frozen=True)
class Headcount:
    """A selection in whole people, an entry for each outcome y."""

    source: tuple[int, ...]
    selected: tuple[int, ...]


def headcount(selection: Selection[N], people: int) -> Headcount:
    """The expected numbers among this many people, each rounded to the nearest person."""
    require_whole(people, "the number of people")

    def whole(shares: tuple[N, ...]) -> tuple[int, ...]:
        ratios = (share.as_integer_ratio() for share in shares)
        return tuple((2 * people * top + bottom) // (2 * bottom) for top, bottom in ratios)

    return Headcount(whole(selection.source), whole(selection.weights))


@dataclass(frozen=True)
class Recovery(Generic[N]):
    """The working of the way back, an entry for each outcome y."""

    weights: tuple[N, ...]  # seen(y) / s(y)
    normalizer: N  # their total, which is 1 / Z when `seen` holds shares
    source: tuple[N, ...]  # f(y)


def unselect(seen: Sequence[N], inclusion: Sequence[N]) -> Recovery[N]:
    """Recover f(y) from the counts or shares among the selected: divide by s(y), and normalize.

    >>> unselect([40, 30], [0.8, 0.2]).source
    (0.25, 0.75)
    """
    seen = checked_counts(seen)
    inclusion = _one_chance_each(seen, inclusion)
    if not any(seen):
        raise ModelError("The sample is empty. At least one count must be above 0.")
    if any(s == 0 and count > 0 for count, s in zip(seen, inclusion, strict=True)):
        raise ModelError("An outcome with selection probability 0 cannot be in the sample.")
    if 0 in inclusion:
        raise ModelError(
            "An outcome is never selected, so the sample says nothing of how common it is.",
            Status.NOT_IDENTIFIED,
        )
    weights = tuple(count / s for count, s in zip(seen, inclusion, strict=True))
    normalizer = total(weights)
    if normalizer == inf:
        raise ModelError("A selection probability is too small to divide by.")
    return Recovery(weights, normalizer, tuple(weight / normalizer for weight in weights))


def _one_chance_each(outcomes: Sequence[N], inclusion: Sequence[N]) -> tuple[N, ...]:
    inclusion = numbers(inclusion, "the selection probabilities")
    require_probabilities(inclusion, "a selection probability")
    if len(inclusion) != len(outcomes):
        raise ModelError(
            f"Give one selection probability for each of the {len(outcomes)} outcomes, "
            f"not {len(inclusion)}."
        )
    return inclusion
