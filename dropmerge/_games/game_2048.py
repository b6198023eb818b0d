"""2048."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from dropmerge._base import inputs
from dropmerge._base.types import Direction, Move
from dropmerge._core import packing
from dropmerge._core.engine import lib
from dropmerge._core.packing import Grid
from dropmerge._games.game import Game, with_native_play
from dropmerge._games.position import Position2048

if TYPE_CHECKING:
    from typing_extensions import Self

_KIND: int = lib.DM_2048


@with_native_play("move, spawn=None")
class Game2048(Game[Position2048]):
    """A game of 2048 on a board of 3, 4 or 5 cells a side. ``seed=None`` picks a game number.

    >>> game = Game2048(seed=482137)
    >>> game.play("left")
    True
    >>> print(game)
    . . . .
    2 . . .
    2 . . .
    . 2 . .
    """

    __slots__ = ()
    __module__ = "dropmerge"
    _kind = _KIND

    def __init__(self, size: int = 4, seed: int | None = None) -> None:
        if not self._open(_KIND, size, size, seed):
            size = inputs.side("size", size, inputs.SIZES_2048)
            self._open(_KIND, size, size, inputs.game_number(seed))
        self._origin = ()

    @classmethod
    def from_board(
        cls, board: Iterable[Iterable[int]], *, seed: int | None = None, score: int = 0
    ) -> "Self":
        """A game that starts from rows of tile values, top first, with 0 for empty."""
        return cls._at(packing.pack_board(board), seed, score)

    def play(self, move: Move, spawn: tuple[int, int, int] | None = None) -> bool:
        """Slide the tiles. False, with nothing changed, if none would move.

        ``move`` is a Direction, its number or its name. ``spawn`` is the ``(row, column, value)``
        of the new tile, for a game dealt elsewhere.
        """
        code = inputs.direction_code(move)
        status = self._play_code(code) if spawn is None else self._play_with(code, spawn)
        return not status

    def _play_with(self, code: int, spawn: object) -> int:
        parts = inputs.items("spawn", spawn)
        if len(parts) != 3:
            raise ValueError(f"spawn must be (row, column, value), not {inputs.quote(spawn)}")
        row = inputs.integer_in("the spawn's row", parts[0], 0, self.size - 1)
        column = inputs.integer_in("the spawn's column", parts[1], 0, self.size - 1)
        value = inputs.integer("the spawn's value", parts[2])
        if value not in (2, 4):
            raise ValueError(f"a spawn is a 2 or a 4, not {inputs.quote(value)}")
        status = self._play_code(code, value // 2, row, column)
        if status == lib.DM_ERROR_TILE:
            raise ValueError(
                f"spawn {(row, column, value)}: row {row}, column {column} is not empty after "
                f"moving {Direction(code).name.lower()}"
            )
        return status

    def _moves(self) -> tuple[Move, ...]:
        return packing.DIRECTIONS

    if TYPE_CHECKING:

        @property
        def legal_moves(self) -> tuple[Direction, ...]: ...

    @property
    def board(self) -> Grid:
        """Rows of tile values, top first, with 0 for empty."""
        return self._tiles

    @property
    def size(self) -> int:
        return self._packed[packing.COLUMNS]

    @property
    def target(self) -> int:
        """The tile that wins."""
        return self.position.target

    @property
    def is_won(self) -> bool:
        """Whether the board holds the target or more. Play goes on."""
        return self.position.is_won
