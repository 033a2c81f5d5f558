"""Everything but a drag and a first visit: turning pages, marking, exporting and fitting."""

import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.contenders import OURS, running
from benchmarks.lab_files import Fitter, resampled
from lessons.cases.examples import example_for
from lessons.catalog import LESSONS
from selection_lab.analysis.options import ANALYSES
from tests.browser.harness import ROOT, chromium, new_page, visit, wait_until_drawn

LARGE = 100_000
SHOWS_LESSON = """(slug) => document.querySelector("lab-card")
  && JSON.parse(document.querySelector("lab-guide > script").textContent).lesson === slug"""


def measure(quick):
    with chromium() as browser:
        times = in_the_browser(browser, quick)
    times |= commands(quick)
    return [{"feature": name, "ms": 1000 * seconds} for name, seconds in times.items()]


def timed(action, *arguments):
    start = perf_counter()
    action(*arguments)
    return perf_counter() - start


def until(page, condition, argument=None):
    page.wait_for_function(condition, arg=argument)


def in_the_browser(browser, quick):
    page = new_page(browser)

    def switch(lesson):
        page.locator(f'.top-bar a[data-guide="{lesson.slug}"]').evaluate("link => link.click()")
        until(page, SHOWS_LESSON, lesson.slug)
        wait_until_drawn(page)

    def mark():
        page.keyboard.press("Enter")
        until(page, "document.querySelector('lab-question .told > *')")

    def fit_example():
        page.get_by_role("button", name="Try an example").click()
        until(page, "document.querySelector('.finding')")

    def fit_again(fitter):
        fitter.upload()
        until(fitter.page, "document.querySelector('[role=progressbar]')")
        until(fitter.page, "!document.querySelector('[data-test-script-state=running]')")

    with running(OURS) as server:
        visit(page, f"{server.url}/binary")
        server.wait_until_warm(quick)
        switches = [timed(switch, lesson) for lesson in LESSONS[1 : 2 if quick else None]]
        times = {"page switch, median": median(switches), "page switch, slowest": max(switches)}
        visit(page, f"{server.url}/practice?question=binary-selected-share&variant=0")
        page.get_by_label("Your answer").fill("5/14")
        times["marking an answer"] = timed(mark)
        for analysis in list(ANALYSES)[: 1 if quick else None]:
            visit(page, f"{server.url}/lab?analysis={analysis}")
            times[f"lab page, {analysis} example"] = timed(fit_example)
        if not quick:
            fitter = Fitter(browser, server.url)
            times[f"lab page, upload and fit {LARGE:,} rows of dropout"] = timed(fit_again, fitter)
    page.close()
    return times


def commands(quick):
    with tempfile.TemporaryDirectory() as folder:

        def run(line):
            command = [sys.executable, "-m", "selection_lab", *shlex.split(line)]
            subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        lines = {"--help": "--help", "handout of a lesson": "handout binary --output out"}
        if not quick:
            ready = ROOT / "tests/fixtures/lecture-v1.json"
            lines["handout of a lecture"] = f"handout {ready} --output out"
            for kind in ("moodle", "canvas", "html"):
                lines[f"quiz, {kind}, 20 variants"] = (
                    f"quiz --format {kind} --variants 20 --output out"
                )
        times = {f"command: {name}": timed(run, line) for name, line in lines.items()}
        for analysis in list(ANALYSES)[: 1 if quick else None]:
            request = example_for(analysis).request
            sizes = {"example": request.source.data, f"{LARGE:,} rows": resampled(analysis, LARGE)}
            for size, content in sizes.items():
                Path(folder, request.source.name).write_bytes(content)
                line = request.command().removeprefix("selection-lab ")
                times[f"command: fit {analysis}, {size}"] = timed(run, line)
    return times
