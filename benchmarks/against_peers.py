"""/binary against plain Streamlit, marimo and hand-tuned Shiny, interleaved in one browser."""

import random
from collections import defaultdict
from contextlib import ExitStack
from statistics import mean, median, quantiles

from benchmarks.contenders import MARIMO, OURS, PLAIN, SHINY, running
from benchmarks.hand import REST, along, held_drag, slow_down, track_to_paint, watch
from tests.browser.harness import chromium, new_page

PRESSES = 6  # in each round, with a rest and again without
DRAG_MOVES = 70


def open_binary(browser, contender, server):
    page = new_page(browser)
    page.goto(f"{server.url}/{contender.path}")
    page.locator("svg text", has_text="q = ").first.wait_for(state="attached")
    page.locator(contender.tracks).first.wait_for()
    return page


def measure(quick):
    contenders = (OURS, PLAIN, MARIMO, SHINY)
    found = {each: defaultdict(list) for each in contenders}
    with ExitStack() as stack:
        browser = stack.enter_context(chromium())
        servers = {each: stack.enter_context(running(each)) for each in contenders}
        servers[OURS].wait_until_warm(quick)
        for seed in range(1 if quick else 6):
            for each, server in servers.items():
                # A new tab and new settings, so that no frame is in any cache.
                page = open_binary(browser, each, server)
                play(page, each, server, random.Random(seed), found[each], quick)
                page.close()
    return [
        {
            "page": each.name,
            "move to paint, median ms": median(its[REST]),
            "95th percentile": percentile(its[REST]),
            "with no rest, median ms": median(its[0]),
            "and 95th percentile": percentile(its[0]),
            "updates/s": median(its["rate"]),
            "with 80 ms delay": median(its["delayed"]) if its["delayed"] else "",
            "server CPU per move, ms": mean(its["cpu"]),
        }
        for each, its in found.items()
    ]


def play(page, contender, server, rng, found, quick):
    def calm():
        server.wait_until_idle(0.1 if quick else 0.5)

    calm()
    watch(page, contender.steps)
    tracks, moves = page.locator(contender.tracks), 10 if quick else DRAG_MOVES
    for rest in (REST, 0):
        for press in range(1 if quick else PRESSES):
            # Each press lands far from the thumb: in turn near the middle, and near an end.
            low = 0.4 if press < 3 and (rest or not quick) else rng.choice([0.05, 0.85])
            place = along(tracks.nth(press % 3), low + rng.uniform(0, 0.1))
            before = server.cpu()
            found[rest].append(track_to_paint(page, place, rest))
            page.wait_for_timeout(300)  # in which ours fetches what might come next
            found["cpu"].append(1000 * (server.cpu() - before))
    for index in (1, 2):
        page.mouse.click(*along(tracks.nth(index), rng.uniform(0.3, 0.7)))
    calm()
    found["rate"].append(held_drag(page, tracks.first, 0.15, 0.9, moves))
    if contender is OURS:
        slow_down(page, delay=80)
        page.mouse.click(*along(tracks.nth(1), rng.uniform(0.75, 0.95)))
        found["delayed"].append(held_drag(page, tracks.first, 0.9, 0.15, moves))
    calm()


def percentile(values):
    return quantiles(values, n=20, method="inclusive")[-1] if len(values) > 1 else ""
