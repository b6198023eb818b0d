"""Replays from 2048verse, in its two formats. docs/saves.md describes them.

Each format is decoded into the ten bits that matter of a present-day record. From the lowest they
are the move (2 bits), the tile (2), its column (3) and its row (3). The first two records only
place tiles.

Where a header leaves a doubt, each meaning is played through. The wrong one soon puts a tile off
the board or on another, so the game itself decides.
"""

import functools
import re
import string
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from dropmerge._base import files, inputs
from dropmerge._base.documents import damage_in
from dropmerge._base.types import Direction
from dropmerge._core import log
from dropmerge._games import moves
from dropmerge._games.game_2048 import Game2048

_HEADER = re.compile(r"([0-9]{1,2})x([0-9]{1,2})-[^_\s]{0,200}_")
_ALPHABET = string.digits + string.ascii_letters + "".join(map(chr, range(0xC0, 0x100))) + "¤¾"
_MOVES = (Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT)

_OLDER_HEADER = re.compile(r"replay([:_]?)(?:([0-9])x([0-9])([:_]?))?")
_CODE_PAGE = bytes(range(32, 161)).decode("cp850")
# The site's own converter leaves out DEL, which moves every later character up by one.
_OLDER_ALPHABETS = (_CODE_PAGE[:128], _CODE_PAGE.replace("\x7f", ""))

_OPENING = 2
_RUN = 1 << 14
_NO_TURN = b"\x7f\x7f"
_MOVES_TO_BE_SURE = 4


class _Reading(NamedTuple):
    columns: int
    rows: int
    records: Callable[[int, int], list[int]]  # Those between two places


class _Fault(ValueError):
    def __init__(self, message: str, move_count: int = 0) -> None:
        super().__init__(message)
        self.move_count = move_count


def read(text: str) -> Game2048 | None:
    """None if the text is no replay."""
    if header := _HEADER.match(text):
        body = files.unwrapped(text[header.end() :].rstrip())
        records = functools.partial(_records, body)
        readings = [_Reading(*sides, records) for sides in _sides(header[1], header[2])]
    elif header := _OLDER_HEADER.match(text):
        readings = list(_older_readings(header))
    else:
        return None

    faults = []
    for reading in readings:
        try:
            return _replayed(reading)
        except _Fault as fault:
            faults.append(fault)
    furthest = max(faults, key=lambda fault: fault.move_count)
    if header[0] in ("replay", "replay:") and furthest.move_count < _MOVES_TO_BE_SURE:
        return None  # The title of a typed board may begin so.
    with damage_in("the 2048verse replay"):
        raise furthest


def _sides(first: str, second: str) -> Iterable[tuple[int, int]]:
    """Columns and rows. The site's 2x4 has two rows, where ours has two columns."""
    rows, columns = int(first), int(second)
    if rows not in inputs.SIDES or columns not in inputs.SIDES:
        raise ValueError(
            f"the 2048verse replay is of a {first}x{second} board; 2x2 to 8x8 can be played"
        )
    return dict.fromkeys([(columns, rows), (rows, columns)])


def _older_readings(header: re.Match[str]) -> Iterator[_Reading]:
    # A space is a record, and so may be a colon that seems to end the header.
    starts = [header.end(), header.end() - 1] if header[0].endswith(":") else [header.end()]
    for start in starts:
        body = header.string[start:].replace("\r", "").replace("\n", "")
        for alphabet in _OLDER_ALPHABETS:
            for sides in _sides(header[2] or "4", header[3] or "4"):
                yield _Reading(*sides, functools.partial(_older_records, body, alphabet))


def _digits(text: str, alphabet: str, per_record: int, start: int, stop: int) -> bytes:
    run = text[start * per_record : stop * per_record]
    if strays := set(run).difference(alphabet):
        at = min(map(run.index, strays))
        raise _Fault(
            f"record {start + at // per_record + 1:,} holds {run[at]!r}, which is not in its "
            "alphabet (the file must be UTF-8 or Latin-1)"
        )
    return run.translate({ord(char): digit for digit, char in enumerate(alphabet)}).encode()


def _records(body: str, start: int, stop: int) -> list[int]:
    """Three digits in base 128, most significant first, whose upper bits are timing."""
    digits = _digits(body, _ALPHABET, 3, start, stop)
    if len(digits) % 3:
        raise _Fault(f"it is cut short, within record {len(body) // 3 + 1:,}")
    return [(high & 7) << 7 | low for high, low in zip(digits[1::3], digits[2::3], strict=True)]


def _older_records(body: str, alphabet: str, start: int, stop: int) -> list[int]:
    """One character: the row (2 bits), the column (2), a 4 (1), and the move, clockwise (2)."""
    return [
        (digit & 3) << 7
        | (digit & 12) << 2
        | (digit & 16) >> 2
        | _MOVES.index(Direction(digit >> 5))
        for digit in _digits(body, alphabet, 1, start, stop)
    ]


def _replayed(reading: _Reading) -> Game2048:
    game = _opening(reading)
    turns = [_turn(reading, record) for record in range(1 << 10)]
    while records := reading.records(at := _OPENING + game.move_count, at + _RUN):
        steps = b"".join([turns[record] for record in records])
        if game._replay(steps) < len(steps):
            record = records[_OPENING + game.move_count - at]
            raise _Fault(_why_refused(game, reading, record), game.move_count)
    return game


def _spawn(reading: _Reading, record: int) -> tuple[int, int, int] | None:
    """The row, the column and the rank, if the board can have such a new tile."""
    row, column, rank = record >> 7, record >> 4 & 7, (record >> 2 & 3) + 1
    is_possible = row < reading.rows and column < reading.columns and rank <= 2
    return (row, column, rank) if is_possible else None


def _turn(reading: _Reading, record: int) -> bytes:
    if not (spawn := _spawn(reading, record)):
        return _NO_TURN
    return bytes([_MOVES[record & 3], log.spawn_detail(reading.columns, *spawn)])


def _opening(reading: _Reading) -> Game2048:
    board = [[0] * reading.columns for _ in range(reading.rows)]
    if len(records := reading.records(0, _OPENING)) < _OPENING:
        raise _Fault("it is cut short, before its two opening tiles")
    for record in records:
        spawn = _spawn(reading, record)
        if not spawn or board[spawn[0]][spawn[1]]:
            raise _Fault("an opening tile is not a 2 or a 4 on an empty cell of the board")
        board[spawn[0]][spawn[1]] = 1 << spawn[2]
    return Game2048.from_board(board, seed=0)


def _why_refused(game: Game2048, reading: _Reading, record: int) -> str:
    move = _MOVES[record & 3]
    place = f"move {game.move_count + 1:,}, {move.name.lower()},"
    if not _spawn(reading, record):
        return f"{place} brings a tile that is off the board, or is not a 2 or a 4"
    return f"{place} {moves.why_refused(game, move)}"
