"""`selection-lab quiz`: write the questions to a file."""

import argparse
import sys
from pathlib import Path

from selection_lab.quiz.export import DEFAULT_COUNT, FORMATS, MOST_VARIANTS, export


def configure(parser: argparse.ArgumentParser) -> None:
    slugs = parser.get_default("course").by_slug
    parser.add_argument("--format", required=True, choices=FORMATS, help="html is for printing")
    parser.add_argument(
        "--variants",
        type=_count,
        default=DEFAULT_COUNT,
        metavar="N",
        help=f"of each question, from 1 to {MOST_VARIANTS} (default: %(default)s)",
    )
    parser.add_argument(
        "--seed", type=int, default=1, metavar="S", help="chooses them (default: %(default)s)"
    )
    parser.add_argument(
        "--lessons",
        nargs="+",
        choices=slugs,
        default=slugs,
        metavar="LESSON",
        help="any of %(choices)s (default: all)",
    )
    parser.add_argument("--output", required=True, type=Path, metavar="FILE")


def run(arguments: argparse.Namespace) -> int:
    lessons = [each for each in arguments.course.lessons if each.slug in arguments.lessons]
    content = export(arguments.format, lessons, arguments.variants, arguments.seed)
    try:
        arguments.output.write_bytes(content)
    except OSError as error:
        print(f"Could not write {arguments.output}: {error.strerror}.", file=sys.stderr)
        return 1
    print(f"Wrote {arguments.output}.")
    return 0


def _count(text: str) -> int:
    if text not in map(str, range(1, MOST_VARIANTS + 1)):
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 to {MOST_VARIANTS}")
    return int(text)
