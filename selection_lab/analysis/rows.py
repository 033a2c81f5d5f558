"""The rows that a fit uses, and an account of those it does not."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import prod

import numpy as np
import pandas as pd

from selection_core.arrays import Floats, Integers
from selection_core.fitting.rows import LARGEST_FREQUENCY
from selection_lab.analysis.reading import Column, DataError, Table, covariates
from selection_lab.analysis.reading.errors import counted, quoted
from selection_lab.analysis.reading.spelling import Mask, fold

Names = Iterable[Hashable] | int
"""Columns, by name or by a DataFrame's own labels."""

FREQUENCY_NAMES = ("frequency", "freq", "häufigkeit", "effectif", "effectifs")
BLANK = "every cell is blank"


@dataclass(frozen=True)
class LeftOut:
    reason: str
    rows: int
    first_line: int


@dataclass(frozen=True)
class Usage:
    """What became of the file's rows."""

    rows: int  # used
    units: int  # that they stand for
    left_out: tuple[LeftOut, ...]
    places: Mapping[int, str]  # each first line, in words

    def describe(self) -> list[str]:
        standing = f", standing for {self.units:,} units" if self.units != self.rows else ""
        said = [f"Used {counted(self.rows, 'row')}{standing}."]
        for each in self.left_out:
            first = f"{'the first is ' if each.rows > 1 else ''}{self.places[each.first_line]}"
            said.append(f"Left out {counted(each.rows, 'row')} where {each.reason} ({first}).")
        return said


@dataclass(frozen=True)
class Subset:
    """The chosen columns, as rows are left out one reason at a time."""

    table: Table
    frequency_name: str | None
    left_out: tuple[LeftOut, ...]

    @classmethod
    def of(cls, table: Table, names: Sequence[Hashable]) -> "Subset":
        """A row for each unit. Each column has one part to play."""
        columns = [table.column(name) for name in names]
        for column in columns:
            if columns.count(column) > 1:
                raise DataError(f"Column {quoted(column.name)} is chosen twice. Choose it once.")
        left_out = _left_out(table.account.blank_lines, BLANK)
        left_out += _left_out(table.account.totals_lines, "the cells are totals")
        return cls(replace(table, columns=tuple(columns)), None, left_out)

    @classmethod
    def tallied(cls, table: Table, names: Sequence[Hashable], frequency: Hashable) -> "Subset":
        """Rows that may each stand for many units. A forgotten frequency stops the fit."""
        if frequency not in (None, ""):
            rows = replace(cls.of(table, [*names, frequency]), frequency_name=str(frequency))
            units = whole_numbers(table.column(frequency), 0, LARGEST_FREQUENCY, "frequency")
            return rows.without(units == 0, "the frequency is 0").complete([frequency])
        rows = cls.of(table, names)
        if (forgotten := likely_frequency(table)) and forgotten not in rows.table.names:
            raise DataError(
                f"Column {quoted(forgotten)} seems to say how many units each row stands for. "
                "Choose it as the frequency (--frequency). If it means something else, rename it."
            )
        return rows

    def without(self, unwanted: Mask, reason: str) -> "Subset":
        if not unwanted.any():
            return self
        if unwanted.all():
            raise DataError(f"No row is left to fit: in every one, {reason}. Check that column.")
        left_out = self.left_out + _left_out(self.table.lines[unwanted], reason)
        return replace(self, table=self.table.rows(~unwanted), left_out=left_out)

    def complete(self, names: Sequence[Hashable]) -> "Subset":
        """Only the rows that have a value in each of these columns."""
        rows = self
        for name in names:
            column = rows.table.column(name)
            rows = rows.without(column.missing, f"{quoted(column.name)} is missing")
        return rows

    def frequency(self) -> Floats:
        if self.frequency_name:
            return self.table.column(self.frequency_name).numbers()
        return np.ones(len(self.table))

    def covariates(self, names: Sequence[str]) -> tuple[dict[str, Floats], dict[str, str]]:
        return covariates(self.table, names)

    def usage(self) -> Usage:
        place = self.table.columns[0].place
        places = {each.first_line: place(each.first_line) for each in self.left_out}
        return Usage(len(self.table), int(self.frequency().sum()), self.left_out, places)


def likely_frequency(table: Table) -> str | None:
    """A column of whole numbers that is named as a frequency. Plain "n" can mean many things."""
    for column in table.columns:
        name = fold(column.name).rstrip(".")
        if name in FREQUENCY_NAMES or (name == "n" and _is_tally(table, column)):
            values = column.readable[~column.missing]
            if (values == np.rint(np.abs(values))).all() and (values != 1).any():
                return column.name
    return None


def _is_tally(table: Table, frequency: Column) -> bool:
    """The other columns hold most combinations of their values, and none twice."""
    others = pd.DataFrame(dict(enumerate(c.cells for c in table.columns if c is not frequency)))
    return prod(others.nunique().tolist()) < 2 * len(others) and not others.duplicated().any()


def whole_numbers(column: Column, least: int, most: int, what: str) -> Floats:
    """The column's numbers, with NaN where missing. Any that is not whole stops the fit."""
    values = column.numbers()
    column.refuse(
        ~np.isnan(values) & (values != np.clip(np.rint(values), least, most)),
        f"cannot be a {what}, which is a whole number from {least} to {most:,}. Correct it, delete "
        "its row, or declare it as a missing code.",
    )
    return values


def as_list(names: Names) -> list[str]:
    """In Python one column may be named without a list around it."""
    if isinstance(names, str) or not isinstance(names, Iterable):
        return [str(names)]
    return [str(name) for name in names]


def _left_out(lines: Integers, reason: str) -> tuple[LeftOut, ...]:
    return (LeftOut(reason, len(lines), int(lines[0])),) if len(lines) else ()
