"""Which row names the columns, when a title or export details may stand above it."""

from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
import pandas as pd

from selection_lab.analysis.reading.grid import Grid
from selection_lab.analysis.reading.spelling import fold, is_number, is_word

_DEEPEST_HEADER = 30
ROWS_LOOKED_AT = 100


@dataclass(frozen=True)
class Header:
    names: list[str]
    first: int  # its rows in the grid
    last: int


def read_header(grid: Grid) -> Header:
    """The names, from one row, or from two where headings stand over groups of columns."""
    row = find_header(grid)
    for upper in (row - 1, row):
        if 0 <= upper < len(grid.widths) - 2 and _heads_groups(grid, upper, upper == row):
            return Header(_joined(grid.row(upper), grid.row(upper + 1)), upper, upper + 1)
    return Header(grid.row(row), row, row)


def _heads_groups(grid: Grid, row: int, has_names: bool) -> bool:
    """Whether this row and the next share the names between them."""
    if (
        any((each.top, each.bottom) == (row, row + 1) for each in grid.merges)
        and grid.reach[row] > 1
    ):
        return True
    upper, lower, data = (grid.row(row + i) for i in range(3))
    if sum(map(bool, upper)) < 2 or not lower or any(map(is_number, lower)):
        return False
    columns = list(zip_longest(upper, lower, data, fillvalue=""))
    if has_names:
        return any(not above and is_word(name) and is_number(cell) for above, name, cell in columns)
    return "" in lower or len(set(lower)) < len(lower)


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    """The lower name, led by its group's where it would not do alone."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    groups = pd.Series([above or None for above, _ in pairs]).ffill().fillna("")
    return [
        f"{group} {name}".strip()
        if is_number(name) or (name and lower.count(name) > 1)
        else name or above
        for group, (above, name) in zip(groups, pairs, strict=True)
    ]


def find_header(grid: Grid) -> int:
    """The first row that is not blank, unless a later row clearly starts the table."""
    places = np.flatnonzero(grid.reach)[:ROWS_LOOKED_AT].tolist()
    rows = [grid.row(place) for place in places]
    header = 0
    for i in range(1, min(len(rows) - 1, _DEEPEST_HEADER)):
        if is_number(next(filter(None, rows[i - 1]))):
            break  # the data have begun
        after_gap = places[i] > places[i - 1] + 1
        if _starts_table(rows[:i], rows[i], rows[i + 1 :], after_gap):
            header = i
    return int(places[header])


def _starts_table(
    above: list[list[str]], row: list[str], below: list[list[str]], after_gap: bool
) -> bool:
    names = [cell for cell in row if cell]
    words = sum(map(is_word, names))
    widest_above = max(sum(map(bool, cells)) for cells in above)
    wider = len(names) > widest_above
    if words < len(names):
        # Names such as 2019 are believed only under a title that is set apart.
        stands_out = words > 0 and wider and after_gap and widest_above == 1
    elif wider:
        # A row wider than all the data is a mistake in the data, not their header.
        stands_out = after_gap or widest_above == 1 or any(len(r) >= len(row) for r in below)
    else:
        heads_numbers = any(is_number(cell) for cells in below[:5] for cell in cells)
        covers = all(len(cells) <= len(row) for cells in below[:5])
        set_apart = after_gap or above[-1][0].startswith("# ")
        stands_out = set_apart and covers and (heads_numbers or widest_above == 1)
    # Labels come again further down their column; titles and names do not.
    return stands_out and _words([*above, row]).isdisjoint(_words(below))


def _words(rows: list[list[str]]) -> set[tuple[int, str]]:
    return {(j, fold(cell)) for row in rows for j, cell in enumerate(row) if is_word(cell)}
