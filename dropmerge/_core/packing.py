"""Positions and moves in the core's terms, and back.

A *packed* position is the bytes of a ``dm_position``: six fields, then a rank for each cell.
"""

import functools
from typing import Final

from dropmerge._base import inputs
from dropmerge._base.rules import DropRules, Rules, Rules2048, standard
from dropmerge._base.types import DISCARD, Direction, Move
from dropmerge._core.engine import CData, ffi, lib

GAME, COLUMNS, ROWS, NOW, NEXT, DISCARDS, RANKS = range(7)
SIZE: Final[int] = ffi.sizeof("dm_position")
BUFFER = ffi.typeof(f"char[{SIZE}]")
_FIRST_EARNING_RANK = 6

Grid = tuple[tuple[int, ...], ...]

VALUES = (0, *(1 << rank for rank in range(1, 64)))
"""The value of each rank."""

DIRECTIONS = tuple(Direction)
DROP_MOVES: tuple[Move, ...] = (*range(lib.DM_DISCARD), DISCARD)


def moves_by_code(rules: Rules) -> tuple[Move, ...]:
    """The move that each of the C header's numbers stands for."""
    return DIRECTIONS if isinstance(rules, Rules2048) else DROP_MOVES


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


def standard_rules_of(packed: bytes) -> Rules:
    game, columns, rows = packed[:NOW]
    if game == lib.DM_2048:
        return standard(Rules2048, columns, rows)
    return standard(DropRules, columns, rows)


def read(variant: CData, data: object) -> bytes | None:
    """Bytes from outside as a packed position of a ``dm_py_variant``, or None if they are none."""
    packed = ffi.new(BUFFER)
    if type(data) is bytes and len(data) == SIZE and lib.dm_py_position_read(variant, data, packed):
        return bytes(ffi.unpack(packed, SIZE))
    return None


def pack_board(board: object, rules: Rules | None = None) -> bytes:
    """The board must fit the rules. With none, any shape that can be played will do."""
    rows = inputs.items("the board", board)
    height = _count("the board", len(rows), "rows", rules.rows if rules else None)
    cells = [inputs.items(f"board[{y}]", row) for y, row in enumerate(rows)]
    width = _count("board[0]", len(cells[0]), "cells", rules.columns if rules else None)
    ranks = []
    for y, row in enumerate(cells):
        if len(row) != width:
            raise ValueError(f"board[{y}] has {len(row)} cells, but board[0] has {width}")
        for x, value in enumerate(row):
            ranks.append(inputs.rank_of(f"board[{y}][{x}]", value, may_be_empty=True))
    inputs.check_total(ranks)
    return bytes([lib.DM_2048, width, height, 0, 0, 0, *ranks]).ljust(SIZE, b"\0")


def _count(whole: str, count: int, parts: str, by_the_rules: int | None) -> int:
    if by_the_rules and count != by_the_rules:
        raise ValueError(f"{whole} must have {by_the_rules} {parts} to fit the rules, not {count}")
    if count not in inputs.SIDES:
        raise ValueError(f"{whole} must have 2 to 8 {parts}, not {count}")
    return count


def pack_stacks(
    stacks: object,
    now: object,
    next: object,
    rows: object,
    discards: object,
    rules: Rules | None = None,
) -> bytes:
    height = inputs.side("rows", rows)
    columns = inputs.items("stacks", stacks)
    width = _count("the board", len(columns), "stacks", rules.columns if rules else None)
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


def with_earned_discards(packed: bytes, discards: object) -> bytes:
    """A copy of a game may start with more Discards than can be given: those that play earned."""
    earned = max(max(packed[RANKS:]) - _FIRST_EARNING_RANK + 1, 0)
    count = inputs.integer_in("discards", discards, 0, inputs.MAX_DISCARDS + earned)
    return packed[:DISCARDS] + bytes([count]) + packed[RANKS:]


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


def text_of(packed: bytes) -> str:
    """The board as a player sees it, under the hand in Drop Merge."""
    width = len(str(VALUES[max(packed[RANKS:])]))
    lines = [" ".join(f"{value or '.':>{width}}" for value in row) for row in grid_of(packed)]
    if not is_2048(packed):
        now, next = VALUES[packed[NOW]], VALUES[packed[NEXT]] or "?"
        lines.insert(0, f"now {now}, next {next}, discards {packed[DISCARDS]}")
    return "\n".join(lines)
