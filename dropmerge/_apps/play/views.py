"""The boards on the screen: each takes the largest tiles that fit, and reads the mouse."""

from collections import deque
from collections.abc import Iterable
from typing import ClassVar, Generic, NamedTuple

from textual import events
from textual.geometry import Offset, Size
from textual.message import Message
from textual.timer import Timer

from dropmerge import DropMerge, Game2048
from dropmerge._apps.play import animation
from dropmerge._apps.play.animation import Frame, Sprite, Tiles
from dropmerge._apps.play.boards import Board
from dropmerge._apps.play.session import G
from dropmerge._apps.play.widgets import Drawing
from dropmerge._base import palette
from dropmerge._base.types import Move
from dropmerge._pictures.canvas import Canvas, TileSize

PANEL_WIDTH = 27
COLUMN_KEYS = "ASDFG"

# A terminal cell is about twice as high as it is wide.
_CELL_ASPECT = 2
_SHORTEST_SWIPE = 3
_LEFT_BUTTON = 1


class Swiped(Message):
    def __init__(self, direction: Move) -> None:
        super().__init__()
        self.direction = direction


class Pointed(Message):
    def __init__(self, column: int, *, clicked: bool) -> None:
        super().__init__()
        self.column = column
        self.clicked = clicked


class _Layout(NamedTuple):
    tile: TileSize
    left: int
    top: int  # The line of the numbers in row 0

    def x(self, column: float) -> int:
        return self.left + round(column * (self.tile.width + 1))

    def y(self, row: float) -> int:
        return self.top + round(row * self.tile.pitch)


