"""The way back from a selected sample to its source: divide, add, divide."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Generic

from selection_core.probability import N, total
from selection_core.status import ModelError, Status
from selection_core.validation import checked_chances, checked_counts, require_same_order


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
    require_same_order(seen, inclusion)
    seen = checked_counts(seen)
    inclusion = checked_chances(inclusion, len(seen))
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
