"""Checks on the columns of a sample, in which a row may stand for several units."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from selection_core.arrays import Floats, Integers
from selection_core.columns import finite_column, whole_column
from selection_core.fitting.design import Design, design_matrix
from selection_core.status import ModelError

LARGEST_COUNT = 10**9
LARGEST_FREQUENCY = 10**12


@dataclass(frozen=True)
class OccupiedRows:
    """The rows that stand for at least one unit."""

    given: int  # how many rows there were, with those of frequency 0
    kept: slice | Integers
    frequency: Floats  # of the rows kept

    def columns(self, covariates: Mapping[str, ArrayLike], where: str = "") -> dict[str, Floats]:
        """The covariates, checked in every row given, of the rows kept."""
        return {
            name: finite_column(x, f"covariate '{name}'{where}", self.given)[self.kept]
            for name, x in covariates.items()
        }

    def design(self, covariates: Mapping[str, ArrayLike]) -> Design:
        """The design of the rows kept, since an empty row cannot identify anything."""
        kept = len(self.frequency)
        return design_matrix(covariates if kept == self.given else self.columns(covariates), kept)


def occupied_rows(
    frequency: ArrayLike | None, given: int, *, may_be_empty: bool = False
) -> OccupiedRows:
    """Check the frequencies, and drop the rows of frequency 0. Without any, a row is one unit."""
    if frequency is None:
        rows = OccupiedRows(given, slice(None), np.ones(given))
    else:
        units = whole_column(frequency, "frequency", LARGEST_FREQUENCY, given)
        kept = np.flatnonzero(units)
        rows = OccupiedRows(given, kept, units[kept])
    if not (len(rows.frequency) or may_be_empty):
        raise ModelError("There are no units to fit.")
    return rows
