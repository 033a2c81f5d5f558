"""Every slider and every preset of every view, on frames that no cache holds."""

import os
from statistics import median

from benchmarks.contenders import OURS, STREAMLIT_TRACK, running
from benchmarks.hand import held_drag, watch
from lessons.catalog import LESSONS
from selection_lab.kit import Slider
from selection_lab.kit.render import render
from tests.browser.harness import chromium, new_page, visit

MOST_MOVES = 60
TIMED_CLICK = """async (button) => {
  const sent = document.getElementById("live"), start = performance.now();
  const before = location.href;
  button.click();
  if (location.href === before) return null;
  const frame = () => new Promise(requestAnimationFrame);
  while (sent.isConnected && performance.now() < start + 3000) await frame();
  await frame();
  return performance.now() - start;
}"""


def measure(quick):
    only = os.environ.get("LESSONS", "binary" if quick else "").split()
    rows = []
    with running(OURS) as server, chromium() as browser:
        page = new_page(browser)
        server.wait_until_idle()
        for lesson in (each for each in LESSONS if each.slug in only or not only):
            for view in lesson.views.values():
                rows.append(measure_view(page, server, lesson, view))
    return rows


def sliders_that_matter(lesson, view):
    """At the opening settings some change nothing, such as a chance that the record never uses."""
    settings, _ = lesson.read({"view": view.name})
    for slider in view.controls:
        if isinstance(slider, Slider) and slider not in view.idle(settings):
            frames = (render(lesson, settings.moved(slider.name, stop)) for stop in slider.stops)
            if len({repr([each.tables, *map(each.html, each.regions)]) for each in frames}) > 1:
                yield slider


def measure_view(page, server, lesson, view):
    visit(page, f"{server.url}/{lesson.slug}?view={view.name}")
    page.wait_for_timeout(300)
    watch(page, ".steps, [data-region=sentence]", either=True)
    rates, cpu, moved = {}, 0, 0
    for slider in sliders_that_matter(lesson, view):
        # One stop for each move, from one end toward the other, and then back to where it began.
        gaps = len(slider.stops) - 1
        moves = min(gaps, MOST_MOVES)
        start = (gaps - moves) / 2 / gaps + 1e-3
        track = page.locator(f".st-key-{slider.name} {STREAMLIT_TRACK}")
        before = server.cpu()
        rates[slider.name] = held_drag(page, track, start, start + moves / gaps - 2e-3, moves)
        cpu, moved = cpu + server.cpu() - before, moved + moves
        page.get_by_role("button", name="Reset", exact=True).click()
        page.wait_for_timeout(300)
    presets = [each.evaluate(TIMED_CLICK) for each in page.locator("[data-preset]").all()]
    presets = [milliseconds for milliseconds in presets if milliseconds]
    slowest = min(rates, key=rates.get, default="")
    return {
        "view": f"{lesson.slug}/{view.name}",
        "target": 30 if view.slow else 50,
        "updates/s, median": median(rates.values()) if rates else "",
        "slowest": rates.get(slowest, ""),
        "its slider": slowest,
        "server CPU per move, ms": 1000 * cpu / moved if moved else "",
        "preset, median ms": median(presets) if presets else "",
    }
