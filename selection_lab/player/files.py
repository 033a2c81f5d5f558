"""The player's scripts, styles and font, by the names under which a browser asks for them."""

from functools import cache
from pathlib import Path

from selection_lab.kit.colors import stylesheet
from selection_lab.kit.document import math_font

HERE = Path(__file__).parent


@cache
def player_files() -> dict[str, bytes]:
    sheets = b"".join(file.read_bytes() for file in sorted(HERE.glob("styles/*.css")))
    scripts = {file.name: file.read_bytes() for file in sorted(HERE.glob("scripts/*.js"))}
    return {**scripts, "styles.css": stylesheet().encode() + sheets, "math.woff2": math_font()}
