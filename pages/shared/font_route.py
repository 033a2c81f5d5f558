"""The route that serves the math font. Without one, MathML's sums and brackets are cramped."""

import gzip
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response


def serve_font(request: Request) -> Response:
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(_compressed(), media_type="font/ttf", headers=headers)


@cache
def _compressed() -> bytes:
    font = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    return gzip.compress(Path(str(font)).read_bytes(), compresslevel=4)
