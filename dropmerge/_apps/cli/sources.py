"""The game that a command is given: a file, standard input, or text on the command line."""

import sys

from dropmerge import DropMerge, Game2048, Position2048
from dropmerge._base import files
from dropmerge._formats.hex_boards import Order
from dropmerge._formats.loading import ForeignError, loads
from dropmerge._formats.typed import read_position

STANDARD_INPUT = "-"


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


def game_in(data: str | bytes, *, ranks: bool, hex: Order | None) -> Game2048 | DropMerge:
    """A saved game of any kind, or else a game that starts at the typed position."""
    try:
        return loads(data)
    except ForeignError:
        if len(data) > files.BOARD_LIMIT.size:
            raise ValueError(
                "this is no saved game, and too large for a typed board, which is at most 64 KiB"
            ) from None
    position = read_position(data, ranks=ranks, hex=hex)
    if isinstance(position, Position2048):
        return Game2048.from_board(position.board, seed=0)
    return DropMerge.from_stacks(
        position.stacks,
        position.now,
        position.next,
        rows=position.rows,
        discards=position.discards_left,
        seed=0,
    )
