"""The small values that the games hand out. The reference shares them, so no C is imported here."""

import sys
from enum import IntEnum
from typing import TYPE_CHECKING, Any, Final, Generic, Literal, SupportsIndex, TypeAlias

if sys.version_info >= (3, 11):
    from typing import NamedTuple
else:
    from typing_extensions import NamedTuple  # The standard one cannot be generic yet.


class Direction(IntEnum):
    """A move in 2048. ``Direction("left")`` finds one by its name."""

    UP = 0
    RIGHT = 1
    DOWN = 2
    LEFT = 3

    @classmethod
    def _missing_(cls, name: object) -> "Direction | None":
        return cls.__members__.get(name.strip().upper()) if isinstance(name, str) else None

    if TYPE_CHECKING:

        def __new__(cls, value: "int | DirectionName") -> "Direction": ...


DISCARD: Final = "discard"
"""Drop Merge's move that throws Now away."""

DirectionName: TypeAlias = Literal["up", "right", "down", "left"]
DropMove: TypeAlias = int | Literal["discard"]
Move: TypeAlias = DropMove | DirectionName
GivenMove: TypeAlias = SupportsIndex | Move
"""A move as a caller may spell it. It covers both games, so that one loop can play either."""

MaybeNone: TypeAlias = Any
"""In a result, a None that callers have usually ruled out, as by ``while not game.is_over``. A type
checker then allows a test for None without demanding one. Typeshed marks such results alike."""

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    M = TypeVar("M", bound=Move, default=Any)
else:
    from typing import TypeVar

    M = TypeVar("M")

Cell: TypeAlias = tuple[int, int]
"""A row and a column, counted from the top left. Row -1 is just above a Drop Merge board."""


class Slide(NamedTuple):
    """A tile that travelled, with its value before any merge."""

    source: Cell
    target: Cell
    value: int


class Merge(NamedTuple):
    """A tile that a merge made."""

    cell: Cell
    value: int


class Tile(NamedTuple):
    """The tile that chance brought: a spawn, or a new Next, which has no cell."""

    cell: Cell | None
    value: int


class Turn(NamedTuple):
    """What a move did, in the order to show it: the slides, the merges, the new tile."""

    move: Move
    points: int
    slides: tuple[Slide, ...]
    merges: tuple[Merge, ...]
    new_tile: Tile
    earned_discard: bool


class MoveValues(dict[M, float]):
    """A number for each legal move. A direction's name serves as its key too."""

    __slots__ = ()

    def _key_for(self, move: Any) -> Any:
        direction = Direction._missing_(move)
        return direction if any(key is direction for key in self) else move

    def __missing__(self, move: object) -> float:
        if (key := self._key_for(move)) is move:
            raise KeyError(move)
        return self[key]

    def __contains__(self, move: object) -> bool:
        return super().__contains__(self._key_for(move))

    if TYPE_CHECKING:

        def __getitem__(self, move: GivenMove) -> float: ...

        def get(self, move: GivenMove, default: Any = None, /) -> float | Any: ...

    else:

        def get(self, move, default=None, /):
            return super().get(self._key_for(move), default)


class Hint(NamedTuple, Generic[M]):
    """The best move, and what the search found out about each legal one.

    ``values`` are in ``unit``, and higher is better. ``risk`` is the chance that the game ends
    within the lines searched. ``depth`` counts the player's own moves.
    """

    move: M
    values: MoveValues[M]
    unit: str
    risk: MoveValues[M]
    depth: int
    nodes: int

    def __str__(self) -> str:
        from dropmerge._base import hint_table

        return hint_table.as_text(self)

    def _repr_html_(self) -> str:
        from dropmerge._base import hint_table

        return hint_table.as_html(self)


# Pickles name a class by its module, and only the public name is promised.
for _public in (Direction, Slide, Merge, Tile, Turn, MoveValues, Hint):
    _public.__module__ = "dropmerge"
