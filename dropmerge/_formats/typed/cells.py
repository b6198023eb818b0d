"""A cell's text, and the tile that it stands for."""

import re
from decimal import Decimal

from dropmerge._base import inputs

BLANK = ""
"""A field with nothing in it, which is either an empty cell or mere padding."""

_LARGE_TILES = [1 << rank for rank in range(40, 9, -1)]
_THOUSANDS = {f"{tile // size}k": tile for tile in _LARGE_TILES[-10:] for size in (1000, 1024)}

# No tile ends in three digits that are a tile themselves, so "2,048" cannot be two cells.
_GROUPED = "|".join(f"{tile:,}".replace(",", "[,.'_ ]") for tile in _LARGE_TILES)
_POWER = r"2(?:\^|\*\*)([0-9]{1,2})"
NUMBER = (
    rf"(?:(?=[0-9]{{1,3}}[,.'_ ][0-9]{{3}})(?:{_GROUPED})|2(?:\^|\*\*)[0-9]{{1,2}}|"
    rf"{'|'.join(_THOUSANDS)}|\+?[0-9]{{1,40}}(?:\.[0-9]{{0,40}})?(?:e[+-]?[0-9]{{1,2}})?)"
)
"""The pattern of every spelling: 2048, 2,048, 2048.0, 2.048e+03, 2^11, 2k."""

_is_number = re.compile(NUMBER).fullmatch
_is_grouped = re.compile(_GROUPED).fullmatch


def is_number(cell: str) -> bool:
    return bool(_is_number(cell))


def number_of(cell: str) -> int | Decimal:
    """0 for an empty cell, and a Decimal only for a fraction."""
    if not is_number(cell):
        return 0
    if _is_grouped(cell):
        return int(re.sub("[^0-9]", "", cell))
    if power := re.fullmatch(_POWER, cell):
        return 1 << int(power[1])
    number = Decimal(_THOUSANDS.get(cell, cell))
    return int(number) if number == int(number) else number


def is_tile(cell: str) -> bool:
    value = number_of(cell)
    return isinstance(value, int) and value > 1 and not value & (value - 1)


def tile_of(place: str, cell: str, advice: str = "") -> int:
    """A tile's value, or 0 for an empty cell."""
    value = number_of(cell)
    if not isinstance(value, int) or value & (value - 1):
        raise ValueError(f"{place}: {cell} is not a power of two{advice}")
    if value == 1:
        raise ValueError(f"{place}: 1 is not a tile{advice}")
    if value > inputs.MAX_TILE:
        raise ValueError(f"{place}: {cell} is above 2^30, the largest tile that can be given")
    return value


def count_up(cells: list[str]) -> bool:
    """Whether these are 0, 1, 2, … or 1, 2, 3, …, as the numbers of rows and columns are."""
    runs = [list(range(first, first + len(cells))) for first in (0, 1)]
    return len(cells) > 1 and all(map(is_number, cells)) and list(map(number_of, cells)) in runs
