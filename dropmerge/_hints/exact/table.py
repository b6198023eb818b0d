"""The file of a solved puzzle. docs/solving.md gives the format.

It is mapped, not read, and each layer's checksum is tested when the layer is first used, so the
first hint takes milliseconds.
"""

import mmap
import os
import struct
import zlib
from dataclasses import astuple
from pathlib import Path

from dropmerge._base import files
from dropmerge._hints.exact.cache import TableError
from dropmerge._hints.exact.puzzle import EMPTY, Layer, Puzzle
from dropmerge._hints.exact.solver import WORD_SIZE, Solved

_MAGIC = b"DMEX"
_VERSION = 2
_PUZZLE_OF_VERSION_1 = Puzzle(3, 3)
_HEAD = struct.Struct("<4sIQI")  # magic, version, states, layers
_PUZZLE = struct.Struct("<4B2HII")  # from version 2: its fields, and the radix of its keys
_ENTRY = struct.Struct("<IQI")  # a layer's total, words and checksum
_CHECKSUM = struct.Struct("<I")  # of all the above


class Table:
    """A solution on disk."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._checked: dict[int, Layer] = {}
        self._places: dict[int, tuple[memoryview, int]] = {}
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size < _HEAD.size:
                raise self._damaged()
            content = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        magic, version, states, layer_count = _HEAD.unpack_from(content)
        self.state_count: int = states
        if magic != _MAGIC:
            raise self.refusal("is not a solution of 2048")
        if version > _VERSION:
            raise self.refusal("was written by a later release of dropmerge")
        index_start = _HEAD.size + (_PUZZLE.size if version > 1 else 0)
        index_end = index_start + layer_count * _ENTRY.size
        at = index_end + _CHECKSUM.size
        if content[index_end:at] != _CHECKSUM.pack(zlib.crc32(content[:index_end])):
            raise self._damaged()
        self.puzzle = self._read_puzzle(content) if version > 1 else _PUZZLE_OF_VERSION_1
        for total, count, checksum in _ENTRY.iter_unpack(content[index_start:index_end]):
            self._places[total] = content[at : at + count * WORD_SIZE], checksum
            at += count * WORD_SIZE
        if at != len(content):
            raise self._damaged()

    def layer(self, total: int) -> Layer:
        if total not in self._checked and total in self._places:
            words, checksum = self._places[total]
            if zlib.crc32(words) != checksum:
                raise self._damaged()
            self._checked[total] = Layer.over(words)
        return self._checked.get(total, EMPTY)

    def find(self, after: bytes) -> float | None:
        """The points still to come after an afterstate, or its chance, if the table holds it."""
        return self.puzzle.find(self.layer(self.puzzle.total_of(after)), after)

    def check_whole(self) -> None:
        for total in self._places:
            self.layer(total)

    def refusal(self, fault: str) -> TableError:
        return TableError(f"{str(self.path)!r} {fault}; 'dropmerge solve' replaces it")

    def _damaged(self) -> TableError:
        return self.refusal("is damaged: it is cut short, or a checksum does not match")

    def _read_puzzle(self, content: memoryview) -> Puzzle:
        *fields, radix = _PUZZLE.unpack_from(content, _HEAD.size)
        puzzle = Puzzle(*fields)
        try:
            if puzzle.coding.radix == radix:
                return puzzle
        except ValueError:
            pass
        raise self.refusal("names a puzzle that this release cannot read")


def write(path: Path, puzzle: Puzzle, solved: Solved) -> None:
    """The standard 3x3 is written as version 1, so that every release can share the file."""
    version = 1 if puzzle == _PUZZLE_OF_VERSION_1 else _VERSION
    index = _HEAD.pack(_MAGIC, version, solved.state_count, len(solved.layers))
    if version > 1:
        index += _PUZZLE.pack(*astuple(puzzle), puzzle.coding.radix)
    for total, words in solved.layers.items():
        index += _ENTRY.pack(total, len(words) // WORD_SIZE, zlib.crc32(words))
    checksum = _CHECKSUM.pack(zlib.crc32(index))
    files.write(path, index, checksum, *solved.layers.values(), sole_writer=True)
