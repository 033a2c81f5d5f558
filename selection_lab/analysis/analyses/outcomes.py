"""The categories of an outcome, as the user typed them and as the file spells them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from selection_core.arrays import Integers
from selection_lab.analysis.options import split_names
from selection_lab.analysis.reading import Column, DataError, Table
from selection_lab.analysis.reading.errors import listed, quoted
from selection_lab.analysis.reading.spelling import binary_meaning, is_number, label_key


@dataclass(frozen=True)
class Outcomes:
    """The baseline is first. That is 0, no, false or control in a binary outcome."""

    typed: list[str]
    levels: list[str]  # as the file spells them
    codes: Integers  # each row's place among them
    is_binary: bool

    @classmethod
    def of(cls, column: Column, typed: Sequence[str], known: str) -> "Outcomes":
        """`known` is what the user gave for each typed outcome, such as a chance of selection."""
        is_binary = len(typed) == 2 and are_no_and_yes(typed)
        key_of = binary_meaning if is_binary else label_key
        typed = sorted(typed, key=lambda x: binary_meaning(x) or 0) if is_binary else list(typed)
        places = {key_of(label): place for place, label in enumerate(typed)}
        if len(places) < len(typed):
            raise DataError(f"The outcomes {listed(typed)} name one twice. Give each one {known}.")
        labels = column.labels()
        found = np.array([places.get(key_of(level), -1) for level in labels.levels], np.int64)
        column.refuse_value(
            found[labels.codes] < 0,
            f"has no {known}, since only {listed(typed)} were given. Give it one, correct it, or "
            "declare it as a missing code.",
        )
        spelled = dict(zip(found.tolist(), labels.levels, strict=True))
        levels = [spelled.get(place, label) for place, label in enumerate(typed)]
        return cls(typed, levels, found[labels.codes], is_binary)

    @property
    def labels(self) -> np.ndarray:
        """Each row's level."""
        return np.array(self.levels)[self.codes]


def are_no_and_yes(labels: Sequence[str]) -> bool:
    return set(map(binary_meaning, labels)) == {0, 1}


def require_two_outcomes(column: Column) -> None:
    only, *others = column.labels().levels
    if not others:
        raise DataError(
            f"Column {quoted(column.name)} is {quoted(only)} in every row used, so there is no "
            "other outcome to compare it with, whatever the chances of selection. Add the rows "
            "with the other outcome, check that they are not blank or declared missing, or choose "
            "another column."
        )


def require_one_outcome_column(table: Table, outcome: Hashable, typed: Sequence[str]) -> None:
    """Books print a column of cases beside one of controls, and so do spreadsheets."""
    if table.has(outcome):
        column = table.column(outcome)
        outcomes = [float(key) for key in map(label_key, typed) if is_number(key)]
        counts = (column.readable > len(typed)) & ~np.isin(column.readable, outcomes)
        is_spread = bool(2 * counts.sum() > len(table) and not column.labeled.any())
    else:
        names = split_names(str(outcome))
        is_spread = any(len(each) > 1 and all(map(table.has, each)) for each in (names, typed))
    if is_spread:
        raise DataError(
            f"{quoted(str(outcome))} is not a column that holds the outcomes {listed(typed)}. If "
            "each outcome has its own column of counts, stack them: give every row once for each "
            "outcome, with one column that names the outcome and one for the frequency. So "
            '"exposed, cases, controls" with the row "yes, 30, 10" becomes "exposed, ill, '
            'frequency" with the rows "yes, 1, 30" and "yes, 0, 10".'
        )
