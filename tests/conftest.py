"""Fixtures that run one test on both implementations, or on every standard board."""

import json
import signal
from typing import NamedTuple

import hypothesis
import pytest

import dropmerge
from dropmerge import reference
from dropmerge._apps.cli import main
from tests.helpers import STANDARD_BOARDS

hypothesis.settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
hypothesis.settings.load_profile("seeded")

# A shell's background job ignores SIGINT, and its children inherit that, so no Ctrl-C would arrive.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Under nohup the same goes for SIGHUP. A handler, unlike that, is not passed on to a child.
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda number, frame: None)


@pytest.fixture(params=[dropmerge, reference], ids=["engine", "reference"])
def implementation(request):
    return request.param


@pytest.fixture
def Game2048(implementation):
    return implementation.Game2048


@pytest.fixture
def DropMerge(implementation):
    return implementation.DropMerge


@pytest.fixture(params=STANDARD_BOARDS, ids=str)
def board(request):
    return request.param


class Finished(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert (self.status, self.err) == (0, "")
        return json.loads(self.out)

    @property
    def error(self):
        """The message of a refused command, which must be one line and all that it printed."""
        assert (self.status, self.out) == (2, "")
        assert self.err.startswith("dropmerge: ")
        assert self.err.endswith("\n")
        assert self.err[:-1].isprintable()
        assert "traceback" not in self.err.lower()
        return self.err


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process: ``cli("autoplay", "drop", "--seed", 7)``."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Finished(status, *capsys.readouterr())

    return run
