"""Rows of totals under the data, which must never be fitted as subjects."""

import re

import numpy as np

from lessons.lab.reading.columns import Column
from lessons.lab.reading.errors import DataError
from lessons.lab.reading.spelling import Floats, fold, is_number, is_word

_TOTAL = re.compile(
    r"((grand |sub)?(totals?|totaal|totale)|sums?|summe|somme|gesamt\w*|insgesamt|all|overall|σ)"
    r"( ?\(.*\))?[ :]*"
)
_MEAN = re.compile(r"(mean|average|avg|mittelwert|durchschnitt)[ :]*")
# These are ordinary labels too, so they count only when the arithmetic agrees.
_ORDINARY = ("all", "overall")
_ROWS_CHECKED = 5
_WAY_FORWARD = "Delete it. If it is real data, move it higher up or change its label."


def ends_in_totals(columns: list[Column]) -> bool:
    """True if the last row says that it is a total and adds up. Stop at any doubtful one."""
    last = len(columns[0].cells) - 1
    certain = False
    for row in range(max(last - _ROWS_CHECKED + 1, 1), last + 1):
        labels = _summary_labels(columns, row)
        says_total = any(_TOTAL.fullmatch(label) for label in labels)
        if says_total and row == last and any(_sums(columns, row)):
            certain = True
        elif (
            (says_total and not set(labels) <= set(_ORDINARY))
            or (labels and not says_total and _holds_a_mean(columns, row))
            or (row == last and _adds_up_unlabeled(columns, row))
        ):
            raise DataError(
                f"{columns[0].line_word.capitalize()} {columns[0].lines[row]} looks like a total "
                f"or mean of the rows above it, not a subject. {_WAY_FORWARD}"
            )
    return certain


def _summary_labels(columns: list[Column], row: int) -> list[str]:
    """Words such as Total in this row, unless they are a level that other rows have too."""
    labels = []
    for column in columns:
        cell = column.cells.iloc[row]
        label = fold(cell)
        if _TOTAL.fullmatch(label) or _MEAN.fullmatch(label):
            same = (column.cells.str.lower() == cell.lower()).to_numpy(bool)
            if same.sum() == 1:
                labels.append(label)
    return labels


def _numbers_down_to(columns: list[Column], row: int) -> list[tuple[Floats, float]]:
    """For each number in the row, the numbers above it and itself."""
    readings = (c.readable for c in columns if is_number(c.cells.iloc[row]))
    return [(v[:row][np.isfinite(v[:row])], v[row]) for v in readings if np.isfinite(v[row])]


def _is_sum(above: Floats, value: float) -> bool:
    with np.errstate(over="ignore", invalid="ignore"):
        return len(above) > 1 and bool(np.isclose(above.sum(), value, rtol=1e-4, atol=1e-9))


def _sums(columns: list[Column], row: int) -> list[bool]:
    return [_is_sum(above, value) for above, value in _numbers_down_to(columns, row)]


def _holds_a_mean(columns: list[Column], row: int) -> bool:
    with np.errstate(over="ignore", invalid="ignore"):
        return any(
            len(above) > 2 and np.isclose(above.mean(), value, rtol=0.01)
            for above, value in _numbers_down_to(columns, row)
        )


def _adds_up_unlabeled(columns: list[Column], row: int) -> bool:
    """Every number in the row is its column's sum, over too many terms to be chance."""
    terms = 0
    for column in columns:
        # One column at a time: in ordinary data the first number settles it.
        for above, value in _numbers_down_to([column], row):
            if not _is_sum(above, value):
                return False
            terms += int(np.count_nonzero(above)) if value not in above and value != 0 else 0
    cells = [column.cells.iloc[row] for column in columns]
    has_blank = not all(cells) and not any(map(is_word, cells))
    return terms >= (2 if has_blank else 5)
