"""Known selection: multiply, add, divide."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from selection_core.probability import N, total
from selection_core.status import ModelError, Status
from selection_core.validation import checked_chances, checked_law, require_same_order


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
    require_same_order(source, inclusion)
    source = checked_law(source)
    inclusion = checked_chances(inclusion, len(source))
    weights = tuple(f * s for f, s in zip(source, inclusion, strict=True))
    return Selection(source, weights, total(weights))
