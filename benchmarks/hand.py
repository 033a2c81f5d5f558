"""A hand on a slider, timed from inside the page."""

import time
from pathlib import Path

PROBE = Path(__file__).with_name("probe.js").read_text()
FRAME = 1 / 60


def watch(page, steps, either=False):
    page.evaluate(PROBE, {"steps": steps, "either": either})


def along(track, share):
    box = track.bounding_box()
    return box["x"] + share * box["width"], box["y"] + box["height"] / 2


def click_to_paint(page, place):
    """Milliseconds from a press on the track until steps and chart are both painted anew."""
    page.mouse.move(*place)
    page.evaluate("probe.updates.length = 0")
    page.mouse.click(*place)
    page.wait_for_function("probe.updates.length", polling=100)
    return page.evaluate("probe.updates[0] - probe.pressed")


def held_drag(page, track, start, end, moves):
    """Updates a second while the hand moves one way at 60 Hz, before it lets go."""
    (x, y), (last, _) = along(track, start), along(track, end)
    page.mouse.move(x, y)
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
