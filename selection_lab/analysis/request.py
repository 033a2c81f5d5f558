"""One fit of one file: how to run it, and how to run it again from a shell or from Python."""

import csv
import io
import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from selection_core.fitting.progress import Progress, unreported
from selection_lab.analysis.analyses import FITS
from selection_lab.analysis.options import ANALYSES, Option
from selection_lab.analysis.reading import DataError, Table, read_file
from selection_lab.analysis.reading.limits import MAX_BYTES, require_at_most
from selection_lab.analysis.result import Result

PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")


@dataclass(frozen=True)
class Source:
    """A file in memory, and how to read it."""

    name: str
    data: bytes = field(repr=False)
    missing: Sequence[str] = ()
    decimal: str | None = None
    sheet: str | None = None

    def read(self) -> Table:
        return read_file(
            self.data, self.name, missing=self.missing, decimal=self.decimal, sheet=self.sheet
        )

    def settings(self) -> dict[str, Any]:
        """Those that are not the default."""
        given = {"missing": list(self.missing), "decimal": self.decimal, "sheet": self.sheet}
        return {name: value for name, value in given.items() if value}


@dataclass(frozen=True)
class Request:
    analysis: str
    source: Source
    options: Mapping[str, Any]  # only those that were given

    def run(self, progress: Progress = unreported) -> Result:
        return self.fit(self.source.read(), progress)

    def fit(self, table: Table, progress: Progress) -> Result:
        return FITS[self.analysis](table, **self.options, progress=progress)

    def command(self) -> str:
        name = self.source.name
        words = ["selection-lab", "fit", self.analysis, f"./{name}" if name[:1] == "-" else name]
        given = {option.flag: value for option, value in self._given()}
        given |= {f"--{name}": value for name, value in self.source.settings().items()}
        for flag, value in given.items():
            text = _one_word(value)
            words += [f"{flag}={text}"] if text.startswith("-") else [flag, text]
        return shlex.join(words)

    def python(self) -> str:
        reading = "".join(f", {name}={value!r}" for name, value in self.source.settings().items())
        options = "".join(
            f"    {option.name}={_literal(option, value)},\n" for option, value in self._given()
        )
        return (
            f"from selection_lab.analysis import fit_{self.analysis}, read_table\n\n"
            f"table = read_table({self.source.name!r}{reading})\n"
            f"result = fit_{self.analysis}(\n    table,\n{options})\n"
            "print(result)"
        )

    def _given(self) -> list[tuple[Option, Any]]:
        options = ANALYSES[self.analysis].options
        return [(each, self.options[each.name]) for each in options if each.name in self.options]


def read_table(
    path: str | Path,
    *,
    missing: Sequence[str] = (),
    decimal: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Read a CSV, TSV or Excel file. `missing` declares codes such as "9999"."""
    return Source(str(path), file_bytes(Path(path)), missing, decimal, sheet).read()


def file_bytes(path: Path) -> bytes:
    try:
        require_at_most(MAX_BYTES, path.stat().st_size, "bytes", "Keep only the columns you need.")
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)  # a pipe has no size to check beforehand
    except OSError as error:
        raise DataError(f"Could not read {path}: {error.strerror}.") from error


def _one_word(value: str | Sequence[str] | Mapping[str, str]) -> str:
    """A list as a row of CSV, so that a name may hold a comma."""
    if isinstance(value, str):
        return value
    items = [f"{k}={v}" for k, v in value.items()] if isinstance(value, Mapping) else value
    row = io.StringIO()
    csv.writer(row, lineterminator="").writerow(items)
    return row.getvalue()


def _literal(option: Option, value: Any) -> str:
    def numeral(typed: str) -> str:
        return typed if PLAIN_NUMBER.fullmatch(typed) else repr(typed)

    if option.kind == "chances":
        return "{" + ", ".join(f"{label!r}: {numeral(s)}" for label, s in value.items()) + "}"
    return numeral(value) if option.kind == "number" else repr(value)
