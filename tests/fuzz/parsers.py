"""For each parser, samples to start from and a check of any input.

A parser may refuse with a ValueError. What it accepts must be usable, and read back if written.
Binary files get a right checksum first, or nearly every input would stop there.
"""

import contextlib
import json
import struct
import tempfile
import traceback
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from dropmerge import DropMerge, DropRules, Game2048
from dropmerge._apps.cli import coach, sources
from dropmerge._core import engine
from dropmerge._core.engine import ENGINE, ffi, lib
from dropmerge._formats.loading import loads
from dropmerge._formats.typed import read_position
from dropmerge._hints.exact.cache import TableError
from dropmerge._hints.exact.table import Table
from dropmerge._training import checkpoints
from dropmerge._training.learner import Learner
from dropmerge._training.record import Budget, Record

DATA = Path(__file__).parent.parent / "data"
DROP_2X2 = bytes([lib.DM_DROP_MERGE, 2, 2])


class Parser(NamedTuple):
    samples: Callable[[], Iterator[bytes]]
    check: Callable[[bytes], None]


def sealed(data: bytes) -> bytes:
    return data + zlib.crc32(data).to_bytes(4, "little")


@contextlib.contextmanager
def file_of(data: bytes) -> Iterator[Path]:
    # Windows cannot remove a file that a parser has left mapped.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        (path := Path(folder, "input")).write_bytes(data)
        yield path


def check_meant(error: ValueError) -> None:
    """One that escapes from ``int`` or ``max`` would not name the cause."""
    if not (traceback.extract_tb(error.__traceback__)[-1].line or "").startswith("raise "):
        raise error


def game_samples() -> Iterator[bytes]:
    yield from (path.read_bytes() for path in DATA.glob("save-*.json"))
    yield Game2048(seed=1).dumps().encode("utf-16")
    cells = [[{"value": 2}, None, None]] * 3
    state = json.dumps({"grid": {"size": 3, "cells": cells}, "score": 4})
    yield from (text.encode() for text in (state, json.dumps({"gameState": state})))
    yield b"3x3-1_00000k00101y"
    yield "replay_8%èÄÖDBêD7×mB*".encode()


def check_game(data: bytes) -> None:
    try:
        game = loads(data)
    except ValueError as error:
        check_meant(error)
        return
    assert loads(game.dumps()) == game
    while game.undo():
        assert game.legal_moves


def typed_samples() -> Iterator[bytes]:
    for case in json.loads((DATA / "typed_boards.json").read_bytes()):
        yield case["text"].encode()
    for case in json.loads((DATA / "pasted.json").read_bytes()):
        yield case["text"].encode()
    yield str(DropMerge(seed=1)).encode()
    yield b"now 4, next 2, 2 discards, rows 5, stacks [[8, 4], [], [2]]"
    yield b"stacks 8 4 / . / 2\nnow: 4\nnext: 2"
    yield b"  0 1 2\n0 2^11 1,024 2.0\n1 2k x None\n2 np.int64(2) '' 4 # top\n"
    yield b"board = 0x278a006514032010ULL"


def check_typed(data: bytes) -> None:
    for options in {}, {"ranks": True}, {"hex": "top-left-last"}:
        try:
            position = read_position(data, **options)
        except ValueError as error:
            check_meant(error)
            continue
        if position.max_tile or hasattr(position, "stacks"):
            assert read_position(str(position)) == position


def entry_samples() -> Iterator[bytes]:
    yield b"a1\nleft b3 4\nundo\nboard 2 4 . / . 8 . / . . 2\nd 4 at c1"
    yield b"8\n2 16\ndiscard 4\nundo\nboard now 4, next 2, stacks 8 4 / 2 / ."


def check_entries(data: bytes) -> None:
    def read(text: str) -> Game2048 | DropMerge:
        return sources.game_in(text, ranks=False, hex=None)

    for game in Game2048(3, seed=1), DropMerge(3, 5, seed=1):
        coached = coach.Coached(game)
        for entry in data.decode(errors="replace").lower().split("\n")[:20]:
            before = coached.game.copy()
            try:
                coached.obey(entry, next(iter(before.legal_moves), None), read)
            except ValueError:
                assert coached.game == before


