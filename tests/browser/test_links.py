"""Lessons share the names of settings, but never their values."""

import random
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from lessons.catalog import LESSONS
from selection_lab.kit import Slider
from selection_lab.kit.render import render
from tests.browser.harness import slider, visit, wait_until_drawn
from tests.lessons.reading import words

FOLLOW = """(href) => {
  const link = Object.assign(document.createElement("a"), { href });
  document.querySelector(".top-bar").append(link);
  link.click();
  link.remove();
}"""


def shows(page, lesson, settings):
    expect(page.locator("h1")).to_have_text(lesson.title)
    wait_until_drawn(page)
    for each in lesson.view(settings).controls:
        if isinstance(each, Slider):
            text = settings.texts[each.name]
            expect(slider(page, each.name)).to_have_attribute("aria-valuetext", text)
    expect(page.locator("[data-region=sentence]")).to_have_text(
        words(render(lesson, settings).html("sentence"))
    )
    address = urlsplit(page.evaluate("location.href"))
    assert lesson.read(dict(parse_qsl(address.query)))[0].texts == settings.texts


def test_links_and_back_restore_every_lesson_after_any_other(page, url):
    rng = random.Random(1)
    visit(page, url)
    tour = []
    for lesson in [*LESSONS, *rng.sample(LESSONS, len(LESSONS))]:
        sliders = [each for each in lesson.parameters.values() if isinstance(each, Slider)]
        link = {each.name: rng.choice(list(each.stops)) for each in sliders if rng.random() < 0.6}
        settings, _ = lesson.read({"view": rng.choice(list(lesson.views)), **link})
        page.evaluate(FOLLOW, lesson.link(settings))
        shows(page, lesson, settings)
        tour.append((lesson, settings))
    for lesson, settings in tour[-2:-12:-1]:
        page.go_back()
        shows(page, lesson, settings)


def test_a_slider_reaches_the_address_wherever_it_has_been(page, url):
    """Views, choices and presenter mode all move sliders about the page."""
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    visit(page, f"{url}/nonidentification")
    for label, name in [
        ("Walk the ridge", "p"),
        ("Two towns", "a"),
        ("Present", "b"),
        ("Add knowledge", "p"),
        ("Fraction, Z", "fraction"),
        ("Leave presenter mode", "fraction"),
        ("Two towns", "p"),
    ]:
        drawn = page.locator("#live").element_handle()
        page.get_by_role("button", name=label, exact=True).click()
        page.wait_for_function("old => !old.isConnected", arg=drawn)
        wait_until_drawn(page)
        runs = len(sent)
        slider(page, name).press(
            "+" if "present" in page.evaluate("location.search") else "ArrowRight"
        )
        page.wait_for_function(
            "([name, value]) => new URLSearchParams(location.search).get(name) === value",
            arg=[name, slider(page, name).input_value()],
            timeout=10_000,
        )
        assert len(sent) == runs, label
