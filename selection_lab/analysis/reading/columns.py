"""One column of a table, read as numbers, as labels or as 0 and 1."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from selection_core.arrays import Floats, Integers
from selection_lab.analysis.reading import spelling
from selection_lab.analysis.reading.errors import DataError, listed, quoted
from selection_lab.analysis.reading.limits import MAX_LEVELS, require_at_most
from selection_lab.analysis.reading.spelling import Mask, Texts, fold, label_key

_YES = ("1", "yes", "y", "true", "t", "ja", "j", "wahr", "oui", "vrai", "sí", "si", "case")
_NO = ("0", "no", "n", "false", "f", "nein", "falsch", "non", "faux", "control")
_BINARY = dict.fromkeys(_YES, 1.0) | dict.fromkeys(_NO, 0.0)
NOT_A_NUMBER = "is not a number. Correct it, delete its row, or declare it as a missing code."


def binary_meaning(label: str) -> float | None:
    """1 for yes, true and the like, 0 for their opposites, and None for any other label."""
    return _BINARY.get(label_key(label))


@dataclass(frozen=True, eq=False)
class Labels:
    """A column of categories. Numbers sort first, by value, and then words by the alphabet."""

    column: str
    levels: tuple[str, ...]  # each as it is first spelled
    codes: Integers  # each row's place in `levels`, or −1 where it is missing

    def index(self, label: str) -> int:
        """The place in `levels` of a label that the user typed."""
        keys = [label_key(level) for level in self.levels]
        if label_key(label) not in keys:
            raise DataError(
                f"Column {quoted(self.column)} never holds {quoted(label)}. "
                f"Choose from {listed(self.levels)}."
            )
        return keys.index(label_key(label))


@dataclass(frozen=True, eq=False)
class Column:
    """Cells as the user wrote them, with what is needed to read them and to point at one."""

    name: str
    cells: Texts
    stored: Mask  # cells that a spreadsheet or a DataFrame stored as numbers
    lines: Integers
    line_word: str  # a text file has lines, a spreadsheet rows
    missing_codes: tuple[str, ...]
    decimal: str | None  # the mark that settles 1.234 and 1,234, if the file has one
    index: pd.Index | None = None  # a DataFrame's, in which `lines` are positions

    def place(self, line: int) -> str:
        """A row, as the user would look for it."""
        if self.index is None:
            return f"{self.line_word} {line}"
        label = repr(self.index[line : line + 1].tolist()[0])
        return f"row at index {label}" + f", position {line}" * (label != str(line))

    def rows(self, keep: Mask) -> "Column":
        cells = self.cells[keep].reset_index(drop=True)
        return replace(self, cells=cells, stored=self.stored[keep], lines=self.lines[keep])

    def refuse(self, wrong: Mask, problem: str) -> None:
        """Stop at the first `wrong` row, if any. `problem` goes on from the cell's text."""
        if wrong.any():
            row, count = int(wrong.argmax()), int(wrong.sum())
            cell = quoted(self.cells.iloc[row]) if self.cells.iloc[row] else "the blank cell"
            more = f" This is the first of {count:,} such rows." if count > 1 else ""
            place = self.place(self.lines[row])
            raise DataError(
                f"{place[0].upper()}{place[1:]}, column {quoted(self.name)}: {cell} {problem}{more}"
            )

    @cached_property
    def missing(self) -> Mask:
        """Blanks, NA, a lone point, spreadsheet errors and the declared codes."""
        if not self.missing_codes:
            return self._marked_missing
        keys = [label_key(code) for code in self.missing_codes]
        numbers = [float(key) for key in keys if spelling.is_number(key)]
        return self._marked_missing | np.isin(self._reading[0], numbers)

    @property
    def readable(self) -> Floats:
        """Each cell's number where that is beyond doubt, or else NaN. It never raises."""
        return np.where(self.missing, np.nan, self._reading[0])

    @cached_property
    def values(self) -> Floats:
        """Each cell's number, with NaN for a word as well as for a missing cell."""
        values, (_, ambiguous) = self.readable, self._reading
        advice = (
            "State the file's decimal mark, or write the numbers without a mark for thousands and "
            "one of them with a fourth decimal."
            if self.index is None
            else "Convert the column from text to numbers."
        )
        self.refuse(
            ambiguous, f"is ambiguous: its mark may be decimal or may set off thousands. {advice}"
        )
        self.refuse(np.isinf(values), "is too large a number. Correct it.")
        return values

    def numbers(self) -> Floats:
        """The column as numbers, with NaN where it is missing."""
        self.refuse(np.isnan(self.values) & ~self.missing, NOT_A_NUMBER)
        point, comma = self._spelled
        rarer, usual = sorted([comma & ~point, point & ~comma], key=np.count_nonzero)
        self.refuse(
            rarer & ~self.missing & usual.any(),
            "has a different decimal mark from other numbers in its column. Use one throughout.",
        )
        return self.values.copy()

    def labels(self) -> Labels:
        """The column as categories, whatever their letter case, spaces or number format."""
        numeric = ~np.isnan(self.values)
        wordy = ~numeric & ~self.missing
        numbers, number_codes = np.unique(self.values[numeric], return_inverse=True)
        spelling_codes, spellings = pd.factorize(self.cells[wordy])
        keys = [fold(text) for text in spellings.tolist()]
        first_spelling = dict(zip(keys[::-1], spellings.tolist()[::-1], strict=True))
        require_at_most(
            MAX_LEVELS,
            len(numbers) + len(first_spelling),
            f"different labels in column {quoted(self.name)}",
            "Group them into fewer, or choose another column.",
        )
        words = {key: len(numbers) + i for i, key in enumerate(sorted(first_spelling))}
        codes = np.full(len(self.cells), -1, np.int64)
        codes[numeric] = number_codes
        codes[wordy] = np.array([words[key] for key in keys], np.int64)[spelling_codes]
        levels = [spelling.number_label(number) for number in numbers]
        levels += [spelling.tidy(first_spelling[key]) for key in words]
        for key, code in words.items():
            if (bare := words.get(key.rstrip(".,;:"), code)) != code:
                self.refuse(
                    codes == code,
                    f"differs from {quoted(levels[bare])} only by its punctuation. Spell the two "
                    "alike, or name them apart.",
                )
        return Labels(self.name, tuple(levels), codes)

    def binary(self) -> Floats:
        """The column as 0 and 1, from yes/no, true/false and the like, with NaN where missing."""
        codes, spellings = pd.factorize(self.cells)
        meanings = np.array([_BINARY.get(fold(text), np.nan) for text in spellings.tolist()])
        values = np.where(np.isnan(self.values), meanings[codes], self.values)
        self.refuse(
            ~np.isin(values, (0, 1)) & ~self.missing,
            "is not 0 or 1, yes or no, true or false. Recode it, or declare it as a missing code.",
        )
        return np.where(self.missing, np.nan, values)

    @cached_property
    def _marked_missing(self) -> Mask:
        missing = spelling.are_missing(self.cells)
        if not self.missing_codes:
            return missing
        codes = [code.strip().lower() for code in self.missing_codes]
        return missing | self.cells.str.lower().isin(codes).to_numpy(bool)

    @cached_property
    def _spelled(self) -> tuple[Mask, Mask]:
        """Which typed cells are numbers with a decimal point, and which with a decimal comma."""
        typed = ~self.stored & ~self._marked_missing
        point, comma = (spelling.are_numbers(self.cells, mark) & typed for mark in ".,")
        return point, comma

    @cached_property
    def _reading(self) -> tuple[Floats, Mask]:
        """Each cell's number or NaN, and the cells that could be either of two numbers."""
        point, comma = self._spelled
        either = point & comma & self.cells.str.contains("[.,]").to_numpy(bool)
        with_point = (point & ~either) | self.stored | (either & (self.decimal == "."))
        with_comma = (comma & ~point) | (either & (self.decimal == ","))
        values = np.full(len(self.cells), np.nan)
        values[with_point] = spelling.to_floats(self.cells[with_point], ".")
        values[with_comma] = spelling.to_floats(self.cells[with_comma], ",")
        return values, either & (self.decimal is None)
