"""The small values that the games hand out. The reference shares them, so no C is imported here."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Final, NamedTuple, TypeAlias


class Direction(IntEnum):
    """A move in 2048."""

    UP = 0
    RIGHT = 1
    DOWN = 2
    LEFT = 3


DISCARD: Final = "discard"
"""Drop Merge's move that throws Now away."""

Move: TypeAlias = int | str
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


class Hint(NamedTuple):
    """The best move, and what the search found out about each legal one.

    ``values`` are in ``unit``, and higher is better. ``risk`` is the chance that the game ends
    within the lines searched. ``depth`` counts the player's own moves.
    """

    move: Move
    values: Mapping[Move, float]
    unit: str
    risk: Mapping[Move, float]
    depth: int
    nodes: int


# Pickles name a class by its module, and only the public name is promised.
for _public in (Direction, Slide, Merge, Tile, Turn, Hint):
    _public.__module__ = "dropmerge"
