"""The one hand that every contender gets, timed from inside the page."""

import random
import time
from pathlib import Path

PROBE = Path(__file__).with_name("probe.js").read_text(encoding="utf-8")
FRAME = 1 / 60
REST = 0.15  # seconds over the place, before a press


def watch(page, steps, either=False):
    page.evaluate(PROBE, {"steps": steps, "either": either})


def along(track, share):
    box = track.bounding_box()
    return box["x"] + share * box["width"], box["y"] + box["height"] / 2


def press(page, place, rest):
    page.evaluate("probe.updates.length = 0")
    page.mouse.move(*place)
    if rest:  # and part of a screen frame, or every press would keep step with the screen
        time.sleep(rest + random.uniform(0, FRAME))
    page.mouse.down()
    page.mouse.up()
    time.sleep(0.1)  # asking the page anything now would delay its paint


def track_to_paint(page, place, rest):
    """Milliseconds until /binary's steps and chart both show q for where the sliders now are."""
    press(page, place, rest)
    sliders = page.locator("input[type=range], [role=slider]")
    p, a, b = sliders.evaluate_all("all => all.map((each) => +(each.value ?? each.ariaValueNow))")
    q = p * a / (p * a + (1 - p) * b)
    painted = page.wait_for_function("q => probe.painted(q)", arg=q, polling=100).json_value()
    return painted - page.evaluate("probe.pressed")


def button_to_paint(page, button, rest):
    """Milliseconds until a view has painted what the button sets. None if nothing changes."""
    button.scroll_into_view_if_needed()
    press(page, along(button, 0.5), rest)
    page.wait_for_function("!document.querySelector('lab-explorer')?.isStale", polling=100)
    page.wait_for_timeout(100)
    return page.evaluate("probe.updates.length ? probe.updates.at(-1) - probe.pressed : null")


def held_drag(page, track, start, end, moves):
    """Updates a second while the hand moves one way at 60 Hz, before it lets go."""
    (x, y), (last, _) = along(track, start), along(track, end)
    page.mouse.move(x, y)
    time.sleep(REST)
    page.mouse.down()
    page.wait_for_timeout(150)  # a hand does not move the instant that it lands
    page.evaluate("probe.updates.length = probe.moves.length = 0")
    began = time.perf_counter()
    for move in range(1, moves + 1):
        page.mouse.move(x + (last - x) * move / moves, y)
        time.sleep(max(0, began + (move - 1) * FRAME - time.perf_counter()))
    page.wait_for_timeout(40)
    updates, moved = page.evaluate("[probe.updates.length, probe.moves]")
    page.mouse.up()
    return updates / ((moved[-1] - moved[0]) / 1000 * moves / (moves - 1))


def slow_down(page, delay, megabits=None, cpu_share=1):
    """Add milliseconds to each request. Returns the DevTools session that does it."""
    session = page.context.new_cdp_session(page)
    rate = megabits * 1e6 / 8 if megabits else -1
    session.send("Network.enable")
    session.send(
        "Network.emulateNetworkConditions",
        {"offline": False, "latency": delay, "downloadThroughput": rate, "uploadThroughput": rate},
    )
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1 / cpu_share})
    return session
