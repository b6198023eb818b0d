"""A test runs in Chromium, Firefox and WebKit unless it is marked, each time on a new server."""

import threading

import pytest

from tests.ports.page.browsers import BROWSERS
from tests.ports.page.player import DESKTOP, Player
from tests.ports.page.server import Server
from tests.ports.tools import built_site


@pytest.fixture
def server():
    with Server(built_site()) as serving:
        threading.Thread(target=serving.serve_forever, args=[0.01], daemon=True).start()
        yield serving
        serving.shutdown()


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session", params=BROWSERS)
def browser(request, downloads):
    with BROWSERS[request.param](downloads) as driver:
        driver.set_window_size(1280, 900)
        yield driver


@pytest.fixture
def visit(browser, server):
    """``visit(query)`` opens the page, with only `stored` kept. A script error fails the test."""
    first_tab = browser.current_window_handle

    def open_page(query="", screen=DESKTOP, *, stored=None, script=""):
        server.script = script
        browser.get(f"{server.origin}/blank")
        fill = "localStorage.clear(); Object.assign(localStorage, arguments[0])"
        browser.execute_script(fill, stored or {})
        return Player(browser, server.origin, screen).open(query)

    yield open_page
    for tab in set(browser.window_handles) - {first_tab}:
        browser.switch_to.window(tab)
        browser.close()
    browser.switch_to.window(first_tab)
    browser.get(f"{server.origin}/blank")
    assert server.faults == []
