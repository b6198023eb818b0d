"""``train`` from Python, and a training among others, on a disk that may be full."""

import contextlib
import errno
import os
import pickle
import threading

import pytest

import dropmerge
from dropmerge import DropMerge, DropRules, Rules2048
from dropmerge._base import files
from dropmerge._training import session
from tests.helpers import run_python

SMALL = DropRules(2, 3)


@pytest.fixture
def no_room_for(monkeypatch):
    def fill(path):
        def write(name, *chunks, write=files.write, **options):
            if name == path:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(name))
            write(name, *chunks, **options)

        monkeypatch.setattr(files, "write", write)

    return fill


def interrupt(*_):
    raise KeyboardInterrupt


def test_it_makes_the_file_that_the_command_makes(train, out, checkpoint):
    report = train("2x3", 4000, "--json").json
    file, seen = out.read_bytes(), []
    training = dropmerge.train(
        DropRules(2, 3, undos=0),
        str(out),
        moves=4000,
        threads=1,
        fresh=True,
        progress=lambda *counts: seen.append((threading.current_thread(), *counts)),
    )
    assert out.read_bytes() == file
    assert (training.out, training.checkpoint, training.moves) == (out, checkpoint, 4000)
    assert [p.mean_score for p in training.curve] == [p["mean_score"] for p in report["curve"]]
    assert seen[-1] == (threading.current_thread(), 4000, 4000)
    assert pickle.loads(pickle.dumps(training)) == training
    assert set(out.parent.iterdir()) == {out, checkpoint}


def test_any_exception_saves_the_work(out):
    with pytest.raises(ZeroDivisionError):
        dropmerge.train(SMALL, out, minutes=10, threads=2, progress=lambda done, total: 1 / 0)
    assert not out.exists()
    assert dropmerge.train(SMALL, out, moves=1).resumed_at > 0


def test_a_thread_that_outlives_the_main_one_can_train(out):
    script = f"""
import threading
from dropmerge import DropRules, train

def late():
    threading.main_thread().join()
    train(DropRules(2, 2), {str(out)!r}, moves=100)

threading.Thread(target=late).start()
"""
    assert run_python("-c", script, check=True).stderr == ""
    assert out.exists()


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"rules": "drop"}, TypeError, "rules must be"),
        ({"rules": Rules2048(8, 8)}, ValueError, "no network can be trained"),
        ({"out": 3}, TypeError, "a file is named by"),
        ({"out": ""}, ValueError, "not a file's name"),
        ({"moves": 0}, ValueError, "moves"),
        ({"moves": 5, "minutes": 5}, ValueError, "give only one"),
        ({"minutes": float("nan")}, ValueError, "above 0"),
        ({"minutes": "5"}, TypeError, "must be a number"),
        ({"threads": 0}, ValueError, "threads"),
        ({"progress": True}, TypeError, "must be a function"),
    ],
)
def test_bad_input_is_refused_and_leaves_no_file(out, arguments, error, message):
    with pytest.raises(error, match=message):
        dropmerge.train(**{"rules": SMALL, "out": out} | arguments)
    assert list(out.parent.iterdir()) == []


@pytest.mark.parametrize("shared", ["both", "out", "checkpoint", "a link"])
def test_a_second_training_to_one_file_is_refused(out, checkpoint, tmp_path, shared):
    if shared == "a link":
        with contextlib.suppress(OSError, NotImplementedError):
            (tmp_path / "link").symlink_to(out)
        if not (tmp_path / "link").is_symlink():
            pytest.skip("this system makes no links")
    second = {
        "both": ["--out", out],
        "out": ["--out", out, "--checkpoint", tmp_path / "other"],
        "checkpoint": ["--out", tmp_path / "other", "--checkpoint", checkpoint],
        "a link": ["--out", tmp_path / "link"],
    }[shared]
    rivals = []

    def start_a_rival(*_):
        command = "-m", "dropmerge", "train", "drop", "--size", "2x3", "--moves", 1, *second
        rivals[:] = rivals or [run_python(*command)]
        with pytest.raises(ValueError, match="another training is writing"):
            dropmerge.train(SMALL, out, moves=1)

    dropmerge.train(SMALL, out, moves=200, progress=start_a_rival)
    assert rivals[0].returncode == 2
    assert "another training is writing" in rivals[0].stderr
    assert dropmerge.train(SMALL, out, moves=400).resumed_at == 200


def test_with_no_room_for_the_checkpoint_the_evaluator_is_still_written(
    train, out, checkpoint, no_room_for, monkeypatch
):
    no_room_for(checkpoint)
    monkeypatch.setattr(session, "CHECKPOINT_SECONDS", 0)
    finished = train("2x3", 2000, "--json")
    assert finished.status == 0
    assert finished.err.count("\n") == finished.err.count(os.strerror(errno.ENOSPC)) == 1
    assert finished._replace(err="").json["checkpoint"] is None
    assert list(out.parent.iterdir()) == [out]
    assert DropMerge(2, 3).hint(evaluator=out)


def test_with_no_room_for_the_evaluator_the_checkpoint_is_still_written(
    train, out, no_room_for, monkeypatch
):
    no_room_for(out)
    assert os.strerror(errno.ENOSPC) in train("2x3", 2000, "--json").error
    monkeypatch.undo()
    assert train("2x3", None, "--json").json["resumed_at"] == 2000


@pytest.mark.parametrize("older", [None, b"an older evaluator"])
def test_an_interruption_with_no_room_keeps_what_it_can(out, checkpoint, no_room_for, older):
    no_room_for(checkpoint)
    if older:
        out.write_bytes(older)
    with pytest.warns(UserWarning, match="could not be written"), pytest.raises(KeyboardInterrupt):
        dropmerge.train(SMALL, out, minutes=10, progress=interrupt)
    assert out.read_bytes().startswith(older or b"DMEV")
