"""The application: which game is on the screen, and how the player gets to another."""

import datetime
import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

from textual.binding import BindingType
from textual.theme import Theme

from dropmerge import Game2048
from dropmerge._apps.play import boards, export
from dropmerge._apps.play.boards import Board, Game
from dropmerge._apps.play.dialogs import Choice, HelpCard, Menu, NumberCard
from dropmerge._apps.play.game_screen import GameApp, GameScreen
from dropmerge._apps.play.keeper import Keeper
from dropmerge._apps.play.keys import bind
from dropmerge._apps.play.screen_2048 import Screen2048
from dropmerge._apps.play.screen_drop import DropScreen
from dropmerge._apps.play.session import Session, day_of, in_progress
from dropmerge._base import palette
from dropmerge._games.rewind import before_move

_THEME = Theme(
    name="dropmerge",
    primary=palette.MUTED,
    foreground=palette.TEXT,
    background=palette.BOARD,
    surface=palette.EMPTY,
    accent=palette.colours(4).fill,
    success=palette.HINT,
    warning=palette.WARNING,
)
_WATCH_SECONDS = 0.25
_MOST_CHOICES = 9  # One for each digit


class PlayApp(GameApp):
    """Opens ``board``, or else the one last played, or the game to ``practise``.

    ``calendar`` gives the local date.
    """

    CSS_PATH = "play.tcss"
    TITLE = "dropmerge"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("ctrl+c", "quit"),
        bind("ctrl+z", "suspend_process"),
    ]

    table: GameScreen[Any]
    """The screen of the game being played, which cards may cover."""

    def __init__(
        self,
        keeper: Keeper,
        board: Board | None = None,
        seed: int | None = None,
        calendar: Callable[[], datetime.date] = datetime.date.today,
        *,
        practise: Game | None = None,
    ) -> None:
        # Under NO_COLOR Textual paints in greys, unless it is told to keep to the terminal's own.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self.console.no_color = self.no_color
        self.register_theme(_THEME)
        self.theme = _THEME.name
        self._keeper = keeper
        self._first_board = board or keeper.last_board() or boards.FIRST
        self._first_seed = seed
        self._first_practice = practise
        self.written: list[Path] = []
        self._calendar = calendar
        self._tables: dict[str, GameScreen[Any]] = {}
        self._dismissed_notice = ""
        self._left_for_daily: dict[Board, Board] = {}  # So that T leads back to any house rules
        self.today = self._shown_on = calendar()
        self.notice = ""

    def on_mount(self) -> None:
        board, seed = self._first_board, self._first_seed
        self._open(board)
        if self._first_practice is not None:
            self._start(self._first_practice, practice=True)
        elif seed is not None and (seed != self.game.seed or self.game.is_over):
            self._start(board.new_game(seed=seed))
        self.set_interval(_WATCH_SECONDS, self.watch_clock_and_disk)

    @property
    def game(self) -> Game:
        game: Game = self.table.game
        return game

    @property
    def board(self) -> Board:
        return self.table.session.board

    def watch_clock_and_disk(self) -> None:
        keeper, today = self._keeper, self._calendar()
        notice = keeper.failure
        if not notice and keeper.notice != self._dismissed_notice:
            notice = f"{keeper.notice} Esc hides this."
        if (notice, today) != (self.notice, self.today):
            self.notice, self.today = notice, today
            self.table.redraw()
        is_stale = self.table.session.day not in (None, today) and self._shown_on != today
        if is_stale and not self.game.move_count and self.screen is self.table:
            self._open(self.board)

    def _open(self, board: Board) -> None:
        """Go to a board's own game."""
        game = self._keeper.load(board)
        if game is None and board.practice:
            self._open(board.ordinary)
        elif game is None or (board.daily and not in_progress(game) and day_of(game) != self.today):
            self._show(board.new_game(day=self.today))
        else:
            self._show(game, "Welcome back." if in_progress(game) else "", practice=board.practice)

    def _start(self, game: Game, *, practice: bool = False) -> None:
        """Put this game in the place of its board's own, with the player's leave."""
        board = Board.of(game, practice=practice)
        old = self.game if board == self.board else self._keeper.load(board)

        def start() -> None:
            self._show(game, "Practice: it counts for no best score." * practice, practice=practice)
            self.table.session.save()

        if old is None or not in_progress(old) or (practice and old == game):
            start()
            return
        name = f"the daily of {day_of(old)}" if board.daily else f"your {board.title} game"
        name = f"your practice game of {board.title}" if practice else name
        question = f"Throw away {name}?\nIt has {old.score:,} points at move {old.move_count:,}."
        choices = [Choice("n", "No, keep it"), Choice("y", "Yes, throw it away", start)]
        self.push_screen(Menu(question, choices))

    def _show(self, game: Game, greeting: str = "", *, practice: bool = False) -> None:
        """Each of the two screens is built once, as that takes longer than a key may."""
        session: Session[Any] = Session(game, self._keeper, practice=practice)
        name = session.board.game
        if name not in self._tables:
            self._tables[name] = (Screen2048 if isinstance(game, Game2048) else DropScreen)(session)
            self.install_screen(self._tables[name], name)
        self.table = self._tables[name]
        self.table.begin(session, greeting)
        self._shown_on = self.today
        self._keeper.remember(self.board)
        if not isinstance(self.screen, GameScreen):
            self.push_screen(self.table)
        elif self.screen is not self.table:
            self.switch_screen(self.table)

    def action_new_game(self) -> None:
        self._start(self.board.ordinary.new_game())

    def action_replay(self) -> None:
        again = self.game.copy()
        again.restart()
        self._start(again, practice=self.board.practice)

    def action_daily(self) -> None:
        self.today = self._calendar()
        if self.table.session.day in (None, self.today):
            self._keeper.refresh()
            here = self.board
            if here.daily:
                self._open(self._left_for_daily.get(here, here._replace(daily=False)))
            else:
                daily = here._replace(daily=True, house=(), practice=False)
                self._left_for_daily[daily] = here
                self._open(daily)
        else:
            self._start(self.board.new_game(day=self.today))

    def action_enter_number(self) -> None:
        self.push_screen(NumberCard(self.board.ordinary, self._start))

    def action_choose_board(self) -> None:
        self._keeper.refresh()
        here = self.board._replace(daily=False)
        known = [*boards.STANDARD, here.ordinary, here, *self._keeper.practice_boards()]
        listed = list(dict.fromkeys(known))[:_MOST_CHOICES]
        choices = [
            Choice(str(number), self._summary(board), functools.partial(self._open, board))
            for number, board in enumerate(listed, 1)
        ]
        self.push_screen(Menu("Choose the game and the board", choices, listed.index(here)))

    def _summary(self, board: Board) -> str:
        best = self._keeper.best_score(board)
        state = "in progress" if in_progress(self._keeper.load(board)) else ""
        note = "house rules" if board.house else f"best {best:,}" if best else ""
        note = "practice" if board.practice else note
        return f"{board.title:16}{note:17}{state}"

    def action_help(self) -> None:
        self.push_screen(HelpCard(self.game))

    def action_review(self) -> None:
        from dropmerge._apps.play.review import ReviewCard

        if self.game.move_count:
            self.push_screen(ReviewCard(self.game.copy(), self._retry))
        else:
            self.table.redraw("No move to review yet.")

    def _retry(self, number: int) -> None:
        self._start(before_move(self.game, number), practice=True)

    def action_write_file(self) -> None:
        try:
            path = export.write(self.game, Path.cwd())
        except OSError as error:
            self.table.redraw(f"Not written: {error.strerror}.")
        else:
            self.written.append(path)
            self.table.redraw(f"Wrote {path.name}")

    def action_dismiss_notice(self) -> None:
        self._dismissed_notice = self._keeper.notice
        self.watch_clock_and_disk()
