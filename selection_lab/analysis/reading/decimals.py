"""Whether 1.234 is about one or about a thousand."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from selection_lab.analysis.reading.cells import RawCells
from selection_lab.analysis.reading.spelling import OTHER_MARK, Texts, are_numbers

MARK_NAMES = {".": "point", ",": "comma"}
# A locale that separates cells with one of these writes decimals with the other.
_USUAL = {",": ".", ";": ","}


@dataclass(frozen=True, eq=False)
class Custom:
    """What the rest of a file suggests. It counts only for a column with a mark in every cell."""

    separator: str | None
    columns: Sequence[RawCells]

    def mark(self, used: str, whole: bool) -> str | None:
        """The separator's usual mark, unless some column proves the other."""
        usual = _USUAL.get(self.separator or "")
        if usual is None or OTHER_MARK[usual] in self.proven:
            return None
        # Custom alone never turns a measurement's mark into thousands.
        return usual if used == usual or whole or usual in self.proven else None

    @cached_property
    def proven(self) -> set[str]:
        return set().union(*(proven_marks(cells.typed()) for cells in self.columns))


def proven_marks(cells: Texts) -> set[str]:
    """The marks that some cell proves: 1,5 and 1.234,5 prove a comma, and 1,234 nothing."""
    marked = cells[cells.str.contains("[.,]")]
    point, comma = are_numbers(marked, "."), are_numbers(marked, ",")
    return {mark for mark, proof in ((".", point & ~comma), (",", comma & ~point)) if proof.any()}


def unproven_mark(either: Texts, beside_plain: bool, whole: bool, custom: Custom) -> str | None:
    """The decimal mark of a column whose marked cells could all be read both ways.

    `beside_plain` says that it also has numbers such as 708, and `whole` that it counts units.
    """
    used = [mark for mark in OTHER_MARK if either.str.contains(mark, regex=False).any()]
    if len(used) != 1:
        return None
    if not beside_plain and (mark := custom.mark(used[0], whole)):
        return mark
    if whole and (beside_plain or not either.str.endswith("000").all()):
        return OTHER_MARK[used[0]]
    return None
