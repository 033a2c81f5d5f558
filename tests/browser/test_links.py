"""Lessons share the names of settings, but never their values."""

import random

from playwright.sync_api import expect

from lessons.catalog import LESSONS
from selection_lab.kit import Slider
from selection_lab.kit.render import render
from tests.browser.harness import slider, visit, wait_until_drawn
from tests.browser.student import address, delay_streamlit, press, scrolled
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
    assert lesson.read(address(page))[0].texts == settings.texts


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
    """And it never has Python run the page."""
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
        press(page, label)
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


def test_back_restores_the_scroll_and_escape_closes_menus(page, url):
    visit(page, f"{url}/binary")
    for menu in (page.locator(".top-bar details"), page.locator(".chart-menu").first):
        menu.locator("summary").click()
        expect(menu).to_have_attribute("open", "")
        page.keyboard.press("Escape")
        expect(menu).not_to_have_attribute("open", "")
        expect(menu.locator("summary")).to_be_focused()

    onward = page.locator(".neighbors a").last
    onward.scroll_into_view_if_needed()
    left_at = scrolled(page)
    onward.click()
    expect(page.locator("h1")).to_have_text(LESSONS[1].title)
    wait_until_drawn(page)
    assert left_at > 1000 and scrolled(page) == 0
    page.go_back()
    expect(page.locator("h1")).to_have_text(LESSONS[0].title)
    wait_until_drawn(page)
    expect(page.get_by_test_id("stMain")).to_have_js_property("scrollTop", left_at)


def test_two_quick_clicks_on_a_slow_network_make_two_entries_in_the_history(page, url):
    def history():
        page.wait_for_timeout(500)
        wait_until_drawn(page)
        entries = page.evaluate("navigation.entries().map((entry) => entry.url)")
        return [each.removeprefix(f"{url}/") for each in entries]

    def click_quickly(*targets):
        """Both are aimed at first, as the page is when the hand sets off."""
        for box in [each.bounding_box() for each in targets]:
            page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            page.wait_for_timeout(60)

    delay_streamlit(page, 150)
    visit(page, f"{url}/histories")
    tabs, bar = page.locator(".tabs button"), page.locator(".top-bar > a")
    click_quickly(tabs.nth(1), tabs.nth(2))
    wanted = ["histories", "histories?view=recursion", "histories?view=sample"]
    assert history() == wanted
    click_quickly(tabs.nth(3), bar.get_by_text("Notation"))
    wanted += ["histories?view=checks", "notation"]
    assert history() == wanted
    click_quickly(bar.get_by_text("Teach"), bar.get_by_text("Selection Lab"))
    wanted += ["teach", ""]
    assert history() == wanted
