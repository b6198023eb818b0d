"""Draws a scene as SVG, with no ids and no style sheet, so that many can share a page."""

from collections.abc import Iterator

from dropmerge._base import palette
from dropmerge._base.types import DISCARD, Direction
from dropmerge._pictures.scene import Hand, Scene

_TILE_WIDTH = 64
_DROP_TILE_HEIGHT = 44
_GAP = 6
_MARGIN = 22  # Room for an arrow
_HAND_TOP = 26
_HAND_HEIGHT = 66
_CAPTION_HEIGHT = 18
# By a label's length. A longer number would be too small to read, and becomes a power of two.
_FONT_SIZES = (0, 28, 28, 26, 21, 17, 15, 13)
# The hand has three places, and the caption needs about as much room.
_FEWEST_COLUMNS = 3
_FILLED = f'fill="{palette.HINT}"'
_HOLLOW = f'fill="none" stroke="{palette.WARNING}" stroke-width="2"'


def draw(scene: Scene, description: str) -> str:
    columns = len(scene.grid[0])
    tile_height = _DROP_TILE_HEIGHT if scene.hand else _TILE_WIDTH
    board_width = _span(columns, _TILE_WIDTH)
    board_height = _span(len(scene.grid), tile_height)
    width = _span(max(columns, _FEWEST_COLUMNS), _TILE_WIDTH) + 2 * _MARGIN
    left = (width - board_width) // 2
    top = _MARGIN + (_HAND_HEIGHT + _GAP if scene.hand else 0)
    height = top + board_height + _MARGIN + (_CAPTION_HEIGHT if scene.caption else 0)

    parts = [_rectangle(0, 0, width, height, palette.BOARD)]
    for row, values in enumerate(scene.grid):
        for column, value in enumerate(values):
            x, y = left + column * (_TILE_WIDTH + _GAP), top + row * (tile_height + _GAP)
            parts.append(_tile(x, y, tile_height, value))
    if scene.hand:
        parts += _hand(scene.hand, width)
    for move, paint in (scene.played, _HOLLOW), (scene.mark, _FILLED):
        if isinstance(move, Direction):
            across, down = (board_width + _MARGIN) // 2, (board_height + _MARGIN) // 2
            x, y = ((0, -down), (across, 0), (0, down), (-across, 0))[move]
            parts.append(_arrow(width // 2 + x, top + board_height // 2 + y, move, paint))
        elif isinstance(move, int):
            x = left + move * (_TILE_WIDTH + _GAP) + _TILE_WIDTH // 2
            parts.append(_arrow(x, top - _MARGIN // 2, Direction.DOWN, paint))
        elif move == DISCARD:
            x, y = _hand_places(width)[-1] + _GAP, _HAND_TOP + _DROP_TILE_HEIGHT // 2
            parts.append(_arrow(x, y, Direction.RIGHT, paint))
    if scene.caption:
        parts.append(_text(width // 2, height - 14, 13, palette.TEXT, scene.caption))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="Helvetica,Arial,sans-serif" '
        f'font-weight="bold" text-anchor="middle"><desc>{description}</desc>{"".join(parts)}</svg>'
    )


def _span(count: int, size: int) -> int:
    return count * (size + _GAP) - _GAP


def _hand_places(width: int) -> list[int]:
    first = (width - _span(_FEWEST_COLUMNS, _TILE_WIDTH)) // 2
    return [first + place * (_TILE_WIDTH + _GAP) for place in range(3)]


def _hand(hand: Hand, width: int) -> Iterator[str]:
    now, next, discards = _hand_places(width)
    top, middle = _HAND_TOP, _TILE_WIDTH // 2
    for x, name in ((now, "Now"), (next, "Next"), (discards, "Discards")):
        yield _text(x + middle, 15, 12, palette.MUTED, name)
    yield _tile(now, top, _DROP_TILE_HEIGHT, hand.now)
    yield _tile(next, top, _DROP_TILE_HEIGHT, hand.next)
    y = top + _DROP_TILE_HEIGHT // 2
    if not hand.next:
        yield _text(next + middle, y, 21, palette.MUTED, "?")
    yield _text(discards + middle, y, 21, palette.TEXT, str(hand.discards))


def _tile(x: int, y: int, height: int, value: int) -> str:
    fill, ink = palette.colours(value)
    shape = _rectangle(x, y, _TILE_WIDTH, height, fill)
    if not value:
        return shape
    label = palette.label(value, len(_FONT_SIZES) - 1)
    return shape + _text(x + _TILE_WIDTH // 2, y + height // 2, _FONT_SIZES[len(label)], ink, label)


def _rectangle(x: int, y: int, width: int, height: int, fill: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="6" fill="{fill}"/>'


def _text(x: int, middle: int, size: int, ink: str, text: str) -> str:
    # Not every viewer knows dominant-baseline. Digits are about 0.7 of the font size high.
    baseline = middle + round(0.35 * size)
    return f'<text x="{x}" y="{baseline}" font-size="{size}" fill="{ink}">{text}</text>'


def _arrow(x: int, y: int, direction: Direction, paint: str) -> str:
    return (
        f'<path d="M0 -7L16 7H-16Z" {paint} '
        f'transform="translate({x} {y}) rotate({90 * direction})"/>'
    )
