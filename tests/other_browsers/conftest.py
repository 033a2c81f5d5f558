import socket

import pytest

from tests.browser.harness import Server
from tests.other_browsers.drivers import Tab, firefox, webkit


@pytest.fixture(scope="session")
def url():
    with Server() as server:
        yield server.url


@pytest.fixture(scope="session", params=[firefox, webkit], ids=["firefox", "webkit"])
def driver(request):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with request.param(closed.getsockname()[1]) as launched:
            yield launched


@pytest.fixture
def tab(driver, url):
    """The test fails if the page throws an error after it has loaded."""
    tab = Tab(driver, url)
    yield tab
    assert tab.evaluate("() => window.errors") == []
