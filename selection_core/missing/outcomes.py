"""Outcomes measured at several visits, with NaN wherever one was not seen."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from selection_core.arrays import Floats
from selection_core.columns import float_column
from selection_core.status import ModelError


def outcome_matrix(outcomes: Mapping[str, ArrayLike]) -> Floats:
    """A row for each person and a column for each of the two or more outcomes."""
    if len(outcomes) < 2:
        raise ModelError("Choose at least two outcomes, in the order they were measured.")
    columns: list[Floats] = []
    for name, values in outcomes.items():
        rows = len(columns[0]) if columns else None
        column = float_column(values, f"outcome '{name}'", rows)
        if (infinite := np.isinf(column)).any():
            raise ModelError(f"The outcome '{name}' is infinite in row {infinite.argmax() + 1}.")
        columns.append(column)
    if not len(columns[0]):
        raise ModelError("There are no rows to fit.")
    return np.array(columns).T
