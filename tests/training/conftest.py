import pytest


@pytest.fixture
def out(tmp_path):
    return tmp_path / "mine.dmev"


@pytest.fixture
def checkpoint(tmp_path):
    return tmp_path / "mine.dmev.checkpoint"


@pytest.fixture
def train(cli, out):
    """Trains into ``out`` on one thread, where a training is the same each time."""

    def run(size, moves, *more, game="drop"):
        budget = ["--moves", moves] if moves else []
        return cli("train", game, "--size", size, *budget, "--threads", 1, "--out", out, *more)

    return run
