"""What a host asks of hints: speed with its own evaluator, a prompt stop, and its memory back."""

import itertools
import shutil
import threading
import time

import numpy as np
import pytest

from bench.test_footprint import measure, needs_linux
from bench.test_latency import middle_of_a_game
from dropmerge import Evaluator, Game2048, reference
from tests.helpers import ROOT, STANDARD_BOARDS, play_randomly

ROW_WEIGHTS = np.random.default_rng(0).random(1 << 16, np.float32)
PLACES = np.array([1, 16, 256, 4096])


def line_network(afterstates):
    """An n-tuple network over the rows and columns of 4x4, as a researcher would write it."""
    lines = np.concatenate([afterstates, afterstates.transpose(0, 2, 1)], axis=1)
    return ROW_WEIGHTS[lines @ PLACES].sum(axis=1)


def test_a_numpy_evaluator_at_depth_3(race, target):
    game = play_randomly(Game2048(seed=1_000_000), 60)
    evaluator = Evaluator.from_function(line_network, game.rules)
    position = reference.Game2048.from_board(game.board).position
    answers = {}

    def one_leaf(after):
        ranks = [[max(tile.bit_length() - 1, 0) for tile in row] for row in after.board]
        return float(line_network(np.array([ranks], np.uint8))[0])

    def ours():
        answers["ours"] = game.hint(evaluator=evaluator, depth=3).values
        return 1

    def plain():
        outlooks = reference.expectimax(position, one_leaf, depth=3, unit="value")
        answers["plain"] = {move: outlook.value for move, outlook in outlooks.items()}
        return 1

    fast, slow = race(ours, plain, rounds=5)
    assert answers["ours"] == pytest.approx(answers["plain"], rel=1e-5)
    what = "depth 3 with a NumPy evaluator, against reference.expectimax"
    detail = f"{1000 / fast:.2f} against {1000 / slow:,.0f} ms"
    target(what, fast / slow, at_least=50, unit="×", detail=detail)


@pytest.mark.parametrize("threads", [1, 2])
def test_stop(target, threads):
    def delay(position, after):
        stop, set_at = threading.Event(), []
        threading.Timer(after, lambda: (set_at.append(time.perf_counter()), stop.set())).start()
        position.hint(time=3, stop=stop, threads=threads)
        return time.perf_counter() - set_at[0]

    positions = [middle_of_a_game(board) for board in STANDARD_BOARDS if board.columns > 3]
    delays = list(itertools.starmap(delay, itertools.product(positions, [0.002, 0.03, 0.2])))
    what, detail = f"stop.set() to the return, threads={threads}", f"slowest of {len(delays)}"
    target(what, 1000 * max(delays), at_most=20, unit=" ms", detail=detail)


@needs_linux
def test_memory_once_all_hints_have_ended(target):
    size = measure("""
        import threading

        game = Game2048(seed=1)
        game.hint(depth=1)
        before = resident()
        for limits in {"time": 0.5}, {"time": 0.1}, {}, {"time": 0.5, "threads": 2}:
            threads = [threading.Thread(target=game.hint, kwargs=limits) for _ in range(64)]
            for thread in threads:
                thread.start()
            for thread in threads:
                thread.join()
        game.hint(time=1)
        print(resident() - before)
    """)
    target("memory held after 64 threads have hinted", size / 1e6, at_most=40, unit=" MB")


def test_five_evaluator_files_in_turn(race, target, tmp_path):
    shipped = ROOT / "dropmerge" / "evaluators" / "2048-3x3.dmev"
    files = [shutil.copy(shipped, tmp_path / f"{number}.dmev") for number in range(5)]
    game = Game2048(size=3, seed=1)

    def in_turn(paths):
        return len([game.hint(evaluator=path) for path in paths * 10])

    five, four = race(lambda: in_turn(files), lambda: in_turn(files[:4]), rounds=5)
    target("a hint with five files in turn, over four", four / five, at_most=1.2, unit="×")
