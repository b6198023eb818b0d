"""Immutable positions and afterstates, for people who write their own search."""

from typing import TypeVar

from dropmerge._base import inputs
from dropmerge._base.types import Direction, Hint, Move
from dropmerge._core import packing
from dropmerge._core.engine import lib, native
from dropmerge._core.packing import COLUMNS, DISCARDS, NEXT, NOW, ROWS, VALUES, Grid
from dropmerge._games.drawable import Drawable
from dropmerge._hints import search
from dropmerge._hints.evaluators import EvaluatorName

P = TypeVar("P")
A = TypeVar("A")
M = TypeVar("M", bound=Move)


class _State(Drawable, native.State):
    __slots__ = ()

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        return type(self), (self._packed,)

    def __str__(self) -> str:
        return packing.text_of(self._packed)

    def __repr__(self) -> str:
        rows = (" ".join(line.split()) for line in str(self).splitlines())
        return f"<{type(self).__name__} {' / '.join(rows)}>"


class _Tiles2048(_State):
    __slots__ = ()

    @property
    def board(self) -> Grid:
        """Rows of tile values, top first, with 0 for empty."""
        return self._tiles

    @property
    def size(self) -> int:
        return self._packed[COLUMNS]


class _TilesDrop(_State):
    __slots__ = ()

    @property
    def stacks(self) -> Grid:
        """Columns of tile values, bottom first."""
        return self._tiles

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


class _Afterstate(_State, native.Afterstate[P]):
    __slots__ = ()

    def value(self, evaluator: EvaluatorName = None) -> float:
        """The evaluator's estimate, in the unit of its hints. Points are those still to come."""
        return search.value(self._packed, evaluator)


class _Position(_State, native.Position[A, M]):
    __slots__ = ()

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
        return search.search(
            self, depth=depth, nodes=nodes, time=time, threads=threads, evaluator=evaluator
        )


class Afterstate2048(_Tiles2048, _Afterstate["Position2048"]):
    """A 2048 board after a move, before its spawn."""

    __slots__ = ()


class Position2048(_Tiles2048, _Position[Afterstate2048, Direction]):
    """What a player of 2048 sees."""

    __slots__ = ()

    @property
    def target(self) -> int:
        """The tile that wins."""
        rank: int = lib.dm_py_target_rank(self.size)
        return VALUES[rank]

    @property
    def is_won(self) -> bool:
        return self.max_tile >= self.target

    def _plain_move(self, move: object) -> Move:
        return inputs.direction_code(move)


class DropAfterstate(_TilesDrop, _Afterstate["DropPosition"]):
    """Drop Merge after a move: Next has become Now, and the new Next is not yet dealt."""

    __slots__ = ()


class DropPosition(_TilesDrop, _Position[DropAfterstate, Move]):
    """What a player of Drop Merge sees."""

    __slots__ = ()

    @property
    def next(self) -> int:
        return VALUES[self._packed[NEXT]]

    def _plain_move(self, move: object) -> Move:
        return packing.DROP_MOVES[inputs.drop_code(move, self.columns)]


native.use_classes(Position2048, Afterstate2048, DropPosition, DropAfterstate)

# Pickles name a class by its module, and only the public name is promised.
for _public in (Afterstate2048, Position2048, DropAfterstate, DropPosition):
    _public.__module__ = "dropmerge"
