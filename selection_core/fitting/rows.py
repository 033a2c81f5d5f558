"""Checks on the columns of a sample, in which a row may stand for several units."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import ArrayLike

from selection_core.arrays import Floats, Integers
from selection_core.columns import finite_column, whole_column
from selection_core.fitting.design import Design, design_matrix
from selection_core.status import ModelError

LARGEST_COUNT = 10**9
LARGEST_FREQUENCY = 10**12


@dataclass(frozen=True)
class Rows:
    """The rows that stand for at least one unit."""

    given: int  # how many rows there were, with those of frequency 0
    kept: slice | Integers
    frequency: Floats  # of the rows kept

    def design(self, covariates: Mapping[str, ArrayLike]) -> Design:
        """The design of the rows kept, since an empty row cannot identify anything."""
        if len(self.frequency) == self.given:
            return design_matrix(covariates, self.given)
        columns = {
            name: finite_column(x, f"covariate '{name}'", self.given)[self.kept]
            for name, x in covariates.items()
        }
        return design_matrix(columns, len(self.frequency))


def occupied_rows(frequency: ArrayLike | None, given: int) -> Rows:
    """Check the frequencies. Without any, each row is one unit."""
    if frequency is None:
        rows = Rows(given, slice(None), np.ones(given))
    else:
        units = whole_column(frequency, "frequency", LARGEST_FREQUENCY, given)
        kept = np.flatnonzero(units)
        rows = Rows(given, kept, units[kept])
    if len(rows.frequency) == 0:
        raise ModelError("There are no units to fit.")
    return rows


@dataclass(frozen=True)
class Counts:
    """A sample of counts, with the three sums on which a Poisson likelihood depends."""

    rows: Rows
    y: Floats  # of the rows kept
    units: float  # n
    events: float  # Σ y
    log_factorials: float  # Σ log y!


def positive_counts(counts: ArrayLike, frequency: ArrayLike | None) -> Counts:
    """Check a sample in which no zero can be seen. A row of zeros with no units does no harm."""
    y = whole_column(counts, "count", LARGEST_COUNT)
    rows = occupied_rows(frequency, len(y))
    y, units = y[rows.kept], rows.frequency
    if not y.all():
        raise ModelError(
            f"The count in row {np.arange(rows.given)[rows.kept][y.argmin()] + 1} is 0, but this "
            "model is for samples in which zeros cannot be seen. Leave the zeros out."
        )
    log_factorials = float(units @ scipy.special.gammaln(y + 1))
    return Counts(rows, y, float(units.sum()), float(units @ y), log_factorials)
