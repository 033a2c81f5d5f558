"""The rows that a fit uses, and an account of those it does not."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lessons.lab.reading import Column, DataError, Table, covariates
from lessons.lab.reading.errors import counted, quoted
from lessons.lab.reading.spelling import Floats, Integers, Mask, fold
from selection_core.rows import LARGEST_FREQUENCY

FREQUENCY_NAMES = ("frequency", "freq", "n", "häufigkeit")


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
    line_word: str
    unused_frequency: str | None  # a column whose name suggests that it was forgotten

    def describe(self) -> list[str]:
        standing = f", which stand for {self.units:,} units" if self.units != self.rows else ""
        said = [f"Used {counted(self.rows, 'row')}{standing}."]
        for each in self.left_out:
            first = f"{'the first is ' if each.rows > 1 else ''}{self.line_word} {each.first_line}"
            said.append(f"Left out {counted(each.rows, 'row')} where {each.reason} ({first}).")
        if self.unused_frequency:
            said.append(
                f"Each row counts once. If {quoted(self.unused_frequency)} says how many units a "
                "row stands for, choose it as the frequency."
            )
        return said


@dataclass(frozen=True)
class Rows:
    """The chosen columns, as rows are left out one reason at a time."""

    table: Table
    frequency_name: str | None
    left_out: tuple[LeftOut, ...]
    unused_frequency: str | None

    @classmethod
    def of(cls, table: Table, names: Sequence[str], frequency: str | None = None) -> "Rows":
        """Check that each column has one part to play, and that frequencies are whole."""
        columns = [table.column(name) for name in [*names, *filter(None, [frequency])]]
        for column in columns:
            if columns.count(column) > 1:
                raise DataError(f"Column {quoted(column.name)} is chosen twice. Choose it once.")
        unused = (c.name for c in table.columns if c not in columns)
        forgotten = None if frequency else likely_frequency(list(unused))
        blank = _left_out(table.account.blank_lines, "every cell is blank")
        rows = cls(replace(table, columns=tuple(columns)), frequency, blank, forgotten)
        if not frequency:
            return rows
        units = whole_numbers(table.column(frequency), 0, LARGEST_FREQUENCY, "frequency")
        rows = rows.without(units == 0, "the frequency is 0")
        return rows.complete([frequency])

    def without(self, unwanted: Mask, reason: str) -> "Rows":
        if not unwanted.any():
            return self
        if unwanted.all():
            raise DataError(f"No row is left to fit: in every one, {reason}. Check that column.")
        left_out = self.left_out + _left_out(self.table.lines[unwanted], reason)
        return replace(self, table=self.table.rows(~unwanted), left_out=left_out)

    def complete(self, names: Sequence[str]) -> "Rows":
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
        """A column for each term, and the reference level of each text covariate."""
        read = covariates(self.table, names)
        terms = dict(zip(read.names, read.matrix.T, strict=True))
        if len(terms) < len(read.names):
            raise DataError('Two terms would share a name. Rename the column that has "=" in it.')
        return terms, read.references

    def usage(self) -> Usage:
        units, line_word = int(self.frequency().sum()), self.table.columns[0].line_word
        return Usage(len(self.table), units, self.left_out, line_word, self.unused_frequency)


def likely_frequency(names: Sequence[str]) -> str | None:
    return next((name for name in names if fold(name) in FREQUENCY_NAMES), None)


def whole_numbers(column: Column, least: int, most: int, what: str) -> Floats:
    """The column's numbers, with NaN where missing. Any that is not whole stops the fit."""
    values = column.numbers()
    column.refuse(
        ~np.isnan(values) & (values != np.clip(np.rint(values), least, most)),
        f"cannot be a {what}, which is a whole number from {least} to {most:,}. Correct it, delete "
        "its row, or declare it as a missing code.",
    )
    return values


def as_list(names: Sequence[str]) -> list[str]:
    """In Python one column may be named without a list around it."""
    return [names] if isinstance(names, str) else list(names)


def _left_out(lines: Integers, reason: str) -> tuple[LeftOut, ...]:
    return (LeftOut(reason, len(lines), int(lines[0])),) if len(lines) else ()
