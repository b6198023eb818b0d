"""2048."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from dropmerge import _inputs, _packed
from dropmerge._engine import ENGINE, check, lib
from dropmerge._game import Game, Start
from dropmerge._packed import Grid
from dropmerge._position import Position2048
from dropmerge._types import Direction, Move

if TYPE_CHECKING:
    from typing_extensions import Self

# ``play`` is all overhead, so what it uses is looked up once, here.
_play = lib.dm_py_play
_legal = lib.dm_py_legal
_LEGAL = _packed.LEGAL_DIRECTIONS
# By type first, because 1.0 and True would find the entry for 1.
_CODES: dict[type, dict[Move, int]] = {
    Direction: {direction: int(direction) for direction in Direction},
    int: {int(direction): int(direction) for direction in Direction},
    str: {direction.name.lower(): int(direction) for direction in Direction},
}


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
    _position_type = Position2048

    def __init__(self, size: int = 4, seed: int | None = None) -> None:
        size = _inputs.side("size", size, _inputs.SIZES_2048)
        seed = _inputs.game_number(seed)
        self._begin(lib.dm_py_new(ENGINE, lib.DM_2048, size, size, seed), Start(seed))

    @classmethod
    def from_board(
        cls, board: Iterable[Iterable[int]], *, seed: int | None = None, score: int = 0
    ) -> "Self":
        """A game that starts from rows of tile values, top first, with 0 for empty."""
        return cls._at(_packed.pack_board(board), seed, score)

    def play(self, move: Move, spawn: tuple[int, int, int] | None = None) -> bool:
        """Slide the tiles. False, with nothing changed, if none would move.

        ``move`` is a Direction, its number or its name. ``spawn`` is the ``(row, column, value)``
        of the new tile, for a game dealt elsewhere.
        """
        try:
            code = _CODES[type(move)][move]
        except KeyError:
            code = -1
        if code < 0:
            code = _inputs.direction_code(move)
        status = _play(self._core, code) if spawn is None else self._play_with(code, spawn)
        if not status:
            return True
        if status != lib.DM_REFUSED:
            check(status)
        return False

    def _play_with(self, code: int, spawn: object) -> int:
        parts = _inputs.items("spawn", spawn)
        if len(parts) != 3:
            raise ValueError(f"spawn must be (row, column, value), not {_inputs.quote(spawn)}")
        row = _inputs.integer_in("the spawn's row", parts[0], 0, self.size - 1)
        column = _inputs.integer_in("the spawn's column", parts[1], 0, self.size - 1)
        value = _inputs.integer("the spawn's value", parts[2])
        if value not in (2, 4):
            raise ValueError(f"a spawn is a 2 or a 4, not {_inputs.quote(value)}")
        status: int = lib.dm_py_play_tile(self._core, code, row, column, value // 2)
        if status == lib.DM_ERROR_TILE:
            raise ValueError(
                f"spawn {(row, column, value)}: row {row}, column {column} is not empty after "
                f"moving {Direction(code).name.lower()}"
            )
        return status

    def _moves(self) -> tuple[Move, ...]:
        return _packed.DIRECTIONS

    @property
    def legal_moves(self) -> tuple[Direction, ...]:
        return _LEGAL[_legal(self._core)]  # type: ignore[no-any-return]

    @property
    def board(self) -> Grid:
        """Rows of tile values, top first, with 0 for empty."""
        return _packed.grid_of(self._packed)

    @property
    def size(self) -> int:
        return self._packed[_packed.COLUMNS]

    @property
    def target(self) -> int:
        """The tile that wins."""
        return self.position.target

    @property
    def is_won(self) -> bool:
        """Whether the board holds the target or more. Play goes on."""
        return self.position.is_won
