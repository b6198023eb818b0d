"""The small parts that the screens are made of."""

from rich.segment import Segment
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

from dropmerge._pictures.canvas import Canvas, shows_colours


class Words(Static):
    """Plain text. Its size comes from the style sheet, so changing it needs no new layout."""

    def __init__(self, text: str = "", *, id: str | None = None, classes: str = "") -> None:
        super().__init__(text, markup=False, id=id, classes=classes)
        self.text = text

    def say(self, text: str, *, layout: bool = False) -> None:
        if text != self.text:
            self.text = text
            self.update(text, layout=layout)


class Control(Words):
    """Runs an action of its screen when clicked.

    Textual's Button would take the focus, and ignore a second click while it shows the first.
    """

    def __init__(self, text: str, action: str, *, id: str | None = None, classes: str = "") -> None:
        super().__init__(text, id=id, classes=classes)
        self._action = action

    async def on_click(self) -> None:
        if self.screen.is_active:
            await self.screen.run_action(self._action)


class Drawing(Widget):
    """A widget that paints on a canvas."""

    _lines: list[list[Segment]] | None = None
    _painted_size = Size()

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def repaint(self) -> None:
        self._lines = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        if self._lines is None or self._painted_size != self.size:
            canvas = Canvas(*self.size, coloured=shows_colours(self.app.console))
            self.paint(canvas)
            self._lines, self._painted_size = canvas.lines(), self.size
        return Strip(self._lines[y], self.size.width).apply_style(self.rich_style)
