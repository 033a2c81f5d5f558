"""The scripts and styles, as text."""

from functools import cache
from pathlib import Path

from selection_lab.kit.colors import stylesheet

HERE = Path(__file__).parent


@cache
def script(*names: str) -> str:
    """These scripts in one scope, in which each uses only those before it."""
    return "".join((HERE / f"scripts/{name}.js").read_text(encoding="utf-8") for name in names)


@cache
def styles() -> str:
    sheets = (file.read_text(encoding="utf-8") for file in sorted(HERE.glob("styles/*.css")))
    return stylesheet() + "".join(sheets)
