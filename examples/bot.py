"""A bot with a search of its own: expectimax on ``position``, for either game.

Usage: python bot.py [2048|drop] [GAME_NUMBER]
"""

import functools
import sys

from dropmerge import DropMerge, DropPosition, Game2048, Position2048

Position = Position2048 | DropPosition

DEPTH = 2


def room(position: Position) -> int:
    """Our own idea of a good position: empty cells. ``after.value()`` would give dropmerge's."""
    if isinstance(position, DropPosition):
        return sum(position.rows - len(stack) for stack in position.stacks)
    return sum(row.count(0) for row in position.board)


def move_value(position: Position, move: int | str, depth: int) -> float:
    """The mean, over what chance can bring after a move, of what the best play is then worth."""
    after, _points = position.afterstate(move)
    return sum(chance * value(outcome, depth - 1) for outcome, chance in after.outcomes())


@functools.lru_cache(maxsize=100_000)  # Positions are immutable and hashable.
def value(position: Position, depth: int) -> float:
    if position.is_over:
        return -100
    if depth == 0:
        return room(position)
    return max(move_value(position, move, depth) for move in position.legal_moves)


def choose(position: Position) -> int | str:
    return max(position.legal_moves, key=lambda move: move_value(position, move, DEPTH))


def main(name: str = "2048", seed: str = "482137") -> None:
    game = DropMerge(seed=int(seed)) if name == "drop" else Game2048(seed=int(seed))
    while not game.is_over:
        game.play(choose(game.position))
    print(game)
    print(f"score {game.score} after {game.move_count} moves")


if __name__ == "__main__":
    main(*sys.argv[1:])
