"""The positions that games start from. Each follows from the game's number alone."""

import functools
import random
from collections.abc import Callable
from typing import Any, NamedTuple

from dropmerge import DISCARD, Direction, Game2048, read_board

_SLIPS = 0.15
_CORNER_HABIT = [Direction.DOWN, Direction.LEFT, Direction.RIGHT, Direction.UP]


class Endgame(NamedTuple):
    board: str
    goal: int
    published: float  # the chance of the last small tile, with the large ones held in place


# The boards and their figures are from analysis/README.md of macroxue/2048-ai (commit fee3359).
ENDGAMES = {
    "snake-16384": Endgame("1024 2048 4096 8192/512 256 128 64/2 2 2 4/. . 2 2", 16384, 0.976849),
    "snake-32768": Endgame(
        "16384 4096 1024 256/8192 2048 512 128/2 2 2 4/. . 2 2", 32768, 0.782384
    ),
    "corner-16384": Endgame("8192 2048 512 ./4096 1024 256 ./128 64 4 2/2 2 2 2", 16384, 0.990791),
    "corner-32768": Endgame(
        "16384 8192 1024 ./4096 2048 512 ./256 128 4 2/2 2 2 2", 32768, 0.811834
    ),
}


def _random_move(position: Any, chance: random.Random) -> Any:
    """In Drop Merge it discards only when stuck."""
    return chance.choice([move for move in position.legal_moves if move != DISCARD] or [DISCARD])


def _beginners_move(position: Any, chance: random.Random) -> Any:
    """The largest merge in sight, or else a habit; and now and then a slip."""
    if chance.random() < _SLIPS:
        return _random_move(position, chance)
    return min(
        position.legal_moves,
        key=lambda move: (-position.afterstate(move)[1], _reluctance(position, move)),
    )


def _reluctance(position: Any, move: Any) -> tuple[int, ...]:
    """Keep to a corner; or drop on the closest larger tile, and discard rather than bury."""
    if isinstance(move, Direction):
        return (_CORNER_HABIT.index(move),)
    if move == DISCARD:
        return (2,)
    stack = position.stacks[move]
    if not stack:
        return (1,)
    return (0, stack[-1]) if stack[-1] > position.now else (3, len(stack))


def _part_way(
    game: Any,
    player: Callable[[Any, random.Random], Any],
    shares: tuple[float, float] = (0.25, 0.9),
) -> Any:
    """A new game from somewhere between these shares of the player's."""
    chance = random.Random(game.seed)
    while not game.is_over:
        game.play(player(game.position, chance))
    moves = game.history
    game.restart()
    for move in moves[: int(len(moves) * chance.uniform(*shares))]:
        game.play(move)
    return game.copy(seed=game.seed)


def _with_a_65536(game: Game2048) -> Game2048:
    """A beginner's board, one of whose largest tiles is far larger than it should be."""
    game = _part_way(game, _beginners_move)
    board = [list(row) for row in game.board]
    row = next(row for row in board if game.max_tile in row)
    row[row.index(game.max_tile)] = 65536
    return Game2048.from_board(board, seed=game.seed)


def _from_text(board: str, game: Game2048) -> Game2048:
    return Game2048.from_board(read_board(board), seed=game.seed)


STARTS: dict[str, Callable[[Any], Any]] = {
    "opening": lambda game: game,
    "random": lambda game: _part_way(game, _random_move),
    "beginner": lambda game: _part_way(game, _beginners_move),
    "nearly-lost": lambda game: _part_way(game, _beginners_move, (0.98, 1)),
    "65536": _with_a_65536,
    **{name: functools.partial(_from_text, endgame.board) for name, endgame in ENDGAMES.items()},
}
