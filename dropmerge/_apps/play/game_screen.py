"""What the screens of the two games share: the status strip, the panel, undo and the hint."""

import datetime
import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, Generic

from textual import events, getters
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget
from textual.worker import Worker, WorkerState

from dropmerge import Hint, Turn
from dropmerge._apps.play.boards import counts_for_best
from dropmerge._apps.play.keys import bind
from dropmerge._apps.play.session import G, Session
from dropmerge._apps.play.views import BoardView
from dropmerge._apps.play.widgets import Control, Figures, Words
from dropmerge._base.types import Move
from dropmerge._base.words import move_in_words
from dropmerge._hints.advice import Advice, advise

# In a smaller window one line under the board stands in for the panel.
_PANEL_NEEDS = Size(56, 20)
_WHOLE_MENU_NEEDS = 74


class GameApp(App[None]):
    """What a game's screen reads from the application."""

    notice: str
    today: datetime.date


class GameScreen(Screen[None], Generic[G]):
    if TYPE_CHECKING:
        app = getters.app(GameApp)

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("z u", "undo"),
        bind("h", "hint"),
        bind("n", "app.new_game"),
        bind("r", "app.replay"),
        bind("v", "app.review"),
        bind("o ctrl+s", "app.write_file"),
        bind("b", "app.choose_board"),
        bind("number_sign e", "app.enter_number"),
        bind("question_mark f1", "app.help"),
        bind("escape", "app.dismiss_notice"),
        bind("q", "app.quit"),
    ]

    def __init__(self, session: Session[G], view: BoardView[G]) -> None:
        super().__init__()
        self.session: Session[G] = session
        self.view: BoardView[G] = view
        self.hint: Hint | None = None
        self._hint_worker: Worker[Advice | None] | None = None
        self._message = ""
        self._is_composed = False

    @property
    def game(self) -> G:
        return self.session.game

    def begin(self, session: Session[G], greeting: str) -> None:
        """Turn to another game of this kind."""
        self.session = session
        self.view.begin(session.game)
        self._set_hint(None)
        self.redraw(greeting)

    def compose(self) -> ComposeResult:
        yield Figures(id="status")
        yield Words(id="notice")
        with Horizontal(id="table"):
            yield self.view
            with Vertical(id="panel"):
                yield Words(id="title")
                yield Words(id="subtitle")
                with Vertical(id="controls"):
                    yield from self._controls()
                    yield Control("H  Hint", "hint", id="hint")
                with Vertical(id="end-card"):
                    yield Words(id="result")
                    yield Control("R  Replay this game", "app.replay", id="replay")
                    yield Control("N  New game", "app.new_game", id="again")
                    yield Control("V  Review", "app.review", id="review")
                yield Control("", "undo", id="undo")
                yield Words(id="message")
        yield Words(id="brief")
        with Horizontal(id="menu"):
            yield Control("N New", "app.new_game", id="new")
            yield Control("B Game and board", "app.choose_board", id="boards")
            yield Control("# Number", "app.enter_number", id="number")
            yield from self._menu()
            yield Control("? Help", "app.help", id="help")
            yield Control("Q Quit", "app.quit", id="quit")

    def _controls(self) -> Iterable[Widget]:
        raise NotImplementedError

    def _menu(self) -> Iterable[Widget]:
        return ()

    def _subtitle(self) -> str:
        target = self.game.target
        return f"★ {target} reached ★" if self.game.is_won else f"Make a {target} tile"

    def _words(self, name: str) -> Words:
        return self.query_one(f"#{name}", Words)

    def on_mount(self) -> None:
        self._is_composed = True
        self.redraw()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """Spare Textual's work: the theme never changes, and another screen may be on top again."""
        event.refresh_styles = False
        event.prevent_default(not self.is_current)

    def on_resize(self, event: events.Resize) -> None:
        width, height = event.size
        self.set_class(width < _WHOLE_MENU_NEEDS, "narrow")
        self.set_class(width < _PANEL_NEEDS.width or height < _PANEL_NEEDS.height, "compact")
        self.redraw()

    def redraw(self, message: str | None = None) -> None:
        """Bring the words up to date. Keys are taken even before there is anything to write on."""
        if message is not None:
            self._message = message
        if self._is_composed:
            self._fill_in()

    def _fill_in(self) -> None:
        game, best = self.game, self.session.best_score
        best_name = "Daily best" if self.session.day else "Best"
        standing = "House rules" if self.session.board.house else f"{best_name} {best:,}"
        standing = "Practice" if self.session.board.practice else standing
        scores = f"Score {game.score:,}    {standing}"
        status = f"Game {game.seed}    {scores}    Moves {game.move_count:,}"
        self._words("status").say(status if len(status) <= self.app.size.width else scores)
        if self.has_class("compact"):
            self._words("brief").say("Game over. R replays." if game.is_over else self._brief())
        self._words("title").say(self.session.board.title)
        self._words("subtitle").say(self._subtitle())
        self._words("subtitle").set_class(game.is_won, "won")
        self._words("message").say("\n".join(filter(None, [self._message, self._reminder()])))
        self._words("undo").say(self._undo_label())
        self._words("notice").say(self.app.notice, layout=True)
        self._words("notice").display = bool(self.app.notice)
        self.query_one("#controls").display = not game.is_over
        self.query_one("#end-card").display = game.is_over
        if game.is_over:
            is_best = counts_for_best(game, self.session.board) and game.score >= best
            record = "Your best score!" if is_best else standing
            self._words("result").say(
                f"Game over\nScore {game.score:,}\nLargest tile {game.max_tile}\n{record}"
            )

    def _undo_label(self) -> str:
        left = "" if self.game.rules.undos is None else f" ({self.game.undos_left} left)"
        return f"Z  Undo{left}"

    def _brief(self) -> str:
        """The panel in one line."""
        return self._message.replace("\n", " ")

    def _reminder(self) -> str:
        """What the panel goes on saying, under the answer to the last key."""
        return ""

    def _describe_turn(self, turn: Turn) -> str:
        return f"+{turn.points:,}" if turn.points else ""

    def _describe_refusal(self, move: Move) -> str:
        raise NotImplementedError

    def play(self, move: Move) -> None:
        if self.game.is_over:
            return
        before = self.view.tiles()
        if self.session.play(move) and (turn := self.game.last_turn):
            self._set_hint(None)
            self.view.animate_last_turn(before)
            self.redraw(self._describe_turn(turn))
        else:
            self.redraw(self._describe_refusal(move))

    def action_undo(self) -> None:
        if self.session.undo():
            self._set_hint(None)
            self.view.show()
            self.redraw("Move taken back.")
        else:
            spent = "Undo goes back no further." if self.game.undos_left else "No Undo is left."
            self.redraw(spent if self.game.move_count else "No move to undo.")

    def action_hint(self) -> None:
        if not self.game.is_over and self.hint is None and self._hint_worker is None:
            ask = functools.partial(advise, self.game.position)
            self._hint_worker = self.run_worker(ask, thread=True, exit_on_error=False)
            self.redraw("Thinking…")

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        worker = self._hint_worker
        if event.worker is not worker:  # The player has moved on since asking.
            return
        if event.state is WorkerState.SUCCESS and (advice := worker.result):
            self._set_hint(advice.hint)
            move = f"Hint: {move_in_words(advice.hint.move)}."
            lines = [move, advice.chance_in_words, f"{advice.reason} {advice.alike_in_words}"]
            self.redraw("\n".join(filter(None, lines)))
        elif event.state is WorkerState.ERROR:
            self._set_hint(None)
            self.redraw(f"No hint: {worker.error}")

    def _set_hint(self, hint: Hint | None) -> None:
        self.hint, self._hint_worker = hint, None
