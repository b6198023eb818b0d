"""The review: how the game went, and each of its moves beside the best one."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Static
from textual.worker import Worker, WorkerState, get_current_worker

from dropmerge import Review, ReviewedMove, review
from dropmerge._apps.play.boards import Board, Game
from dropmerge._apps.play.dialogs import Card
from dropmerge._apps.play.keys import bind
from dropmerge._apps.play.widgets import Control, Drawing, Words
from dropmerge._base import palette
from dropmerge._base.words import counted, move_in_words, percent
from dropmerge._pictures import picture_of
from dropmerge._pictures.canvas import Canvas

_PROGRESS_SECONDS = 0.1
_BAR_WIDTH = 30
_EIGHTHS = " ▁▂▃▄▅▆▇█"


class Chart(Drawing):
    """The player's lead after each move, over a line that marks the blunders and the move shown."""

    review: Review | None = None
    current = 0

    def paint(self, canvas: Canvas) -> None:
        if not self.review:
            return
        moves, lead, bottom = self.review.moves, self.review.lead, canvas.height - 1
        lowest, highest = min(0, *lead), max(0, *lead)
        here = ((self.current + 1) * canvas.width - 1) // len(moves)
        for x in range(canvas.width):
            first = x * len(moves) // canvas.width
            last = max((x + 1) * len(moves) // canvas.width, first + 1)
            share = (lead[last - 1] - lowest) / (highest - lowest or 1)
            eighths = max(round(share * bottom * 8), 1)
            ink = palette.TEXT if x == here else palette.colours(256).fill
            for line in range(bottom):
                canvas.text(x, bottom - 1 - line, _EIGHTHS[min(max(eighths - 8 * line, 0), 8)], ink)
            if any(move.is_blunder for move in moves[first:last]):
                canvas.text(x, bottom, "!", palette.WARNING)
        canvas.text(here, bottom, "▲")


class ReviewCard(Card):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("left a", "step(-1)"),
        bind("right d", "step(1)"),
        bind("pageup", "step(-20)"),
        bind("pagedown", "step(20)"),
        bind("home", "go_to(0)"),
        bind("end", "go_to(-1)"),
        bind("up w", "step_key_move(-1)"),
        bind("down s tab", "step_key_move(1)"),
        bind("r enter", "retry"),
        bind("v", "close"),
    ]

    def __init__(self, game: Game, retry: Callable[[int], object]) -> None:
        """``retry`` is given the number of the move to play again."""
        super().__init__()
        self._retry = retry
        self._game = game
        self._share_done = 0.0
        self._review: Review | None = None
        self._progress = Words(id="progress")
        self._chart = Chart(id="chart")

    def compose(self) -> ComposeResult:
        yield Words(f"Review of {Board.of(self._game).title}, game {self._game.seed}", id="status")
        yield self._progress
        with Horizontal(id="table"):
            yield Static(id="position")
            yield Vertical(id="findings")
        with Horizontal(id="menu"):
            yield Control("◀ Earlier", "step(-1)")
            yield Control("▶ Later", "step(1)")
            yield Control("▼ Key move", "step_key_move(1)")
            yield Control("R Retry from here", "retry")
            yield Control("Esc Back", "close")

    def on_mount(self) -> None:
        self._show_progress()
        self._ticker = self.set_interval(_PROGRESS_SECONDS, self._show_progress)
        self.run_worker(self._judge, thread=True, exit_on_error=False)

    def _judge(self) -> Review:
        worker = get_current_worker()

        def progress(done: int, total: int) -> None:
            if worker.is_cancelled:  # The card has closed.
                raise CancelledError
            self._share_done = done / total

        return review(self._game, progress=progress)

    def _show_progress(self) -> None:
        bar = ("█" * round(self._share_done * _BAR_WIDTH)).ljust(_BAR_WIDTH, "·")
        self._progress.say(f"Weighing every move\n\n{bar} {self._share_done:4.0%}")

    async def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        if event.state is WorkerState.ERROR:
            self._ticker.stop()
            self._progress.say(f"No review: {event.worker.error}")
        elif event.state is WorkerState.SUCCESS and (result := event.worker.result):
            self._ticker.stop()
            await self._show_review(result)

    async def _show_review(self, result: Review) -> None:
        await self.query_one("#findings").mount(
            Words(_summary(result), id="summary"),
            Words("Key moves" if result.key_moves else "No move lost anything.", classes="heading"),
            *(
                Control("", f"go_to({move.number - 1})", id=f"move-{move.number}")
                for move in result.key_moves
            ),
            Words(id="move"),
            Words("Your lead on level 3; ! is a blunder", id="legend"),
            self._chart,
        )
        self._review = self._chart.review = result
        self.add_class("ready")
        self.action_go_to(result.key_moves[0].number - 1 if result.key_moves else -1)

    def action_retry(self) -> None:
        if self._review:
            self.action_close()
            self._retry(self._chart.current + 1)

    def action_step(self, step: int) -> None:
        self.action_go_to(min(max(self._chart.current + step, 0), self._game.move_count - 1))

    def action_step_key_move(self, step: int) -> None:
        if self._review and (keys := [move.number - 1 for move in self._review.key_moves]):
            at = self._chart.current
            self.action_go_to(keys[(keys.index(at) + step) % len(keys) if at in keys else 0])

    def action_go_to(self, index: int) -> None:
        if (result := self._review) is None:
            return
        shown = result.moves[index]
        self._chart.current = shown.number - 1
        self._chart.repaint()
        best = shown.best if shown.loss else None
        picture = picture_of(shown.position, False, best, played=shown.played)
        self.query_one("#position", Static).update(picture)
        self.query_one("#move", Words).say(_judgement(shown, len(result.moves)))
        for move in result.key_moves:
            self.query_one(f"#move-{move.number}", Words).say(
                f"{'▶' if move is shown else ' '} Move {move.number:,} {_cost(move)}"
            )


def _cost(move: ReviewedMove) -> str:
    return f"gave up {percent(move.loss / move.value, 1)}"


def _summary(result: Review) -> str:
    grades = Counter(move.grade for move in result.moves)
    loss, luck = result.total_loss, result.total_luck
    lines = {
        "Score": f"{result.game.score:,}",
        "Level": f"{result.level:.1f} of 10",
        "Slips": ", ".join(counted(grades[grade], grade) for grade in ("mistake", "blunder")),
        "Tiles": "kind" if luck >= 0 else "cost more than moves" if -luck > loss else "unkind",
    }
    if rival := result.hint_game:
        lines["The hint"] = f"scores {rival.score:,}{'' if rival.is_over else ' and more'}"
    return "\n".join(f"{name:10}{words}" for name, words in lines.items())


def _judgement(move: ReviewedMove, count: int) -> str:
    lines = [
        f"Move {move.number:,} of {count:,}: {move.grade}",
        f"△ Played {move_in_words(move.played)}. {move.position.explain(move.played)}",
    ]
    if move.loss:
        lines.append(f"▲ Best: {move_in_words(move.best)}. {move.position.explain(move.best)}")
    return "\n".join(lines)
