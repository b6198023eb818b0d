"""A position as an RGB image, drawn with NumPy alone."""

import functools

import numpy as np

from dropmerge._base import palette
from dropmerge._core import packing
from dropmerge._games.position import DropPosition
from dropmerge.rl._observations import Flags, Position, Ranks

# Video codecs want sides that are multiples of 16, which these make every frame's.
CELL = 64
MARGIN = 8
_GAP = 3
_MAX_LABEL = 6
_MAX_SCALE = 5

_CHARACTERS = "0123456789^NOWEXTDISCAR"
_FONT = """
### .#. ### ### #.# ### ### ### ### ### .#. ##. .#. #.# ### #.# ### ##. ### .## .## .#. ##.
#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# #.# #.# #.# #.# #.. #.# .#. #.# .#. #.. #.. #.# #.#
#.# .#. ### ### ### ### ### ..# ### ### ... #.# #.# ### ##. .#. .#. #.# .#. .#. #.. ### ##.
#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# ... #.# #.# ### #.. #.# .#. #.# .#. ..# #.. #.# #.#
### ### ### ### ..# ### ### ..# ### ### ... #.# .#. #.# ### #.# .#. ##. ### ##. .## #.# #.#
"""
_PITCH = 4
_DOTS = np.array([[dot == "#" for dot in f"{line} "] for line in _FONT.strip().splitlines()])

# Above a Drop Merge board are a line of captions and the hand, which needs three cells' width.
_CAPTIONS = ("NOW", "NEXT", "DISCARD")
_CAPTION_HEIGHT = 16
_HEADER_HEIGHT = _CAPTION_HEIGHT + CELL + 16


def draw(position: Position) -> Ranks:
    grid = packing.grid_of(position._packed)
    board = np.vstack([np.hstack([_tile(value) for value in row]) for row in grid])
    parts = [_header(position), board] if isinstance(position, DropPosition) else [board]
    width = max(part.shape[1] for part in parts) + 2 * MARGIN
    frame = _blank(sum(map(len, parts)) + 2 * MARGIN, width)
    top = MARGIN
    for part in parts:
        left = (width - part.shape[1]) // 2
        frame[top : top + len(part), left : left + part.shape[1]] = part
        top += len(part)
    return frame


def _header(position: DropPosition) -> Ranks:
    header = _blank(_HEADER_HEIGHT, len(_CAPTIONS) * CELL)
    discards = _blank(CELL, CELL)
    _write(discards, str(position.discards_left), palette.TEXT)
    header[_CAPTION_HEIGHT : _CAPTION_HEIGHT + CELL] = np.hstack(
        [_tile(position.now), _tile(position.next), discards]
    )
    areas = np.hsplit(header[:_CAPTION_HEIGHT], len(_CAPTIONS))
    for area, caption in zip(areas, _CAPTIONS, strict=True):
        _write(area, caption, palette.MUTED, max_scale=2)
    return header


def _blank(height: int, width: int) -> Ranks:
    return np.full((height, width, 3), palette.rgb(palette.BOARD), np.uint8)


@functools.cache
def _tile(value: int) -> Ranks:
    tile = _blank(CELL, CELL)
    fill, ink = palette.colours(value)
    tile[_GAP:-_GAP, _GAP:-_GAP] = palette.rgb(fill)
    if value:
        _write(tile, palette.label(value, _MAX_LABEL), ink)
    return tile


def _write(area: Ranks, text: str, ink: str, max_scale: int = _MAX_SCALE) -> None:
    """In the middle of the area, as large as fits."""
    dots = np.hstack([_glyph(character) for character in text])[:, :-1]
    scale = min(max_scale, (area.shape[1] - 2 * (_GAP + 2)) // dots.shape[1])
    rows, columns = np.nonzero(dots.repeat(scale, 0).repeat(scale, 1))
    top, left = (np.array(area.shape[:2]) - np.array(dots.shape) * scale) // 2
    area[top + rows, left + columns] = palette.rgb(ink)


def _glyph(character: str) -> Flags:
    left = _CHARACTERS.index(character) * _PITCH
    return _DOTS[:, left : left + _PITCH]
