"""Users' files, in memory. Each is held once, and let go when nobody is coming back for it."""

import ctypes
import secrets
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock, Thread

LARGE = 2_000_000  # bytes
KEPT_SECONDS, LARGE_KEPT_SECONDS = 1800, 180  # after the last of a file's sessions has left
SWEEP_SECONDS = 5


@dataclass
class _Upload:
    data: bytes
    sessions: set[str]
    attended: float


class Uploads:
    """A file goes by a secret ticket, so that its tab can claim it from a new session."""

    def __init__(self, is_connected: Callable[[str], bool]) -> None:
        self.is_connected = is_connected
        self.held: dict[str, _Upload] = {}
        self.lock = Lock()

    def add(self, data: bytes, session: str) -> str:
        ticket = secrets.token_urlsafe()
        with self.lock:
            self.held[ticket] = _Upload(data, {session}, time.monotonic())
        return ticket

    def claim(self, ticket: str, session: str) -> bytes | None:
        with self.lock:
            if upload := self.held.get(ticket):
                upload.sessions.add(session)
                upload.attended = time.monotonic()
            return upload.data if upload else None

    def release(self, ticket: str, session: str) -> None:
        """A duplicated tab may still be using it."""
        with self.lock:
            if upload := self.held.get(ticket):
                upload.sessions.discard(session)
                if not any(map(self.is_connected, upload.sessions)):
                    del self.held[ticket]

    def sweep(self, now: float) -> None:
        with self.lock:
            for ticket, upload in list(self.held.items()):
                patience = LARGE_KEPT_SECONDS if len(upload.data) > LARGE else KEPT_SECONDS
                if any(map(self.is_connected, upload.sessions)):
                    upload.attended = now
                elif now > upload.attended + patience:
                    del self.held[ticket]

    def keep_sweeping(self) -> None:
        def forever() -> None:
            tickets: set[str] = set()
            while True:
                time.sleep(SWEEP_SECONDS)
                self.sweep(time.monotonic())
                before, tickets = tickets, set(self.held)
                if tickets != before:
                    _return_freed_memory()

        Thread(target=forever, daemon=True).start()


def _return_freed_memory() -> None:
    """glibc keeps what an upload has freed, unless it is asked."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
