"""A grid of terminal cells to draw tiles on, in colour or in outline."""

import functools
import itertools
from typing import NamedTuple

from rich.console import Console
from rich.segment import Segment
from rich.style import Style

from dropmerge._base import palette

# Block characters let a colour change part of the way down a line, in quarters.
_QUARTERS = 4
_LOWER_BLOCKS = " ▆▄▂"  # By the quarter where the lower colour starts
# Where a tile rests on another, the two share an edge.
_JOINS = {"╭╰": "├", "╰╭": "├", "╮╯": "┤", "╯╮": "┤"}
_TO_ASCII = str.maketrans("╭╮╰╯├┤─│·▲▶▼◀△▷▽◁", "++++++-|.^>v<^>v<")


class TileSize(NamedTuple):
    """``pitch`` is the lines from one row of tiles to the next.

    A number has to sit in the middle of its tile, so only an odd pitch from 3 leaves a gap.
    """

    width: int
    pitch: int

    @property
    def reach(self) -> int:
        """The lines that a tile touches above its number, and below."""
        return self.pitch // 2

    @property
    def has_gap(self) -> bool:
        return self.pitch > 1 and self.pitch % 2 == 1

    def lines_for(self, rows: int) -> int:
        return (rows - 1) * self.pitch + 2 * self.reach + 1


class _Glyph(NamedTuple):
    char: str
    ink: str
    bold: bool


def shows_colours(console: Console) -> bool:
    """Sixteen colours cannot tell the tiles apart, so they count as none."""
    return not console.no_color and console.color_system in ("256", "truecolor")


class Canvas:
    """What is drawn later covers what is there, and what falls outside is cut off."""

    def __init__(
        self, width: int, height: int, *, coloured: bool, ascii_only: bool = False
    ) -> None:
        self.width = width
        self.height = height
        self._coloured = coloured and not ascii_only
        self._ascii_only = ascii_only
        self._paint = [[palette.BOARD] * width for _ in range(height * _QUARTERS)]
        self._glyphs: list[list[_Glyph | None]] = [[None] * width for _ in range(height)]

    def text(
        self, x: int, y: int, text: str, ink: str = palette.TEXT, *, bold: bool = False
    ) -> None:
        if 0 <= y < self.height:
            for column, char in enumerate(text, x):
                if 0 <= column < self.width:
                    self._glyphs[y][column] = _Glyph(char, ink, bold)

    def centred(
        self, x: int, y: int, width: int, text: str, ink: str = palette.TEXT, *, bold: bool = False
    ) -> None:
        self.text(x + (width - len(text) + 1) // 2, y, text, ink, bold=bold)

    def tile(self, x: int, y: int, size: TileSize, value: int, *, lit: bool = False) -> None:
        """Draw a tile, or an empty cell for 0, with its left edge at x and its number on line y."""
        fill, ink = palette.lit(value) if lit else palette.colours(value)
        room = size.width if self._coloured else size.width - 2
        label = palette.label(value, room) or ("" if self._coloured else "·")
        if self._coloured:
            self._fill(x, y, size, fill)
        elif value:
            self._outline(x, y, size)
        self.centred(x, y, size.width, label, ink, bold=bool(value))

    def _fill(self, x: int, y: int, size: TileSize, colour: str) -> None:
        left, right = max(x, 0), min(x + size.width, self.width)
        middle, half = y * _QUARTERS + _QUARTERS // 2, size.pitch * _QUARTERS // 2 - size.has_gap
        for quarter in range(max(middle - half, 0), min(middle + half, len(self._paint))):
            self._paint[quarter][left:right] = [colour] * (right - left)
            self._glyphs[quarter // _QUARTERS][left:right] = [None] * (right - left)

    def _outline(self, x: int, y: int, size: TileSize) -> None:
        inside = size.width - 2
        for line in range(max(y - size.reach, 0), min(y + size.reach + 1, self.height)):
            edges = {-size.reach: "╭─╮", size.reach: "╰─╯"}.get(line - y, "│ │")
            edges = edges if size.reach else "[ ]"
            left, right = (
                self._joined(x, line, edges[0]),
                self._joined(x + inside + 1, line, edges[2]),
            )
            self.text(x, line, left + edges[1] * inside + right)

    def _joined(self, x: int, y: int, corner: str) -> str:
        there = self._glyphs[y][x] if 0 <= x < self.width else None
        return _JOINS.get(there.char + corner, corner) if there else corner

    def lines(self) -> list[tuple[Segment, ...]]:
        return [
            _line(
                tuple(glyphs),
                tuple(map(tuple, self._paint[y * _QUARTERS : (y + 1) * _QUARTERS])),
                self._coloured,
                self._ascii_only,
            )
            for y, glyphs in enumerate(self._glyphs)
        ]


@functools.lru_cache(maxsize=256)  # Most lines of a frame were in the one before.
def _line(
    glyphs: tuple[_Glyph | None, ...],
    quarters: tuple[tuple[str, ...], ...],
    coloured: bool,
    ascii_only: bool,
) -> tuple[Segment, ...]:
    cells = map(_coloured_cell if coloured else _plain_cell, glyphs, zip(*quarters, strict=True))
    segments = []
    for style, run in itertools.groupby(cells, key=lambda cell: cell[1]):
        text = "".join(char for char, _ in run)
        segments.append(Segment(text.translate(_TO_ASCII) if ascii_only else text, style))
    return tuple(segments)


_style = functools.cache(Style)


@functools.cache
def _plain_cell(glyph: _Glyph | None, _paint: tuple[str, ...]) -> tuple[str, Style]:
    return (glyph.char, _style(bold=glyph.bold)) if glyph else (" ", _style(bold=False))


@functools.cache
def _coloured_cell(glyph: _Glyph | None, paint: tuple[str, ...]) -> tuple[str, Style]:
    if glyph:
        return glyph.char, _style(color=glyph.ink, bgcolor=paint[_QUARTERS // 2], bold=glyph.bold)
    upper, lower = paint[0], paint[-1]
    return _LOWER_BLOCKS[paint.index(lower)], _style(color=lower, bgcolor=upper)
