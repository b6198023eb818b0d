"""Show the best move, and why, and each move's chance, for a saved game or a typed position."""

import argparse
import functools

from dropmerge._apps.cli import advice, coach, options, sources
from dropmerge._base import files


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
    sources.add_notation(parser)
    parser.add_argument(
        "--size",
        type=options.board_size,
        help="columns by rows, which a typed 2048 board needs unless it is 3x3, 4x4 or 5x5",
    )
    parser.add_argument(
        "--follow",
        action="store_true",
        help="coach a game that is played elsewhere: type the new tile after each move",
    )
    parser.add_argument("--save", metavar="FILE", help="with --follow, save after every move")
    options.add_json(parser)
    options.add_rules(parser)
    options.add_hint_options(parser, target=True)


def run(args: argparse.Namespace) -> None:
    if args.save is not None:
        if not args.follow:
            raise ValueError("--save keeps a game that is followed: pass --follow too")
        files.check_writable(args.save)
    game = sources.chosen_game(args, to_blank_line=args.follow)

    hint_options = options.hint_options(args)
    if args.follow:
        read = functools.partial(sources.retyped, game.rules, args)
        coach.follow(game, read, hint_options, save=args.save, as_json=args.json)
    else:
        advice.show(
            game,
            advice.ask(game, hint_options, as_json=args.json),
            as_json=args.json,
            labelled=False,
        )
