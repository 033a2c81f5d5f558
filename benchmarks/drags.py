"""Every slider, preset, choice and card, on frames that no cache holds."""

import os
from statistics import median

from benchmarks.contenders import OURS, running
from benchmarks.hand import REST, button_to_paint, held_drag, watch
from lessons.catalog import LESSONS
from selection_lab.kit import Slider
from selection_lab.kit.guide import run_of
from selection_lab.kit.render import render
from tests.browser.harness import chromium, new_page, visit

MOST_MOVES = 60
READING_MS = 800  # quicker than anyone reads a card
BUTTONS = {"preset": ".controls [data-preset]", "choice": ".controls [data-values][aria-pressed]"}


def measure(quick):
    only = os.environ.get("LESSONS", "binary" if quick else "").split()
    rows = []
    with running(OURS) as server, chromium() as browser:
        page = new_page(browser, reduced_motion="reduce")  # or a chart's arrival would count
        server.wait_until_warm(quick)
        for lesson in (each for each in LESSONS if each.slug in only or not only):
            cards = {"next card, ms": turn_cards(page, server, lesson)}
            rows += [measure_view(page, server, lesson, v) | cards for v in lesson.views.values()]
    return rows


def turn_cards(page, server, lesson):
    visit(page, f"{server.url}/{lesson.slug}?guide=1")
    watch(page, "lab-card.current", either=True)
    paints = []
    for _ in run_of(lesson)[1:]:
        page.wait_for_timeout(READING_MS)
        paints.append(button_to_paint(page, page.locator(".turn [data-turn='1']"), REST))
    return median(paints)


def sliders_that_matter(lesson, view):
    """At the opening settings some change nothing, such as a chance that the record never uses."""
    settings, _ = lesson.read({"view": view.name})
    for slider in view.controls:
        if isinstance(slider, Slider) and slider not in view.idle(settings):
            frames = (render(lesson, settings.moved(slider.name, stop)) for stop in slider.stops)
            if len({repr([each.tables, *map(each.html, each.regions)]) for each in frames}) > 1:
                yield slider


def measure_view(page, server, lesson, view):
    def open_anew():
        visit(page, f"{server.url}/{lesson.slug}?view={view.name}")
        page.wait_for_timeout(300)
        watch(page, ".steps, [data-region=sentence]", either=True)

    open_anew()
    rates, cpu, moved = {}, 0, 0
    for slider in sliders_that_matter(lesson, view):
        # One stop for each move, from one end toward the other, and then back to where it began.
        gaps = len(slider.stops) - 1
        moves = min(gaps, MOST_MOVES)
        start = (gaps - moves) / 2 / gaps + 1e-3
        track = page.locator(f"lab-explorer [type=range][name={slider.name}]")
        track.scroll_into_view_if_needed()
        before = server.cpu()
        rates[slider.name] = held_drag(page, track, start, start + moves / gaps - 2e-3, moves)
        cpu, moved = cpu + server.cpu() - before, moved + moves
        page.get_by_role("button", name="Reset", exact=True).click()
        page.wait_for_timeout(300)
    buttons = {}
    for rest, how in ((REST, "ms"), (0, "no rest")):
        open_anew()  # so that the page holds only what it fetched by itself
        for kind, selector in BUTTONS.items():
            paints = [button_to_paint(page, each, rest) for each in page.locator(selector).all()]
            buttons[f"{kind}, {how}"] = median(filter(None, paints)) if any(paints) else ""
    slowest = min(rates, key=rates.get, default="")
    return {
        "view": f"{lesson.slug}/{view.name}",
        "target": 30 if view.slow else 50,
        "updates/s, median": median(rates.values()) if rates else "",
        "slowest": rates.get(slowest, ""),
        "its slider": slowest,
        "server CPU per move, ms": 1000 * cpu / moved if moved else "",
        **buttons,
    }
