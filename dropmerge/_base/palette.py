"""The colours and the labels of tiles, for every picture, page and screen that shows one.

Each ink has a contrast of 4.5 or more with its fill (WCAG 2, level AA), and tiles a doubling
apart differ clearly, also when a terminal rounds them to 256 colours.
"""

from typing import Final, NamedTuple


class Colours(NamedTuple):
    """A tile's background and its number, as ``#rrggbb``."""

    fill: str
    ink: str


BOARD: Final = "#1d1f24"
EMPTY: Final = "#33363c"
TEXT: Final = "#ececec"
MUTED: Final = "#a6a9b0"
HINT: Final = "#5fe3a1"
WARNING: Final = "#ff8f87"

_DARK = "#16181d"
_LIGHT = "#ffffff"

TILES: Final = (
    Colours(EMPTY, MUTED),
    Colours("#f1e9da", _DARK),  # 2
    Colours("#f2cf87", _DARK),  # 4
    Colours("#f7a44f", _DARK),  # 8
    Colours("#f07a5a", _DARK),  # 16
    Colours("#c92e40", _LIGHT),  # 32
    Colours("#a52e93", _LIGHT),  # 64
    Colours("#7446c9", _LIGHT),  # 128
    Colours("#3562d4", _LIGHT),  # 256
    Colours("#56bfe8", _DARK),  # 512
    Colours("#45c99b", _DARK),  # 1024
    Colours("#ffd60a", _DARK),  # 2048
    Colours("#a3dc4e", _DARK),  # 4096
    Colours("#1d7a43", _LIGHT),  # 8192
    Colours("#0d7083", _LIGHT),  # 16384
    Colours("#ff9ec7", _DARK),  # 32768
    Colours("#b9a8ff", _DARK),  # 65536
    Colours("#ffffff", _DARK),  # 131072
    Colours("#ad521f", _LIGHT),  # 2^18
    Colours("#8ef6d2", _DARK),  # 2^19
    Colours("#a51fad", _LIGHT),  # 2^20
    Colours("#ddf68e", _DARK),  # 2^21
    Colours("#1f62ad", _LIGHT),  # 2^22
    Colours("#f68ea1", _DARK),  # 2^23
    Colours("#097115", _LIGHT),  # 2^24
    Colours("#b88ef6", _DARK),  # 2^25
    Colours("#8e660b", _LIGHT),  # 2^26
    Colours("#8ef6f4", _DARK),  # 2^27
    Colours("#ad1f86", _LIGHT),  # 2^28
    Colours("#bbf68e", _DARK),  # 2^29
    Colours("#1f32ad", _LIGHT),  # 2^30
    Colours("#f69e8e", _DARK),  # 2^31
    Colours("#097137", _LIGHT),  # 2^32
    Colours("#da8ef6", _DARK),  # 2^33
    Colours("#6e7109", _LIGHT),  # 2^34
    Colours("#8ed4f6", _DARK),  # 2^35
    Colours("#ad1f56", _LIGHT),  # 2^36
    Colours("#98f68e", _DARK),  # 2^37
    Colours("#3b1fad", _LIGHT),  # 2^38
    Colours("#f6c18e", _DARK),  # 2^39
    Colours("#09715a", _LIGHT),  # 2^40
)
"""By rank: an empty cell, then each tile up to the largest that the rules allow."""


def colours(value: int) -> Colours:
    """The colours of a tile, or of an empty cell for 0."""
    return TILES[min(max(value.bit_length() - 1, 0), len(TILES) - 1)]


def label(value: int, width: int) -> str:
    """A tile's digits if they fit, or else its power of two, which takes 4 characters at most."""
    digits = str(value) if value else ""
    return digits if len(digits) <= max(width, 4) else f"2^{value.bit_length() - 1}"


def rgb(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def lit(value: int) -> Colours:
    """The colours of a tile at the moment when a merge makes it."""
    halfway_to_white = bytes((part + 255) // 2 for part in rgb(colours(value).fill))
    return Colours(f"#{halfway_to_white.hex()}", _DARK)
