"""Real servers on this machine, started with few open files."""

import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

import pytest
from websockets.sync.client import connect

from selection_lab.server import seats
from tests.browser.harness import ROOT, free_port

resource = pytest.importorskip("resource", reason="Windows has no limit on open files")

COMMAND = "selection_lab --no-browser --port {}"
FRAME = "/player/frames?lesson=binary&each=p%3D0.50"


@contextmanager
def serving(arguments, limits, log):
    seats.raise_file_limit()  # for the students' ends
    port = free_port()
    line = f'{limits} && exec "$0" -m {arguments.format(port)}'
    with log.open("w", encoding="utf-8") as errors:
        process = subprocess.Popen(
            ["sh", "-c", line, sys.executable], cwd=ROOT, stdout=subprocess.DEVNULL, stderr=errors
        )
    try:
        until(lambda: status(port, "/_stcore/health") == 200)
        yield port
    finally:
        process.kill()
        process.wait()


def until(condition):
    for _ in range(600):
        if condition():
            return
        time.sleep(0.1)
    pytest.fail("It never happened.")


def get(connection, path):
    connection.request("GET", path)
    response = connection.getresponse()
    return response.status, response.read()


def status(port, path):
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        try:
            return get(connection, path)[0]
        except ConnectionRefusedError:
            return None


def connections(stack, port, count):
    made = (HTTPConnection("127.0.0.1", port, timeout=30) for _ in range(count))
    return [stack.enter_context(closing(each)) for each in made]


def sit_down(stack, port):
    """As a browser does: the page, five more connections, and the websocket."""
    first, *others = connections(stack, port, 6)
    assert get(first, "/binary")[0] == 200
    assert all(get(each, "/_stcore/health")[0] == 200 for each in others)
    address = f"ws://127.0.0.1:{port}/_stcore/stream"
    return first, stack.enter_context(connect(address, subprotocols=["streamlit"], proxy=None))


@pytest.mark.parametrize(
    "arguments",
    [
        COMMAND,
        "streamlit run app.py --server.headless true --server.port {}",
        "uvicorn app:app --timeout-keep-alive 75 --port {}",
    ],
)
def test_fifty_students_fit_from_a_soft_limit_of_256(arguments, tmp_path):
    with serving(arguments, "ulimit -Sn 256", tmp_path / "log") as port, ExitStack() as stack:
        for _ in range(50):
            sit_down(stack, port)
    assert "full" not in (tmp_path / "log").read_text(encoding="utf-8")


def test_past_a_hard_limit_newcomers_wait_and_the_class_carries_on(tmp_path):
    with serving(COMMAND, "ulimit -n 256", tmp_path / "log") as port, ExitStack() as stack:
        present = [sit_down(stack, port) for _ in range(16)]
        assert get(present[0][0], FRAME)[0] == 200
        rush = connections(stack, port, 300)
        for each in rush:
            each.request("GET", "/binary")
        for each in rush:
            answer = each.getresponse()
            assert (answer.status, answer.getheader("Retry-After")) == (503, "15")
            assert b"The class is full" in answer.read()
        assert all(b'"0.8000"' in get(http, FRAME)[1] for http, _ in present)
        present[0][1].close()
        until(lambda: status(port, "/binary") == 200)
        assert status(port, "/binary") == 503  # that seat is kept for whoever got the page
    (line,) = (tmp_path / "log").read_text(encoding="utf-8").splitlines()
    assert "256 open files seat 16 students" in line


def test_files_that_leavers_still_hold_are_not_given_out(tmp_path):
    with serving(COMMAND, "ulimit -n 256", tmp_path / "log") as port, ExitStack() as stack:
        assert status(port, "/binary") == 200
        assert all(get(each, "/_stcore/health")[0] == 200 for each in connections(stack, port, 190))
        assert status(port, "/binary") == 503


def test_a_seat_that_no_one_takes_is_given_up(monkeypatch):
    monkeypatch.setattr(seats, "raise_file_limit", lambda: 96 + 10)
    monkeypatch.setattr(seats.Seats, "_has_files", lambda _: True)
    hall = seats.Seats(None)
    assert [hall._keep_a_seat(), hall._keep_a_seat()] == [True, False]
    monkeypatch.setattr(seats, "monotonic", lambda: time.monotonic() + 31)
    assert hall._keep_a_seat()


@pytest.mark.parametrize(("most", "files"), [(10_240, 10_240), (1000, 256)])
def test_macos_is_not_asked_for_its_infinite_hard_limit(monkeypatch, most, files):
    limits = [256, 2**63 - 1]

    def setrlimit(_, wanted):
        if wanted[0] > most:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda _: tuple(limits))
    monkeypatch.setattr(resource, "setrlimit", setrlimit)
    assert seats.raise_file_limit() == limits[0] == files
