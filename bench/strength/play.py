"""Plays a row's games, with a clock on every hint."""

import functools
import hashlib
import itertools
import time
from typing import Any, NamedTuple

from bench.strength import blocks, luck
from bench.strength.results import End, Timing
from bench.strength.rows import BOARDS, CHANCES_COME_TRUE, EXACT_CHANCES, OPTIMUM, WHOLE_GAMES, Row
from bench.strength.starts import ENDGAMES, STARTS
from dropmerge import Game2048, read_board, write_board

_SAMPLE_MOVES = 3000
_PROBE_MOVES = 200
_HEX = "top-left-first"
_FEWEST_LARGE_TILES_TO_KEEP = 4


class Origin(NamedTuple):
    """The board with which a block of a whole game began."""

    seed: int
    block: int
    board: str


def play_game(row: Row, options: dict[str, Any], seed: int) -> tuple[End, Timing]:
    if row in CHANCES_COME_TRUE:
        play = _play_for_a_chance if row.board.startswith("drop") else _play_for_the_next_tile
        return play(row, options, seed)
    if row in EXACT_CHANCES:
        return _compare_chance(row, options, seed)
    game = STARTS[row.start](BOARDS[row.board](seed=seed))
    if row.board.startswith("drop") and row.group in ("trained", "target"):
        return _play_noting_luck(game, options)
    score_before, timing = game.score, _timing_for(game, options)
    loss, block, boards = 0.0, 0, {}
    while not game.is_over and game.move_count != row.most_moves:
        if row.until and game.max_tile >= row.until:
            break
        if row == WHOLE_GAMES and _block_of(game) > block:
            block += 1
            if blocks.large_tiles_of(block) >= _FEWEST_LARGE_TILES_TO_KEEP:
                boards[str(block)] = write_board(game.board, hex=_HEX)
        move = _timed_hint(game, options, timing)
        if row == OPTIMUM:
            exact = game.hint(evaluator="exact")
            loss += exact.values[exact.move] - exact.values[move]
        game.play(move)
    end = End(game.score - score_before, game.max_tile, game.move_count)
    if row == WHOLE_GAMES:
        return end._replace(last_block=block, boards=boards), timing
    return end._replace(loss=round(loss, 2)) if row == OPTIMUM else end, timing


def _play_noting_luck(game: Any, options: dict[str, Any]) -> tuple[End, Timing]:
    target, timing, all_luck = options.get("target"), _timing_for(game, options), 0.0
    while not game.is_over and not (target and game.max_tile >= target):
        before, move = game.position, _timed_hint(game, options, timing)
        game.play(move)
        all_luck += luck.of_deal(before, move, game.position, target)
    return End(game.score, game.max_tile, game.move_count, luck=round(all_luck, 4)), timing


def _careless_game(row: Row, seed: int) -> Any:
    return STARTS["beginner" if seed // 10 % 2 else "random"](BOARDS[row.board](seed=seed))


def _play_for_a_chance(row: Row, options: dict[str, Any], seed: int) -> tuple[End, Timing]:
    """The game numbers take turns at seeking a tile whose chance is in each tenth of the range."""
    game, sought = _careless_game(row, seed), (seed % 10 + 0.5) / 10

    def distance(tile: int) -> float:
        return abs(max(game.hint(depth=1, target=tile, **options).values.values()) - sought)

    target = min((game.max_tile << doublings for doublings in range(1, 12)), key=distance)
    hint = game.hint(target=target, **options)
    end, timing = _play_noting_luck(game, options | {"target": target})
    return end._replace(target=target, chance=round(hint.values[hint.move], 4)), timing


def _play_for_the_next_tile(row: Row, options: dict[str, Any], seed: int) -> tuple[End, Timing]:
    game = STARTS[row.start](BOARDS[row.board](seed=seed))
    target, timing = 2 * game.max_tile, _timing_for(game, options)
    hint = game.hint(target=target, **options)
    while not game.is_over and game.max_tile < target:
        game.play(_timed_hint(game, options | {"target": target}, timing))
    chance = round(hint.values[hint.move], 4)
    return End(game.score, game.max_tile, game.move_count, target=target, chance=chance), timing


def _compare_chance(row: Row, options: dict[str, Any], seed: int) -> tuple[End, Timing]:
    game, target = _careless_game(row, seed), options["target"]
    end, timing = End(game.score, game.max_tile, 0), _timing_for(game, options)
    if game.max_tile >= target:
        return end, timing
    move = _timed_hint(game, options, timing)
    ours, exact = game.hint(**options), game.hint(target=target, evaluator="exact")
    return end._replace(
        chance=round(ours.values[move], 4), exact=round(exact.values[move], 4)
    ), timing


def play_block(origin: Origin, options: dict[str, Any], seed: int) -> tuple[End, Timing]:
    game = Game2048.from_board(read_board(origin.board, hex=_HEX), seed=seed)
    timing = _timing_for(game, options)
    while not game.is_over and _block_of(game) == origin.block:
        game.play(_timed_hint(game, options, timing))
    end = End(game.score, game.max_tile, game.move_count)
    return end._replace(origin=[origin.seed, origin.block], is_lost=game.is_over), timing


def _block_of(game: Game2048) -> int:
    return blocks.block_at(sum(map(sum, game.board)))


def _timing_for(game: Any, options: dict[str, Any]) -> Timing:
    game.hint(depth=1, evaluator=options["evaluator"])  # The evaluator loads off the clock.
    return Timing()


def _timed_hint(game: Any, options: dict[str, Any], timing: Timing) -> Any:
    started = time.thread_time()
    hint = game.hint(**options)
    timing.record(time.thread_time() - started)
    return hint.move


@functools.cache
def fingerprint(board: str, evaluator: str) -> str:
    """A digest of the moves that the default hint makes, early in a game and late.

    Results are added together, and shown, only for as long as it stays the same.
    """
    starts = ["opening", "beginner", *(ENDGAMES if board == WHOLE_GAMES.board else [])]
    moves = []
    for start in starts:
        game = STARTS[start](BOARDS[board](seed=1))
        while not game.is_over and game.move_count < _PROBE_MOVES:
            game.play(game.hint(evaluator=evaluator).move)
        moves += [str(getattr(move, "value", move)) for move in game.history]
    return hashlib.sha256(" ".join(moves).encode()).hexdigest()[:12]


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
    timing, seeds = Timing(), itertools.count(1)
    while timing.hints < _SAMPLE_MOVES:
        game = BOARDS[row.board](seed=next(seeds))
        while not game.is_over and timing.hints < _SAMPLE_MOVES:
            game.play(_timed_hint(game, {"evaluator": row.evaluator, **limits}, timing))
    return timing.mean_ms
