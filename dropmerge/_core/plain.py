"""The calls in users' inner loops, through cffi. csrc/python/speedups has the same in C.

These take plainly spelt moves to the engine. Any other call goes to a subclass's ``_play_checked``
or ``_afterstate_checked``, which reads the move and raises the errors.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from dropmerge._base import inputs
from dropmerge._base.types import Direction, GivenMove, MaybeNone, Move
from dropmerge._core import packing
from dropmerge._core.engine import CData, ffi, lib
from dropmerge._core.packing import BUFFER, SIZE, VALUES, Grid
from dropmerge._core.variant import Variant

P = TypeVar("P")
A = TypeVar("A")
M = TypeVar("M", bound=Move)

_play, _field = lib.dm_py_game_play, lib.dm_py_game_field
_LEGAL_MOVES: int = lib.DM_PY_LEGAL_MOVES
_NOT_STARTED = "this game has not started: its __init__ did not run"
_HANDLE = ffi.typeof("dm_py_game")
_WAS_PLAYED = {lib.DM_OK: True, lib.DM_REFUSED: False}
_PLAIN_DIRECTIONS = frozenset({int, Direction})
_COLUMNS = {column: column for column in range(inputs.DISCARD_CODE)}
_OUTCOMES = ffi.typeof(f"char[{lib.DM_PY_MAX_OUTCOMES * SIZE}]")
_ODDS = ffi.typeof(f"double[{lib.DM_PY_MAX_OUTCOMES}]")


def tiles_of(packed: bytes, /) -> Grid:
    """The rows of 2048, or the stacks of Drop Merge."""
    return packing.grid_of(packed) if packing.is_2048(packed) else packing.stacks_of(packed)


def max_tile_of(packed: bytes, /) -> int:
    return VALUES[max(packed[packing.RANKS :])]


def _new_state(kind: Any, variant: Variant, packed: bytes) -> Any:
    state = object.__new__(kind)
    state._variant, state._packed = variant, packed
    return state


def _plain_move(variant: Variant, move: Any) -> int:
    """The number of a plainly spelt move, which the board may yet lack; or else -1."""
    if type(move) is int or type(move) is variant.direction_class:
        return _COLUMNS.get(move, -1)
    return variant.moves_by_name.get(move, -1) if type(move) is str else -1


class State:
    __slots__ = ("_packed", "_variant")
    _packed: bytes
    _variant: Variant


class Position(State, Generic[A, M]):
    __slots__ = ()
    _afterstate_checked: Callable[..., tuple[A, int] | None]

    @property
    def legal_moves(self) -> tuple[M, ...]:
        """The moves that this position accepts."""
        mask = lib.dm_py_position_legal(self._variant.core, self._packed)
        return self._variant.moves_by_mask[mask]

    def afterstate(self, move: GivenMove) -> tuple[A, int] | MaybeNone:
        """The state after a move and before chance, and the move's points; None if refused."""
        variant, after = self._variant, ffi.new(BUFFER)
        code = _plain_move(variant, move)
        points = lib.dm_py_position_move(variant.core, self._packed, code, after)
        if points < 0:
            return None if points == -lib.DM_REFUSED else self._afterstate_checked(move)
        return _new_state(variant.afterstate_class, variant, ffi.unpack(after, SIZE)), points


class Afterstate(State, Generic[P]):
    __slots__ = ()

    def outcomes(self) -> tuple[tuple[P, float], ...]:
        """Each position that chance can make of this, with its probability."""
        variant, positions, odds = self._variant, ffi.new(_OUTCOMES), ffi.new(_ODDS)
        count = lib.dm_py_position_outcomes(variant.core, self._packed, positions, odds)
        packed, kind = ffi.unpack(positions, count * SIZE), variant.position_class
        return tuple(
            (_new_state(kind, variant, packed[index * SIZE : (index + 1) * SIZE]), odds[index])
            for index in range(count)
        )


