"""A pandas DataFrame as a table. Its labels are the header, and every row of it is data."""

from dataclasses import dataclass
from decimal import Decimal
from numbers import Real

import numpy as np
import pandas as pd

from selection_lab.analysis.reading.cells import Distinct, RawCells
from selection_lab.analysis.reading.errors import DataError
from selection_lab.analysis.reading.settings import Conventions
from selection_lab.analysis.reading.spelling import Texts, as_texts
from selection_lab.analysis.reading.table import FileAccount, Table


@dataclass(eq=False)
class SeriesCells(RawCells):
    values: pd.Series

    def __post_init__(self) -> None:
        if isinstance(kind := self.values.dtype, pd.CategoricalDtype):
            self.are_labels = True
            self.order = tuple(map(str, kind.categories)) if kind.ordered else ()

    def _distinct(self) -> Distinct:
        """Python spells a number so that it reads back exactly."""
        values = self.values
        if values.dtype.kind in "iuf":
            codes, found = pd.factorize(values)
            stored = np.ones(len(found), bool)
            return Distinct.of(pd.Series(found).astype("str"), stored, codes)
        stored = np.zeros(len(values), bool)
        if values.dtype.kind == "O" and not isinstance(values.dtype, pd.StringDtype):
            items = values.astype(object).where(values.notna()).tolist()
            stored[:] = [isinstance(x, Real | Decimal) and not isinstance(x, bool) for x in items]
            mixed = [float(x) if number else x for x, number in zip(items, stored, strict=True)]
            values = pd.Series(mixed, dtype=object)
        texts = values.astype("str").fillna("").str.strip()
        return Distinct.among(texts, stored & (texts != "").to_numpy(bool))

    def typed(self) -> Texts:
        if self.values.dtype.kind != "O":
            return as_texts([])
        return self.distinct.texts[~self.distinct.stored]


def as_table(data: Table | pd.DataFrame, settings: Conventions | None = None) -> Table:
    if isinstance(data, Table):
        return data
    if not isinstance(data, pd.DataFrame):
        raise DataError(
            f"The data must be a pandas DataFrame or a table, not this {type(data).__name__}. "
            "For a file, give read_table(path). For columns, give pandas.DataFrame(columns)."
        )
    if data.empty:
        raise DataError("The DataFrame is empty. Give it a row for each unit.")
    columns = [(str(label), SeriesCells(values)) for label, values in data.items()]
    account = FileAccount("the DataFrame")
    return Table.of(columns, np.arange(len(data)), account, settings or Conventions(), data.index)
