"""The cards that open over a game: a menu, the game number, and help."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen

from dropmerge._apps.play.boards import Board, Game
from dropmerge._apps.play.help import KEYS, help_text
from dropmerge._apps.play.keys import bind
from dropmerge._apps.play.widgets import Control, Words

_LONGEST_NUMBER = 20


class Card(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [bind("escape q", "close")]

    def action_close(self) -> None:
        self.app.pop_screen()


class Choice(NamedTuple):
    key: str
    text: str
    act: Callable[[], object] = lambda: None


class Menu(Card):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("up", "step(-1)"),
        bind("down tab", "step(1)"),
        bind("enter space", "choose_current"),
        *(bind(key, f"choose('{key}')") for key in "123456789yn"),
    ]

    def __init__(self, heading: str, choices: Sequence[Choice], current: int = 0) -> None:
        super().__init__()
        self._heading = heading
        self._choices = choices
        self._rows = [Control("", f"choose('{key}')", id=f"choice-{key}") for key, *_ in choices]
        self._current = current
        self.action_step(0)

    def compose(self) -> ComposeResult:
        with Vertical(classes="card"):
            yield Words(self._heading, classes="heading")
            yield from self._rows
            yield Control("Esc Back", "close", classes="footnote")

    def action_step(self, step: int) -> None:
        self._current = (self._current + step) % len(self._choices)
        for index, (row, choice) in enumerate(zip(self._rows, self._choices, strict=True)):
            is_current = index == self._current
            row.say(f"{'▶' if is_current else ' '} {choice.key.upper()}  {choice.text}")
            row.set_class(is_current, "current")

    def action_choose_current(self) -> None:
        self.action_choose(self._choices[self._current].key)

    def action_choose(self, key: str) -> None:
        for choice in self._choices:
            if choice.key == key:
                self.action_close()
                choice.act()


class NumberCard(Card):
    """Asks for a game number. Textual's Input would miss the digits typed before it has focus."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *(bind(digit, f"type('{digit}')") for digit in "0123456789"),
        bind("minus", "type('-')"),
        bind("backspace", "erase"),
        bind("enter", "submit"),
    ]

    def __init__(self, board: Board, start: Callable[[Game], object]) -> None:
        super().__init__()
        self._board = board
        self._start = start
        self._typed = ""
        self._field = Words("_", id="field")
        self._complaint = Words(id="complaint")

    def compose(self) -> ComposeResult:
        with Vertical(classes="card"):
            yield Words(f"Play a numbered game of {self._board.title}", classes="heading")
            yield Words("A number deals the same tiles to everyone.")
            yield self._field
            yield self._complaint
            with Horizontal(classes="footnote"):
                yield Control("Enter Play", "submit")
                yield Control("Esc Back", "close")

    def on_paste(self, paste: events.Paste) -> None:
        self.action_type("".join(char for char in paste.text if char.isprintable()).strip())

    def action_type(self, text: str) -> None:
        self._show((self._typed + text)[:_LONGEST_NUMBER])

    def action_erase(self) -> None:
        self._show(self._typed[:-1])

    def _show(self, typed: str) -> None:
        self._typed = typed
        self._field.say(f"{typed}_")
        self._complaint.say("")

    def action_submit(self) -> None:
        try:
            seed = int(self._typed.lstrip("#").replace(",", "").replace(" ", ""))
        except ValueError:
            self._complaint.say("Type a whole number, such as 482137.")
            return
        try:
            game = self._board.new_game(seed=seed)
        except ValueError as error:
            self._complaint.say(f"The {error}.".replace("seed", "number"))
        else:
            self.action_close()
            self._start(game)


class HelpCard(Card):
    BINDINGS: ClassVar[list[BindingType]] = [bind("question_mark f1 enter", "close")]

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game

    def compose(self) -> ComposeResult:
        with Vertical(classes="card wide"):
            with VerticalScroll():
                yield Words(f"How to play {Board.of(self._game).title}", classes="heading")
                yield Words(help_text(self._game), stress=KEYS)
            yield Control("Esc Back", "close", classes="footnote")
