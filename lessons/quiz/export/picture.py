"""A question's chart as a PNG, which every course system accepts."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2s

from lessons.kit.pictures import svg
from lessons.quiz.wording import Wording

WIDTH = 420


@dataclass(frozen=True)
class Picture:
    png: bytes

    @property
    def name(self) -> str:
        return f"chart-{blake2s(self.png, digest_size=6).hexdigest()}.png"


def illustrated(wording: Wording, source: Callable[[Picture], str]) -> str:
    """HTML for the chart, if there is one. `source` stores the picture and gives its address."""
    chart = wording.chart()
    if not chart:
        return ""
    spec, description = chart
    picture = Picture(_png(svg(spec, WIDTH)))
    return f'<p><img src="{source(picture)}" width="{WIDTH}" alt="{description}"></p>'


@lru_cache(maxsize=64)
def _png(drawing: str) -> bytes:
    import vl_convert  # large, and only exports need it

    # Vega leaves the background clear, and a course page may be dark.
    white = drawing.replace(">", '><rect width="100%" height="100%" fill="white"/>', 1)
    return vl_convert.svg_to_png(white, scale=2)
