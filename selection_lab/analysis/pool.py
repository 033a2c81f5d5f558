"""A bounded number of worker processes, so that no fit shares an interpreter with a lesson.

`multiprocessing` will not do: it would run the main script again, which here is Streamlit's page.
"""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, LifoQueue, SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from selection_lab.analysis.reading import DataError

Returned = TypeVar("Returned")

Watch = Callable[[float | None], None]
"""Called often with the share done, or None while waiting for a turn. It may raise to cancel."""

FITS_AT_ONCE = 2
LONGEST_FIT = 300  # seconds
HEARTBEAT = 0.25

STOPPED = "The fit stopped unexpectedly, perhaps for want of memory. Try fewer rows or columns."


class _Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-m", "selection_lab.analysis.worker"],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def converse(self, job: object, answers: "SimpleQueue[tuple[str, Any]]") -> None:
        """Pipes block, so this runs on a thread of its own."""
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump(job, self.process.stdin)
            self.process.stdin.flush()
            kind = "progress"
            while kind == "progress":
                kind, value = pickle.load(self.process.stdout)
                answers.put((kind, value))
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            answers.put(("lost", None))

    def stop(self) -> None:
        self.process.kill()
        with suppress(OSError), self.process:  # closes its pipes, and waits for it
            pass


class Pool:
    def __init__(self, size: int = FITS_AT_ONCE, seconds: float = LONGEST_FIT) -> None:
        self.seconds = seconds
        # None is a place whose process has not started. The last worker used is the next.
        self.idle: LifoQueue[_Worker | None] = LifoQueue()
        for _ in range(size):
            self.idle.put(None)

    def run(self, watch: Watch, function: Callable[..., Returned], *arguments: object) -> Returned:
        """`function(*arguments, progress)` in a worker, once one is free."""
        worker = self._take(watch)
        kind = "lost"  # unless an answer comes
        try:
            if worker is None or worker.process.poll() is not None:
                worker = _Worker()
            kind, value = self._await(worker, (function, arguments), watch)
        finally:
            if worker and kind == "lost":
                worker.stop()
            self.idle.put(worker)
        if kind != "done":
            raise DataError(value or STOPPED)
        answer: Returned = value
        return answer

    def _take(self, watch: Watch) -> _Worker | None:
        while True:
            with suppress(Empty):
                return self.idle.get(timeout=HEARTBEAT)
            watch(None)

    def _await(self, worker: _Worker, job: object, watch: Watch) -> tuple[str, Any]:
        answers: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        Thread(target=worker.converse, args=(job, answers), daemon=True).start()
        share, started = 0.0, time.monotonic()
        told = started
        while (now := time.monotonic()) < started + self.seconds:
            if now > told + HEARTBEAT:
                watch(share)
                told = now
            with suppress(Empty):
                kind, value = answers.get(timeout=HEARTBEAT)
                if kind != "progress":
                    return kind, value
                share = value
        raise DataError(
            f"The fit was stopped after {self.seconds:g} seconds, to give others a turn. The "
            "command selection-lab fit has no such limit."
        )
