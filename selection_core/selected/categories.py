"""Laws over a few categories: building one that must total 1, and those that a sample allows."""

from collections.abc import Sequence

from selection_core.probability import N, total
from selection_core.selected.recovery import unselect
from selection_core.status import ModelError, Status
from selection_core.validation import checked_counts, require_probabilities, require_same_order


def split_law(share: N, split: N) -> tuple[N, N, N]:
    """The first category takes `share`, and the second takes the part `split` of the rest."""
    require_probabilities((share, split), "a share")
    rest = 1 - share
    return share, rest * split, rest * (1 - split)


def sample_shares(counts: Sequence[N]) -> tuple[N, ...]:
    """q(y) = n(y) / n."""
    counts = checked_counts(counts)
    if not any(counts):
        raise ModelError("The sample is empty, so it has no shares.", Status.UNDEFINED)
    size = total(counts)
    return tuple(count / size for count in counts)


def source_with_hidden(seen: Sequence[N], inclusion: Sequence[N], hidden: N) -> tuple[N, ...]:
    """A source that gives this sample, if the never-selected categories share `hidden` equally.

    Every `hidden` below 1 fits. At 0, each of the other categories has its largest share.

    >>> source_with_hidden([0, 30, 40], [0, 0.5, 1], hidden=0.5)
    (0.5, 0.3, 0.2)
    """
    if not (0 <= hidden < 1 and 0 in inclusion):
        raise ModelError("Give a selection probability of 0, and a hidden share from 0 to below 1.")
    require_same_order(seen, inclusion)
    # A category with no count keeps a weight of 0 whatever its chance, so 1 can stand in for 0.
    chances = [s if s or count else s + 1 for count, s in zip(seen, inclusion, strict=True)]
    visible = unselect(seen, chances).source
    each = hidden / inclusion.count(0)
    return tuple((1 - hidden) * f if s else each for f, s in zip(visible, inclusion, strict=True))
