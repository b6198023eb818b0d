"""The extension module: cffi's view of the core, and the types that csrc/python/objects.h adds."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from typing_extensions import Self

from dropmerge._base.types import Move

_Position = TypeVar("_Position")
_Afterstate = TypeVar("_Afterstate")
_Move = TypeVar("_Move", bound=Move)

ffi: Any
lib: Any

def use_moves(
    direction: type[int],
    directions_by_name: dict[str, int],
    legal_2048: list[tuple[Move, ...]],
    discard: str,
    legal_drop: list[tuple[Move, ...]],
    /,
) -> None:
    """Gives the objects that stand for moves, and each game's moves by the mask of legal ones."""

class State:
    def __new__(cls, packed: bytes, /) -> Self: ...
    @property
    def max_tile(self) -> int:
        """The largest tile on the board."""
    @property
    def _packed(self) -> bytes: ...
    @property
    def _tiles(self) -> tuple[tuple[int, ...], ...]:
        """The rows of 2048, or the stacks of Drop Merge."""

class Position(State, Generic[_Afterstate, _Move]):
    @property
    def legal_moves(self) -> tuple[_Move, ...]: ...
    @property
    def is_over(self) -> bool: ...
    def afterstate(self, move: Move) -> tuple[_Afterstate, int] | None:
        """The state after a move and before chance, and the move's points; None if refused."""

class Afterstate(State, Generic[_Position]):
    def outcomes(self) -> tuple[tuple[_Position, float], ...]:
        """Each position that chance can make of this, with its probability."""

def use_classes(*classes: type[State]) -> None:
    """Names the classes to make: 2048's position and afterstate, then Drop Merge's."""

class Game(Generic[_Position]):
    @property
    def seed(self) -> int:
        """The game's number."""
    @property
    def score(self) -> int: ...
    @property
    def move_count(self) -> int: ...
    @property
    def undos_left(self) -> int:
        """In 2048 the moves that can be taken back now; in Drop Merge the Undos not yet spent."""
    @property
    def max_tile(self) -> int:
        """The largest tile on the board."""
    @property
    def is_over(self) -> bool: ...
    @property
    def legal_moves(self) -> tuple[Move, ...]: ...
    @property
    def position(self) -> _Position:
        """What a player sees, immutable and with no seed."""
    @property
    def _packed(self) -> bytes: ...
    @property
    def _tiles(self) -> tuple[tuple[int, ...], ...]: ...
    def undo(self) -> bool:
        """Take back the last move. False if there is none, or no undo is left."""
    def restart(self) -> None:
        """Go back to the start of this same game, with all its Undos."""
    def _open(self, kind: int, columns: object, rows: object, seed: object, /) -> bool:
        """Start a numbered game. False unless all are plain ints within their ranges."""
    def _open_at(self, packed: bytes, score: int, seed: int, /) -> bool: ...
    def _become(self, model: Game[Any], /) -> None: ...
    def _play_code(self, code: int, rank: int = 0, row: int = 0, column: int = 0, /) -> int:
        """Play a move in the header's numbering, with a tile unless its rank is 0: a dm_status."""
    def _replay(self, log: bytes, /) -> int:
        """Play a log. Returns how many of its bytes stand: all, unless a move fails."""
    def _set_undos(self, count: int, /) -> None: ...
    def _log(self) -> bytes:
        """The moves that stand, as csrc/python/game_type.c describes them."""
    def _last_turn(self) -> bytes | None:
        """The bytes of a dm_turn."""

def play_method(owner: type[Game[Any]], doc: str, /) -> Callable[..., bool]:
    """A method that plays a plain move, and passes any other call to ``_play_checked``."""
