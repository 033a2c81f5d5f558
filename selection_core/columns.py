"""From the lists, arrays and data frames that callers bring, to checked arrays of floats."""

from collections.abc import Mapping
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from selection_core.arrays import Floats
from selection_core.status import ModelError
from selection_core.validation import require_probabilities

Key = TypeVar("Key")
Entry = TypeVar("Entry")


def by_name(values: Mapping[Key, Entry] | None, name: str) -> dict[Key, Entry]:
    """A mapping, a data frame or a series as a dictionary. `name` is a plural noun phrase."""
    if values is None:
        return {}
    if not hasattr(values, "keys"):
        raise ModelError(f"Give the {name} by name, as in a dictionary.")
    return dict(values)


def float_array(values: ArrayLike, name: str) -> Floats:
    """Numbers in any shape, NaN included. Here and below, `name` is a singular noun phrase."""
    try:
        return np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ModelError(f"The {name} must hold only numbers.") from error


def probability_array(values: ArrayLike, name: str) -> Floats:
    """One or more probabilities, in any shape."""
    chances = float_array(values, name)
    if not chances.size:
        raise ModelError(f"Give at least one {name}.")
    require_probabilities((chances.min(), chances.max()), f"a {name}")
    return chances


def float_column(values: ArrayLike, name: str, rows: int | None = None) -> Floats:
    """One number for each row, NaN included."""
    column = float_array(values, name)
    if column.ndim != 1:
        raise ModelError(f"The {name} must be one column of numbers.")
    if rows is not None and len(column) != rows:
        raise ModelError(f"The {name} has {len(column)} values for {rows} rows.")
    return column


def finite_column(values: ArrayLike, name: str, rows: int | None = None) -> Floats:
    """One finite number for each row, or a message that names the first row at fault."""
    column = float_column(values, name, rows)
    if not (finite := np.isfinite(column)).all():
        raise ModelError(f"The {name} is missing or infinite in row {finite.argmin() + 1}.")
    return column


def whole_column(values: ArrayLike, name: str, most: int, rows: int | None = None) -> Floats:
    """Whole numbers from 0 to `most`, or a message that names the first row at fault."""
    column = float_column(values, name, rows)
    if (wrong := column != np.minimum(np.abs(np.rint(column)), most)).any():
        finite_column(column, name)
        row = wrong.argmax()
        raise ModelError(
            f"The {name} must be a whole number from 0 to {most:,}, "
            f"but in row {row + 1} it is {column[row]:.15g}."
        )
    return column
