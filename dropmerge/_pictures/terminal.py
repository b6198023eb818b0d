"""Draws a scene in terminal cells, for rich."""

from rich.console import Console, ConsoleOptions

from dropmerge._base import palette
from dropmerge._base.types import DISCARD, Direction
from dropmerge._pictures.canvas import Canvas, TileSize, shows_colours
from dropmerge._pictures.scene import Hand, Scene

ARROWS = dict(zip(Direction, "▲▶▼◀", strict=True))

_HOLLOW_ARROWS = dict(zip(Direction, "△▷▽◁", strict=True))
_MARGIN = 2  # Room for an arrow
_NARROWEST_TILE = 6  # "2^40" inside an outline
_HAND_LINES = 4
_HAND_PLACE = 8  # "Discards"


def draw(scene: Scene, console: Console, options: ConsoleOptions) -> Canvas:
    columns, rows = len(scene.grid[0]), len(scene.grid)
    digits = len(str(max(map(max, scene.grid))))
    fitting = (options.max_width - 2 * _MARGIN + 1) // columns - 1
    size = TileSize(max(min(digits + 2, fitting), _NARROWEST_TILE), 2 if scene.hand else 3)
    board_width, board_height = columns * (size.width + 1) - 1, size.lines_for(rows)
    hand_width = 3 * _HAND_PLACE + 2 if scene.hand else 0
    width = max(board_width + 2 * _MARGIN, hand_width + 2, len(scene.caption) + 2)
    left = (width - board_width) // 2
    top = 1 + (_HAND_LINES if scene.hand else 0)
    # Only 2048 has an arrow below the board.
    height = top + board_height + (not scene.hand) + bool(scene.caption)

    canvas = Canvas(width, height, coloured=shows_colours(console), ascii_only=options.ascii_only)
    for row, values in enumerate(scene.grid):
        for column, value in enumerate(values):
            x, y = left + column * (size.width + 1), top + size.reach + row * size.pitch
            canvas.tile(x, y, size, value)
    hand_left = (width - hand_width) // 2
    if scene.hand:
        _draw_hand(canvas, hand_left, scene.hand)
    marks = (scene.played, _HOLLOW_ARROWS, palette.WARNING), (scene.mark, ARROWS, palette.HINT)
    for move, arrows, ink in marks:
        if isinstance(move, Direction):
            middle = top + board_height // 2
            x, y = {
                Direction.UP: (width // 2, top - 1),
                Direction.RIGHT: (left + board_width, middle),
                Direction.DOWN: (width // 2, top + board_height),
                Direction.LEFT: (left - _MARGIN, middle),
            }[move]
            canvas.text(x, y, arrows[move], ink)
        elif isinstance(move, int):
            x = left + move * (size.width + 1)
            canvas.centred(x, top - 1, size.width, arrows[Direction.DOWN], ink)
        elif move == DISCARD:
            canvas.text(hand_left + 2 * (_HAND_PLACE + 1) + 1, 2, arrows[Direction.RIGHT], ink)
    canvas.centred(0, height - 1, width, scene.caption)
    return canvas


def _draw_hand(canvas: Canvas, left: int, hand: Hand) -> None:
    size = TileSize(_HAND_PLACE, 2)
    now, next, discards = (left + place * (size.width + 1) for place in range(3))
    for x, name in ((now, "Now"), (next, "Next"), (discards, "Discards")):
        canvas.centred(x, 0, size.width, name, palette.MUTED)
    canvas.tile(now, 2, size, hand.now)
    canvas.tile(next, 2, size, hand.next)
    if not hand.next:
        canvas.centred(next, 2, size.width, "?", palette.MUTED)
    canvas.centred(discards, 2, size.width, str(hand.discards), bold=True)
