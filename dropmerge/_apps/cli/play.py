"""Play 2048 or Drop Merge in the terminal. With no arguments, go on where you left off."""

import argparse
import contextlib
import gc
import importlib.util
import os
import secrets
import sys
from collections.abc import Iterator
from pathlib import Path

from dropmerge._apps.cli import options, output, signals, sources
from dropmerge._apps.play.boards import Board, Game
from dropmerge._apps.play.keeper import DATA_VARIABLE, Keeper, data_folder


def configure(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group()
    what.add_argument(
        "game",
        nargs="?",
        metavar="GAME|FILE",
        help="2048 or drop; or, to practise, a save, a replay or a typed position",
    )
    what.add_argument("--board", metavar="TEXT", help="practise from a typed position")
    sources.add_notation(parser)
    options.add_size(parser)
    which = parser.add_mutually_exclusive_group()
    options.add_seed(which, help="play the game with this number")  # type: ignore[arg-type]
    which.add_argument("--daily", action="store_true", help="play today's Drop Merge")
    options.add_rules(parser)
    parser.epilog = (
        f"Games are saved in your data folder, or in the one that {DATA_VARIABLE} names."
    )


def run(args: argparse.Namespace) -> None:
    args.file = None
    if args.game is not None:
        try:
            args.game = options.game_name(args.game)
        except argparse.ArgumentTypeError:
            args.game, args.file = None, args.game
    practise = _game_to_practise(args)
    board = _board(args) if practise is None else None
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

    with contextlib.closing(Keeper(data_folder())) as keeper:
        app = PlayApp(keeper, board, args.seed, practise=practise)
        # Leave as for Q: with the last move saved, and the terminal as it was.
        with signals.on_ending(lambda number: app.exit(return_code=128 + number)):
            app.run()
    for path in dict.fromkeys(app.written):
        print(f"wrote {output.printable(str(path))}")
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


def _game_to_practise(args: argparse.Namespace) -> Game | None:
    if args.file is None and args.board is None:
        if args.ranks or args.hex:
            raise ValueError("--ranks and --hex are for a typed position: pass --board or a FILE")
        return None
    if args.daily:
        raise ValueError("--daily deals its own game: leave it out, or leave out the position")
    if args.file is not None and not Path(args.file).exists():
        raise ValueError(f"{args.file!r} is not a game (2048 or drop), nor a file")
    game = sources.chosen_game(args)
    if args.seed is not None and game.move_count:
        raise ValueError("--seed deals the tiles after a position, but this game has moves")
    if args.seed is not None:
        return game.copy(seed=args.seed)
    # A position from outside has number 0, and should not meet the same tiles each time.
    is_unnumbered = not (game.move_count or game.seed or game.is_as_dealt)
    return game.copy(seed=secrets.randbits(32)) if is_unnumbered else game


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
