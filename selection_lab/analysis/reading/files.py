"""From the bytes of a file, or pasted cells, to a table."""

from collections.abc import Sequence

import numpy as np

from selection_core.arrays import Integers
from selection_lab.analysis.reading.columns import Column
from selection_lab.analysis.reading.decimals import decimal_marks
from selection_lab.analysis.reading.delimited import read_delimited
from selection_lab.analysis.reading.errors import DataError, quoted
from selection_lab.analysis.reading.grid import Grid
from selection_lab.analysis.reading.header import find_header
from selection_lab.analysis.reading.limits import MAX_BYTES, require_at_most, require_size
from selection_lab.analysis.reading.spelling import OTHER_MARK, is_number, is_word, tidy
from selection_lab.analysis.reading.spreadsheet import is_spreadsheet, read_spreadsheet
from selection_lab.analysis.reading.table import Account, Table
from selection_lab.analysis.reading.totals import ends_in_totals

_EMPTY = "There is nothing to read. Give a row of column names, then rows of data."


def read_file(
    data: bytes,
    name: str,
    *,
    missing: Sequence[str] = (),
    decimal: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Read CSV, TSV or an Excel workbook.

    `missing` declares codes such as "9999". `decimal` ("." or ",") settles 1.234 and 1,234
    where the file does not. `sheet` overrides the first sheet that holds data.
    """
    require_at_most(MAX_BYTES, len(data), "bytes", "Keep only the rows and columns you need.")
    if not data:
        raise DataError(_EMPTY)
    if decimal not in (None, *OTHER_MARK):
        raise DataError('The decimal mark must be "." or ",".')
    sheets: tuple[str, ...] = ()
    if is_spreadsheet(data):
        grid, sheet, sheets = read_spreadsheet(data, sheet)
        separator, line_word = None, "row"
    else:
        grid, separator = read_delimited(data)
        sheet, line_word = None, "line"

    header, body = _header_and_body(grid, line_word)
    names, contents = [], []
    for j, heading in enumerate(grid.row(header)):
        cells, stored = grid.column(j, body)
        if heading or (cells != "").any():
            names.append(tidy(heading) or f"column {j + 1}")
            contents.append((cells, stored))
    marks = decimal_marks([cells[~stored] for cells, stored in contents], separator, decimal)
    lines = grid.lines[body]
    codes = tuple(map(str, np.atleast_1d(missing)))  # Python may give one code, or numbers
    columns = [
        Column(heading, cells, stored, lines, line_word, codes, mark)
        for heading, (cells, stored), mark in zip(names, contents, marks, strict=True)
    ]
    totals = ends_in_totals(columns)
    account = Account(
        source=name,
        separator=separator,
        sheet=sheet,
        sheets=sheets,
        decimals=tuple(mark for mark in OTHER_MARK if mark in marks),
        header_line=int(grid.lines[header]),
        title_lines=grid.lines[np.flatnonzero(grid.reach[:header])],
        blank_lines=_blank_lines(grid, header),
        short_lines=lines[grid.widths[body] < grid.reach[header]],
        totals_lines=lines[-1:] if totals else lines[:0],
    )
    table = Table(tuple(columns), account)
    return table.rows(lines != lines[-1]) if totals else table


def _header_and_body(grid: Grid, line_word: str) -> tuple[int, Integers]:
    """The row of names and the rows of data, which must fit under those names."""
    if not grid.reach.any():
        raise DataError(_EMPTY)
    header = find_header(grid)
    names = grid.row(header)
    at_header = f"{line_word} {grid.lines[header]}"
    if any(map(is_number, names)) and not any(map(is_word, names)):
        raise DataError(
            f"The table starts with numbers on {at_header}. Add a row of column names above it, "
            "or if these are the names, put a letter in them (y1984 for 1984)."
        )
    body = header + 1 + np.flatnonzero(grid.reach[header + 1 :])
    if not len(body):
        raise DataError(f"There are no rows of data under the column names on {at_header}.")
    require_size(len(body), len(names), len(body) * len(names))

    # A separator that ends every row is harmless. In one row it means that cells have shifted.
    usual_width = max(grid.widths[header], grid.widths[body].min())
    too_long = body[(grid.reach[body] > len(names)) | (grid.widths[body] > usual_width)]
    if len(too_long):
        row = too_long[0]
        count = grid.reach[row] if grid.reach[row] > len(names) else grid.widths[row]
        raise DataError(
            f"{line_word.capitalize()} {grid.lines[row]} has {count} cells, but the names on "
            f"{at_header} end at cell {len(names)}, {quoted(names[-1])}. Delete the extra cell, "
            "name its column, or put quotes around a cell that contains the separator."
        )
    return header, body


def _blank_lines(grid: Grid, header: int) -> Integers:
    """Blank rows that could be subjects: a bare `,`, or an empty line inside a single column."""
    rows = np.arange(len(grid.lines))
    could_be_subject = grid.widths > 1
    if grid.widths[header] == 1:
        could_be_subject = rows <= np.flatnonzero(grid.widths)[-1]
    return grid.lines[np.flatnonzero((grid.reach == 0) & (rows > header) & could_be_subject)]
