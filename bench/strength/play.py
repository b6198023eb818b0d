"""Plays a row's games, with a clock on every hint."""

import time
from typing import Any, NamedTuple

from bench.strength.results import Timing
from bench.strength.rows import BOARDS, OPTIMUM, Row
from bench.strength.starts import STARTS

_SAMPLE_MOVES = 3000


class Played(NamedTuple):
    seed: int
    end: tuple[int, int, int]
    timing: Timing
    loss: float | None


def play_game(row: Row, options: dict[str, Any], seed: int) -> Played:
    game = STARTS[row.start](BOARDS[row.board](seed=seed))
    score_before, timing = game.score, Timing()
    loss = 0.0 if row == OPTIMUM else None
    game.hint(depth=1, evaluator=options["evaluator"])  # The evaluator loads off the clock.
    while not game.is_over and game.move_count != row.most_moves:
        if row.until and game.max_tile >= row.until:
            break
        move = _timed_hint(game, options, timing)
        if loss is not None:
            exact = game.hint(evaluator="exact")
            loss += exact.values[exact.move] - exact.values[move]
        game.play(move)
    return Played(seed, (game.score - score_before, game.max_tile, game.move_count), timing, loss)


def _timed_hint(game: Any, options: dict[str, Any], timing: Timing) -> Any:
    wall, processor = time.perf_counter(), time.thread_time()
    hint = game.hint(**options)
    timing.record(time.thread_time() - processor, time.perf_counter() - wall)
    return hint.move


def limits_for_time(row: Row, milliseconds: float) -> dict[str, int]:
    """Limits under which the row's hint takes at least this long, on average.

    They count nodes, as a clock would give the hint less on a busy machine. A hint that takes long
    enough by default is left alone, since it shares out its work better than any fixed limit.
    """
    limits: dict[str, int] = {}
    nodes = 10_000
    while (taken := _sample_ms(row, limits)) < milliseconds:
        nodes = round(nodes * (1.05 * milliseconds / taken if limits else 1))
        limits = {"nodes": nodes}
    return limits


def _sample_ms(row: Row, limits: dict[str, int]) -> float:
    timing, seed = Timing(), 0
    while timing.hints < _SAMPLE_MOVES:
        game = BOARDS[row.board](seed=(seed := seed + 1))
        while not game.is_over and timing.hints < _SAMPLE_MOVES:
            game.play(_timed_hint(game, {"evaluator": row.evaluator, **limits}, timing))
    return timing.mean_ms
