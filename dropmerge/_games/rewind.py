"""A game as it stood earlier, which undo cannot give beyond its reach."""

from typing import TypeVar, cast

from dropmerge._core import log
from dropmerge._games.drop_merge import DropMerge
from dropmerge._games.game_2048 import Game2048

G = TypeVar("G", bound=Game2048 | DropMerge)


def before_move(game: G, number: int) -> G:
    """A copy just before this move, counted from 1, with the same tiles to come and all Undos."""
    steps = log.steps_of(game._log())
    places = [at for at, step in enumerate(steps) if step[0] != log.EDIT]
    earlier = cast(G, game.copy())
    earlier.restart()
    earlier._replay(b"".join(steps[: places[number - 1]]))
    return earlier
