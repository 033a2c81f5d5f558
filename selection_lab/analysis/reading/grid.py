"""The cells of a file as they lie, before anything is known of headers or types."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from selection_core.arrays import Integers
from selection_lab.analysis.reading.spelling import Mask, Texts, as_texts

_BATCH = 200_000


class Merge(NamedTuple):
    """A cell that spans rows of a spreadsheet, counted from 0."""

    column: int
    top: int
    bottom: int


@dataclass(frozen=True, eq=False)
class Grid:
    """Rows of unequal width, laid end to end."""

    cells: Texts  # ends with one extra blank, which stands for every cell a short row lacks
    widths: Integers  # cells in each row, blank or not
    lines: Integers  # where each row starts in the user's file
    stored: Mask  # cells that a spreadsheet stored as numbers, whose point is beyond doubt
    merges: Sequence[Merge] = ()
    quotes_row_numbers: bool = False  # as R does, beside other numbers that are bare

    @cached_property
    def starts(self) -> Integers:
        return np.cumsum(self.widths) - self.widths

    @cached_property
    def reach(self) -> Integers:
        """The width of each row without its trailing blanks: 0 for a blank row."""
        filled = np.concatenate([[-1], np.flatnonzero((self.cells != "").to_numpy(bool))])
        last = filled[np.searchsorted(filled, self.starts + self.widths) - 1]
        return np.asarray(np.maximum(last + 1 - self.starts, 0), np.int64)

    def row(self, row: int) -> list[str]:
        start = self.starts[row]
        return self.cells.iloc[start : start + self.reach[row]].tolist()

    def column(self, column: int, rows: Integers) -> tuple[Texts, Mask]:
        """The cells of one column, and which of them were stored as numbers."""
        places = np.where(self.widths[rows] > column, self.starts[rows] + column, -1)
        return self.cells.take(places).reset_index(drop=True), self.stored[places]

    def filled_down(self, first_row: int) -> tuple["Grid", Integers]:
        """With a merged cell's value in each of its rows, and the rows that gained one."""
        merges = [
            each
            for each in self.merges
            if first_row <= each.top < len(self.widths) and 0 <= each.column < self.widths[each.top]
        ]
        if not merges:
            return self, self.lines[:0]
        sources, gained = np.arange(len(self.cells)), np.zeros(len(self.widths), bool)
        for column, top, bottom in merges:
            sources[self.starts[top : bottom + 1] + column] = self.starts[top] + column
            gained[top + 1 : bottom + 1] = True
        cells = self.cells.take(sources).reset_index(drop=True)
        return replace(self, cells=cells, stored=self.stored[sources]), np.flatnonzero(gained)


def lay_out(rows: Iterable[tuple[int, Sequence[str]]]) -> Grid:
    """Gather (line number, cells) pairs in batches, since Python's own strings are bulky."""
    batches: list[Texts] = []
    batch: list[str] = []
    widths, lines = [], []
    for line, row in rows:
        lines.append(line)
        widths.append(len(row))
        batch += row
        if len(batch) > _BATCH:
            batches.append(as_texts(batch))
            batch = []
    cells = pd.concat([*batches, as_texts([*batch, ""])], ignore_index=True)
    return Grid(
        cells, np.array(widths, np.int64), np.array(lines, np.int64), np.zeros(len(cells), bool)
    )
