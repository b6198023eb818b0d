"""One game being played, with its best score. Every change is saved."""

import datetime
from typing import Generic, TypeVar

from dropmerge import DropMerge, Game2048
from dropmerge._apps.play.boards import Board, Game
from dropmerge._apps.play.keeper import Keeper
from dropmerge._base.types import Move

G = TypeVar("G", Game2048, DropMerge)


def in_progress(game: Game | None) -> bool:
    """Whether the player would miss this game."""
    return game is not None and game.move_count > 0 and not game.is_over


def day_of(game: Game) -> datetime.date | None:
    return game.day if isinstance(game, DropMerge) else None


class Session(Generic[G]):
    def __init__(self, game: G, keeper: Keeper, *, practice: bool = False) -> None:
        self.game: G = game
        self.board = Board.of(game, practice=practice)
        self.day = day_of(game) if self.board.daily else None
        self._keeper = keeper
        self._day_key = self.day.isoformat() if self.day else ""

    @property
    def best_score(self) -> int:
        return self._keeper.best_score(self.board, self._day_key)

    def play(self, move: Move) -> bool:
        return self._saved(self.game.play(move))

    def undo(self) -> bool:
        return self._saved(self.game.undo())

    def save(self) -> None:
        self._keeper.save(self.game, self._day_key, practice=self.board.practice)

    def _saved(self, changed: bool) -> bool:
        if changed:
            self.save()
        return changed
