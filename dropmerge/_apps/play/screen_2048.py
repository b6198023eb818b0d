"""2048's keys, its direction pad and its words."""

from collections.abc import Iterable
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widget import Widget

from dropmerge import Game2048, Turn
from dropmerge._apps.play.game_screen import GameScreen
from dropmerge._apps.play.keys import bind
from dropmerge._apps.play.session import Session
from dropmerge._apps.play.views import Swiped, View2048
from dropmerge._apps.play.widgets import Control
from dropmerge._base.types import Move
from dropmerge._base.words import move_in_words

_ARROWS = {"up": "▲", "left": "◀", "down": "▼", "right": "▶"}
# A quick player is several moves on before reading that the target is reached.
_MOVES_TO_CELEBRATE = 12


class Screen2048(GameScreen[Game2048]):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("up w", "move('up')"),
        bind("left a", "move('left')"),
        bind("down s", "move('down')"),
        bind("right d", "move('right')"),
    ]

    def __init__(self, session: Session[Game2048]) -> None:
        super().__init__(session, View2048(session.game))

    def begin(self, session: Session[Game2048], greeting: str) -> None:
        self._celebration = range(0)  # Of move counts
        super().begin(session, greeting)

    def action_move(self, direction: Move) -> None:
        self.play(direction)

    def on_swiped(self, swipe: Swiped) -> None:
        self.play(swipe.direction)

    def _controls(self) -> Iterable[Widget]:
        up, *others = (
            Control(arrow, f"move('{name}')", id=name) for name, arrow in _ARROWS.items()
        )
        return Horizontal(up, classes="pad"), Horizontal(*others, classes="pad lower")

    def _fill_in(self) -> None:
        super()._fill_in()
        hinted = move_in_words(self.hint.move) if self.hint else None
        for name in _ARROWS:
            self._words(name).set_class(name == hinted, "hinted")

    def _describe_turn(self, turn: Turn) -> str:
        made = [merge.value for merge in turn.merges if merge.value == self.game.target]
        large = [value for value in self.view.tiles().values() if value >= self.game.target]
        count = self.game.move_count
        if made and made == large:
            self._celebration = range(count, count + _MOVES_TO_CELEBRATE)
        if self.game.is_won and count in self._celebration:
            return f"You made {self.game.target}, and win!" + "\nPlay on." * (not self.game.is_over)
        return super()._describe_turn(turn)

    def _reminder(self) -> str:
        return "" if self.game.move_count else "Slide the tiles with the arrow keys."

    def _describe_refusal(self, move: Move) -> str:
        return f"Nothing can move {move}."
