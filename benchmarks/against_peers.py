"""/binary against plain Streamlit, marimo and hand-tuned Shiny, interleaved in one browser."""

import random
from contextlib import ExitStack
from statistics import median, quantiles

from benchmarks.contenders import MARIMO, OURS, PLAIN, SHINY, running
from benchmarks.hand import along, click_to_paint, held_drag, watch
from tests.browser.harness import chromium, new_page

CLICKS = 6  # in each round
DRAG_MOVES = 70


def open_binary(browser, contender, server):
    page = new_page(browser)
    page.goto(f"{server.url}/{contender.path}")
    page.locator("svg text", has_text="q = ").first.wait_for(state="attached")
    page.locator(contender.tracks).first.wait_for()
    return page


def measure(quick):
    contenders = (OURS, PLAIN, MARIMO, SHINY)
    paints, rates, costs, delayed = ({each: [] for each in contenders} for _ in range(4))
    with ExitStack() as stack:
        browser = stack.enter_context(chromium())
        servers = {each: stack.enter_context(running(each)) for each in contenders}
        for round_number in range(1 if quick else 6):
            for each, server in servers.items():
                # A new tab and new settings, so that no frame is in any cache.
                rng = random.Random(round_number)
                page = open_binary(browser, each, server)
                server.wait_until_idle()
                watch(page, each.steps)
                tracks = page.locator(each.tracks)
                before = server.cpu()
                for click in range(CLICKS):
                    share = (
                        rng.uniform(0.4, 0.6)
                        if click < 3
                        else rng.choice([0.1, 0.85]) + rng.uniform(0, 0.05)
                    )
                    paints[each].append(click_to_paint(page, along(tracks.nth(click % 3), share)))
                    page.wait_for_timeout(300)
                costs[each].append(1000 * (server.cpu() - before) / CLICKS)
                for index in (1, 2):
                    page.mouse.click(*along(tracks.nth(index), rng.uniform(0.3, 0.7)))
                server.wait_until_idle()
                rates[each].append(held_drag(page, tracks.first, 0.15, 0.9, DRAG_MOVES))
                if each is OURS:
                    slow_down(page)
                    page.mouse.click(*along(tracks.nth(1), rng.uniform(0.75, 0.95)))
                    delayed[each].append(held_drag(page, tracks.first, 0.9, 0.15, DRAG_MOVES))
                page.close()
                server.wait_until_idle()
    return [
        {
            "page": each.name,
            "move to paint, median ms": median(paints[each]),
            "95th percentile": quantiles(paints[each], n=20, method="inclusive")[-1],
            "updates/s": median(rates[each]),
            "with 80 ms delay": median(delayed[each]) if delayed[each] else "",
            "server CPU per move, ms": sum(costs[each]) / len(costs[each]),
        }
        for each in contenders
    ]


def slow_down(page):
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send(
        "Network.emulateNetworkConditions",
        {"offline": False, "latency": 80, "downloadThroughput": -1, "uploadThroughput": -1},
    )
