"""The built page, served on localhost, in headless Chromium. CHROMIUM names another binary."""

import functools
import os
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.ports.page.player import DESKTOP, Player
from tests.ports.tools import built_site

# Only a test that fails waits this long, and a busy machine should fail none.
PATIENCE_MS = 120_000
expect.set_options(timeout=PATIENCE_MS)


class Handler(SimpleHTTPRequestHandler):
    """Notes each path asked for, and answers from the server's `stand_ins` if it has that path."""

    def do_GET(self):
        self.server.asked.append(self.path)
        if self.path not in self.server.stand_ins:
            super().do_GET()
        elif (body := self.server.stand_ins[self.path]()) is None:
            self.send_error(404)
        else:
            self.send_response(200)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    handler = functools.partial(Handler, directory=built_site())
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as serving:
        serving.asked, serving.stand_ins = [], {}
        threading.Thread(target=serving.serve_forever, args=[0.01], daemon=True).start()
        yield serving
        serving.shutdown()


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert chromium, "Chromium is not on the PATH: run tests/ports/install-tools, or set CHROMIUM"
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", offline])


@pytest.fixture
def visit(browser, server):
    """``visit(query)`` opens the page in a new browser profile. Any script error fails the test."""
    contexts, errors = [], []

    def open_page(query="", screen=DESKTOP, *, before=None, stored=None, **options):
        origin = f"http://127.0.0.1:{server.server_port}"
        items = [{"name": key, "value": text} for key, text in (stored or {}).items()]
        if items:
            options["storage_state"] = {"origins": [{"origin": origin, "localStorage": items}]}
        context = browser.new_context(base_url=origin, **screen, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda fault: errors.append(fault.error.message))
        if before:
            before(context)
        return Player(context.new_page()).open(query)

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
