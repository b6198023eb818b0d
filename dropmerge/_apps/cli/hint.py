"""Show the best move, and each move's value and risk, for a saved game or a typed position."""

import argparse
import functools

from dropmerge._apps.cli import advice, coach, options, sources
from dropmerge._base import files
from dropmerge._formats.hex_boards import ORDERS


def configure(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="a save, the web game's gameState, a 2048verse replay or a typed position; "
        "- reads standard input",
    )
    source.add_argument(
        "--board",
        metavar="TEXT",
        help="a position, such as '2 4 . / . 8 . / . . 2' or 'now 4, next 2, stacks 8 4 / 2 / .'",
    )
    notation = parser.add_mutually_exclusive_group()
    notation.add_argument("--ranks", action="store_true", help="numbers are ranks: 11 is 2048")
    notation.add_argument(
        "--hex",
        choices=ORDERS,
        metavar="ORDER",
        help="a hex board: top-left-first (2048verse) or top-left-last (nneonneo/2048-ai)",
    )
    parser.add_argument(
        "--follow",
        action="store_true",
        help="coach a game that is played elsewhere: type the new tile after each move",
    )
    parser.add_argument("--save", metavar="FILE", help="with --follow, save after every move")
    options.add_json(parser)
    options.add_hint_options(parser)


def run(args: argparse.Namespace) -> None:
    if args.save is not None:
        if not args.follow:
            raise ValueError("--save keeps a game that is followed: pass --follow too")
        files.check_writable(args.save)
    read = functools.partial(sources.game_in, ranks=args.ranks, hex=args.hex)
    if args.file is None:
        game = read(args.board)
    else:
        with files.blaming(sources.name_in_errors(args.file)):
            game = read(sources.read(args.file, to_blank_line=args.follow))

    hint_options = options.hint_options(args)
    if args.follow:
        coach.follow(game, read, hint_options, save=args.save, as_json=args.json)
    else:
        advice.show(game, game.hint(**hint_options), as_json=args.json, labelled=False)
