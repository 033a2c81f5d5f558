"""Usage: check_wheel.py WHEEL COMMAND. The wheel holds the whole app, and its command serves it."""

import subprocess
import sys
import tempfile
import zipfile

from lessons.catalog import LESSONS
from tests.browser.harness import Server, chromium, new_page, visit

wheel, command = sys.argv[1:]
shipped = ["*.py", "pages", "lessons", "selection_core", ".streamlit"]
left_out = [":!tests", ":!benchmarks", ":!.ci"]
tracked = subprocess.check_output(["git", "ls-files", *shipped, *left_out], text=True).split()
expected = {
    name if name.startswith("selection_core/") else f"selection_lab/{name}" for name in tracked
}
found = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
assert found == expected, f"missing {expected - found}, extra {found - expected}"

paths = ["", "practice", "lab", "teach", "notation", *(lesson.slug for lesson in LESSONS)]
with (
    tempfile.TemporaryDirectory() as elsewhere,
    Server(command=["env", "-u", "PYTHONPATH", command], cwd=elsewhere) as server,
    chromium() as browser,
):
    page = new_page(browser)
    for path in paths:
        visit(page, f"{server.url}/{path}")
        page.wait_for_selector("h1")
        assert not page.query_selector("[data-testid=stException]"), path
print(f"The wheel holds {len(found)} files, and serves {len(paths)} pages.")
