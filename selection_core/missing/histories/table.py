"""Binary outcomes with gaps, counted by record, and what the counts say without any model."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from selection_core.arrays import Booleans, Floats, Integers
from selection_core.columns import by_name
from selection_core.fitting.rows import occupied_rows
from selection_core.missing.histories.response_models import VISIT_LETTERS
from selection_core.missing.outcomes import outcome_matrix
from selection_core.status import ModelError
from selection_core.validation import require_same_order

MOST_PEOPLE = 100_000_000
"""Past this, one person's share of the likelihood cannot be told from rounding."""

UNSEEN = 2
"""The digit of `?` when a record is read as a number in base 3."""


def spellings(alphabet: str, visits: int) -> list[str]:
    """Every string of this length, in counting order: "01" gives cells and "01?" records."""
    return ["".join(letters) for letters in product(alphabet, repeat=visits)]


def binary_rows(visits: int) -> Integers:
    """Every row of zeros and ones, in counting order."""
    return np.array(list(product((0, 1), repeat=visits)))


def record_numbers(y: ArrayLike, seen: ArrayLike) -> Integers:
    """The place in `spellings("01?", visits)` of each row's record."""
    digits = np.where(seen, y, UNSEEN).astype(np.intp)
    numbers: Integers = digits @ 3 ** np.arange(digits.shape[-1])[::-1]
    return numbers


@dataclass(frozen=True)
class RecordTable:
    """How many people left each record, in the order of `records`."""

    names: tuple[str, ...]
    counts: Floats

    @property
    def visits(self) -> int:
        return len(self.names)

    @property
    def records(self) -> list[str]:
        return spellings("01?", self.visits)

    def events(self) -> dict[str, Booleans]:
        """The cells that make up each reported probability: every cell, then every margin."""
        cells = np.eye(2**self.visits, dtype=bool)
        margins = binary_rows(self.visits).T == 1
        names = [f"cell_{digits}" for digits in spellings("01", self.visits)]
        names += [f"marginal.{name}" for name in self.names]
        return dict(zip(names, [*cells, *margins], strict=True))

    def completions(self) -> Booleans:
        """For each record (row), the cells (columns) that it may have come from."""
        fits = [[True, False], [False, True], [True, True]]  # 0, 1 and ?, by outcome
        return reduce(np.kron, [np.array(fits)] * self.visits)

    def complete_cases(self) -> "RecordTable":
        """The same table without anyone who left a gap."""
        return RecordTable(self.names, self.counts * ["?" not in r for r in self.records])

    def bounds(self) -> dict[str, tuple[float, float]]:
        """From the share who must belong to each event, to the share who might."""
        completions, people = self.completions(), self.counts.sum()
        return {
            name: (
                float(self.counts[~completions[:, ~event].any(axis=1)].sum() / people),
                float(self.counts[completions[:, event].any(axis=1)].sum() / people),
            )
            for name, event in self.events().items()
        }

    def saturated_log_likelihood(self) -> float:
        """Σ n·log(n/N), which no model can beat."""
        counts = self.counts[self.counts > 0]
        return float(counts @ np.log(counts / counts.sum()))


def tabulate(outcomes: Mapping[str, ArrayLike], frequency: ArrayLike | None) -> RecordTable:
    """Count the records. Each outcome is 0, 1 or NaN, and a row stands for `frequency` people."""
    outcomes = by_name(outcomes, "outcomes")
    if len(outcomes) > len(VISIT_LETTERS):
        raise ModelError(f"Choose at most {len(VISIT_LETTERS)} outcomes, not {len(outcomes)}.")
    require_same_order(frequency, *outcomes.values())
    y, names = outcome_matrix(outcomes), tuple(outcomes)
    seen = ~np.isnan(y)
    if (stray := seen & (y != 0) & (y != 1)).any():
        row, visit = np.argwhere(stray)[0]
        raise ModelError(
            f"The outcome '{names[visit]}' is {y[row, visit]:g} in row {row + 1}, but must be 0, 1 "
            "or missing. Recode it, or declare that value as missing."
        )
    rows = occupied_rows(frequency, len(y), may_be_empty=True)
    if not 1 <= rows.frequency.sum() <= MOST_PEOPLE:
        raise ModelError(f"The frequencies must total between 1 and {MOST_PEOPLE:,} people.")
    counts = np.bincount(record_numbers(y, seen)[rows.kept], rows.frequency, 3 ** len(names))
    return RecordTable(names, counts.astype(float))
