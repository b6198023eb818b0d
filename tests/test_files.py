"""A file is written whole, or the old one stays."""

import os
import signal
import stat
import sys

import pytest

from dropmerge import Game2048, load
from dropmerge._base import files
from tests.helpers import ROOT, run_python

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")

GAME = Game2048(seed=1)


@pytest.fixture
def path(tmp_path):
    GAME.save(tmp_path / "game.json")
    return tmp_path / "game.json"


def save_another(path, before):
    script = f"import os, sys, dropmerge; {before}; dropmerge.Game2048(seed=2).save(sys.argv[1])"
    return run_python("-B", "-c", script, path, cwd=ROOT)


@posix
def test_a_full_disk_leaves_the_old_file_and_no_draft(path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))"
    assert "game.json" in save_another(path, limit).stderr.splitlines()[-1]
    assert (load(path), list(path.parent.iterdir())) == (GAME, [path])


@posix
def test_a_kill_leaves_the_old_file(path):
    kill = "os.fsync = lambda _: os.kill(os.getpid(), 9)"
    assert save_another(path, kill).returncode == -signal.SIGKILL
    assert load(path) == GAME


@posix
def test_a_link_and_a_files_mode_are_kept(path):
    path.chmod(0o640)
    (link := path.with_name("link")).symlink_to(path)
    Game2048(seed=2).save(link)
    assert (link.is_symlink(), load(path).seed) == (True, 2)
    assert stat.S_IMODE(path.stat().st_mode) == 0o640


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        GAME.save(pipe)
        assert reader.read() == GAME.dumps()
    assert pipe.is_fifo()


def test_a_sole_writer_clears_the_draft_that_a_kill_left(path):
    path.with_name("game.json.part").write_text("half")
    files.write(path, b"one ", memoryview(b"two"), sole_writer=True)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (b"one two", [path])


@pytest.mark.parametrize("attempt", [GAME.save, files.check_writable])
@pytest.mark.parametrize("name", ["absent/game.json", "absent/", "game.json/inner", "."])
def test_a_path_that_cannot_be_written_is_named(attempt, name, path):
    with pytest.raises(OSError) as caught:  # noqa: PT011 (the kind depends on the system)
        attempt(f"{path.parent}/{name}")
    assert caught.value.filename == f"{path.parent}/{name}"
    assert list(path.parent.iterdir()) == [path]


def test_two_sole_writers_do_not_share_a_draft(path, monkeypatch):
    def write_meanwhile(_):
        monkeypatch.undo()
        files.write(path, b"second", sole_writer=True)

    monkeypatch.setattr(os, "fsync", write_meanwhile)
    files.write(path, b"first", sole_writer=True)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (b"first", [path])
