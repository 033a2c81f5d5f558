"""A table of named columns, and the account of how it was read."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from difflib import get_close_matches

from selection_core.arrays import Integers
from selection_lab.analysis.reading.columns import Column
from selection_lab.analysis.reading.delimited import SEPARATORS
from selection_lab.analysis.reading.errors import DataError, counted, listed, quoted
from selection_lab.analysis.reading.spelling import Mask, fold

_MARK_NAMES = {".": "point", ",": "comma"}


@dataclass(frozen=True, eq=False)
class Account:
    """What was read, and what was passed over."""

    source: str  # the file's name
    separator: str | None  # None for a spreadsheet or a single column
    sheet: str | None
    sheets: tuple[str, ...]
    decimals: tuple[str, ...]  # the decimal marks of numbers that were written as text
    header_line: int | None  # None for a DataFrame
    title_lines: Integers
    blank_lines: Integers  # spacing, or subjects with nothing seen: the file cannot say which
    short_lines: Integers  # rows that end early, whose last cells are taken as missing
    totals_lines: Integers


@dataclass(frozen=True, eq=False)
class Table:
    """The rows under the header, without blank rows and totals."""

    columns: tuple[Column, ...]
    account: Account

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def lines(self) -> Integers:
        """Each row's line in the text file, or its row number in the spreadsheet."""
        return self.columns[0].lines

    def column(self, label: Hashable) -> Column:
        """The column of this name, whatever its letter case and stray spaces."""
        name = str(label)
        found = [column for column in self.columns if fold(column.name) == fold(name)]
        if len(found) == 1:
            return found[0]
        header = self._header()
        if found:
            raise DataError(
                f"{len(found)} columns {header} are named {quoted(name)}. Rename all but one."
            )
        known = {fold(known): known for known in self.names}
        close = get_close_matches(fold(name), known, n=1)
        guess = f" Did you mean {quoted(known[close[0]])}?" if close else ""
        raise DataError(
            f"No column is named {quoted(name)}.{guess} "
            f"The names {header} are {listed(self.names)}.{self._other_sheets()}"
        )

    def rows(self, keep: Mask) -> "Table":
        """Only some rows, each with its own line number still."""
        return replace(self, columns=tuple(column.rows(keep) for column in self.columns))

    def preview(self, rows: int = 10) -> tuple[list[str], list[list[str]]]:
        """A header and the first rows as written, each led by its line number."""
        cells = [column.cells.iloc[:rows].tolist() for column in self.columns]
        body = zip(map(str, self.lines[:rows]), *cells, strict=True)
        return [self.columns[0].line_word, *self.names], [list(row) for row in body]

    def describe(self) -> list[str]:
        """The account in short sentences of plain text."""
        account = self.account
        sheet = f", sheet {quoted(account.sheet)}" if account.sheet else ""
        said = [
            f"Read {counted(len(self), 'row')} and {counted(len(self.columns), 'column')} "
            f"from {account.source}{sheet}.{self._other_sheets()}",
            f"The column names are {self._header()}.",
        ]
        if account.separator:
            said.append(f"Cells are separated by {SEPARATORS[account.separator]}.")
        if account.decimals:
            marks = " or a ".join(_MARK_NAMES[mark] for mark in account.decimals)
            said.append(f"The decimal mark is a {marks}.")
        for lines, sentence in (
            (account.title_lines, "Skipped {} above the column names"),
            (account.blank_lines, "Left out {} with every cell blank"),
            (account.totals_lines, "Left out {} of totals"),
            (account.short_lines, "Took the absent cells as missing in {} with too few"),
        ):
            if len(lines):
                first = "the first is " if len(lines) > 1 else ""
                what = sentence.format(counted(len(lines), "row"))
                said.append(f"{what} ({first}{self.columns[0].place(lines[0])}).")
        return said

    def _header(self) -> str:
        line = self.account.header_line
        return f"in {self.account.source}" if line is None else f"on {self.columns[0].place(line)}"

    def _other_sheets(self) -> str:
        others = [name for name in self.account.sheets if name != self.account.sheet]
        return f" Other sheets that you can choose: {listed(others)}." if others else ""