class Game(Generic[P]):
    __slots__ = ("_core_address", "_core_owner", "_core_variant")
    _play_checked: Callable[..., bool]

    def _adopt(self, variant: Variant, /) -> int:
        """Take these rules, and return the handle of a game that is yet to be started."""
        if not hasattr(self, "_core_address"):
            if not (address := lib.dm_py_game_new()):
                raise MemoryError
            lib.dm_py_game_share(address)
            self._core_owner: CData = ffi.gc(ffi.cast(_HANDLE, address), lib.dm_py_game_free)
            self._core_address: int = address
        self._core_variant = variant
        return self._core_address

    def _open(self, variant: Variant, seed: object, /) -> bool:
        """Start at the opening. False, with nothing done, unless the seed is a plain number."""
        if type(seed) is not int or not 0 <= seed <= inputs.MAX_SEED:
            return False
        return not lib.dm_py_game_start(self._adopt(variant), variant.core, seed, ffi.NULL, 0)

    def _copy_core(self, model: "Game[Any]", /) -> None:
        if lib.dm_py_game_copy(self._adopt(model._variant), model._core_handle):
            raise MemoryError

    @property
    def _core_handle(self) -> int:
        try:
            return self._core_address
        except AttributeError:
            raise ValueError(_NOT_STARTED) from None

    @property
    def _variant(self) -> Variant:
        _ = self._core_handle
        return self._core_variant

    @property
    def _packed(self) -> bytes:
        position = ffi.new(BUFFER)
        lib.dm_py_game_position(self._core_handle, position)
        packed: bytes = ffi.unpack(position, SIZE)
        return packed

    @property
    def position(self) -> P:
        """What a player sees, immutable and with no seed."""
        position: P = _new_state(self._variant.position_class, self._core_variant, self._packed)
        return position

    @property
    def seed(self) -> int:
        """The game's number."""
        return int(_field(self._core_handle, lib.DM_PY_SEED))

    @property
    def score(self) -> int:
        """The sum of the tiles that merges have made."""
        return int(_field(self._core_handle, lib.DM_PY_SCORE))

    @property
    def move_count(self) -> int:
        """The length of ``history``."""
        return int(_field(self._core_handle, lib.DM_PY_MOVE_COUNT))

    @property
    def max_tile(self) -> int:
        """The largest tile on the board."""
        return VALUES[int(_field(self._core_handle, lib.DM_PY_MAX_RANK))]

    @property
    def is_over(self) -> bool:
        """Whether no move is legal."""
        try:
            return not _field(self._core_address, _LEGAL_MOVES)
        except AttributeError:
            raise ValueError(_NOT_STARTED) from None

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The moves that ``play`` would accept."""
        mask: int = _field(self._core_handle, _LEGAL_MOVES)
        return self._core_variant.moves_by_mask[mask]

    def undo(self) -> bool:
        """Take back the last move or edit. False if there is none, or no Undo is left."""
        return bool(lib.dm_py_game_undo(self._core_handle) == lib.DM_OK)


# Each ``play`` tries first and asks afterwards, as every test before the call would show in its
# time. It falls through for a game that has not started, or a move that the board lacks.


class Game2048(Game[P]):
    __slots__ = ()

    def play(self, move: GivenMove, spawn: tuple[int, int, int] | None = None) -> bool:
        """Slide the tiles. False, with nothing changed, if none would move.

        ``move`` is a Direction, its number or its name. ``spawn`` is the ``(row, column, value)``
        of the new tile, for a game dealt elsewhere.
        """
        if spawn is None and type(move) in _PLAIN_DIRECTIONS:
            try:
                return _WAS_PLAYED[_play(self._core_address, move)]
            except (AttributeError, KeyError, OverflowError):
                pass
        return self._play_checked(move, spawn)


class DropMerge(Game[P]):
    __slots__ = ()

    def play(self, move: GivenMove, deal: int | None = None) -> bool:
        """Drop Now into a column, counted from 0, or ``DISCARD`` it.

        False, with nothing changed, if the column refuses it or no Discard is left. ``deal`` is
        the new Next, for a game dealt elsewhere.
        """
        if deal is None and type(move) is int:
            try:
                return _WAS_PLAYED[_play(self._core_address, _COLUMNS[move])]
            except (AttributeError, KeyError):
                pass
        return self._play_checked(move, deal)
