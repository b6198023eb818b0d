"""A game's steps as a save spells them: ``LUR(1,2,4)D``, ``03X(16)2`` or ``L[0,2/4,0]U``.

The log has a byte for each move, and one more for a tile given by hand, so between two edits both
directions are translations that run at the speed of ``str.translate``.
"""

import functools
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from dropmerge._base import files, inputs
from dropmerge._base.rules import Rules, Rules2048
from dropmerge._core import log, packing
from dropmerge._core.logged_game import LoggedGame

# Runs of moves that end between turns. They bound the memory, and stop the work at a fault.
_RUN = re.compile(r".{1,16384}(?:[^()]{0,16}\)|\([^()]{0,16}\))?", re.DOTALL)
_TURN = re.compile(r".(?:\([^()]{0,16}\)?)?", re.DOTALL)
_GIVEN = re.compile(r"(\([^()]{0,16}\))")
_WRITTEN_EDIT = re.compile(r"\[([^\[\]]{0,1000})\]")
_LOGGED_EDIT = re.compile(rb"(%c[\x80-\xff]+)" % log.EDIT)
_NUMBER = re.compile(r"[0-9]{1,20}")
_NO_MOVE = "\x7f"


class _Spelling(NamedTuple):
    codes: dict[str, int]  # from the letter of a move to its byte in the log
    tiles: dict[str, str]  # from a given tile to its byte in the log
    written: dict[int, str]  # from each byte of the log
    read: bytes  # from each ASCII character, for ``bytes.translate``


@functools.lru_cache
def _spelling(rules: Rules) -> _Spelling:
    if isinstance(rules, Rules2048):
        codes = {letter: code for code, letter in enumerate("URDL")}
        tiles = {
            f"({row},{column},{1 << rank})": chr(log.spawn_detail(rules.columns, row, column, rank))
            for row in range(rules.rows)
            for column in range(rules.columns)
            for rank in (1, 2)
        }
    else:
        codes = {str(column): column for column in range(rules.columns)}
        codes["X"] = inputs.DISCARD_CODE
        ranks = range(1, inputs.MAX_TILE.bit_length())
        tiles = {f"({1 << rank})": chr(log.deal_detail(rank)) for rank in ranks}
    written = {code: letter for letter, code in codes.items()}
    written |= {ord(byte): tile for tile, byte in tiles.items()}
    read = [codes.get(chr(char), ord(_NO_MOVE)) for char in range(128)]
    return _Spelling(codes, tiles, written, bytes([*read, *range(128, 256)]))


def write(rules: Rules, steps: bytes) -> str:
    written = _spelling(rules).written
    return "".join(
        _write_edit(log.edited_position(piece))
        if index % 2
        else piece.decode("latin-1").translate(written)
        for index, piece in enumerate(_LOGGED_EDIT.split(steps))
    )


def _write_edit(packed: bytes) -> str:
    is_2048 = packing.is_2048(packed)
    lines = packing.grid_of(packed) if is_2048 else packing.stacks_of(packed)
    text = "/".join(",".join(map(str, line)) for line in lines)
    if not is_2048:
        now, next = (packing.VALUES[packed[field]] for field in (packing.NOW, packing.NEXT))
        text += f";{now};{next};{packed[packing.DISCARDS]}"
    return f"[{text}]"


def replay(game: LoggedGame[Any], moves: str, *, with_edits: bool) -> None:
    """Play the steps onto a game, or raise ValueError with the place of the first that fails."""
    text, done = files.unwrapped(moves), 0
    for edit in _WRITTEN_EDIT.finditer(text) if with_edits else ():
        _replay_moves(game, text[done : edit.start()])
        with files.blaming(f"the edit after move {game.move_count:,}"):
            if not game._edit(_read_edit(game._variant.rules, edit[1])):
                raise ValueError("it changes nothing")
        done = edit.end()
    _replay_moves(game, text[done:])


def _read_edit(rules: Rules, text: str) -> bytes:
    tiles, *hand = text.split(";")
    lines = [list(map(_number, line.split(","))) if line else [] for line in tiles.split("/")]
    if isinstance(rules, Rules2048):
        if hand:
            raise ValueError("in 2048 it holds only the rows")
        return packing.pack_board(lines, rules)
    if len(hand) != 3:
        raise ValueError("it must be written as [stacks;now;next;discards]")
    now, next, discards = map(_number, hand)
    return packing.pack_stacks(lines, now, next, rules.rows, discards, rules)


def _number(text: str) -> int:
    if not _NUMBER.fullmatch(text):
        raise ValueError(f"{inputs.quote(text)} is not a number")
    return int(text)


def _replay_moves(game: LoggedGame[Any], moves: str) -> None:
    spelling = _spelling(game._variant.rules)
    for run in _RUN.finditer(moves):
        before = game.move_count
        pieces = _GIVEN.split(run[0].encode("ascii", "replace").decode())
        # An unknown tile is no move either, so the replay stops just after the move that it is of.
        pieces[1::2] = [spelling.tiles.get(tile, _NO_MOVE) for tile in pieces[1::2]]
        steps = "".join(pieces).encode("latin-1").translate(spelling.read)
        if game._replay(steps) < len(steps):
            raise ValueError(next(_faults(game, spelling, run[0], before)))


def _faults(game: LoggedGame[Any], spelling: _Spelling, run: str, before: int) -> Iterator[str]:
    turns = [*_TURN.findall(run), ""]
    for index, turn in enumerate(turns[:-1]):
        letter, tile, number = turn[0], turn[1:], before + index + 1
        place = f"move {number:,}, {turn!r},"
        if letter not in spelling.codes:
            yield f"{place} is not one of {' '.join(spelling.codes)}"
        elif tile and tile not in spelling.tiles:
            yield f"{place} gives no possible tile: one is written as {next(iter(spelling.tiles))}"
        elif tile and turns[index + 1].startswith("("):
            yield f"{place} is followed by a second tile"
        elif number > game.move_count:
            yield f"{place} {why_refused(game, spelling.codes[letter])}"


def why_refused(game: LoggedGame[Any], code: int) -> str:
    """Why the game did not take a move with a given tile, as the end of a sentence."""
    if game.is_over:
        return "comes after the game is over"
    if game._moves_by_code[code] in game.legal_moves:
        return "puts its new tile on a cell that is not empty"
    return "cannot be played in that position"
