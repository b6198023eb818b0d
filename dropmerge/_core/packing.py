"""Positions and moves in the core's terms, and back.

A *packed* position is the bytes of a ``dm_position``: six fields, then a rank for each cell.
"""

import functools
from collections.abc import Sequence
from typing import Final

from dropmerge._base import inputs
from dropmerge._base.rules import DropRules, Rules, Rules2048
from dropmerge._base.types import DISCARD, Direction, Move
from dropmerge._core.engine import CData, ffi, lib, native

GAME, COLUMNS, ROWS, NOW, NEXT, DISCARDS, RANKS = range(7)
SIZE: Final[int] = ffi.sizeof("dm_position")
BUFFER = ffi.typeof(f"char[{SIZE}]")

Grid = tuple[tuple[int, ...], ...]

VALUES = (0, *(1 << rank for rank in range(1, 64)))
"""The value of each rank."""

DIRECTIONS = tuple(Direction)
DROP_MOVES: tuple[Move, ...] = (*range(lib.DM_DISCARD), DISCARD)


def _subsets(moves: Sequence[Move]) -> list[tuple[Move, ...]]:
    subsets: list[tuple[Move, ...]] = [()]
    for move in moves:
        subsets += [(*subset, move) for subset in subsets]
    return subsets


native.use_moves(
    Direction,
    inputs.DIRECTION_NAMES,
    _subsets(DIRECTIONS),
    DISCARD,
    _subsets(DROP_MOVES),
)


@functools.lru_cache
def c_rules(rules: Rules) -> CData:
    """A ``dm_rules *``, which is shared, so do not write to it. Hold it while C points to it."""
    is_2048 = isinstance(rules, Rules2048)
    fields = {
        "size": ffi.sizeof("dm_rules"),
        "game": lib.DM_2048 if is_2048 else lib.DM_DROP_MERGE,
        "columns": rules.columns,
        "rows": rules.rows,
        "fours": getattr(rules, "fours", 0),
        "undos": lib.DM_UNLIMITED_UNDOS if rules.undos is None else rules.undos,
        "discards": getattr(rules, "discards", 0),
        "target_rank": rules.target.bit_length() - 1,
    }
    return ffi.new("dm_rules *", fields)


def rules_of(core: CData) -> Rules:
    """The rules in a ``dm_rules``."""
    undos = None if core.undos == lib.DM_UNLIMITED_UNDOS else core.undos
    target = VALUES[core.target_rank]
    if core.game == lib.DM_2048:
        return Rules2048(core.columns, core.rows, fours=core.fours, undos=undos, target=target)
    return DropRules(core.columns, core.rows, undos=undos, discards=core.discards, target=target)


def is_2048(packed: bytes) -> bool:
    return bool(packed[GAME] == lib.DM_2048)


def board_name(game: int, columns: int, rows: int) -> str:
    return f"{'2048' if game == lib.DM_2048 else 'Drop Merge'} {columns}x{rows}"


def pack_board(board: object) -> bytes:
    rows = inputs.items("the board", board)
    size = len(rows)
    if size not in inputs.SIZES_2048:
        raise ValueError(f"a board has 3, 4 or 5 rows, not {size}")
    ranks = []
    for y, row in enumerate(rows):
        cells = inputs.items(f"board[{y}]", row)
        if len(cells) != size:
            raise ValueError(
                f"board[{y}] has {len(cells)} cells, but a board of {size} rows has {size} in each"
            )
        for x, value in enumerate(cells):
            ranks.append(inputs.rank_of(f"board[{y}][{x}]", value, may_be_empty=True))
    inputs.check_total(ranks)
    return bytes([lib.DM_2048, size, size, 0, 0, 0, *ranks]).ljust(SIZE, b"\0")


def pack_stacks(stacks: object, now: object, next: object, rows: object, discards: object) -> bytes:
    height = inputs.side("rows", rows, inputs.SIDES_DROP)
    columns = inputs.items("stacks", stacks)
    width = inputs.side("the number of stacks", len(columns), inputs.SIDES_DROP)
    hand = [inputs.rank_of("now", now), inputs.rank_of("next", next)]
    spare = inputs.integer_in("discards", discards, 0, inputs.MAX_DISCARDS)
    ranks = [0] * (SIZE - RANKS)
    for x, stack in enumerate(columns):
        tiles = inputs.items(f"stacks[{x}]", stack)
        if len(tiles) > height:
            raise ValueError(f"stacks[{x}] has {len(tiles)} tiles, but there are {height} rows")
        for level, value in enumerate(tiles):
            rank = inputs.rank_of(f"stacks[{x}][{level}]", value)
            ranks[(height - 1 - level) * width + x] = rank
    inputs.check_total(ranks + hand)
    return bytes([lib.DM_DROP_MERGE, width, height, *hand, spare, *ranks])


def grid_of(packed: bytes) -> Grid:
    """The values row by row, top first, with 0 for empty."""
    columns = packed[COLUMNS]
    values = map(VALUES.__getitem__, packed[RANKS : RANKS + columns * packed[ROWS]])
    return tuple(zip(*[values] * columns, strict=True))


def stacks_of(packed: bytes) -> Grid:
    columns = packed[COLUMNS]
    ranks = packed[RANKS : RANKS + columns * packed[ROWS]]
    return tuple(
        tuple(map(VALUES.__getitem__, ranks[x::columns].lstrip(b"\0")[::-1]))
        for x in range(columns)
    )


def max_tile_of(packed: bytes) -> int:
    return VALUES[max(packed[RANKS:])]


def text_of(packed: bytes) -> str:
    """The board as a player sees it, under the hand in Drop Merge."""
    width = len(str(max_tile_of(packed)))
    lines = [" ".join(f"{value or '.':>{width}}" for value in row) for row in grid_of(packed)]
    if not is_2048(packed):
        now, next = VALUES[packed[NOW]], VALUES[packed[NEXT]] or "?"
        lines.insert(0, f"now {now}, next {next}, discards {packed[DISCARDS]}")
    return "\n".join(lines)
