"""The game that a command is given: a file, standard input, or text on the command line."""

import argparse
import sys

from dropmerge import DropMerge, DropRules, Game2048, Rules2048
from dropmerge._apps.cli import options
from dropmerge._base import files
from dropmerge._base.rules import Rules, kind_of
from dropmerge._formats.loading import ForeignError, loads
from dropmerge._formats.typed import RulesFor, checked_against, read_game
from dropmerge._formats.typed.hex_boards import ORDERS, Order

STANDARD_INPUT = "-"

_GAMES = {Rules2048: "2048", DropRules: "drop"}


def add_notation(parser: argparse.ArgumentParser) -> None:
    """Add the options that say how a position is typed."""
    notation = parser.add_mutually_exclusive_group()
    notation.add_argument("--ranks", action="store_true", help="numbers are ranks: 11 is 2048")
    notation.add_argument(
        "--hex",
        choices=ORDERS,
        metavar="ORDER",
        help="a hex board: top-left-first (2048verse) or top-left-last (nneonneo/2048-ai)",
    )


def retyped(rules: Rules, args: argparse.Namespace, text: str) -> Game2048 | DropMerge:
    """Another position of a game that has these rules."""
    return game_in(
        text,
        ranks=args.ranks,
        hex=args.hex,
        rules_for=lambda kind: rules if isinstance(rules, kind) else None,
    )


def chosen_game(args: argparse.Namespace, *, to_blank_line: bool = False) -> Game2048 | DropMerge:
    """The game that FILE or --board gives, under ``add_notation``, --size and any house rules."""

    def rules_for(kind: type[Rules]) -> Rules | None:
        return None if args.size is None else options.rules_of(_GAMES[kind], args)

    def parse(data: str | bytes) -> Game2048 | DropMerge:
        game = game_in(data, ranks=args.ranks, hex=args.hex, rules_for=rules_for)
        if args.size is not None or not options.house_rules(args):
            return game
        # With no --size, the rules are for the board that the text turns out to hold.
        sized = argparse.Namespace(**vars(args) | {"size": (game.columns, game.rows)})
        rules = options.rules_of(_GAMES[kind_of(game.rules)], sized)
        return game_in(data, ranks=args.ranks, hex=args.hex, rules_for=lambda _: rules)

    if args.file is None:
        return parse(args.board)
    with files.blaming(name_in_errors(args.file)):
        return parse(read(args.file, to_blank_line=to_blank_line))


def read(name: str, *, to_blank_line: bool = False) -> bytes:
    """A file's bytes, or with ``-`` those of standard input."""
    if name != STANDARD_INPUT:
        return files.read(name, files.SAVE_LIMIT)
    if sys.stdin is None:
        raise ValueError("standard input is closed")
    if sys.stdin.isatty():
        end = "an empty line" if to_blank_line else "Ctrl-D (on Windows, Ctrl-Z)"
        print(f"Type or paste it, and end with {end}.", file=sys.stderr)
    if not to_blank_line:
        return files.read_stream(sys.stdin.buffer, files.SAVE_LIMIT)
    data = bytearray()
    while (line := next_line(files.SAVE_LIMIT)).strip() or (line and not data):
        data += line if line.strip() else b""
        files.SAVE_LIMIT.check(len(data))
    return bytes(data)


def next_line(limit: files.Limit) -> bytes:
    """A line of standard input, and nothing at its end."""
    line = sys.stdin.buffer.readline(limit.size + 1) if sys.stdin else b""
    limit.check(len(line))
    return line


def name_in_errors(name: str) -> str:
    return "standard input" if name == STANDARD_INPUT else repr(name)


def game_in(
    data: str | bytes, *, ranks: bool, hex: Order | None, rules_for: RulesFor = lambda kind: None
) -> Game2048 | DropMerge:
    """A saved game of any kind, or else a game that starts at the typed position."""
    try:
        return checked_against(loads(data), rules_for)
    except ForeignError:
        if len(data) > files.BOARD_LIMIT.size:
            raise ValueError(
                "this is no saved game, and too large for a typed board, which is at most 64 KiB"
            ) from None
    game = read_game(data, ranks=ranks, hex=hex, rules_for=rules_for)
    if isinstance(game, Game2048) and not game.max_tile:
        raise ValueError("the board is empty: a 2048 position has one tile or more")
    return game
