"""``dropmerge solve``: its time, its memory, and the published figures of the solved 3x3."""

import json
import os
import resource
import sys
import time

import pytest

from dropmerge import Game2048, evaluate
from tests.helpers import assert_share, run_python


@pytest.fixture(scope="module")
def solved(tmp_path_factory):
    """The command's report and its seconds, with the exact evaluator reading what it wrote."""
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("cache")
        patch.setenv("DROPMERGE_CACHE_DIR", os.fspath(folder))
        started = time.perf_counter()
        report = json.loads(run_python("-m", "dropmerge", "solve", "--json", check=True).stdout)
        yield report, time.perf_counter() - started
        os.unlink(report["path"])  # noqa: PTH108


def test_time(solved, target):
    target("dropmerge solve", solved[1], at_most=60, unit=" s")


def test_memory(solved, target):
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    megabytes = peak / 1e6 * (1 if sys.platform == "darwin" else 1024)
    target("dropmerge solve, at the peak", megabytes, at_most=2000, unit=" MB")


def test_the_published_count_and_score(solved):
    report, _ = solved
    assert (report["states"], round(report["expected_score"], 2)) == (48_713_519, 5468.49)


def test_perfect_play_reaches_the_published_tiles(solved):
    games = 500
    played = evaluate(
        lambda position: position.hint(evaluator="exact").move,
        lambda seed: Game2048(size=3, seed=seed),
        range(1_000_000, 1_000_000 + games),
    )
    assert_share(games * played.reached[512], games, 0.7366)
    assert_share(games * played.reached.get(1024, 0), games, 0.0111)
