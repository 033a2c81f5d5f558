"""`selection-lab fit`: one analysis of one file."""

import argparse
import io
import sys
from collections.abc import Callable
from pathlib import Path

from selection_core.status import ModelError
from selection_lab.analysis.options import ANALYSES, Option, split_names


def configure(parser: argparse.ArgumentParser) -> None:
    analyses = parser.add_subparsers(title="analyses", dest="analysis", required=True)
    for name, analysis in ANALYSES.items():
        description = f"{analysis.summary} The file: {analysis.layout}"
        each = analyses.add_parser(name, help=analysis.summary, description=description)
        each.add_argument("file", type=Path, metavar="FILE", help="CSV, TSV or Excel.")
        for option in analysis.options:
            _add(each, option)
        each.add_argument(
            "--missing",
            type=split_names,
            action="extend",
            default=[],
            metavar="A,B",
            help="Codes that mean missing, such as 9999. Write a negative one as --missing=-9.",
        )
        each.add_argument(
            "--decimal",
            choices=(".", ","),
            metavar="MARK",
            help="A point or a comma, where the file leaves it in doubt.",
        )
        each.add_argument("--sheet", metavar="NAME", help="Default: the first with data.")
        each.add_argument("--json", action="store_true", help="Print every number, unrounded.")


def run(arguments: argparse.Namespace) -> int:
    """An estimate that does not exist is a result, with exit status 0. Bad input has status 1."""
    from selection_lab.analysis.request import (  # pandas loads here, not for --help
        Request,
        Source,
        file_bytes,
    )

    given = {
        each.name: getattr(arguments, each.name) for each in ANALYSES[arguments.analysis].options
    }
    options = {name: value for name, value in given.items() if value is not None}
    try:
        data = file_bytes(arguments.file)
        reading = arguments.missing, arguments.decimal, arguments.sheet
        request = Request(arguments.analysis, Source(str(arguments.file), data, *reading), options)
        table = request.source.read()
        result = request.fit(table, _show_progress)
    except ModelError as error:
        _show_progress(None)
        print(error, file=sys.stderr)
        return 1
    _show_progress(None)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # Windows' own has no minus sign
    if arguments.json:
        parts = [result.as_json()]
    else:
        read = "\n- ".join(["The file", *table.describe()])
        parts = [str(result), read, f"To repeat this\n{request.command()}", request.python()]
    sys.stdout.write("\n\n".join(parts) + "\n")  # in one piece, so that `| head` breaks no pipe
    return 0


def _add(parser: argparse.ArgumentParser, option: Option) -> None:
    if option.kind == "choice":
        meanings = " ".join(f"{name}: {meaning}" for name, meaning in option.choices.items())
        explained = f"Default: {next(iter(option.choices))}. {meanings}"
        parser.add_argument(option.flag, choices=option.choices, metavar="NAME", help=explained)
        return
    forms: dict[str, tuple[Callable[[str], object], str]] = {
        "column": (str, "COLUMN"),
        "columns": (split_names, "A,B"),
        "level": (str, "VALUE"),
        "chances": (_chances, "1=0.9,0=0.15"),
        "number": (str, "NUMBER"),
    }
    read, metavar = forms[option.kind]
    parser.add_argument(
        option.flag,
        type=read,
        action="extend" if option.kind == "columns" else "store",
        metavar=metavar,
        required=option.required,
        help=option.help,
    )


def _chances(text: str) -> dict[str, str]:
    pairs = [item.rpartition("=") for item in split_names(text)]
    chances = {label.strip(): chance.strip() for label, _, chance in pairs}
    if "" in chances or len(chances) < max(len(pairs), 2):
        raise argparse.ArgumentTypeError(
            "give each of two or more outcomes one chance, with a decimal point: 1=0.9,0=0.15"
        )
    return chances


def _show_progress(share: float | None) -> None:
    """One line that rewrites itself, on a terminal only. None clears it."""
    if sys.stderr.isatty():
        text = "" if share is None else f"Fitting: {share:.0%}"
        print(f"\r{text:14}\r", end="", file=sys.stderr, flush=True)
