"""How soon a hint answers: in a new process, under a clock, after Ctrl-C, and on two threads."""

import functools
import itertools
import os
import signal
import statistics
import threading
import time

import pytest

from tests.helpers import STANDARD_BOARDS, run_python

on_every_board = pytest.mark.parametrize("board", STANDARD_BOARDS, ids=str)


@functools.cache
def middle_of_a_game(board):
    game = board.new(1_000_000)
    positions = []
    while not game.is_over and game.move_count < 2000:
        positions.append(game.position)
        game.play(game.hint(depth=2).move)
    return positions[len(positions) // 2]


def seconds_of(function, **arguments):
    started = time.perf_counter()
    function(**arguments)
    return time.perf_counter() - started


@on_every_board
def test_the_first_hint_of_a_process(target, board):
    def start_and_hint():
        run_python("-c", f"from dropmerge import *; {board.source}.hint()", check=True)

    seconds = statistics.median(seconds_of(start_and_hint) for _ in range(5))
    what = f"start Python, import, first hint on {board}"
    target(what, 1000 * seconds, at_most=100 if str(board) == "2048-4x4" else 500, unit=" ms")


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("limit", [0.001, 0.01, 0.1, 1])
def test_a_time_limit(target, limit, threads):
    positions = [middle_of_a_game(board) for board in STANDARD_BOARDS] * (1 if limit > 0.05 else 5)
    slowest = max(seconds_of(p.hint, time=limit, threads=threads) for p in positions)
    what, detail = f"hint(time={limit}, threads={threads})", f"slowest of {len(positions)}"
    target(what, 1000 * slowest, at_most=round(1100 * limit + 1, 1), unit=" ms", detail=detail)


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c(target, threads):
    def delay(position, after):
        timer = threading.Timer(after, signal.pthread_kill, (threading.get_ident(), signal.SIGINT))
        due = time.perf_counter() + after
        timer.start()
        with pytest.raises(KeyboardInterrupt):
            position.hint(depth=60, threads=threads)
        return time.perf_counter() - due

    positions = [middle_of_a_game(board) for board in STANDARD_BOARDS if board.columns > 3]
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        delays = list(itertools.starmap(delay, itertools.product(positions, [0.002, 0.03, 0.2])))
    finally:
        signal.signal(signal.SIGINT, handler)
    what, detail = f"Ctrl-C to KeyboardInterrupt, threads={threads}", f"slowest of {len(delays)}"
    target(what, 1000 * max(delays), at_most=100, unit=" ms", detail=detail)


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="needs two cores")
@on_every_board
def test_two_threads(race, target, board):
    position = middle_of_a_game(board)
    depths = (d for d in range(2, 64) if seconds_of(position.hint, depth=d) > 0.5)
    if (depth := next(depths, None)) is None:
        pytest.skip("no depth takes long enough on this board")

    def search(threads):
        return position.hint(depth=depth, threads=threads).depth / depth

    two, one = race(lambda: search(2), lambda: search(1), rounds=3)
    detail = f"depth {depth}: {1 / two:.2f} against {1 / one:.2f} s"
    target(f"threads=2 against 1 on {board}", two / one, at_least=1.6, unit="×", detail=detail)
