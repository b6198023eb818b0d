"""The solver: its time and memory, the published figures of 3x3, and endgames between walls."""

import json
import os
import re
import sys
import time

import pytest

from dropmerge import DropRules, Game2048, Rules2048, evaluate, solve
from dropmerge._apps.cli.options import usable_cores
from dropmerge._hints.exact import solver
from dropmerge._hints.exact.puzzle import Puzzle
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


def test_the_published_count_of_2x4(tmp_path, monkeypatch):
    monkeypatch.setenv("DROPMERGE_CACHE_DIR", os.fspath(tmp_path))
    solution = solve(Rules2048(2, 4))
    solution.path.unlink()
    assert solution.states == 4_980_767


SNAKE = "W W W W / W W 2* 4 / . .* . . / . . . 2"
CORNER_BLOCK = "W W W 4 / W W W 2* / . . .* . / . . . 2"
ELEVEN_FREE_CELLS = "W W W 4 / W W .* . / . . . . / . . . 2"

# Play seldom goes this far past the goal without making it, so the later totals are left out.
SLACK = 100


def chance_of(picture, goal, folder, threads):
    puzzle, start = Puzzle.drawn(picture, goal=goal, last_total=goal + SLACK)
    solved = solver.solve(puzzle, [start], folder=folder, threads=threads)
    afterstates = sum(map(len, solved.layers.values())) // solver.WORD_SIZE
    return puzzle.find(solved.layer(puzzle.total_of(start)), start), afterstates


# A separate program, which hashed its boards and recursed, gave these chances in percent.
@pytest.mark.parametrize(
    ("picture", "goal", "percent"),
    [
        pytest.param(SNAKE, 256, "98.79", id="snake-256"),
        pytest.param(CORNER_BLOCK, 256, "99.38", id="corner-256"),
        pytest.param(SNAKE, 512, "72.4", id="snake-512"),
        pytest.param(CORNER_BLOCK, 512, "83.4", id="corner-512"),
    ],
)
def test_an_endgame(request, tmp_path, target, picture, goal, percent):
    started = time.process_time()
    chance, afterstates = chance_of(picture, goal, tmp_path, usable_cores())
    nanoseconds = 1e9 * (time.process_time() - started) / afterstates
    assert round(100 * chance, len(percent.partition(".")[2])) == float(percent)
    what, detail = (
        f"solving {request.node.callspec.id}",
        f"{chance:.4%}, {afterstates:,} afterstates",
    )
    target(what, nanoseconds, at_most=600, unit=" ns an afterstate", detail=detail)


@pytest.mark.skipif(usable_cores() < 2, reason="needs two cores")
def test_eleven_free_cells_on_two_threads(tmp_path, target):
    results, seconds = [], []
    for threads in (1, 2):
        started = time.perf_counter()
        results.append(chance_of(ELEVEN_FREE_CELLS, 32, tmp_path, threads))
        seconds.append(time.perf_counter() - started)
    assert results[0] == results[1]
    detail = "{:.4%}, {:,} afterstates".format(*results[0]) + f", {seconds[0]:.1f} s on one"
    target("solving on two threads", seconds[0] / seconds[1], at_least=1.5, unit="×", detail=detail)


@pytest.mark.parametrize(("tile", "chance"), [(256, 0.9981), (512, 0.9081), (1024, 0.4704)])
def test_drop_merge_3x5_has_the_chances_of_an_independent_solver(
    tile, chance, tmp_path, monkeypatch
):
    monkeypatch.setenv("DROPMERGE_CACHE_DIR", os.fspath(tmp_path))
    solution = solve(DropRules(3, 5), target=tile)
    solution.path.unlink()
    assert solution.chance == pytest.approx(chance, abs=1e-4)
