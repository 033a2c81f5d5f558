import socket
import subprocess
import sys

import pytest

from tests.browser.harness import ROOT


def run(*arguments):
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True)


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        finished = run("-m", "selection_lab", "--no-browser", "--port", str(port))
    assert finished.returncode == 1
    assert finished.stderr == f"Port {port} is already in use. Choose another with --port.\n"


def test_a_bad_port_is_named():
    assert "from 1 to 65535, not 'http'" in run("-m", "selection_lab", "--port", "http").stderr


@pytest.mark.parametrize(
    "arguments", [("-m", "selection_lab", "--help"), ("-c", "import selection_core")]
)
def test_starting_loads_nothing_heavy(arguments):
    finished = run("-X", "importtime", *arguments)
    loaded = {line.split("|")[-1].strip() for line in finished.stderr.splitlines()}
    assert finished.returncode == 0
    assert "site" in loaded
    assert not loaded & {"streamlit", "pandas", "scipy.stats", "altair"}


def test_the_first_page_need_not_wait_for_what_draws():
    finished = run("-c", "import sys, app; print({'altair', 'pandas'} & set(sys.modules))")
    assert finished.stdout == "set()\n"
