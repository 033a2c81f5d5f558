"""What large uploads leave in memory: in the server, and in its idle workers."""

import time
from contextlib import suppress

import psutil

from tests.browser.harness import Server, chromium, new_page, visit

ROUNDS, TABS = 3, 2


def megabytes(server):
    """Resident in the server, and in all of its workers."""
    process, workers = psutil.Process(server.process.pid), 0
    for child in process.children():
        with suppress(psutil.NoSuchProcess):
            workers += child.memory_info().rss
    return [round(process.memory_info().rss / 1e6), round(workers / 1e6)]


def large_file(size):
    rows = (f"{1 + row % 4},{row:0197}\n" for row in range(size // 200))
    return "".join(["visits,note\n", *rows]).encode()


def measure(quick):
    """The waits are a little longer than those of the pool and of the uploads."""
    plan = (3_000_000, 1, 1) if quick else (20_000_000, 20, 200)
    with Server() as server:
        columns = ("When", "Server, MB", "Workers, MB")
        return [dict(zip(columns, row, strict=True)) for row in stages(server, *plan)]


def stages(server, size, idle, away):
    """Each tab replaces its file in every round. Then all rest, and then all are closed."""
    content = large_file(size)
    with chromium() as browser:
        tabs = [visit(new_page(browser), f"{server.url}/lab?analysis=counts") for _ in range(TABS)]
        yield "Before any upload", *megabytes(server)
        for number in range(ROUNDS):
            file = {"name": f"round-{number}.csv", "mimeType": "text/csv", "buffer": content}
            for tab in tabs:
                tab.locator("input[type=file]").set_input_files(file)
            for tab in tabs:
                tab.locator(".preview", has_text=file["name"]).wait_for(timeout=300_000)
        yield "After the last upload", *megabytes(server)
        time.sleep(idle)
        yield f"{idle} s later", *megabytes(server)
    time.sleep(away)
    yield f"{away} s after the tabs closed", *megabytes(server)
