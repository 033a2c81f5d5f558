"""What a person does on the lab's page."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.harness import wait_until_drawn

LAYOUT = (Path(__file__).parent / "layout.js").read_text(encoding="utf-8")
IN_VIEW = """async (box) => {
    box.scrollIntoView({ block: "center" });
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
}"""
PATIENT = {"timeout": 60_000}


def upload(page, content, name="mine.csv"):
    wait_until_drawn(page)
    content = content.encode() if isinstance(content, str) else content
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)
    says(page, name, ".in-use")


def press(page, label):
    wait_until_drawn(page)
    page.get_by_role("button", name=label, exact=True).click()


def enter(page, label, text):
    wait_until_drawn(page)
    page.get_by_role("textbox", name=label).fill(text)
    page.keyboard.press("Enter")


def row(name):
    return f'.account[aria-label="{name}"]'


def choose(page, label, option):
    wait_until_drawn(page)
    box = page.locator(f'input[role=combobox][aria-label$="{label}"]')
    box.evaluate(IN_VIEW)  # scrolling would close the list
    box.click()
    box.fill(option)  # a long list holds only what is in sight
    page.get_by_role("option", name=option, exact=True).click()
    page.locator("h1").click()  # closes the list


def says(page, words, where=".finding"):
    expect(page.locator(where).first).to_contain_text(words, **PATIENT)


def faults(page):
    wait_until_drawn(page)
    return page.evaluate(LAYOUT, {"smallest": 0, "oneScreen": False})
