"""Play 2048 or Drop Merge in the terminal. With no arguments, go on where you left off."""

import argparse
import contextlib
import gc
import importlib.util
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from dropmerge._apps.cli import options, output, signals
from dropmerge._apps.play.boards import Board
from dropmerge._apps.play.keeper import Keeper

DATA_VARIABLE = "DROPMERGE_DATA_DIR"


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_game(parser, optional=True)
    which = parser.add_mutually_exclusive_group()
    options.add_seed(which, help="play the game with this number")  # type: ignore[arg-type]
    which.add_argument("--daily", action="store_true", help="play today's Drop Merge")
    options.add_rules(parser)
    parser.epilog = (
        f"Games are saved in your data folder, or in the one that {DATA_VARIABLE} names."
    )


def run(args: argparse.Namespace) -> None:
    board = _board(args)
    if importlib.util.find_spec("textual") is None:
        raise ImportError(
            "the terminal game needs Textual: install dropmerge with its 'play' extra, "
            "or run: pip install textual"
        )
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr and sys.stderr.isatty()):
        raise ValueError("play needs a terminal ('dropmerge autoplay' does not)")
    if os.environ.get("NO_COLOR") == "":  # By no-color.org this asks for nothing; Textual obeys it.
        del os.environ["NO_COLOR"]

    with _never_collected():
        from dropmerge._apps.play.app import PlayApp

    with contextlib.closing(Keeper(_data_folder())) as keeper:
        app = PlayApp(keeper, board, args.seed)
        # Leave as for Q: with the last move saved, and the terminal as it was.
        with signals.on_ending(lambda number: app.exit(return_code=128 + number)):
            app.run()
    for trouble in filter(None, [keeper.notice, keeper.failure]):
        print(f"dropmerge: {output.printable(trouble)}", file=sys.stderr)
    if app.return_code:
        raise SystemExit(app.return_code)


@contextlib.contextmanager
def _never_collected() -> Iterator[None]:
    """A garbage collection that goes through all of Textual would hold up a key for 40 ms."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _board(args: argparse.Namespace) -> Board | None:
    """The board that the arguments ask for, if they ask for any."""
    house = options.house_rules(args)
    if not (args.game or args.size or args.daily or house) and args.seed is None:
        return None
    is_oblong = args.size is not None and args.size[0] != args.size[-1]
    name = args.game or ("drop" if args.daily or is_oblong or "discards" in house else "2048")
    if args.daily and name != "drop":
        raise ValueError("--daily is for Drop Merge: try 'dropmerge play drop --daily'")
    board = Board.of(options.game_factory(options.rules_of(name, args))(seed=args.seed))
    if args.daily and board.house:
        raise ValueError("a daily has the standard rules: leave out --daily, or the house rules")
    return board._replace(daily=args.daily)


def _data_folder() -> Path:
    folder = os.environ.get(DATA_VARIABLE) or platformdirs.user_data_dir("dropmerge", False)
    return Path(folder).expanduser()
