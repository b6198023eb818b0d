"""``dropmerge solve``: its time, its memory, and the published figures of the solved 3x3."""

import json
import os
import re
import sys
import time

import pytest

from dropmerge import Game2048, evaluate
from tests.helpers import assert_share, run_python

# The process tells its own peak, as getrusage would also count that of the one that started it.
SOLVE = """
import sys
from dropmerge._apps import cli
status = cli.main(["solve", "--json"])
if sys.platform == "linux":
    print(open("/proc/self/status").read(), file=sys.stderr)
sys.exit(status)
"""


@pytest.fixture(scope="module")
def solved(tmp_path_factory):
    """The command's report, seconds and stderr, with the exact evaluator reading its file."""
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("cache")
        patch.setenv("DROPMERGE_CACHE_DIR", os.fspath(folder))
        started = time.perf_counter()
        finished = run_python("-c", SOLVE, check=True)
        report = json.loads(finished.stdout)
        yield report, time.perf_counter() - started, finished.stderr
        os.unlink(report["path"])  # noqa: PTH108


def test_time(solved, target):
    target("dropmerge solve", solved[1], at_most=60, unit=" s")


@pytest.mark.skipif(sys.platform != "linux", reason="reads memory from /proc")
def test_memory(solved, target):
    megabytes = int(re.search(r"VmHWM:\s*(\d+)", solved[2])[1]) * 1024 / 1e6
    target("dropmerge solve, at the peak", megabytes, at_most=2000, unit=" MB")


def test_the_published_count_and_score(solved):
    report, *_ = solved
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
