"""Replays from 2048verse: a header such as ``4x4-1_``, then three characters for each tile.

A record is a number in base 128, most significant digit first. From its lowest bit it holds the
move (2 bits), the tile (2), its column (3) and its row (3); the rest is timing. The first two
records only place tiles.
"""

import re
import string

from dropmerge._base import files, inputs
from dropmerge._base.documents import damage_in
from dropmerge._base.types import Direction
from dropmerge._core import log
from dropmerge._games import moves
from dropmerge._games.game_2048 import Game2048

HEADER = re.compile(r"([0-9]{1,2})x([0-9]{1,2})-[0-9A-Za-z]{0,32}_")

_ALPHABET = string.digits + string.ascii_letters + "".join(map(chr, range(0xC0, 0x100))) + "¤¾"
_DIGITS = bytes.maketrans(_ALPHABET.encode("latin-1"), bytes(range(128)))
_STRAY = re.compile(f"[^{_ALPHABET}]")
_MOVES = (Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT)
_RECORD = 3
_OPENING = 2
_RUN = _RECORD << 14
_NO_TURN = b"\x7f\x7f"


def read(text: str) -> Game2048:
    header = HEADER.match(text)
    assert header
    size = int(header[1])
    if size != int(header[2]) or size not in inputs.SIZES_2048:
        raise ValueError(
            f"the 2048verse replay is of a {header[1]}x{header[2]} board; only 3x3, 4x4 and 5x5 "
            "can be played"
        )
    records = files.unwrapped(text[header.end() :])
    with damage_in("the 2048verse replay"):
        if len(records) < _OPENING * _RECORD:
            raise ValueError("it is cut short, before its two opening tiles")
        game = _opening(size, _numbers(records, 0, _OPENING * _RECORD))
        turns = [_turn(size, number) for number in range(1 << 10)]
        for at in range(_OPENING * _RECORD, len(records), _RUN):
            numbers = _numbers(records, at, at + _RUN)
            steps = b"".join([turns[number] for number in numbers])
            if (played := game._replay(steps)) < len(steps):
                raise ValueError(_fault(game, numbers[played // 2]))
    return game


def _numbers(records: str, start: int, stop: int) -> list[int]:
    """The ten bits that matter of each record between two places."""
    if stray := _STRAY.search(records, start, stop):
        raise ValueError(
            f"record {stray.start() // _RECORD + 1:,} holds {stray[0]!r}, which is not in its "
            "alphabet (the file must be UTF-8 or Latin-1)"
        )
    digits = records[start:stop].encode("latin-1").translate(_DIGITS)
    if len(digits) % _RECORD:
        raise ValueError(f"it is cut short, within record {len(records) // _RECORD + 1:,}")
    return [(high & 7) << 7 | low for high, low in zip(digits[1::3], digits[2::3], strict=True)]


def _spawn(size: int, number: int) -> tuple[int, int, int] | None:
    """The row, the column and the rank, if the board can have such a new tile."""
    row, column, rank = number >> 7, number >> 4 & 7, (number >> 2 & 3) + 1
    return (row, column, rank) if row < size and column < size and rank <= 2 else None


def _turn(size: int, number: int) -> bytes:
    spawn = _spawn(size, number)
    return bytes([_MOVES[number & 3], log.spawn_detail(size, *spawn)]) if spawn else _NO_TURN


def _opening(size: int, numbers: list[int]) -> Game2048:
    board = [[0] * size for _ in range(size)]
    for number in numbers:
        spawn = _spawn(size, number)
        if not spawn or board[spawn[0]][spawn[1]]:
            raise ValueError("an opening tile is not a 2 or a 4 on an empty cell of the board")
        board[spawn[0]][spawn[1]] = 1 << spawn[2]
    return Game2048.from_board(board, seed=0)


def _fault(game: Game2048, number: int) -> str:
    move = _MOVES[number & 3]
    place = f"move {game.move_count + 1:,}, {move.name.lower()},"
    if not _spawn(game.size, number):
        return f"{place} brings a tile that is off the board, or is not a 2 or a 4"
    return f"{place} {moves.why_refused(game, move)}"
