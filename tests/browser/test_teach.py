"""Sharing, building and giving lectures, and embedding."""

import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from lessons.catalog import COURSE
from selection_lab.teach.file import from_file
from selection_lab.teach.link import from_text, outline_link, play_link
from selection_lab.teach.plans import plans
from selection_lab.teach.sharing import qr_code
from tests.browser.harness import (
    CHROMIUM,
    PROJECTOR,
    Server,
    grab,
    new_page,
    restart,
    slider,
    slot,
    visit,
    wait_until_drawn,
)
from tests.browser.student import delay_streamlit, press

FILE = Path(__file__).parents[1] / "fixtures" / "lecture-v1.json"
LAYOUT = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")
SAVED = from_file(COURSE, FILE.read_bytes()).lecture


def field(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def choose(page, name, option):
    box = page.get_by_role("combobox", name=name)
    box.scroll_into_view_if_needed()
    page.evaluate("new Promise(requestAnimationFrame)")  # a scroll would close the list again
    box.click()
    page.get_by_role("option", name=option).click()


def expect_captions(page, *captions):
    fields = page.get_by_role("textbox", name="Caption of scene")
    expect(fields).to_have_count(len(captions))
    for place, caption in enumerate(captions):
        expect(fields.nth(place)).to_have_value(caption)
    wait_until_drawn(page)


def add_from_share(page, caption, number):
    press(page, "Share")
    field(page, "Caption").fill(caption)
    press(page, "Add to lecture")
    expect(page.get_by_text(f"Saved as scene {number}.")).to_be_visible()


def downloaded(page, name):
    with page.expect_download() as saved:
        press(page, name)
    return saved.value.path().read_text(encoding="utf-8")


def tab_to(page, target):
    for _ in range(30):
        page.keyboard.press("Tab")
        if target.evaluate("each => each === document.activeElement"):
            return
    pytest.fail("Tab never reached it.")


def test_sharing_has_the_dragged_value_and_explains_a_local_address(page, url):
    visit(page, f"{url}/binary")
    grab(page, "p")(0.5, steps=4)
    page.mouse.up()
    press(page, "Share")
    expect(field(page, "Link")).to_have_value(f"{url}/binary?p=0.50")
    expect(page.get_by_role("dialog")).to_contain_text("selection-lab --host 0.0.0.0")
    expect(page.locator(".qr")).to_have_count(0)
    assert "0.8000" in downloaded(page, "Handout with steps")
    assert "0.8000" not in downloaded(page, "Blank handout")

    page.get_by_role("button", name="Copy").first.click()
    field(page, "Caption").press("ControlOrMeta+v")
    expect(field(page, "Caption")).to_have_value(f"{url}/binary?p=0.50")

    page.get_by_role("button", name="Close").click()
    press(page, "Predict")
    slider(page, "a").press("ArrowLeft")
    slider(page, "a").press("ArrowLeft")
    press(page, "Share")
    expect(field(page, "Link")).to_have_value(f"{url}/binary?p=0.50&a=0.78&predict=true")
    assert page.url == f"{url}/binary?p=0.50&predict=true&a=0.78"


def test_a_hall_gets_a_code_under_a_base_path_in_the_dark(browser):
    # The browser alone gives this machine a name such as a campus server would have.
    rules = ["--host-resolver-rules=MAP hall.test 127.0.0.1", "--no-proxy-server"]
    with (
        Server("stats/selection-lab") as server,
        browser.browser_type.launch(executable_path=CHROMIUM, args=rules) as named,
    ):
        home = server.url.replace("127.0.0.1", "hall.test")
        page = visit(new_page(named, PROJECTOR, color_scheme="dark"), f"{home}/teach")
        page.locator(".ready a").first.click()
        expect(field(page, "Link to the lecture")).to_have_value(
            f"{home}/{outline_link(plans(COURSE)[0].lecture)}"
        )
        visit(page, f"{home}/{play_link(SAVED, 0)}")
        page.keyboard.press("PageDown")
        expect(page.locator("html.presenting")).to_have_attribute("data-shown", "1")
        press(page, "Share")
        link = f"{home}/{SAVED.scenes[0].link}"
        expect(field(page, "Link")).to_have_value(link)
        code = page.locator(".qr svg")
        drawn = [path.get_attribute("d") for path in code.locator("path").all()]
        assert len(drawn) == 2 and all(path in qr_code(link) for path in drawn)
        box = code.bounding_box()
        assert box["height"] > 700 and box["y"] + box["height"] <= PROJECTOR[1]

        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(page.locator("html.presenting")).to_have_attribute("data-shown", "1")


def test_a_lecture_is_built_reordered_and_kept(page, url):
    markup = "<b>$x$</b> *and* @q"
    add_from_share(visit(page, f"{url}/binary?p=0.1"), markup, 1)
    add_from_share(visit(page, f"{url}/binary?b=0"), "Only the ill", 2)
    page.get_by_role("link", name="See your lecture").click()
    expect_captions(page, markup, "Only the ill")
    choose(page, "Preset or question", "Question: The share")
    expect(page.get_by_label("Variant", exact=True)).to_be_visible()
    press(page, "Add scene")
    expect_captions(page, markup, "Only the ill", "")
    field(page, "Caption of scene 3").fill("Your turn")
    press(page, "Move scene 3 up")
    expect_captions(page, markup, "Your turn", "Only the ill")
    press(page, "Delete scene 1")
    expect_captions(page, "Your turn", "Only the ill")
    press(page, "Undo")
    expect_captions(page, markup, "Your turn", "Only the ill")

    visit(page, f"{url}/binary?a=0.5")
    press(page, "Share")
    choose(page, "Where", "In place of 3.")
    press(page, "Add to lecture")
    expect(page.get_by_text("Saved as scene 3.")).to_be_visible()

    visit(page, f"{url}/teach")
    expect_captions(page, markup, "Your turn", "Only the ill")
    links = [each["link"] for each in json.loads(downloaded(page, "Save as a file"))["scenes"]]
    question = "practice?question=binary-selected-share&variant=0"
    assert links == ["binary?p=0.10", question, "binary?a=0.50"]
    page.get_by_role("link", name="Present", exact=True).click()
    expect(page.locator(".lecture-bar p")).to_have_text(markup)


def test_opening_another_lecture_leaves_the_one_being_built(page, url):
    add_from_share(visit(page, f"{url}/binary"), "Mine", 1)
    visit(page, f"{url}/teach")
    page.locator("input[type=file]").set_input_files(FILE)
    expect(page.get_by_role("heading", name=SAVED.title)).to_be_visible()
    assert from_text(COURSE, parse_qs(urlsplit(page.url).query)["lecture"][0]).lecture == SAVED
    page.reload()
    page.get_by_role("link", name="‹ Teach").click()
    expect_captions(page, "Mine")

    visit(page, f"{url}/{outline_link(SAVED)}")
    press(page, "Add its scenes to your lecture")
    expect_captions(page, "Mine", *(scene.caption for scene in SAVED.scenes))


def test_two_tabs_build_one_lecture(browser, url):
    with browser.new_context() as context:
        teach, lesson = context.new_page(), context.new_page()
        visit(teach, f"{url}/teach")
        add_from_share(visit(lesson, f"{url}/binary"), "From the other tab", 1)
        expect_captions(teach, "From the other tab")


def test_a_lecture_being_built_outlasts_the_server(page):
    with Server() as server:
        visit(page, f"{server.url}/practice?question=binary-selected-share&variant=3")
        add_from_share(page, "Your turn", 1)
        page.get_by_role("link", name="See your lecture").click()
        expect_captions(page, "Your turn")
        restart(server, page)
        expect(page.get_by_role("button", name="Undo")).to_be_disabled()
        press(page, "Add scene")
        expect_captions(page, "Your turn", "")
        page.reload()
        expect_captions(page, "Your turn", "")


def test_one_key_keeps_moving_the_same_scene(page, url):
    a, b, c, d = (scene.caption for scene in SAVED.scenes)
    press(visit(page, f"{url}/{outline_link(SAVED)}"), "Edit a copy")
    page.get_by_role("button", name="Move scene 4 up").focus()
    for order in ((a, b, d, c), (a, d, b, c), (d, a, b, c)):
        page.keyboard.press("Enter")
        expect_captions(page, *order)
    expect(page.get_by_role("button", name="Move scene 1 down")).to_be_focused()


def test_a_caption_survives_an_edit_made_before_its_field_has_loaded(page, url):
    a, b, c, d = (scene.caption for scene in SAVED.scenes)
    held, script = [], re.compile("/TextInput")
    page.route(script, lambda route: held.append(route))
    press(visit(page, f"{url}/{outline_link(SAVED)}"), "Edit a copy")
    press(page, "Move scene 4 up")
    expect(page.locator(".st-key-lab-name-2")).to_contain_text(SAVED.scenes[3].title)
    assert held
    page.unroute(script)
    expect_captions(page, a, b, d, c)


def test_a_browser_that_keeps_nothing_says_so_and_still_builds(page, url):
    page.add_init_script(
        """const { setItem } = Storage.prototype;
        Storage.prototype.setItem = function (key, text) {
          if (key.startsWith("selection-lab")) throw new DOMException("", "QuotaExceededError");
          setItem.call(this, key, text);
        }"""
    )
    press(visit(page, f"{url}/teach"), "Add scene")
    expect(page.get_by_role("alert")).to_contain_text("will not keep your lecture")
    press(page, "Add scene")
    expect_captions(page, "", "")


def test_a_cut_off_link_plays_what_is_left(page, url):
    visit(page, f"{url}/{play_link(SAVED, 0)[:-150]}")
    expect(page.get_by_role("alert")).to_contain_text("scenes 3 to 4 are missing")
    page.get_by_role("link", name="Next scene").click()
    expect(page.locator(".lecture-bar .place")).to_have_text("2 / 2")


def test_a_detour_from_a_question_keeps_its_place_in_the_lecture(page, url):
    visit(page, f"{url}/{play_link(SAVED, 1)}")
    detour = page.get_by_role("link", name="Open the lesson at these numbers")
    for _ in range(page.locator(".slips li").count() + 1):
        page.keyboard.press("PageDown")
    detour.click()
    expect(slider(page, "p")).to_be_attached()
    expect(page.locator(".lecture-bar .place")).to_have_text(f"2 / {len(SAVED.scenes)}")


@pytest.mark.parametrize("part", [0, 1, 2])
def test_a_whole_ready_lecture_is_given_by_keyboard_alone(open_tab, url, part):
    lecture = plans(COURSE)[part].lecture
    page = visit(open_tab(PROJECTOR), f"{url}/teach")
    tab_to(page, page.get_by_role("link", name=lecture.title))
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=lecture.title)).to_be_visible()
    wait_until_drawn(page)
    tab_to(page, page.get_by_role("link", name="Present", exact=True))
    page.keyboard.press("Enter")

    faults = {}
    for number, scene in enumerate(lecture.scenes, start=1):
        expect(page.locator(".lecture-bar p")).to_have_text(scene.caption)
        wait_until_drawn(page)
        assert page.url.startswith(f"{url}/{scene.link.partition('?')[0]}?")
        held = page.locator("[data-steps] [data-after]")
        expect(held.last).to_be_attached()
        expect(held.last).to_be_hidden()
        steps = max(int(each.get_attribute("data-after")) for each in held.all())
        for step in range(steps):
            page.keyboard.press(("PageDown", "ArrowRight", "Space")[step % 3])
        expect(page.locator("html")).to_have_attribute("data-shown", str(steps))
        expect(page.locator("[role=alert]:visible")).to_have_count(0)
        if scene.link.startswith("practice"):
            expect(page.locator(".key")).to_be_visible()
        else:
            assert page.locator("lab-explorer").evaluate("it => it.drawnAt") == scene.shows.texts
            expect(page.locator("[data-region=sentence]")).to_be_visible()
        for width, height in ((1024, 768), (1280, 720), PROJECTOR):
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_timeout(300)
            smallest = 0.875 * min(width / 69, height / 39) - 0.05
            found = page.evaluate(LAYOUT, {"smallest": smallest, "oneScreen": True})
            # Labels inside a chart are each lesson's own affair.
            if found := [each for each in found if not re.search("clipped|overlaps", each)]:
                faults[number, width] = found
        page.keyboard.press("PageDown")

    last = len(lecture.scenes)
    expect(page.locator(".lecture-bar .place")).to_have_text(f"{last} / {last}")
    for _ in range(steps + 1):
        page.keyboard.press("PageUp")
    expect(page.locator(".lecture-bar .place")).to_have_text(f"{last - 1} / {last}")
    wait_until_drawn(page)
    expect(held.last).to_be_visible()
    page.keyboard.press("PageUp")
    expect(held.last).to_be_hidden()
    revealed = page.locator("html").get_attribute("data-shown")
    page.keyboard.press("Escape")
    press(page, "Resume")
    wait_until_drawn(page)
    expect(page.locator("html.presenting")).to_have_attribute("data-shown", revealed)
    assert int(revealed) > 0
    assert faults == {}