def evaluator_samples() -> Iterator[bytes]:
    for board in DROP_2X2, bytes([lib.DM_2048, 3, 3]):
        rules, header = ffi.new("dm_rules *"), ffi.new("dm_evaluator_header *")
        lib.dm_rules_init(rules, ffi.sizeof("dm_rules"), *board)
        lib.dm_evaluator_header_init(header, rules, 1)
        weights = ffi.new("int16_t[]", header.weight_count)
        for at in range(40):
            weights[at * at] = (-2) ** (at % 16)
        file = ffi.new("char[]", 2048)
        length = lib.dm_evaluator_write(header, weights, b"train", 5, file, len(file))
        yield ffi.unpack(file, length - 4)


def check_evaluator(data: bytes) -> None:
    kind, columns, rows = data[8:11].ljust(3)
    with file_of(sealed(data)) as path:
        try:
            game = Game2048(columns, 1) if kind == lib.DM_2048 else DropMerge(columns, rows, 1)
            hint = game.hint(depth=2, evaluator=path)
        except ValueError:
            return
    assert hint.move in game.legal_moves


def stored_samples() -> Iterator[bytes]:
    for board in (lib.DM_2048, 4, 4), (lib.DM_DROP_MERGE, 4, 6):
        game = engine.lend(lib.dm_game_size())
        lib.dm_game_start(game, lib.dm_game_size(), ENGINE, *board, 1)
        for move in range(45):
            lib.dm_game_play(game, move % 4)
        stored, length = ffi.new("char[]", lib.dm_stored_size()), ffi.new("size_t *")
        lib.dm_game_store(game, stored, len(stored), length)
        yield ffi.unpack(stored, length[0] - 4)


def check_stored(data: bytes) -> None:
    game, data = engine.lend(lib.dm_game_size()), sealed(data)
    if lib.dm_game_restore(game, lib.dm_game_size(), ENGINE, data, len(data)) != lib.DM_OK:
        return
    for move in range(8):
        lib.dm_game_last_turn(game, ffi.new("dm_turn *"))
        assert lib.dm_game_view(game, ffi.new("dm_view *")) == lib.DM_OK
        lib.dm_game_undo(game) if move < 4 else lib.dm_game_play(game, move - 4)


def solution_samples() -> Iterator[bytes]:
    yield (DATA / "endgame-v1.exact").read_bytes()
    yield (DATA / "2048-2x2-fours-25-to-16-v2.exact").read_bytes()


def check_solution(data: bytes) -> None:
    index_end = (20 if data[4:5] < b"\2" else 36) + 16 * int.from_bytes(data[16:20], "little")
    with file_of(sealed(data[:index_end]) + data[index_end + 4 :]) as path:
        try:
            Table(path).check_whole()
        except TableError:
            return


def checkpoint_samples() -> Iterator[bytes]:
    yield json.dumps(Record(Budget(moves=100)).to_json()).encode()


def check_checkpoint(data: bytes) -> None:
    """The input is the record, which is the part that is parsed."""
    learner = Learner(DropRules(2, 2))
    head = struct.pack("<4sI3sIQ", b"DMCK", 1, DROP_2X2, len(data), len(learner.state))
    with file_of(sealed(head + data + learner.state)) as path, contextlib.suppress(ValueError):
        checkpoints.read_checkpoint(path, learner)


PARSERS = {
    "games": Parser(game_samples, check_game),
    "typed": Parser(typed_samples, check_typed),
    "entries": Parser(entry_samples, check_entries),
    "evaluator": Parser(evaluator_samples, check_evaluator),
    "stored": Parser(stored_samples, check_stored),
    "solution": Parser(solution_samples, check_solution),
    "checkpoint": Parser(checkpoint_samples, check_checkpoint),
}
