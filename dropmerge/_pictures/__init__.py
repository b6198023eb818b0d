"""Pictures of games and positions: SVG for a notebook or a page, and text for rich."""

from typing import TYPE_CHECKING, Any

from dropmerge._base import inputs
from dropmerge._base.types import Move
from dropmerge._base.words import move_in_words
from dropmerge._core import packing
from dropmerge._pictures import svg
from dropmerge._pictures.scene import Hand, Scene

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions, RenderResult
    from rich.measure import Measurement


class Picture:
    """A board at one moment, from ``picture()``. A notebook shows it, and rich prints it."""

    __slots__ = ("_scene", "_text")
    __module__ = "dropmerge"

    def __init__(self, scene: Scene, text: str) -> None:
        self._scene = scene
        self._text = text

    @property
    def svg(self) -> str:
        """An ``<svg>`` element that needs nothing else, for a file or for use inside a page."""
        return svg.draw(self._scene, self._text)

    def _repr_svg_(self) -> str:
        return self.svg

    def __rich_console__(self, console: "Console", options: "ConsoleOptions") -> "RenderResult":
        from rich.segment import Segment

        from dropmerge._pictures import terminal

        for line in terminal.draw(self._scene, console, options).lines():
            yield from line
            yield Segment.line()

    def __rich_measure__(self, console: "Console", options: "ConsoleOptions") -> "Measurement":
        from rich.measure import Measurement

        from dropmerge._pictures import terminal

        width = terminal.draw(self._scene, console, options).width
        return Measurement(width, width)

    def __repr__(self) -> str:
        return self._text


def picture_of(state: Any, hint: object, mark: object, *, played: Move | None = None) -> Picture:
    """``picture()`` of a game, a position or an afterstate. ``played`` is a second mark."""
    if not isinstance(hint, bool):
        raise TypeError(
            f"hint must be True or False, not {inputs.quote(hint)} (to mark a move, pass mark=)"
        )
    if hint:
        if mark is not None:
            raise ValueError("a picture marks one move: pass hint=True or mark, not both")
        if not hasattr(state, "hint"):
            raise ValueError("an afterstate has no hint: chance moves next")
        best = state.hint()
        mark = None if best is None else best.move

    packed: bytes = state._packed
    hand = None
    if not packing.is_2048(packed):
        now, next = (packing.VALUES[packed[field]] for field in (packing.NOW, packing.NEXT))
        hand = Hand(now, next, packed[packing.DISCARDS])
    scene = Scene(
        packing.grid_of(packed), hand, _checked_move(packed, mark), _caption(state), played
    )
    marked = "" if scene.mark is None else f"marked: {move_in_words(scene.mark)}"
    lines = (packing.text_of(packed), scene.caption, marked)
    return Picture(scene, "\n".join(filter(None, lines)))


def _checked_move(packed: bytes, move: object) -> Move | None:
    if move is None:
        return None
    if packing.is_2048(packed):
        return packing.DIRECTIONS[inputs.direction_code(move)]
    return packing.DROP_MOVES[inputs.drop_code(move, packed[packing.COLUMNS])]


def _caption(state: Any) -> str:
    parts = [f"score {state.score:,}"] if hasattr(state, "score") else []
    if getattr(state, "is_over", False):
        parts.append("game over")
    return ", ".join(parts)
