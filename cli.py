"""The selection-lab command: arguments only. Each subcommand loads when it is asked for."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

SUBCOMMANDS = {
    "quiz": ("lessons.quiz.command", "export questions for Moodle, Canvas or print"),
    "handout": ("lessons.teach.command", "write a lesson or a lecture as one HTML file"),
    "fit": ("lessons.lab.command", "fit a model to your own file"),
}


def main(argv: Sequence[str] | None = None) -> int:
    # The wheel installs no generic name such as `pages`; they exist for this process alone.
    sys.path.insert(0, str(Path(__file__).parent))
    words = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(
        prog="selection-lab", description="Serve Selection Lab, or run one of its commands."
    )
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the whole network")
    parser.add_argument("--port", type=port, default=8501, help="default: %(default)s")
    parser.add_argument("--base-path", default="", help="serve under this path, behind a proxy")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser tab")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, (module, summary) in SUBCOMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if name in words:
            command = import_module(module)
            command.configure(subparser)
            subparser.set_defaults(run=command.run)
    arguments = parser.parse_args(words)
    if "run" in arguments:
        return int(arguments.run(arguments))

    from pages.shared.server import serve

    return serve(arguments.host, arguments.port, arguments.base_path, not arguments.no_browser)


def port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 1 to 65535, not {text!r}")
    return int(text)


if __name__ == "__main__":
    sys.exit(main())
