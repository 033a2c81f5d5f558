"""Large files for the lab, and a browser tab that fits them."""

import random

from lessons.cases.examples import example_for
from tests.browser.harness import new_page, visit, wait_until_drawn


def resampled(analysis, rows, seed=0):
    """The analysis's example, with this many rows drawn from its own."""
    header, *lines = example_for(analysis).request.source.data.splitlines()
    return b"\n".join([header, *random.Random(seed).choices(lines, k=rows)])


class Fitter:
    """Someone in the lab with 100,000 rows of the slowest analysis."""

    def __init__(self, browser, url):
        self.page = visit(new_page(browser), f"{url}/lab?analysis=dropout")
        self.files = 0
        self.upload()
        for outcome in example_for("dropout").request.options["outcomes"]:
            wait_until_drawn(self.page)
            self.page.locator("input[role=combobox][aria-label*=Outcomes]").click()
            self.page.get_by_role("option", name=outcome, exact=True).click()
            self.page.locator("h1").click()
        wait_until_drawn(self.page)
        self.page.locator(".finding").wait_for()

    def upload(self):
        self.files += 1
        content = resampled("dropout", 100_000, self.files)
        file = {"name": f"trial-{self.files}.csv", "mimeType": "text/csv", "buffer": content}
        self.page.locator("input[type=file]").set_input_files(file)

    def keep_fitting(self):
        if self.page.locator("[data-test-script-state=notRunning]").count():
            self.upload()
