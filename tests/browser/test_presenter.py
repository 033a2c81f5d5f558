"""Presenter mode, and a chart's menu."""

from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.browser.harness import PROJECTOR, grab, slider, slot, visit
from tests.browser.student import chart_text, outlined


def test_the_keys_reveal_each_step_and_leave_the_slider_alone(open_tab, url):
    page = visit(open_tab(PROJECTOR), f"{url}/binary")
    page.get_by_role("button", name="Present").click()
    expect(page.locator(".top-bar:visible, .prose:visible")).to_have_count(0)
    expect(slot(page, "ill")).to_be_hidden()
    expect(chart_text(page, "20%")).to_have_count(0)

    grab(page, "p")(0.5, steps=4)
    page.mouse.up()
    page.keyboard.press("ArrowRight")
    expect(slot(page, "ill")).to_be_visible()
    expect(slot(page, "Z")).to_be_hidden()
    expect(chart_text(page, "Z =")).to_have_count(0)
    page.keyboard.press("PageDown")
    expect(chart_text(page, "Z = 50%")).to_be_visible()
    expect(chart_text(page, "80%")).to_have_count(0)
    page.keyboard.press("Space")
    expect(chart_text(page, "q = 80%")).to_be_visible()
    expect(page.locator("[data-region=sentence]")).to_be_hidden()
    page.keyboard.press("ArrowDown")
    expect(page.locator("[data-region=sentence]")).to_be_visible()
    page.keyboard.press("PageUp")
    page.keyboard.press("ArrowLeft")
    expect(slot(page, "q")).to_be_hidden()
    expect(slider(page, "p")).to_have_value("0.5")

    page.keyboard.press("+")
    expect(slider(page, "p")).to_have_value("0.51")
    page.get_by_role("button", name="Equal chances").click()
    expect(slot(page, "Z")).to_have_text("0.4000")
    expect(slot(page, "Z")).to_be_visible()
    expect(slot(page, "q")).to_be_hidden()
    assert outlined(page) == []
    for _ in range(2):
        page.keyboard.press("PageDown")
    assert outlined(page) == ["Equal chances"]
    page.keyboard.press("PageUp")
    page.keyboard.press("PageUp")
    page.get_by_role("button", name="Leave presenter mode").click()
    expect(slot(page, "q")).to_be_visible()


def test_a_chart_gives_its_numbers_and_saves_as_an_image(page, url):
    visit(page, f"{url}/binary")
    figure = page.locator("lab-explorer figure", has_text="Every town at once")

    def choose(words):
        figure.get_by_label("Table and downloads").click()
        figure.get_by_role("button", name=words).click()

    choose("Show as a table")
    expect(page.get_by_role("dialog").get_by_role("cell", name="0.57143")).to_be_visible()
    page.keyboard.press("Escape")
    with page.expect_download() as saved:
        choose("Save as SVG")
    svg = saved.value.path().read_text(encoding="utf-8")
    assert "q = 57%" in "".join(ElementTree.fromstring(svg).itertext())
    assert "var(" not in svg
    with page.expect_download() as saved:
        choose("Save as PNG")
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")
