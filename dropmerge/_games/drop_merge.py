"""Drop Merge."""

import datetime
from collections.abc import Iterable
from typing import TYPE_CHECKING

from dropmerge._base import inputs
from dropmerge._base.types import DISCARD, Move
from dropmerge._core import packing
from dropmerge._core.engine import check, ffi, lib
from dropmerge._core.packing import Grid
from dropmerge._games.game import Game, with_native_play
from dropmerge._games.position import DropPosition

if TYPE_CHECKING:
    from typing_extensions import Self

_KIND: int = lib.DM_DROP_MERGE


@with_native_play("move, deal=None")
class DropMerge(Game[DropPosition]):
    """A game of Drop Merge, on 2 to 8 columns and rows. ``seed=None`` picks a game number.

    >>> game = DropMerge.from_stacks([[8, 4, 2], [], []], now=2, next=4, rows=3, seed=7)
    >>> game.play(0)
    True
    >>> game.stacks, game.score
    (((16,), (), ()), 28)
    """

    __slots__ = ()
    __module__ = "dropmerge"
    _kind = _KIND

    def __init__(self, columns: int = 4, rows: int = 6, seed: int | None = None) -> None:
        if not self._open(_KIND, columns, rows, seed):
            columns = inputs.side("columns", columns, inputs.SIDES_DROP)
            rows = inputs.side("rows", rows, inputs.SIDES_DROP)
            self._open(_KIND, columns, rows, inputs.game_number(seed))
        self._origin = ()

    @classmethod
    def from_stacks(
        cls,
        stacks: Iterable[Iterable[int]],
        now: int,
        next: int,
        *,
        rows: int = 6,
        discards: int = 1,
        seed: int | None = None,
        score: int = 0,
    ) -> "Self":
        """A game that starts from columns of tile values, bottom first, and a hand."""
        return cls._at(packing.pack_stacks(stacks, now, next, rows, discards), seed, score)

    @classmethod
    def daily(cls, columns: int = 4, rows: int = 6, day: datetime.date | None = None) -> "Self":
        """The game that everyone plays on that day, by default today by the local calendar."""
        columns = inputs.side("columns", columns, inputs.SIDES_DROP)
        rows = inputs.side("rows", rows, inputs.SIDES_DROP)
        if day is None:
            day = datetime.date.today()
        if not isinstance(day, datetime.date):
            raise TypeError(f"day must be a datetime.date, not {inputs.quote(day)}")
        seed = ffi.new("uint32_t *")
        check(lib.dm_daily_seed(columns, rows, day.year, day.month, day.day, seed))
        game = cls(columns, rows, seed[0])
        game._origin = None, 0, datetime.date(day.year, day.month, day.day)
        return game

    def play(self, move: Move, deal: int | None = None) -> bool:
        """Drop Now into a column, counted from 0, or ``DISCARD`` it.

        False, with nothing changed, if the column refuses it or no Discard is left. ``deal`` is
        the new Next, for a game dealt elsewhere.
        """
        code = inputs.drop_code(move, self.columns)
        return not self._play_code(code, 0 if deal is None else inputs.rank_of("deal", deal))

    def _moves(self) -> tuple[Move, ...]:
        return (*range(self.columns), DISCARD)

    @property
    def stacks(self) -> Grid:
        """Columns of tile values, bottom first."""
        return self._tiles

    @property
    def columns(self) -> int:
        return self._packed[packing.COLUMNS]

    @property
    def rows(self) -> int:
        return self._packed[packing.ROWS]

    @property
    def now(self) -> int:
        """The tile to play."""
        return packing.VALUES[self._packed[packing.NOW]]

    @property
    def next(self) -> int:
        """The tile after that."""
        return packing.VALUES[self._packed[packing.NEXT]]

    @property
    def discards_left(self) -> int:
        return self._packed[packing.DISCARDS]

    @property
    def day(self) -> datetime.date | None:
        """The date of a daily game, or None."""
        return self._start.day