def test_a_key_pressed_before_a_scene_has_arrived_does_not_pass_over_it(page, url):
    delay_streamlit(page, 1000)
    visit(page, f"{url}/{play_link(SAVED, 0)}")
    page.get_by_role("link", name="Next scene").click()
    for _ in range(12):
        page.keyboard.press("PageDown")
    expect(page.locator(".key")).to_be_attached()
    wait_until_drawn(page)
    expect(page.locator(".key")).to_be_hidden()
    assert "scene=2&" in page.url


def test_the_embed_code_works_in_a_course_page_of_another_origin(page, url):
    press(visit(page, f"{url}/binary?a=0.4"), "Share")
    course_page = f"<!doctype html><h1>Week 3</h1>{field(page, 'Embed code').input_value()}"

    class Course(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(course_page.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Course) as course:
        Thread(target=course.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{course.server_port}/")
        course.shutdown()
    frame = page.frames[1]
    wait_until_drawn(frame)
    expect(slot(frame, "q")).to_have_text("0.4000")
    slider(frame, "a").press("End")
    expect(slot(frame, "q")).to_have_text("0.6250")
    expect(frame.locator("svg.marks text", has_text="q = 63%")).to_be_visible()
    press(frame, "Only the ill")
    expect(slot(frame, "q")).to_have_text("1.0000")
    assert "embed=true" in frame.url
    assert frame.evaluate(LAYOUT, {"smallest": 0, "oneScreen": True}) == []
