"""The places to play. Each has its own game in progress and its own best score."""

import datetime
import re
from typing import NamedTuple, TypeAlias

from dropmerge import Direction, DropMerge, Game2048

Game: TypeAlias = Game2048 | DropMerge


class Board(NamedTuple):
    game: str  # "2048" or "drop"
    columns: int
    rows: int
    daily: bool = False

    @classmethod
    def of(cls, game: Game) -> "Board":
        if isinstance(game, Game2048):
            return cls("2048", game.size, game.size)
        return cls("drop", game.columns, game.rows, daily=game.day is not None)

    @classmethod
    def from_key(cls, key: str) -> "Board | None":
        match = re.fullmatch(r"(2048|drop) (\d)x(\d)( daily)?", key)
        if not match:
            return None
        board = cls(match[1], int(match[2]), int(match[3]), daily=bool(match[4]))
        try:
            return board if cls.of(board.new_game()) == board else None
        except ValueError:
            return None

    @property
    def key(self) -> str:
        """Its name in the database, which never changes."""
        return f"{self.game} {self.columns}x{self.rows}{' daily' * self.daily}"

    @property
    def title(self) -> str:
        return f"{'2048' if self.game == '2048' else 'Drop Merge'} {self.columns}×{self.rows}"

    def new_game(self, *, seed: int | None = None, day: datetime.date | None = None) -> Game:
        if self.game == "2048":
            return Game2048(size=self.rows, seed=seed)
        if self.daily:
            return DropMerge.daily(self.columns, self.rows, day)
        return DropMerge(self.columns, self.rows, seed=seed)


STANDARD = (
    *(Board("2048", size, size) for size in (3, 4, 5)),
    *(Board("drop", columns, rows) for columns, rows in ((3, 5), (4, 6), (5, 7))),
)
FIRST = Board("2048", 4, 4)


def move_name(move: int | str) -> str:
    """A move in a player's words. Columns count from 1, like their keys."""
    if isinstance(move, Direction):
        return move.name.lower()
    return f"column {move + 1}" if isinstance(move, int) else move
