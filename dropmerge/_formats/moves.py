"""A game's moves as a save spells them: ``LUR(1,2,4)D`` or ``03X(16)2``.

The core's log has a byte for each move, and one more for a tile given by hand, so both directions
are translations that run at the speed of ``str.translate``.
"""

import functools
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from dropmerge._base import files, inputs
from dropmerge._core import packing
from dropmerge._core.engine import lib
from dropmerge._games.game import Game

# Runs of moves that end between turns. They bound the memory, and stop the work at a fault.
_RUN = re.compile(r".{1,16384}(?:[^()]{0,16}\)|\([^()]{0,16}\))?", re.DOTALL)
_TURN = re.compile(r".(?:\([^()]{0,16}\)?)?", re.DOTALL)
_GIVEN = re.compile(r"(\([^()]{0,16}\))")
_NO_MOVE = "\x7f"


class _Spelling(NamedTuple):
    letters: str  # of the moves, in the rules' numbering
    tiles: dict[str, str]  # from a given tile to its byte in the log
    written: dict[int, str]  # from each byte of the log
    read: bytes  # from each ASCII character, for ``bytes.translate``


def given_spawn(size: int, row: int, column: int, rank: int) -> int:
    """The log's byte for a 2048 tile given by hand."""
    return int(lib.DM_PY_GIVEN) + 2 * (row * size + column) + rank


@functools.cache
def _spelling(game: int, columns: int, rows: int) -> _Spelling:
    if game == lib.DM_2048:
        letters = "URDL"
        tiles = {
            f"({row},{column},{1 << rank})": chr(given_spawn(rows, row, column, rank))
            for row in range(rows)
            for column in range(columns)
            for rank in (1, 2)
        }
    else:
        letters = "01234567"[:columns] + "X"
        ranks = range(1, inputs.MAX_TILE.bit_length())
        tiles = {f"({1 << rank})": chr(lib.DM_PY_GIVEN + rank) for rank in ranks}
    written = dict(enumerate(letters)) | {ord(byte): tile for tile, byte in tiles.items()}
    codes = (letters.find(chr(char)) % 128 for char in range(128))  # -1 becomes _NO_MOVE.
    return _Spelling(letters, tiles, written, bytes([*codes, *range(128, 256)]))


def write(game: Game[Any]) -> str:
    return game._log().decode("latin-1").translate(_spelling(*game._packed[: packing.NOW]).written)


def replay(game: Game[Any], moves: str) -> None:
    """Play the moves onto a game, or raise ValueError with the place of the first that fails."""
    spelling = _spelling(*game._packed[: packing.NOW])
    for run in _RUN.finditer(files.unwrapped(moves)):
        before = game.move_count
        pieces = _GIVEN.split(run[0].encode("ascii", "replace").decode())
        # An unknown tile is no move either, so the replay stops just after the move that it is of.
        pieces[1::2] = [spelling.tiles.get(tile, _NO_MOVE) for tile in pieces[1::2]]
        log = "".join(pieces).encode("latin-1").translate(spelling.read)
        if game._replay(log) < len(log):
            raise ValueError(next(_faults(game, spelling, run[0], before)))


def _faults(game: Game[Any], spelling: _Spelling, run: str, before: int) -> Iterator[str]:
    for number, turn in enumerate(_TURN.findall(run), before + 1):
        letter, tile = turn[0], turn[1:]
        place = f"move {number:,}, {turn!r},"
        if letter not in spelling.letters:
            yield f"{place} is not one of {' '.join(spelling.letters)}"
        elif tile and tile not in spelling.tiles:
            yield f"{place} gives no possible tile: one is written as {next(iter(spelling.tiles))}"
        elif number > game.move_count:
            yield f"{place} {why_refused(game, spelling.letters.index(letter))}"


def why_refused(game: Game[Any], code: int) -> str:
    """Why the game did not take a move with a given tile, as the end of a sentence."""
    if game.is_over:
        return "comes after the game is over"
    if game._moves()[code] in game.position.legal_moves:
        return "puts its new tile on a cell that is not empty"
    return "cannot be played in that position"
