"""Serves the built page on localhost, as a good server or as a slow or failing one."""

import contextlib
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

REPORT_FAULTS = """
addEventListener("error", ({ message }) => navigator.sendBeacon("/fault", message));
addEventListener("unhandledrejection", ({ reason }) => navigator.sendBeacon("/fault", reason));
"""


class Server(ThreadingHTTPServer):
    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), Handler)
        self.site = site
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.asked = []
        self.faults = []
        """The errors that the page's scripts did not catch."""
        self.script = ""
        """Runs before the page's own."""
        self.stand_ins = {}
        """For a path, a function that gives the parts of its body, or None for a 404."""
        self._gates = []

    def hold(self, path, after=0):
        """The file stops after that many bytes, until the event that this returns is set."""
        gate, body = threading.Event(), (self.site / path[1:]).read_bytes()

        def parts():
            if after:
                yield body[:after]
            gate.wait()
            yield body[after:]

        self.stand_ins[path] = parts
        self._gates.append(gate)
        return gate

    def server_close(self):
        for gate in self._gates:
            gate.set()
        super().server_close()

    def body_of(self, path):
        if path == "/":
            page = (self.site / "index.html").read_text(encoding="utf-8")
            return [page.replace("<link", '<script src="first.js"></script><link', 1).encode()]
        if path == "/first.js":
            return [(REPORT_FAULTS + self.script).encode()]
        if path == "/blank":
            return [b"<!doctype html><title>Blank</title>"]
        if path in self.stand_ins:
            return self.stand_ins[path]()
        file = self.site / path[1:]
        return [file.read_bytes()] if file.is_file() else None


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        path = urlsplit(self.path).path
        self.server.asked.append(path)
        if (parts := self.server.body_of(path)) is None:
            self.send_error(404)
            return
        with contextlib.suppress(ConnectionError):  # The page may give up on a file.
            for number, part in enumerate(parts):
                if number == 0:
                    self.send_response(200)
                    self.send_header("Content-Type", self.type_of(path))
                    self.end_headers()
                self.wfile.write(part)

    def do_POST(self):
        self.server.faults.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.send_response(204)
        self.end_headers()

    def type_of(self, path):
        return self.guess_type(path) if "." in path else "text/html"

    def log_message(self, *_):
        pass
