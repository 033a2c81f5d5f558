"""Rows of totals under the data, which must never be fitted as subjects."""

import re

import numpy as np

from selection_core.arrays import Floats
from selection_lab.analysis.reading.columns import Column
from selection_lab.analysis.reading.errors import DataError
from selection_lab.analysis.reading.spelling import Mask, fold, is_number

_TOTAL = re.compile(r"((grand |sub)?total[se]?|sums?|summe|somme|(ins)?gesamt\w*|σ)( ?\(.*\))? ?:?")
# These can be ordinary labels too, so they count only when the arithmetic agrees.
_MAYBE_TOTAL = re.compile(r"all|overall|n|.*\b(total|sum|summe|gesamt)\b.*")
_MAYBE_MEAN = re.compile(r"(mean|average|avg|mittelwert|durchschnitt) ?:?")
_ROWS_CHECKED = 5  # a total may have a mean or a footnote under it


@np.errstate(over="ignore", invalid="ignore")  # a sum that overflows matches nothing
def ends_in_totals(columns: list[Column]) -> bool:
    """True if the last row says that it is a total, and adds up. Stop at any doubtful one."""
    last = len(columns[0].lines) - 1
    for row in range(max(last - _ROWS_CHECKED + 1, 1), last + 1):
        words = _lone_summary_words(columns, row)
        says_total = any(map(_TOTAL.fullmatch, words))
        above = [_above(column, row) for column in columns if words and _has_number(column, row)]
        adds_up = any(_is_sum(values, value) for values, value in above)
        if says_total and adds_up and row == last:
            return True
        is_mean = any(len(v) > 2 and np.isclose(v.mean(), value, rtol=0.01) for v, value in above)
        if (
            says_total
            or (adds_up and any(map(_MAYBE_TOTAL.fullmatch, words)))
            or (is_mean and any(map(_MAYBE_MEAN.fullmatch, words)))
            or (row == last and (_adds_up_unlabeled(columns, row) or _has_subtotals(columns)))
        ):
            raise DataError(
                f"{columns[0].line_word.capitalize()} {columns[0].lines[row]} looks like a total "
                "or mean of rows above it, not a subject. Delete every such row. If it is real "
                "data, move it to the top or change its label."
            )
    return False


def _lone_summary_words(columns: list[Column], row: int) -> list[str]:
    """Words such as Total in this row, unless they are a level that other rows have too."""
    return [
        word
        for column in columns
        for word in [fold(column.cell(row))]
        if any(pattern.fullmatch(word) for pattern in (_TOTAL, _MAYBE_TOTAL, _MAYBE_MEAN))
        and _same_as(column, row).sum() == 1
    ]


def _same_as(column: Column, row: int) -> Mask:
    cells = column.cells.str.lower()
    return (cells == cells.iloc[row]).to_numpy(bool)


def _has_number(column: Column, row: int) -> bool:
    return is_number(column.cell(row)) and bool(np.isfinite(column.readable[row]))


def _above(column: Column, row: int) -> tuple[Floats, float]:
    """The numbers above a cell, and its own."""
    values = column.readable
    return values[:row][np.isfinite(values[:row])], values[row]


def _is_sum(values: Floats, value: float) -> bool:
    return len(values) > 1 and bool(np.isclose(values.sum(), value, rtol=1e-4, atol=1e-9))


def _adds_up_unlabeled(columns: list[Column], row: int) -> bool:
    """Every number in the row is its column's sum, over too many terms to be chance."""
    terms = 0
    for values, value in (_above(c, row) for c in columns if _has_number(c, row)):
        if not _is_sum(values, value):
            return False
        if value != 0 and value not in values:
            terms += int(np.count_nonzero(values))
    has_blank = any(column.cell(row) == "" for column in columns)
    return terms >= (3 if has_blank else 5)


def _has_subtotals(columns: list[Column]) -> bool:
    """Total closes several groups of rows, and each time stands beside the group's sum."""
    for labels in columns:
        if _TOTAL.fullmatch(fold(labels.cell(-1))):
            ends = np.flatnonzero(_same_as(labels, -1))
            starts = np.append(0, ends[:-1] + 1)
            grouped = ends - starts > 1  # a grand total has no group of its own
            for column in columns:
                values = column.readable
                sums = np.add.reduceat(np.nan_to_num(values), starts) - values[ends]
                agree = np.isclose(sums, values[ends], rtol=1e-4) & (sums != 0)
                if grouped.sum() > 1 and agree[grouped].all():
                    return True
    return False
