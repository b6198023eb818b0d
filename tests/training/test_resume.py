"""A training goes on from its checkpoint, and a bad checkpoint costs the user nothing."""

import lzma
import signal
import subprocess
import sys
import time

import pytest

from dropmerge import DropRules
from dropmerge._training import checkpoints
from dropmerge._training.learner import Learner
from tests.helpers import DATA

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

ENDLESS = """
import signal, sys
from dropmerge._apps import cli
from dropmerge._training import session, trainer
trainer._BATCH_MOVES = 200  # On a slow machine, two usual ones would take the whole budget.
signal.signal(signal.SIGINT, signal.default_int_handler)
session.CHECKPOINT_SECONDS = float(sys.argv[1])
sys.exit(cli.main(["train", "drop", "--size", "2x2", "--minutes", "0.1", "--out", sys.argv[2]]))
"""


def stopped_part_way(out, stop, checkpoint_seconds, awaited=None):
    command = [sys.executable, "-c", ENDLESS, str(checkpoint_seconds), out]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        for _ in range(3 + 2):  # The heading, and two points of the curve.
            process.stdout.readline()
        while awaited and not awaited.exists() and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(stop)
        _, errors = process.communicate(timeout=60)
    return process.returncode, errors.decode()


def saved_moves(checkpoint):
    return checkpoints.read_checkpoint(checkpoint, Learner(DropRules(2, 2))).moves


@needs_signals
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_an_interruption_saves_the_work(train, out, checkpoint, stop):
    status, errors = stopped_part_way(out, signal.Signals[stop], checkpoint_seconds=60)
    moves = saved_moves(checkpoint)
    assert (status, out.exists()) == (130, False)
    assert f"saved at {moves:,} moves" in errors
    assert train("2x2", moves + 100, "--json").json["resumed_at"] == moves > 0


@needs_signals
def test_a_kill_leaves_the_last_checkpoint(train, out, checkpoint):
    status, _ = stopped_part_way(out, signal.SIGKILL, checkpoint_seconds=0.01, awaited=checkpoint)
    assert status == -signal.SIGKILL
    moves = saved_moves(checkpoint)
    assert train("2x2", moves + 100, "--json").json["resumed_at"] == moves > 0
    assert set(out.parent.iterdir()) == {out, checkpoint}


def test_a_finished_training_only_writes_its_file_again(train, out):
    first = train("2x3", 2000, "--json").json
    file = out.read_bytes()
    out.unlink()
    assert train("2x3", None, "--json").json == first | {"resumed_at": 2000}
    assert out.read_bytes() == file


def test_a_larger_budget_extends_the_curve_and_the_commands(train):
    first = train("2x3", 2000, "--json").json
    second = train("2x3", 4000, "--json").json
    assert (second["resumed_at"], second["moves"]) == (2000, 4000)
    assert second["curve"][:20] == first["curve"]
    assert len(second["curve"]) == 30
    assert second["commands"] == [first["commands"][0].replace("2000", n) for n in ("2000", "4000")]


def test_fresh_starts_again(train, out):
    train("2x3", 1000)
    file = out.read_bytes()
    train("2x3", 3000)
    assert train("2x3", 1000, "--fresh", "--json").json["resumed_at"] == 0
    assert out.read_bytes() == file


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "damaged"),
        (lambda data: data[:10], "damaged"),
        (lambda data: data[:-1], "damaged"),
        (lambda data: data + b"\n", "damaged"),
        (lambda data: data[:-9] + b"\xff" + data[-8:], "damaged"),
        (lambda data: data[:4] + b"\x03" + data[5:], "later release"),
        (lambda data: b"my notes", "is not a checkpoint"),
    ],
)
def test_a_bad_checkpoint_is_refused_and_kept(train, out, checkpoint, spoil, cause):
    train("2x2", 100)
    checkpoint.write_bytes(spoil(checkpoint.read_bytes()))
    before = out.read_bytes(), checkpoint.read_bytes()
    assert cause in train("2x2", 200).error
    assert (out.read_bytes(), checkpoint.read_bytes()) == before


def test_another_boards_checkpoint_is_refused(train):
    train("2x2", 100)
    assert "is for Drop Merge 2x2, not Drop Merge 2x3" in train("2x3", 100).error


def test_fresh_never_replaces_a_file_that_is_no_checkpoint(train, checkpoint):
    checkpoint.write_text("my notes")
    assert "is not a checkpoint" in train("2x2", 100, "--fresh").error
    assert checkpoint.read_text() == "my notes"


def test_a_checkpoint_of_version_1_still_goes_on(train, out, checkpoint):
    checkpoint.write_bytes(lzma.decompress((DATA / "drop-2x2-v1.checkpoint.xz").read_bytes()))
    assert train("2x2", None).status == 0
    stored = lzma.decompress((DATA / "drop-2x2-v1.dmev.xz").read_bytes())
    assert out.read_bytes() == stored
    assert train("2x2", 2000, "--json").json["resumed_at"] == 1000
