"""The four servers of /binary, and how to find their sliders and steps."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from selection_lab.server.seats import raise_file_limit
from tests.browser.harness import free_port

PEERS = Path(__file__).with_name("peers")


@dataclass(frozen=True)
class Contender:
    name: str
    arguments: str  # to Python, with {port}
    tracks: str  # a selector of the three sliders
    steps: str  # a selector of what holds the steps
    path: str = ""
    open_files: int = 0  # the soft limit to start from, if not all that it could need


OURS = Contender(
    "Selection Lab",
    "-m selection_lab --no-browser --port {port}",
    "lab-explorer [type=range]",
    ".steps",
    "binary",
    open_files=256,  # as macOS starts it
)
PLAIN = Contender(
    "plain Streamlit",
    "-m streamlit run plain_streamlit.py --server.port {port} --server.address 127.0.0.1"
    " --server.headless true --browser.gatherUsageStats false",
    "div:has(> div > [data-testid=stSliderThumbValue])",
    ".katex-html",
)
MARIMO = Contender(
    "marimo",
    "-m marimo run marimo_app.py --headless --no-token --host 127.0.0.1 --port {port}",
    "[data-testid=track]",
    ".katex-html",
)
SHINY = Contender(
    "tuned Shiny",
    "-m shiny run tuned_shiny.py --host 127.0.0.1 --port {port}",
    "[type=range]",
    "#steps",
)


@dataclass(frozen=True)
class Running:
    port: int
    process: psutil.Process
    started: float

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def family(self):
        return [self.process, *self.process.children(recursive=True)]

    def cpu(self):
        """Seconds so far."""
        return sum(sum(each.cpu_times()[:2]) for each in self.family())

    def megabytes(self):
        return self.process.memory_info().rss / 1e6

    def wait_until_idle(self, seconds=0.5):
        """Until it has done nothing for this long."""
        for _ in range(120):
            before = self.cpu()
            time.sleep(seconds)
            if self.cpu() - before < 0.015:
                return

    def wait_until_warm(self, quick):
        """Ours pauses for 2 s as it builds its lessons, and that work is no part of a move."""
        if not quick:
            self.wait_until_idle(2.5)


@contextmanager
def running(contender):
    """Yields as soon as the port is open, which is when a browser could start to load."""
    port = free_port()
    files = raise_file_limit()  # the simulated students need them too
    limited = ["sh", "-c", f'ulimit -Sn {contender.open_files or files} && exec "$@"', "sh"]
    started = time.perf_counter()
    process = psutil.Popen(
        [*limited, sys.executable, *contender.arguments.format(port=port).split()],
        cwd=PEERS,
        # An installed program does not compile its source at every start.
        env=os.environ | {"MARIMO_SKIP_UPDATE_CHECK": "1", "PYTHONDONTWRITEBYTECODE": ""},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    server = Running(port, process, started)
    try:
        for _ in range(6000):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.01)
        yield server
    finally:
        for each in server.family():
            each.kill()
        process.wait()
