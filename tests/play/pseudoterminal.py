"""Runs ``dropmerge play`` as a process of its own, on a pseudoterminal of 80×24."""

import os
import re
import select
import subprocess
import sys
import time

import pytest

from tests.helpers import ROOT

termios = pytest.importorskip("termios")
fcntl = pytest.importorskip("fcntl")

_ESCAPES = re.compile(rb"\x1b\[[0-?]*[ -/]*[@-~]")
_24_BY_80 = b"".join(number.to_bytes(2, sys.byteorder) for number in (24, 80, 0, 0))


class Program:
    def __init__(self, folder, *arguments, cwd=ROOT, **variables):
        self._ours, theirs = os.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, _24_BY_80)
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name not in ("NO_COLOR", "COLUMNS", "LINES")
        }
        terminal = {
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "PYTHONPATH": os.pathsep.join([str(ROOT), *sys.path]),
        }
        self.output = b""
        """All that it has written since the last key."""
        self.process = subprocess.Popen(
            [sys.executable, "-m", "dropmerge", "play", *arguments],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            cwd=cwd,
            env=inherited | terminal | {"DROPMERGE_DATA_DIR": str(folder)} | variables,
            start_new_session=True,
        )
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)

    @property
    def text(self):
        return _ESCAPES.sub(b"", self.output).decode(errors="replace")

    def type(self, keys):
        self.output = b""
        os.write(self._ours, keys.encode())

    def shows(self, words, seconds=60):
        deadline = time.monotonic() + seconds
        while words not in self.text:
            assert self._read(deadline - time.monotonic()), f"no {words!r} in {self.text[-2000:]!r}"

    def rest(self, seconds):
        deadline = time.monotonic() + seconds
        while self._read(deadline - time.monotonic()):
            pass

    def exit_status(self):
        self.rest(60)
        return self.process.wait(60)

    def _read(self, seconds):
        if seconds <= 0 or not select.select([self._ours], [], [], seconds)[0]:
            return False
        try:
            chunk = os.read(self._ours, 1 << 16)
        except OSError:  # How Linux says that the program has ended
            return False
        self.output += chunk
        return bool(chunk)
