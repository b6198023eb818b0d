"""The small parts that the screens are made of."""

import re
from collections.abc import Sequence

from rich.segment import Segment
from rich.style import Style
from textual.content import Content, Span
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

from dropmerge._base.inputs import printable
from dropmerge._pictures.canvas import Canvas, shows_colours


class Words(Static):
    """Plain text, in which whatever matches the pattern ``stress`` stands out.

    Its size comes from the style sheet, so changing it needs no new layout.
    """

    STRESS_STYLE = "bold $accent"

    def __init__(
        self, text: str = "", *, stress: str = "", id: str | None = None, classes: str = ""
    ) -> None:
        self._stress = stress
        super().__init__(self._styled(text), id=id, classes=classes)
        self.text = text

    def _styled(self, text: str) -> Content:
        # A folder's name, or a damaged save, may hold what a terminal would obey.
        text = "\n".join(map(printable, text.split("\n")))
        found = re.finditer(self._stress, text) if self._stress else ()
        return Content(text, [Span(*match.span(), self.STRESS_STYLE) for match in found])

    def say(self, text: str, *, layout: bool = False) -> None:
        if text != self.text:
            self.text = text
            self.update(self._styled(text), layout=layout)


class Figures(Words):
    STRESS_STYLE = "bold $foreground"

    def __init__(self, *, id: str) -> None:
        super().__init__(stress=r"\d[\d,]*", id=id)


class Control(Words):
    """Runs an action of its screen when clicked. Its first word is the key that does the same.

    Textual's Button would take the focus, and ignore a second click while it shows the first.
    """

    def __init__(self, text: str, action: str, *, id: str | None = None, classes: str = "") -> None:
        super().__init__(text, stress=r"^\S+ ", id=id, classes=classes)
        self._action = action

    async def on_click(self) -> None:
        if self.screen.is_active:
            await self.screen.run_action(self._action)


class Drawing(Widget):
    """A widget that paints on a canvas, and sends the terminal only the lines that change."""

    _lines: Sequence[Sequence[Segment]] = ()
    _painted_size = Size()
    _base_style = Style()

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def repaint(self) -> None:
        before, width = self._lines, self._painted_size.width
        if before:
            self._paint_lines()
            for y, (old, new) in enumerate(zip(before, self._lines, strict=True)):
                if old != new:
                    self.refresh(Region(0, y, width, 1))

    def _paint_lines(self) -> None:
        canvas = Canvas(*self._painted_size, coloured=shows_colours(self.app.console))
        self.paint(canvas)
        self._lines = canvas.lines()

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._painted_size != self.size:
            self._painted_size, self._base_style = self.size, self.rich_style
            self._paint_lines()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        segments = Segment.apply_style(self._lines[y], self._base_style)
        return Strip(segments, self._painted_size.width)
