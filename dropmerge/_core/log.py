"""The log of a game: its steps as bytes. csrc/python/binding.h gives the format."""

import re
from typing import Final

from dropmerge._core.engine import lib

EDIT: Final[int] = lib.DM_PY_EDIT
DETAIL: Final[int] = lib.DM_PY_DETAIL

_ALL_BUT_MOVES = bytes(range(EDIT, 256))
_TOGGLE_DETAIL = bytes(byte ^ DETAIL for byte in range(256))


def spawn_detail(columns: int, row: int, column: int, rank: int) -> int:
    """The byte that follows a move of 2048 whose tile is given by hand."""
    return DETAIL + 2 * (row * columns + column) + rank - 1


def deal_detail(rank: int) -> int:
    return DETAIL + rank


def edit_step(packed: bytes) -> bytes:
    return bytes([EDIT]) + packed.translate(_TOGGLE_DETAIL)


def edited_position(step: bytes) -> bytes:
    return step[1:].translate(_TOGGLE_DETAIL)


def steps_of(log: bytes) -> list[bytes]:
    return re.findall(rb"[\x00-\x7f][\x80-\xff]*", log)


def move_codes(log: bytes) -> bytes:
    """The moves alone, without edits and given tiles."""
    return log.translate(None, _ALL_BUT_MOVES)
