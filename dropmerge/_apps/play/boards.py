"""The places to play. Each has its own game in progress and, under standard rules, a best score."""

import datetime
import re
from typing import Any, NamedTuple, TypeAlias

from dropmerge import DropMerge, DropRules, Game2048, Rules2048
from dropmerge._base.rules import house_rules

Game: TypeAlias = Game2048 | DropMerge


class Board(NamedTuple):
    game: str  # "2048" or "drop"
    columns: int
    rows: int
    daily: bool = False
    house: tuple[tuple[str, int | None], ...] = ()  # The settings that are not the defaults
    practice: bool = False  # For a game from a file or a review, apart from the board's own

    @classmethod
    def of(cls, game: Game, *, practice: bool = False) -> "Board":
        house = tuple(house_rules(game.rules).items())
        if isinstance(game, Game2048):
            return cls("2048", game.columns, game.rows, False, house, practice)
        is_daily = game.day is not None and not practice
        return cls("drop", game.columns, game.rows, is_daily, house, practice)

    @classmethod
    def from_key(cls, key: str) -> "Board | None":
        match = re.fullmatch(r"(2048|drop) (\d)x(\d)( daily)?((?: \w+=\w+)*)( practice)?", key)
        if not match:
            return None
        try:
            settings = (setting.split("=") for setting in match[5].split())
            house = tuple((name, None if text == "None" else int(text)) for name, text in settings)
            board = cls(
                match[1], int(match[2]), int(match[3]), bool(match[4]), house, bool(match[6])
            )
            return board if cls.of(board.new_game(), practice=board.practice) == board else None
        except (TypeError, ValueError):
            return None

    @property
    def key(self) -> str:
        """Its name in the database, which never changes."""
        house = "".join(f" {name}={value}" for name, value in self.house)
        place = f"{' daily' * self.daily}{house}{' practice' * self.practice}"
        return f"{self.game} {self.columns}x{self.rows}{place}"

    @property
    def ordinary(self) -> "Board":
        """Where a new game of this board and rules is played."""
        return self._replace(daily=False, practice=False)

    @property
    def title(self) -> str:
        return f"{'2048' if self.game == '2048' else 'Drop Merge'} {self.columns}×{self.rows}"

    def new_game(self, *, seed: int | None = None, day: datetime.date | None = None) -> Game:
        settings: dict[str, Any] = dict(self.house)
        if self.game == "2048":
            return Game2048(rules=Rules2048(self.columns, self.rows, **settings), seed=seed)
        if self.daily:
            return DropMerge.daily(self.columns, self.rows, day)
        return DropMerge(rules=DropRules(self.columns, self.rows, **settings), seed=seed)


def counts_for_best(game: Game, board: Board) -> bool:
    """Other rules, an edit, a given tile or a second try make scores that cannot be compared."""
    return game.is_as_dealt and not board.house and not board.practice


STANDARD = (
    *(Board("2048", size, size) for size in (3, 4, 5)),
    *(Board("drop", columns, rows) for columns, rows in ((3, 5), (4, 6), (5, 7))),
)
FIRST = Board("2048", 4, 4)
