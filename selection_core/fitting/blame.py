"""Which covariates, or which of their levels, are to blame for separation.

The indicators of a text column are named `column = level`. Its reference level has none, and is
the rows in which all of them are 0.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from selection_core.arrays import Booleans, Floats
from selection_core.fitting.design import Design
from selection_core.fitting.fit import AnyFit
from selection_core.fitting.separation import Constraints, separating_direction

IS = " = "
REFERENCE = "the reference level of '{}'"


def blame(design: Design, constraints: Constraints, direction: Floats) -> str:
    """A sentence naming each level that is separated on its own, or else the columns involved.

    The coefficients that run off along `direction` cannot name a level: when the reference level
    is the separated one, they are those of all the others.
    """
    names = [name for name, rows in _levels(design) if _is_separated(rows, constraints)]
    if not names:
        moves = np.abs(direction @ design.to_units.T).max(axis=0)
        names = [
            f"'{str(name).partition(IS)[0]}'"
            for name, move, column in zip(design.names[1:], moves[1:], design.columns, strict=True)
            if move * np.ptp(column) > 1e-6
        ]
    return f" Leave out or merge levels among: {', '.join(dict.fromkeys(names))}." if names else ""


def name_references(fit: AnyFit, references: Mapping[str, str]) -> AnyFit:
    """The fit, with each reference level in its reason called by its name."""
    reason = fit.reason
    for column, level in references.items():
        reason = reason.replace(REFERENCE.format(column), f"'{column}{IS}{level}'")
    return replace(fit, reason=reason)


def _levels(design: Design) -> Iterator[tuple[str, Booleans]]:
    """The groups of rows whose predictors can be moved without moving any others."""
    marked: dict[str, Floats] = {}
    for name, x in zip(design.names[1:], design.columns, strict=True):
        if not ((x == 0) | (x == 1)).all():
            continue
        yield f"'{name}'", x == 1
        column, is_level, _ = str(name).partition(IS)
        if is_level:
            marked[column] = marked.get(column, 0) + x
        else:
            yield f"'{name}'", x == 0
    for column, marks in marked.items():
        if marks.max() == 1:
            yield REFERENCE.format(column), marks == 0


def _is_separated(rows: Booleans, constraints: Constraints) -> bool:
    kinds = np.unique(constraints.kinds[rows])
    alone = Constraints(kinds, constraints.contrasts)
    return bool(len(kinds)) and separating_direction(np.ones((len(kinds), 1)), alone) is not None
