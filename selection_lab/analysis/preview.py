"""What a page needs to know of a file before anything is fitted."""

from dataclasses import dataclass

from selection_core.fitting.progress import Progress
from selection_lab.analysis.request import Source
from selection_lab.analysis.rows import likely_frequency

ROWS_SHOWN = 5
COLUMNS_SHOWN = 30


@dataclass(frozen=True)
class Preview:
    names: tuple[str, ...]
    frequency: str | None  # the column that seems to be one
    account: list[str]
    header: list[str]
    rows: list[list[str]]


def preview(source: Source, _progress: Progress) -> Preview:
    table = source.read()
    header, rows = table.preview(ROWS_SHOWN)
    shown = slice(COLUMNS_SHOWN + 1)
    names = tuple(dict.fromkeys(table.names))
    rows = [row[shown] for row in rows]
    return Preview(names, likely_frequency(table), table.describe(), header[shown], rows)


def levels(source: Source, column: str, _progress: Progress) -> tuple[str, ...]:
    return source.read().column(column).labels().levels
