"""What every subcommand gets from the command line's frame."""

import os
import subprocess
import sys

import pytest

from dropmerge import __version__
from dropmerge._apps.cli import COMMANDS, autoplay
from tests.helpers import run_python


def test_no_arguments_list_the_commands(cli):
    finished = cli()
    assert finished.status == 0
    assert all(name in finished.out for name in COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help(cli, name):
    finished = cli(name, "--help")
    assert (finished.status, finished.err) == (0, "")
    assert finished.out.startswith(f"usage: dropmerge {name}")


def test_the_version(cli):
    assert cli("--version").out == f"dropmerge {__version__}\n"


def test_an_unknown_command_is_named_beside_the_known_ones(cli):
    message = cli("autopaly").error
    assert "autopaly" in message
    assert "autoplay" in message


def test_an_option_is_not_abbreviated(cli):
    assert "--dep" in cli("autoplay", "2048", "--dep", 1).error


def test_control_characters_in_a_message_stay_text(cli):
    assert r"\x1b[2J\n\u202e" in cli("autoplay", "2048", "--\x1b[2J\n\u202e").error


@pytest.mark.parametrize(
    ("failure", "status", "message"),
    [
        (FileNotFoundError(2, "No such file", "a\nb"), 2, r"a\nb: No such file"),
        (MemoryError(), 2, "out of memory"),
        (KeyError("oops"), 2, "KeyError: 'oops'"),
        (KeyboardInterrupt(), 130, "interrupted"),
    ],
)
def test_a_failure_is_one_line(cli, monkeypatch, failure, status, message):
    def fail(args):
        raise failure

    monkeypatch.setattr(autoplay, "run", fail)
    finished = cli("autoplay", "2048")
    assert (finished.status, finished.err.count("\n")) == (status, 1)
    assert finished.err.startswith(f"dropmerge: {message}")


QUICK_GAME = ["-m", "dropmerge", "autoplay", "drop", "--size", "2x2", "--depth", "1"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe otherwise")
def test_a_reader_that_has_left_ends_the_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    finished = subprocess.run([sys.executable, *QUICK_GAME], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (finished.returncode, finished.stderr) == (141, b"")


def test_a_report_prints_in_plain_ascii():
    finished = run_python(*QUICK_GAME, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (finished.returncode, finished.stderr) == (0, "")
    assert "hints a second" in finished.stdout
