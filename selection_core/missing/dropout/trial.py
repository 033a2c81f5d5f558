"""Outcomes with gaps, checked and put on a scale that has no units."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from selection_core.arrays import Booleans, Floats, Integers
from selection_core.columns import by_name
from selection_core.fitting.design import COLLINEAR, CONSTANT, Design
from selection_core.fitting.rows import OccupiedRows, occupied_rows
from selection_core.missing.outcomes import outcome_matrix
from selection_core.status import ModelError, Status
from selection_core.validation import require_same_order

MOST_PARAMETERS = 600
"""Enough for 20 visits with 17 covariates. Each Newton step costs the cube of this."""


@dataclass(frozen=True)
class Trial:
    """A row for each `frequency` people. The outcomes as given are `center + spread * y`."""

    names: tuple[str, ...]
    design: Design
    y: Floats  # NaN where unseen
    frequency: Floats
    center: float
    spread: float

    def mean_names(self) -> list[str]:
        """`covariate.outcome`, with the visits of one covariate together."""
        return [f"{x}.{y}" for x in self.design.names for y in self.names]


@dataclass(frozen=True)
class Regression:
    """Least squares among those seen at a visit: all that their normal densities need."""

    people: float
    products: Floats  # WᵀW
    coefficients: Floats
    residual_squares: float


def read_trial(
    outcomes: Mapping[str, ArrayLike],
    covariates: Mapping[str, ArrayLike] | None,
    frequency: ArrayLike | None = None,
    *,
    any_gaps: bool = False,
) -> Trial:
    """Check that the gaps are dropout. With `any_gaps`, only leave out those never seen."""
    outcomes, covariates = by_name(outcomes, "outcomes"), by_name(covariates, "covariates")
    require_same_order(*outcomes.values(), *covariates.values(), frequency)
    visits = len(outcomes)
    if (size := visits * (len(covariates) + 1) + visits * (visits + 1) // 2 + 3) > MOST_PARAMETERS:
        raise ModelError(
            f"That many visits and covariates need {size:,} parameters, and the limit is "
            f"{MOST_PARAMETERS}. Leave some out."
        )
    y, names = outcome_matrix(outcomes), tuple(outcomes)
    occupied = occupied_rows(frequency, len(y))
    numbers = np.arange(len(y))[occupied.kept]
    if any_gaps and (empty := np.isnan(y[numbers]).sum(axis=1) == visits).any():
        numbers = numbers[~empty]
        occupied = OccupiedRows(len(y), numbers, occupied.frequency[~empty])
    y, people = y[occupied.kept], occupied.frequency
    seen = ~np.isnan(y)
    if not any_gaps:
        _require_monotone(seen, names, numbers + 1)
    present, monotone = people @ seen, (seen[:, 1:] <= seen[:, :-1]).all()
    for visit, (name, rows) in enumerate(zip(names, present, strict=True)):
        if not rows:
            raise ModelError(f"The outcome '{name}' is empty. Leave out that visit.")
        if rows < (needed := len(covariates) + (visit if monotone else 0) + 2):
            raise ModelError(
                f"'{name}' is seen in {rows:.0f} of the rows, but needs at least {needed}. Leave "
                "out that visit or some covariates."
            )
    design = occupied.design(covariates)
    low, high = np.nanmin(y, axis=0), np.nanmax(y, axis=0)
    if (constant := high - low <= CONSTANT * np.maximum(abs(low), abs(high))).any():
        raise ModelError(
            f"The outcome '{names[constant.argmax()]}' is the same wherever it is seen, so it has "
            "no variance to fit. Leave it out.",
            Status.NO_MAXIMISER,
        )
    means = people @ np.nan_to_num(y) / present
    center = float(present @ means / present.sum())
    spread = float(np.sqrt(people @ np.nan_to_num(y - means) ** 2 / present).mean())
    trial = Trial(names, design, (y - center) / spread, people, center, spread)
    if len(set(trial.mean_names())) < len(trial.mean_names()):
        raise ModelError("Two coefficients would share a name. Rename a column that has a dot.")
    return trial


def _require_monotone(seen: Booleans, names: tuple[str, ...], numbers: Integers) -> None:
    if not seen[:, 0].all():
        raise ModelError(
            f"The first outcome, '{names[0]}', is missing in row {numbers[seen[:, 0].argmin()]}. "
            "This model needs it for everyone: assume MAR, or leave that row out."
        )
    if (returns := seen[:, 1:] & ~seen[:, :-1]).any():
        row, visit = np.argwhere(returns)[0]
        raise ModelError(
            f"There is a gap in row {numbers[row]}: '{names[visit]}' is missing but "
            f"'{names[visit + 1]}' is seen. In this model nobody comes back: check the order of "
            "the outcomes, assume MAR, leave that row out, or blank its later values."
        )


def regress(w: Floats, y: Floats, frequency: Floats, name: str) -> Regression:
    """Regress the outcome `name` on the columns of w, or say why that has no answer."""
    people, root = float(frequency.sum()), np.sqrt(frequency)
    squares = frequency @ np.square(y - frequency @ y / people)
    w, y = w * root[:, None], y * root
    lengths = np.linalg.norm(w, axis=0)
    lengths[lengths == 0] = 1
    scaled, _, rank, _ = np.linalg.lstsq(w / lengths, y, rcond=COLLINEAR**0.5)
    if rank < w.shape[1]:
        raise ModelError(
            f"Among those seen at '{name}', a covariate or an earlier outcome is constant or "
            "repeats the others, as when a whole group has left. Leave out that visit or that "
            "column.",
            Status.NOT_IDENTIFIED,
        )
    coefficients = scaled / lengths
    residual_squares = float(np.square(y - w @ coefficients).sum())
    if residual_squares <= COLLINEAR * squares:
        raise ModelError(
            f"The covariates and earlier outcomes predict '{name}' exactly, so it has no variance "
            "to fit. Leave it out.",
            Status.NO_MAXIMISER,
        )
    return Regression(people, w.T @ w, coefficients, residual_squares)
