"""What a review finds."""

import heapq
from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

from dropmerge._base import inputs
from dropmerge._base.types import Move
from dropmerge._games.drop_merge import DropMerge
from dropmerge._games.game_2048 import Game2048
from dropmerge._games.position import DropPosition, Position2048

_WORST_MOVES = 3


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


@dataclass(frozen=True, repr=False)
class Review:
    """A reviewed game. Values, losses and luck are in ``unit``, and ``str()`` is the summary.

    ``hint_game`` is the same game number as the hint plays it, or None if the game began from a
    position, or holds an edit or a tile given by hand. It is not over if the hint outlasted the
    game by far.
    """

    game: Game2048 | DropMerge
    unit: str
    moves: tuple[ReviewedMove, ...]
    hint_game: Game2048 | DropMerge | None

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

    def html(self, *, title: str | None = None) -> str:
        """A page that needs no other file: the summary, a chart, the worst moves and every move."""
        from dropmerge._analysis.review import page

        if not isinstance(title, str | None):
            raise TypeError(f"title must be a str, not {inputs.quote(title)}")
        return page.write(self, title)

    def __str__(self) -> str:
        from dropmerge._analysis.review import words

        return words.report(self)

    def __repr__(self) -> str:
        return f"<Review of {len(self.moves)} moves, accuracy {self.accuracy:.0%}>"


# Pickles name a class by its module, and only the public name is promised.
for _public in (Review, ReviewedMove):
    _public.__module__ = "dropmerge"
