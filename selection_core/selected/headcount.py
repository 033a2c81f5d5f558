"""A selection in whole people."""

from dataclasses import dataclass

from selection_core.probability import N
from selection_core.selected.selection import Selection
from selection_core.validation import require_whole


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