class BoardView(Drawing, Generic[G]):
    TILE_SIZES: ClassVar[tuple[TileSize, ...]]  # Largest first

    def __init__(self, game: G) -> None:
        super().__init__(id="board")
        self.game: G = game
        self.board = Board.of(game)
        self.frames: deque[Frame] = deque()
        self._timer: Timer | None = None

    def begin(self, game: G) -> None:
        self.game, self.board = game, Board.of(game)
        self.clear_cached_dimensions()
        self.refresh(layout=True)
        self.show()

    def tiles(self) -> Tiles:
        raise NotImplementedError

    def animate_last_turn(self, before: Tiles) -> None:
        raise NotImplementedError

    def show(self, frames: Iterable[Frame] = ()) -> None:
        """Run these frames, then show the game. A move never waits for the one before it."""
        if self._timer:
            self._timer.stop()
        self.frames = deque(frames if self.app.animation_level == "full" else ())
        self._show_frame()

    def _show_frame(self) -> None:
        if self.frames:
            self._timer = self.set_timer(self.frames[0].seconds, self._next_frame)
        self.repaint()

    def _next_frame(self) -> None:
        if self.frames:
            self.frames.popleft()
        self.show(self.frames)

    def _lines_around(self, tile: TileSize) -> tuple[int, int]:
        """The lines that are needed above the cells, and below."""
        return 0, 0

    def _size_with(self, tile: TileSize) -> Size:
        lines = tile.lines_for(self.board.rows) + sum(self._lines_around(tile))
        return Size(self.board.columns * (tile.width + 1) + 1, lines)

    def _tile_within(self, room: Size) -> TileSize | None:
        for tile in self.TILE_SIZES:
            needed = self._size_with(tile)
            if needed.width <= room.width and needed.height <= room.height:
                return tile
        return None

    def get_content_width(self, container: Size, viewport: Size) -> int:
        panel = 0 if self.screen.has_class("compact") else PANEL_WIDTH
        tile = self._tile_within(Size(max(container.width - panel, 0), container.height))
        return self._size_with(tile).width if tile else container.width

    def _layout_within(self, room: Size) -> _Layout | None:
        if (tile := self._tile_within(room)) is None:
            return None
        width, height = room - self._size_with(tile)
        return _Layout(tile, width // 2 + 1, height // 2 + self._lines_around(tile)[0] + tile.reach)

    def paint(self, canvas: Canvas) -> None:
        if (layout := self._layout_within(Size(canvas.width, canvas.height))) is None:
            canvas.centred(0, canvas.height // 2, canvas.width, "Window too small")
            return
        for row in range(self.board.rows):
            for column in range(self.board.columns):
                x, y = layout.x(column), layout.y(row)
                canvas.tile(x, y, layout.tile, 0)
                if not layout.tile.has_gap:  # Or the room left in a column could not be counted.
                    canvas.centred(x, y, layout.tile.width, "·", palette.MUTED)
        self._paint_around(canvas, layout)
        for sprite in self.sprites():
            x, y = layout.x(sprite.column), layout.y(sprite.row)
            canvas.tile(x, y, layout.tile, sprite.value, lit=sprite.lit)

    def sprites(self) -> tuple[Sprite, ...]:
        return self.frames[0].sprites if self.frames else animation.at_rest(self.tiles())

    def _paint_around(self, canvas: Canvas, layout: _Layout) -> None:
        pass


class View2048(BoardView[Game2048]):
    TILE_SIZES = tuple(
        TileSize(*size) for size in ((14, 7), (10, 5), (8, 3), (6, 3), (6, 1), (4, 1))
    )
    _swipe_start: Offset | None = None

    def tiles(self) -> Tiles:
        return {
            (row, column): value
            for row, values in enumerate(self.game.board)
            for column, value in enumerate(values)
            if value
        }

    def animate_last_turn(self, before: Tiles) -> None:
        turn = self.game.last_turn
        self.show(animation.slide(before, turn) if turn else ())

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._swipe_start = event.screen_offset
        self.capture_mouse()  # A swipe may end outside the board.

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.release_mouse()
        start, self._swipe_start = self._swipe_start, None
        if start is None:
            return
        across, down = event.screen_x - start.x, (event.screen_y - start.y) * _CELL_ASPECT
        if abs(across) >= max(abs(down), _SHORTEST_SWIPE):
            self.post_message(Swiped("right" if across > 0 else "left"))
        elif abs(down) >= _SHORTEST_SWIPE:
            self.post_message(Swiped("down" if down > 0 else "up"))


class DropView(BoardView[DropMerge]):
    """Now hangs above the column that is aimed at, and an arrow shows where it would land.

    Under each column is its key, or "full" if it does not take Now.
    """

    TILE_SIZES = tuple(
        TileSize(*size)
        for size in ((12, 5), (10, 3), (8, 3), (8, 2), (6, 2), (5, 2), (6, 1), (4, 1))
    )
    aim = 0
    hinted_column: int | None = None

    def begin(self, game: DropMerge) -> None:
        self.aim = 0
        super().begin(game)

    def tiles(self) -> Tiles:
        return {
            (self.board.rows - 1 - level, column): value
            for column, stack in enumerate(self.game.stacks)
            for level, value in enumerate(stack)
        }

    def animate_last_turn(self, before: Tiles) -> None:
        turn = self.game.last_turn
        self.show(animation.drop(before, turn) if turn else ())

    def _lines_around(self, tile: TileSize) -> tuple[int, int]:
        return tile.lines_for(1), 1

    def _paint_around(self, canvas: Canvas, layout: _Layout) -> None:
        tile, legal = layout.tile, self.game.legal_moves
        canvas.tile(layout.x(self.aim), layout.top - tile.lines_for(1), tile, self.game.now)
        free_rows = self.board.rows - len(self.game.stacks[self.aim])
        if free_rows and not self.frames:
            x, y = layout.x(self.aim), layout.y(free_rows - 1)
            canvas.centred(x, y, tile.width, "▼", palette.MUTED)
        below = layout.y(self.board.rows - 1) + tile.reach + 1
        for column in range(self.board.columns):
            if column == self.hinted_column:
                words, ink = "▲ hint" if tile.width >= 6 else "hint", palette.HINT
            elif column in legal:
                words, ink = f"{column + 1} {COLUMN_KEYS[column : column + 1]}", palette.MUTED
            else:
                words, ink = "full", palette.WARNING
            canvas.centred(layout.x(column), below, tile.width, words.strip(), ink)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point(event.x, clicked=False)

    def on_click(self, event: events.Click) -> None:
        self._point(event.x, clicked=event.button == _LEFT_BUTTON)

    def _point(self, x: int, *, clicked: bool) -> None:
        if layout := self._layout_within(self.size):
            column = (x - layout.left) // (layout.tile.width + 1)
            if 0 <= column < self.board.columns:
                self.post_message(Pointed(column, clicked=clicked))


class HandView(Drawing):
    _now = _next = 0

    def show(self, now: int, next: int) -> None:
        self._now, self._next = now, next
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        size = TileSize(10, 3)
        for x, name, value in ((0, "Now", self._now), (13, "Next", self._next)):
            canvas.centred(x, 0, size.width, name, palette.MUTED)
            canvas.tile(x, 2, size, value)
