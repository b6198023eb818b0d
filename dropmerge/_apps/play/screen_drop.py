"""Drop Merge's keys, its hand and its words."""

from collections.abc import Iterable
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget

from dropmerge import DISCARD, DropMerge, Hint, Turn
from dropmerge._apps.play.game_screen import GameScreen
from dropmerge._apps.play.keys import bind
from dropmerge._apps.play.session import Session
from dropmerge._apps.play.views import COLUMN_KEYS, DropView, HandView, Pointed
from dropmerge._apps.play.widgets import Control
from dropmerge._base.types import Move
from dropmerge._base.words import move_in_words


class DropScreen(GameScreen[DropMerge]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(bind(key.lower(), f"drop({column})") for column, key in enumerate(COLUMN_KEYS)),
        *(bind(key, f"drop({column})") for column, key in enumerate("12345678")),
        bind("left", "aim(-1)"),
        bind("right", "aim(1)"),
        bind("down enter space", "drop_at_aim"),
        bind("x", "discard"),
        bind("t", "app.daily"),
    ]
    view: DropView

    def __init__(self, session: Session[DropMerge]) -> None:
        super().__init__(session, DropView(session.game))

    def action_drop(self, column: int) -> None:
        if column < self.game.columns:
            self._aim_at(column)
            self.play(column)

    def action_drop_at_aim(self) -> None:
        self.play(self.view.aim)

    def action_discard(self) -> None:
        self.play(DISCARD)

    def action_aim(self, step: int) -> None:
        self._aim_at(min(max(self.view.aim + step, 0), self.game.columns - 1))

    def on_pointed(self, pointed: Pointed) -> None:
        if pointed.clicked:
            self.action_drop(pointed.column)
        else:
            self._aim_at(pointed.column)

    def _aim_at(self, column: int) -> None:
        if column != self.view.aim:
            self.view.aim = column
            self.view.repaint()

    def _set_hint(self, hint: Hint | None) -> None:
        super()._set_hint(hint)
        self.view.hinted_column = None
        if hint and isinstance(hint.move, int):
            self.view.hinted_column = self.view.aim = hint.move
        self.view.repaint()

    def _controls(self) -> Iterable[Widget]:
        return HandView(id="hand"), Control("", "discard", id="discard")

    def _menu(self) -> Iterable[Widget]:
        yield Control("", "app.daily", id="daily")

    def _fill_in(self) -> None:
        super()._fill_in()
        self.query_one(HandView).show(self.game.now, self.game.next)
        discard = self._words("discard")
        discard.say(f"X  Discard ({self.game.discards_left} left)")
        discard.set_class(self.hint is not None and self.hint.move == DISCARD, "hinted")
        is_todays = self.session.day == self.app.today
        self._words("daily").say("T Leave daily" if is_todays else "T Daily", layout=True)

    def _subtitle(self) -> str:
        return f"Daily of {self.session.day}" if self.session.day else super()._subtitle()

    def _reminder(self) -> str:
        if self.game.legal_moves == (DISCARD,):
            return f"No column takes the {self.game.now}. X discards it."
        if self.session.day not in (None, self.app.today):
            return "There is a new daily. T starts it."
        if self.game.is_over:
            return f"No column takes the {self.game.now}."
        return "" if self.game.move_count else "Press a column's key, or click the column."

    def _brief(self) -> str:
        return f"Next {self.game.next}   Discards {self.game.discards_left}   {super()._brief()}"

    def _describe_turn(self, turn: Turn) -> str:
        words = super()._describe_turn(turn)
        if len(turn.merges) > 1:
            words += f", a chain of {len(turn.merges)}"
        return words + ("\nYou earned a Discard." if turn.earned_discard else "")

    def _describe_refusal(self, move: Move) -> str:
        if isinstance(move, int):
            return f"{move_in_words(move).capitalize()} is full."
        return "No Discard is left."
