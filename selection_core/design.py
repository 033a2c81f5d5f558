"""From named covariates to the matrix of a regression."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from selection_core.arrays import Floats
from selection_core.status import ModelError, Status

INTERCEPT = "intercept"

COLLINEAR = 1e-11
"""A column is redundant if earlier columns explain all but this share of its variance."""

CONSTANT = 1e-14
"""A column is constant if it varies by less than this share of its size, which is rounding."""


@dataclass(frozen=True)
class Design:
    """A full-rank design, held so that no fit depends on the units of a covariate.

    Fit on `orthogonal`. Its coefficients g give those of `matrix` as `to_units @ g`, and their
    covariance V gives `to_units @ V @ to_units.T`.
    """

    names: tuple[str, ...]  # "intercept" first
    columns: tuple[Floats, ...]  # the covariates as given
    orthogonal: Floats  # matrix @ to_units: ones, then uncorrelated columns of variance 1
    to_units: Floats

    @cached_property
    def matrix(self) -> Floats:
        """A row for each unit: 1, then its covariates in their own units."""
        return np.array([np.ones(len(self.orthogonal)), *self.columns]).T


def design_matrix(covariates: Mapping[str, ArrayLike], rows: int) -> Design:
    """Put an intercept before the covariates.

    A column that is constant, or is a combination of those before it, raises a `ModelError`
    whose status is `NOT_IDENTIFIED`. Any other fault is `INVALID`.

    >>> design_matrix({"year": [2022, 2024]}, 2).matrix.tolist()
    [[1.0, 2022.0], [1.0, 2024.0]]
    """
    if rows < 1:
        raise ModelError("There are no rows to fit.")
    if INTERCEPT in covariates:
        raise ModelError(f"The name '{INTERCEPT}' is taken by the model. Rename that covariate.")
    names = (INTERCEPT, *covariates)
    columns = tuple(finite_column(x, f"covariate '{name}'", rows) for name, x in covariates.items())

    centered = np.ones((len(names), rows))
    centering = np.eye(len(names))
    for j, column in enumerate(columns, start=1):
        low, high = column.min(), column.max()
        if high - low <= CONSTANT * max(abs(low), abs(high)):
            raise ModelError(
                f"The covariate '{names[j]}' is the same in every row, so its effect cannot be "
                "told from the intercept. Leave it out.",
                Status.NOT_IDENTIFIED,
            )
        mean = column.mean()
        np.subtract(column, mean, out=centered[j])
        centered[j] /= high - low
        centering[0, j], centering[j, j] = -mean / (high - low), 1 / (high - low)

    rotation = _gram_schmidt(centered @ centered.T / rows, names)
    return Design(names, columns, (rotation.T @ centered).T, centering @ rotation)


def finite_column(values: ArrayLike, name: str, rows: int | None = None) -> Floats:
    """One finite number for each row, or a message that names the first row at fault."""
    try:
        column = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ModelError(f"The {name} must hold only numbers.") from error
    if column.ndim != 1:
        raise ModelError(f"The {name} must be one column of numbers.")
    if rows is not None and len(column) != rows:
        raise ModelError(f"The {name} has {len(column)} values for {rows} rows.")
    if not (finite := np.isfinite(column)).all():
        raise ModelError(f"The {name} is missing or infinite in row {finite.argmin() + 1}.")
    return column


def _gram_schmidt(products: Floats, names: tuple[str, ...]) -> Floats:
    """The triangular R that makes RᵀGR the identity, for the columns' mean products G."""
    rotation = np.eye(len(names))
    for j in range(1, len(names)):
        earlier = rotation[:, :j]
        rotation[:, j] -= earlier @ (earlier.T @ products[:, j])
        unexplained = rotation[:, j] @ products @ rotation[:, j]
        if unexplained <= COLLINEAR * products[j, j]:
            raise ModelError(
                f"The covariate '{names[j]}' is a combination of those before it, so their "
                "effects cannot be told apart. Leave one out.",
                Status.NOT_IDENTIFIED,
            )
        rotation[:, j] /= np.sqrt(unexplained)
    return rotation
