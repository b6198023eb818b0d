"""Turns a move's ``last_turn`` into frames."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from dropmerge import Turn

Cell = tuple[int, int]
Tiles = Mapping[Cell, int]

_SLIDE_STEPS = 4
_SLIDE_STEP_SECONDS = 0.02
_MERGE_SECONDS = 0.07
_CHAIN_LINK_SECONDS = 0.13


class Sprite(NamedTuple):
    """A tile, which may be between two cells."""

    row: float
    column: float
    value: int
    lit: bool = False


class Frame(NamedTuple):
    sprites: tuple[Sprite, ...]
    seconds: float


def at_rest(tiles: Tiles, lit: frozenset[Cell] = frozenset()) -> tuple[Sprite, ...]:
    return tuple(Sprite(*cell, value, cell in lit) for cell, value in tiles.items())


def slide(before: Tiles, turn: Turn) -> Iterator[Frame]:
    """A move of 2048: the tiles slide, then all merge at once."""
    yield from _travel(before, turn)
    if turn.merges:
        merged = {merge.cell: merge.value for merge in turn.merges}
        yield Frame(at_rest(_arrived(before, turn) | merged, frozenset(merged)), _MERGE_SECONDS)


def drop(before: Tiles, turn: Turn) -> Iterator[Frame]:
    """A move of Drop Merge: the tile falls, then the chain runs, one merge after another."""
    if not turn.slides:
        return
    yield from _travel(before, turn)
    tiles, falling = _arrived(before, turn), turn.slides[0].target
    for merge in turn.merges:
        del tiles[falling]
        tiles[falling := merge.cell] = merge.value
        yield Frame(at_rest(tiles, frozenset([falling])), _CHAIN_LINK_SECONDS)


def _travel(before: Tiles, turn: Turn) -> Iterator[Frame]:
    still = at_rest(_unmoved(before, turn))
    for step in range(1, _SLIDE_STEPS + 1):
        share = step / _SLIDE_STEPS
        moving = (
            Sprite(row + (to_row - row) * share, column + (to_column - column) * share, value)
            for (row, column), (to_row, to_column), value in turn.slides
        )
        yield Frame((*still, *moving), _SLIDE_STEP_SECONDS)


def _unmoved(before: Tiles, turn: Turn) -> dict[Cell, int]:
    sources = {slide.source for slide in turn.slides}
    return {cell: value for cell, value in before.items() if cell not in sources}


def _arrived(before: Tiles, turn: Turn) -> dict[Cell, int]:
    return _unmoved(before, turn) | {slide.target: slide.value for slide in turn.slides}
