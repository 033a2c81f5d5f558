"""The live path and the address, as a student meets them on /binary."""

import re

from playwright.sync_api import expect

from tests.browser.harness import Server, grab, restart, slider, slot, visit, wait_until_drawn
from tests.browser.student import address, delay_streamlit, drag_to, open_from_menu, press, shows


def test_a_cold_deep_link_opens_at_its_numbers(page):
    with Server() as server:
        visit(page, f"{server.url}/binary?p=0.1&a=0.5&b=0.1")
        shows(page, 0.1, 0.5, 0.1)


def test_steps_and_chart_follow_a_held_drag(page, url):
    visit(page, f"{url}/binary")
    move = grab(page, "p")
    for share, q in ((0.5, "0.8000"), (0.75, "0.9231"), (0.1, "0.3077")):
        move(share, steps=10)
        expect(slot(page, "q")).to_have_text(q)
        expect(page.locator("svg.marks text", has_text=f"q = {float(q):.0%}")).to_be_visible()
    assert address(page) == {}
    expect(page.locator("[aria-live=polite].spoken-only")).to_be_empty()
    page.mouse.up()
    shows(page, 0.1, 0.8, 0.2)
    expect(page.locator("[aria-live=polite].spoken-only")).to_contain_text("31%")
    page.reload()
    shows(page, 0.1, 0.8, 0.2)


def test_the_keyboard_moves_the_live_path(page, url):
    visit(page, f"{url}/binary")
    slider(page, "b").press("ArrowRight")
    shows(page, 0.25, 0.8, 0.21)


def test_a_preset_then_back_and_forward_agree(page, url):
    visit(page, f"{url}/binary?p=0.5")
    drag_to(page, "b", 0.3)
    page.get_by_role("button", name="Rare illness").click()
    shows(page, 0.02, 0.9, 0.02)
    page.go_back()
    shows(page, 0.5, 0.8, 0.3)
    page.go_forward()
    shows(page, 0.02, 0.9, 0.02)
    page.get_by_role("button", name="Reset").click()
    shows(page, 0.25, 0.8, 0.2)


def test_a_drag_that_overtakes_a_slow_run_is_kept(page, url):
    delay_streamlit(page, 1000)
    visit(page, f"{url}/binary?b=0.5")
    press(page, "Pin")
    press(page, "Only the ill")
    drag_to(page, "a", 0.3)
    expect(page.get_by_role("button", name="Unpin")).to_be_visible()
    wait_until_drawn(page)
    shows(page, 0.25, 0.3, 0)


def test_reset_undoes_a_drag_that_python_never_saw(page, url):
    visit(page, f"{url}/binary")
    drag_to(page, "p", 0.6)
    shows(page, 0.6, 0.8, 0.2)
    page.get_by_role("button", name="Reset").click()
    shows(page, 0.25, 0.8, 0.2)


def test_a_lesson_keeps_its_settings_and_shares_none(page, url):
    visit(page, f"{url}/binary")
    drag_to(page, "p", 0.6)
    shows(page, 0.6, 0.8, 0.2)
    open_from_menu(page, "Unknown selection")
    assert address(page) == {}
    page.evaluate("history.go(-2)")
    shows(page, 0.6, 0.8, 0.2)
    page.go_forward()
    expect(page.locator("h1")).to_have_text("Unknown selection")
    open_from_menu(page, "Ill or well")
    shows(page, 0.6, 0.8, 0.2)


def test_a_bad_link_is_quoted_and_the_page_opens(page, url):
    visit(page, f"{url}/binary?p=0.333&a=7&b=<b>$x$</b>")
    shows(page, 0.33, 0.8, 0.2)
    wait_until_drawn(page)
    for quoted in ("“0.333”", "“7”", "“<b>$x$</b>”"):
        expect(page.locator(".notice[role=alert]")).to_contain_text(quoted)


def test_nobody_selected_is_explained(page, url):
    visit(page, f"{url}/binary?a=0")
    drag_to(page, "b", -0.1)
    expect(page.locator("[data-region=sentence]")).to_contain_text("Nobody in this town")
    expect(page.locator("[data-region=step3]")).to_contain_text("divided by 0")
    drag_to(page, "a", 0.5)
    shows(page, 0.25, 0.5, 0)


def test_a_release_still_works_when_the_frames_route_fails(page, url):
    page.route(re.compile(r"/frames\?"), lambda route: route.abort())
    visit(page, f"{url}/binary")
    drag_to(page, "p", 0.6)
    shows(page, 0.6, 0.8, 0.2)
    drag_to(page, "a", 0.3)
    shows(page, 0.6, 0.3, 0.2)


def test_a_late_frame_never_replaces_a_newer_one(page, url):
    visit(page, f"{url}/binary")
    late = []
    page.route(re.compile(r"/frames\?"), lambda route: late.append(route), times=1)
    drag_to(page, "p", 0.9)
    shows(page, 0.9, 0.8, 0.2)
    late[0].continue_()
    page.wait_for_timeout(300)
    shows(page, 0.9, 0.8, 0.2)


def test_two_students_never_see_each_others_values(open_tab, url):
    first, second = (visit(open_tab(), f"{url}/binary") for _ in range(2))
    drag_to(first, "p", 0.6)
    second.get_by_role("button", name="Equal chances").click()
    shows(first, 0.6, 0.8, 0.2)
    shows(second, 0.25, 0.4, 0.4)


def test_an_open_page_under_a_base_path_survives_a_restart(page):
    with Server("stats/lab") as server:
        visit(page, f"{server.url}/binary")
        grab(page, "p")(0.5, steps=5)
        expect(slot(page, "q")).to_have_text("0.8000")
        page.mouse.up()
        restart(server, page)
        drag_to(page, "a", 0.3)
        shows(page, 0.5, 0.3, 0.2)
        page.get_by_role("button", name="Equal chances").click()
        shows(page, 0.25, 0.4, 0.4)
        drag_to(page, "b", 0.1)
        shows(page, 0.25, 0.4, 0.1)
        assert page.url.startswith(f"{server.url}/binary?")
