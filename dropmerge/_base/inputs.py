"""Checks on what users pass, with errors that quote it and say what is allowed."""

import operator
import os
import reprlib
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any

from dropmerge._base.types import DISCARD, Direction, Hint

MAX_SEED = 2**32 - 1
MAX_SCORE = 2**53 - 1
MAX_TOTAL = 2**31 - 1
MAX_TILE = 2**30
MAX_DISCARDS = 99
MAX_UNDOS = 99
SIDES = range(2, 9)
SIZES_2048 = range(3, 6)  # The standard boards

DISCARD_CODE = 8  # DM_DISCARD of the C header, whose numbers never change
DIRECTION_NAMES = {direction.name.lower(): int(direction) for direction in Direction}


def quote(value: object) -> str:
    """A short repr: the input may be huge."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a number of {value.bit_length()} bits"
    return reprlib.repr(value)


def integer(name: str, value: Any) -> int:
    """An int or a NumPy integer. A bool is more likely a slip than a number."""
    if type(value) is int:
        return value
    try:
        if type(value).__name__ not in ("bool", "bool_"):
            return operator.index(value)
    except TypeError:
        pass
    raise TypeError(f"{name} must be an integer, not {quote(value)}")


def integer_in(name: str, value: object, low: int, high: int | None = None) -> int:
    number = integer(name, value)
    if number < low or (high is not None and number > high):
        allowed = f"{low} or more" if high is None else f"from {low} to {high}"
        raise ValueError(f"{name} must be {allowed}, not {quote(number)}")
    return number


def side(name: str, value: object, sides: range = SIDES) -> int:
    return integer_in(name, value, sides[0], sides[-1])


def game_number(seed: object) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(4), "little")
    return integer_in("seed", seed, 0, MAX_SEED)


def rank_of(name: str, value: object, *, may_be_empty: bool = False) -> int:
    tile = integer(name, value)
    if tile == 0 and may_be_empty:
        return 0
    if not 2 <= tile <= MAX_TILE or tile & (tile - 1):
        allowed = "a power of two from 2 to 2^30" + (", or 0 for none" if may_be_empty else "")
        raise ValueError(f"{name}: {quote(tile)} is not a tile ({allowed})")
    return tile.bit_length() - 1


def items(name: str, values: object) -> list[object]:
    """A list, tuple, array or the like, cut off where it is already too long for any board."""
    if isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping | Set):
        try:
            return list(islice(values, 100))
        except TypeError:  # A NumPy array with no dimensions only claims to be iterable.
            pass
    raise TypeError(f"{name} must be a list, not {quote(values)}")


def check_total(ranks: Iterable[int]) -> None:
    total = sum(1 << rank for rank in ranks if rank)
    if total > MAX_TOTAL:
        raise ValueError(f"the tiles total {total}; a position must total less than 2^31")


def _move_number(name: str, move: object) -> int:
    if isinstance(move, Hint):
        raise TypeError("a Hint is not a move: use its .move, as in game.play(game.hint().move)")
    return integer(name, move)


def direction_code(move: object) -> int:
    """The core's number for a 2048 move."""
    allowed = "'up', 'right', 'down' or 'left', or a Direction (0 to 3)"
    if isinstance(move, str):
        code = DIRECTION_NAMES.get(move.strip().lower())
    else:
        number = _move_number("a move that is not a name such as 'left'", move)
        code = number if 0 <= number < len(Direction) else None
    if code is None:
        raise ValueError(f"{quote(move)} is not a move: use {allowed}")
    return code


def drop_code(move: object, columns: int) -> int:
    """The core's number for a Drop Merge move."""
    if isinstance(move, str):
        if move.strip().lower() == DISCARD:
            return DISCARD_CODE
    elif isinstance(move, Direction):
        raise TypeError(f"{move!r} is a move of 2048: Drop Merge takes a column or {DISCARD!r}")
    elif 0 <= (column := _move_number("a column", move)) < columns:
        return column
    raise ValueError(
        f"{quote(move)} is not a move: use a column from 0 to {columns - 1}, or {DISCARD!r}"
    )


def printable(text: str) -> str:
    """The text on one line, with anything that a terminal would obey written as an escape."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
