"""What a review finds."""

import heapq
from dataclasses import dataclass
from math import fsum
from typing import Literal, NamedTuple

from dropmerge._base.types import Move
from dropmerge._games.drop_merge import DropMerge
from dropmerge._games.game_2048 import Game2048
from dropmerge._games.position import DropPosition, Position2048

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

# The share of its position's value that a move must give up, to earn a grade.
INACCURACY_SHARE = 0.01
MISTAKE_SHARE = 0.04

_WORST_MOVES = 3
_WIDEST_GAP = 10  # Between key moves; one slip often leads to another.


class ReviewedMove(NamedTuple):
    """One move, counted from 1, with the position in which it was chosen.

    ``value`` is what the ``best`` move was worth, and ``loss`` how much less ``played`` was.
    ``luck`` is the value of the tile that followed, less the average of all that could have.
    """

    number: int
    position: Position2048 | DropPosition
    played: Move
    best: Move
    value: float
    loss: float
    luck: float
    is_blunder: bool

    @property
    def grade(self) -> Grade:
        """By the share of ``value`` that it gave up, and "blunder" exactly when ``is_blunder``."""
        if self.is_blunder:
            return "blunder"
        if self.loss > MISTAKE_SHARE * self.value:
            return "mistake"
        if self.loss > INACCURACY_SHARE * self.value:
            return "inaccuracy"
        return "good" if self.loss else "best"


@dataclass(frozen=True, repr=False)
class Findings:
    """The figures of a ``Review``."""

    game: Game2048 | DropMerge
    unit: str
    moves: tuple[ReviewedMove, ...]
    hint_game: Game2048 | DropMerge | None
    level: float | None = None
    lead: tuple[float, ...] = ()

    @property
    def accuracy(self) -> float:
        """Of the moves that offered a choice, the share that lost nothing. 1 if there was none."""
        choices = [move for move in self.moves if len(move.position.legal_moves) > 1]
        return sum(not move.loss for move in choices) / len(choices) if choices else 1.0

    @property
    def total_loss(self) -> float:
        return fsum(move.loss for move in self.moves)

    @property
    def total_luck(self) -> float:
        return fsum(move.luck for move in self.moves)

    @property
    def worst(self) -> tuple[ReviewedMove, ...]:
        """The few moves that lost most, the worst first."""
        losing = (move for move in self.moves if move.loss)
        return tuple(heapq.nlargest(_WORST_MOVES, losing, key=lambda move: move.loss))

    @property
    def key_moves(self) -> tuple[ReviewedMove, ...]:
        """Like ``worst``, but of moves that stand apart, as neighbours teach the same lesson."""
        gap, chosen = min(2 + len(self.moves) // 20, _WIDEST_GAP), list[ReviewedMove]()
        for move in sorted(self.moves, key=lambda move: -move.loss):
            if not move.loss or len(chosen) == _WORST_MOVES:
                break
            if all(abs(move.number - other.number) >= gap for other in chosen):
                chosen.append(move)
        return tuple(chosen)


# Pickles name a class by its module, and only the public name is promised.
ReviewedMove.__module__ = "dropmerge"
