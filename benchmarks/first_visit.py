"""/binary with an empty cache, against plain Streamlit: at start-up, on loopback, on a phone."""

from collections import defaultdict
from statistics import median
from time import perf_counter

from benchmarks.contenders import OURS, PLAIN, running
from benchmarks.hand import slow_down
from selection_lab.player.navigation import NAME
from tests.browser.harness import chromium, new_page

PHONE = {"delay": 150, "megabits": 1.6, "cpu_share": 1 / 4}
DRAWN = """(steps) => document.querySelector(steps)?.textContent
  && [...document.querySelectorAll("text")].some((each) => each.textContent.startsWith("q = "))
  && performance.now()"""
FIRST_PAINT = """new PerformanceObserver((list) => {
  const [paint] = list.getEntriesByName("first-contentful-paint");
  if (paint) window.firstPaint = { at: paint.startTime, words: document.body.innerText };
}).observe({ type: "paint" })"""


def measure(quick):
    found = {each: defaultdict(list) for each in (OURS, PLAIN)}
    with chromium() as browser:
        for _ in range(1 if quick else 5):
            for contender, its in found.items():
                for name, figure in visits(browser, contender, quick).items():
                    its[name].append(figure)
    return [
        {"page": contender.name, **{name: median(each) for name, each in its.items()}}
        for contender, its in found.items()
    ]


def visits(browser, contender, quick):
    def draw(page):
        page.goto(f"{server.url}/{contender.path}", wait_until="commit")
        return page.wait_for_function(DRAWN, arg=contender.steps).json_value()

    first, second, phone = (new_page(browser) for _ in range(3))
    with running(contender) as server:
        draw(first)
        found = {"command to first lesson, ms": 1000 * (perf_counter() - server.started)}
        first.close()
        server.wait_until_warm(quick)
        found["loopback: charts, ms"] = draw(second)
        second.close()
        received = count_bytes(slow_down(phone, **({"delay": 1} if quick else PHONE)))
        phone.add_init_script(FIRST_PAINT)
        charts = draw(phone)
        phone.wait_for_timeout(0 if quick else 4000)  # for what is fetched after the charts
        paint = phone.evaluate("firstPaint")
        phone.close()
    assert contender is not OURS or NAME in paint["words"]
    return found | {
        "phone: kB": sum(received) / 1000,
        "first paint, ms": float(paint["at"]),
        "charts, ms": float(charts),
    }


def count_bytes(session):
    """A list that grows with each response and each message of the websocket."""
    sizes = []
    session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    session.on(
        "Network.webSocketFrameReceived",  # in base 64
        lambda event: sizes.append(len(event["response"]["payloadData"]) * 3 / 4),
    )
    return sizes
