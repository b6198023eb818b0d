"""The places to play. Each has its own game in progress and, under standard rules, a best score."""

import datetime
import re
from typing import Any, NamedTuple, TypeAlias

from dropmerge import Direction, DropMerge, DropRules, Game2048, Rules2048
from dropmerge._base.rules import house_rules

Game: TypeAlias = Game2048 | DropMerge


class Board(NamedTuple):
    game: str  # "2048" or "drop"
    columns: int
    rows: int
    daily: bool = False
    house: tuple[tuple[str, int | None], ...] = ()  # The settings that are not the defaults

    @classmethod
    def of(cls, game: Game) -> "Board":
        house = tuple(house_rules(game.rules).items())
        if isinstance(game, Game2048):
            return cls("2048", game.columns, game.rows, house=house)
        return cls("drop", game.columns, game.rows, daily=game.day is not None, house=house)

    @classmethod
    def from_key(cls, key: str) -> "Board | None":
        match = re.fullmatch(r"(2048|drop) (\d)x(\d)( daily)?((?: \w+=\w+)*)", key)
        if not match:
            return None
        try:
            settings = (setting.split("=") for setting in match[5].split())
            house = tuple((name, None if text == "None" else int(text)) for name, text in settings)
            board = cls(match[1], int(match[2]), int(match[3]), bool(match[4]), house)
            return board if cls.of(board.new_game()) == board else None
        except (TypeError, ValueError):
            return None

    @property
    def key(self) -> str:
        """Its name in the database, which never changes."""
        house = "".join(f" {name}={value}" for name, value in self.house)
        return f"{self.game} {self.columns}x{self.rows}{' daily' * self.daily}{house}"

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


def counts_for_best(game: Game) -> bool:
    """Other rules, an edit or a tile given by hand would make scores that cannot be compared."""
    return game.is_as_dealt and not house_rules(game.rules)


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
