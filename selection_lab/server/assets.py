"""Serve Streamlit's scripts and our math font from memory, compressed once.

A first visit needs about 70 files. Streamlit reads each from disk and sends it uncompressed,
which is slow for the server, and for a hall's network, when a whole class arrives at once.
"""

import asyncio
import gzip
from collections.abc import Callable
from functools import cache
from pathlib import Path

import streamlit
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from selection_lab.kit.document import math_font

MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".woff2": "font/woff2",
    ".ttf": "font/ttf",
}
# Streamlit's file names hold a hash of their contents, so a browser may keep them for good.
HEADERS = {
    "Cache-Control": "public, max-age=31536000, immutable",
    "Content-Encoding": "gzip",
    "X-Content-Type-Options": "nosniff",
}


class Assets:
    """Middleware that answers for the files it knows, by name, under any base path."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.responses: dict[str, asyncio.Task[Response]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        name = scope.get("path", "").rpartition("/")[2]
        if scope.get("method") != "GET" or name not in _readers():
            await self.app(scope, receive, send)
            return
        if name not in self.responses:
            self.responses[name] = asyncio.create_task(asyncio.to_thread(_compressed, name))
        response = await asyncio.shield(self.responses[name])
        await response(scope, receive, send)


@cache
def _readers() -> dict[str, Callable[[], bytes]]:
    files = (Path(streamlit.__file__).parent / "static" / "static").glob("*/*")
    known = {file.name: file.read_bytes for file in files if file.suffix in MEDIA_TYPES}
    return {**known, "math.ttf": math_font}


def _compressed(name: str) -> Response:
    body = gzip.compress(_readers()[name](), compresslevel=1)
    return Response(body, headers=HEADERS, media_type=MEDIA_TYPES[Path(name).suffix])
