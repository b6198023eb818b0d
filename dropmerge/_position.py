"""Immutable positions and afterstates, for people who write their own search."""

from typing import ClassVar, Generic, NoReturn, TypeVar

from dropmerge import _hint, _inputs, _packed
from dropmerge._drawable import Drawable
from dropmerge._engine import ENGINE, ffi, lib
from dropmerge._evaluators import EvaluatorName
from dropmerge._packed import COLUMNS, DISCARDS, NEXT, NOW, ROWS, SIZE, VALUES, Grid
from dropmerge._types import Direction, Hint, Move

_OUTCOME_SIZE = SIZE + 1
_OUTCOMES = ffi.typeof(f"char[{50 * _OUTCOME_SIZE}]")


class _Packed(Drawable):
    """Something that is wholly described by a packed position."""

    __slots__ = ("_packed",)

    def __init__(self, packed: bytes) -> None:
        if type(packed) is not bytes or len(packed) != SIZE:
            _refuse_construction(type(self))
        self._packed = packed

    @property
    def max_tile(self) -> int:
        return _packed.max_tile_of(self._packed)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Packed):
            return NotImplemented
        return self._packed == other._packed and type(self) is type(other)

    def __hash__(self) -> int:
        return hash(self._packed)

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        return type(self), (self._packed,)

    def __str__(self) -> str:
        return _packed.text_of(self._packed)

    def __repr__(self) -> str:
        rows = (" ".join(line.split()) for line in str(self).splitlines())
        return f"<{type(self).__name__} {' / '.join(rows)}>"


def _refuse_construction(cls: type) -> NoReturn:
    raise TypeError(f"a {cls.__name__} comes from a game's position, and is not made directly")


class _Tiles2048(_Packed):
    __slots__ = ()

    @property
    def board(self) -> Grid:
        """Rows of tile values, top first, with 0 for empty."""
        return _packed.grid_of(self._packed)

    @property
    def size(self) -> int:
        return self._packed[COLUMNS]


class _TilesDrop(_Packed):
    __slots__ = ()

    @property
    def stacks(self) -> Grid:
        """Columns of tile values, bottom first."""
        return _packed.stacks_of(self._packed)

    @property
    def columns(self) -> int:
        return self._packed[COLUMNS]

    @property
    def rows(self) -> int:
        return self._packed[ROWS]

    @property
    def now(self) -> int:
        return VALUES[self._packed[NOW]]

    @property
    def discards_left(self) -> int:
        return self._packed[DISCARDS]


P = TypeVar("P", bound=_Packed)
A = TypeVar("A", bound=_Packed)


class _Afterstate(_Packed, Generic[P]):
    __slots__ = ()
    _position_type: ClassVar[type]

    def outcomes(self) -> tuple[tuple[P, float], ...]:
        """Each position that chance can make of this, with its probability."""
        buffer = ffi.new(_OUTCOMES)
        length = lib.dm_py_outcomes(ENGINE, self._packed, buffer) * _OUTCOME_SIZE
        outcomes = ffi.unpack(buffer, length)
        lots = sum(outcomes[SIZE::_OUTCOME_SIZE])
        position = self._position_type
        return tuple(
            [
                (position(outcomes[at : at + SIZE]), outcomes[at + SIZE] / lots)
                for at in range(0, length, _OUTCOME_SIZE)
            ]
        )

    def value(self, evaluator: EvaluatorName = None) -> float:
        """The evaluator's estimate, in the unit of its hints. Points are those still to come."""
        return _hint.value(self._packed, evaluator)


class _Position(_Packed, Generic[A]):
    __slots__ = ()
    _afterstate_type: ClassVar[type]

    @property
    def is_over(self) -> bool:
        return not lib.dm_py_position_legal(ENGINE, self._packed)

    def afterstate(self, move: Move) -> tuple[A, int] | None:
        """The state after a move and before chance, and the move's points; None if refused."""
        after = ffi.new(_packed.BUFFER)
        points = lib.dm_py_afterstate(ENGINE, self._packed, self._code(move), after)
        return None if points < 0 else (self._afterstate_type(ffi.unpack(after, SIZE)), points)

    def hint(
        self,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        threads: int = 1,
        evaluator: EvaluatorName = None,
    ) -> Hint | None:
        """The best move, as a game in this position would hint it."""
        return _hint.search(
            self, depth=depth, nodes=nodes, time=time, threads=threads, evaluator=evaluator
        )

    def _code(self, move: Move) -> int:
        raise NotImplementedError


class Afterstate2048(_Tiles2048, _Afterstate["Position2048"]):
    """A 2048 board after a move, before its spawn."""

    __slots__ = ()


class Position2048(_Tiles2048, _Position[Afterstate2048]):
    """What a player of 2048 sees."""

    __slots__ = ()
    _afterstate_type = Afterstate2048

    @property
    def legal_moves(self) -> tuple[Direction, ...]:
        legal: int = lib.dm_py_position_legal(ENGINE, self._packed)
        return _packed.LEGAL_DIRECTIONS[legal]

    @property
    def target(self) -> int:
        """The tile that wins."""
        rank: int = lib.dm_py_target_rank(self.size)
        return VALUES[rank]

    @property
    def is_won(self) -> bool:
        return self.max_tile >= self.target

    def _code(self, move: Move) -> int:
        return move if type(move) is Direction else _inputs.direction_code(move)


class DropAfterstate(_TilesDrop, _Afterstate["DropPosition"]):
    """Drop Merge after a move: Next has become Now, and the new Next is not yet dealt."""

    __slots__ = ()


class DropPosition(_TilesDrop, _Position[DropAfterstate]):
    """What a player of Drop Merge sees."""

    __slots__ = ()
    _afterstate_type = DropAfterstate

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        legal: int = lib.dm_py_position_legal(ENGINE, self._packed)
        return _packed.LEGAL_DROPS[legal]

    @property
    def next(self) -> int:
        return VALUES[self._packed[NEXT]]

    def _code(self, move: Move) -> int:
        return _inputs.drop_code(move, self._packed[COLUMNS])


Afterstate2048._position_type = Position2048
DropAfterstate._position_type = DropPosition

# Pickles name a class by its module, and only the public name is promised.
for _public in (Afterstate2048, Position2048, DropAfterstate, DropPosition):
    _public.__module__ = "dropmerge"
