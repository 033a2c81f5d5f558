"""The route that serves the math font. Without one, MathML's sums and brackets are cramped."""

import gzip
from functools import cache

from starlette.requests import Request
from starlette.responses import Response

from lessons.kit.document import math_font


def serve_font(request: Request) -> Response:
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(_compressed(), media_type="font/ttf", headers=headers)


@cache
def _compressed() -> bytes:
    return gzip.compress(math_font(), compresslevel=4)
