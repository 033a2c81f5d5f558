"""A pandas DataFrame as a table. Its labels are the header, and every row of it is data."""

from decimal import Decimal
from numbers import Real

import numpy as np
import pandas as pd

from selection_lab.analysis.reading.columns import Column
from selection_lab.analysis.reading.decimals import decimal_marks
from selection_lab.analysis.reading.errors import DataError
from selection_lab.analysis.reading.spelling import Mask, Texts, tidy
from selection_lab.analysis.reading.table import Account, Table


def as_table(data: Table | pd.DataFrame, *, skip_blank_rows: bool = False) -> Table:
    if isinstance(data, Table):
        return data
    if not isinstance(data, pd.DataFrame):
        raise DataError(
            f"The data must be a pandas DataFrame or a table, not this {type(data).__name__}. "
            "For a file, give read_table(path). For columns, give pandas.DataFrame(columns)."
        )
    blank = data.isna().all(axis=1).to_numpy() & skip_blank_rows
    if data.empty or blank.all():
        raise DataError("The DataFrame is empty. Give it a row for each unit.")
    contents = [_cells(values) for _, values in data.items()]
    marks = decimal_marks([cells[~stored] for cells, stored in contents], ",", None)  # as in a CSV
    lines = np.arange(len(data))
    columns = tuple(
        Column(tidy(str(label)), cells, stored, lines, "row", (), mark, data.index)
        for label, (cells, stored), mark in zip(data.columns, contents, marks, strict=True)
    )
    none = lines[:0]
    account = Account("the DataFrame", None, None, (), (), None, none, lines[blank], none, none)
    return Table(columns, account).rows(~blank)


def _cells(values: pd.Series) -> tuple[Texts, Mask]:
    """The cells, and which are numbers. Python spells a number so that it reads back exactly."""
    stored = np.full(len(values), values.dtype.kind in "iuf")
    if values.dtype.kind == "O" and not isinstance(values.dtype, pd.StringDtype):
        items = values.astype(object).where(values.notna()).tolist()
        stored[:] = [isinstance(x, Real | Decimal) and not isinstance(x, bool) for x in items]
        mixed = [float(x) if is_number else x for x, is_number in zip(items, stored, strict=True)]
        values = pd.Series(mixed, dtype=object)
    cells = values.astype("str").fillna("").str.strip().reset_index(drop=True)
    return cells, stored & (cells != "").to_numpy(bool)
