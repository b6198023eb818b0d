"""What the subcommands print with. Reports go to standard output, progress to standard error."""

import contextlib
import json
import sys
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING

from dropmerge import DropMerge, DropPosition, Game2048, Position2048
from dropmerge._base import rules
from dropmerge._base.inputs import printable as printable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress


@contextlib.contextmanager
def warnings_in_a_line() -> Iterator[None]:
    """Show the library's warnings as errors are shown, without Python's file and line."""

    def show(message: Warning | str, *_: object, **__: object) -> None:
        print(f"dropmerge: {printable(str(message))}", file=sys.stderr)

    with warnings.catch_warnings():
        warnings.simplefilter("always", UserWarning)
        warnings.showwarning = show
        yield


def print_json(report: object) -> None:
    print(json.dumps(report, allow_nan=False))


def board_name(game: Game2048 | DropMerge) -> str:
    return rules.full_name(game.rules)


def board_fields(game: Game2048 | DropMerge) -> dict[str, object]:
    """The JSON keys that say which game this is, on what board, and under any house rules."""
    fields = rules.board_fields(game.rules)
    return (
        fields | {"rules": rules.settings_of(game.rules)}
        if rules.house_rules(game.rules)
        else fields
    )


def position_fields(game: Game2048 | DropMerge | Position2048 | DropPosition) -> dict[str, object]:
    """The JSON keys for what a player sees."""
    if isinstance(game, Game2048 | Position2048):
        names = ["board", "is_won", "is_over"]
    else:
        names = ["stacks", "now", "next", "discards_left", "is_won", "is_over"]
    return {name: getattr(game, name) for name in names}


def console(*, stderr: bool = False) -> "Console":
    """A rich console that reads no markup in strings, so that a user's text stays text."""
    from rich.console import Console

    class PipeAwareConsole(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # For `main` to handle; rich would exit with status 1.

    return PipeAwareConsole(stderr=stderr, markup=False, emoji=False, highlight=False)


def progress_bar() -> "Progress":
    """A bar that shows only on a terminal, and leaves nothing behind."""
    from rich import progress

    screen = console(stderr=True)
    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
        console=screen,
        transient=True,
        redirect_stdout=False,
        disable=not screen.is_terminal,
    )
