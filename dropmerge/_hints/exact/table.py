"""The file that ``dropmerge solve`` writes. docs/solving.md gives the format.

It is mapped, not read, and each layer's checksum is tested when the layer is first used, so the
first hint takes milliseconds.
"""

import functools
import mmap
import os
import stat
import struct
import zlib
from pathlib import Path

import platformdirs

from dropmerge._core.engine import ffi
from dropmerge._hints.exact.solver import EMPTY, Layer, Solution

CACHE_VARIABLE = "DROPMERGE_CACHE_DIR"

_MAGIC = b"DMEX"
_VERSION = 1
_HEAD = struct.Struct("<4sIQI")  # magic, version, states, layers
_CHECKSUM = struct.Struct("<I")  # of the head and the entries
_ENTRY = struct.Struct("<IQI")  # a layer's total, words and checksum
_WORD_SIZE = 8


class TableError(ValueError):
    """The file is there, and solving again is the cure."""


class NotSolvedError(FileNotFoundError, ValueError):
    """A missing file to some callers, and a wrong ``evaluator`` to others."""


class Table:
    """A solution on disk."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._checked: dict[int, Layer] = {}
        self._places: dict[int, tuple[memoryview, int]] = {}
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size < _HEAD.size:
                raise self._damaged()
            content = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        magic, version, states, layer_count = _HEAD.unpack_from(content)
        self.state_count: int = states
        if magic != _MAGIC:
            raise self._refusal("is not a solution of 2048 3x3")
        if version > _VERSION:
            raise self._refusal("was written by a later release of dropmerge")
        index_end = _HEAD.size + layer_count * _ENTRY.size
        at = index_end + _CHECKSUM.size
        if content[index_end:at] != _CHECKSUM.pack(zlib.crc32(content[:index_end])):
            raise self._damaged()
        for total, count, checksum in _ENTRY.iter_unpack(content[_HEAD.size : index_end]):
            self._places[total] = content[at : at + count * _WORD_SIZE], checksum
            at += count * _WORD_SIZE
        if at != len(content):
            raise self._damaged()

    def layer(self, total: int) -> Layer:
        if total not in self._checked and total in self._places:
            words, checksum = self._places[total]
            if zlib.crc32(words) != checksum:
                raise self._damaged()
            array = ffi.from_buffer("uint64_t[]", words)
            self._checked[total] = Layer(array, len(array))
        return self._checked.get(total, EMPTY)

    def check_whole(self) -> None:
        for total in self._places:
            self.layer(total)

    def _damaged(self) -> TableError:
        return self._refusal("is damaged: it is cut short, or a checksum does not match")

    def _refusal(self, fault: str) -> TableError:
        return TableError(f"{str(self._path)!r} {fault}; 'dropmerge solve' replaces it")


def encode(solution: Solution) -> list[bytes | memoryview]:
    """The file, in pieces that share the solution's memory."""
    index = _HEAD.pack(_MAGIC, _VERSION, solution.state_count, len(solution.layers))
    bodies = []
    for total, layer in solution.layers.items():
        bodies.append(memoryview(ffi.buffer(layer.words, layer.size * _WORD_SIZE)))
        index += _ENTRY.pack(total, layer.size, zlib.crc32(bodies[-1]))
    return [index, _CHECKSUM.pack(zlib.crc32(index)), *bodies]


def cached_path() -> Path:
    folder = os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("dropmerge", False)
    return Path(os.path.expanduser(folder), "2048-3x3.exact")  # noqa: PTH111 (it may raise)


def open_cached() -> Table:
    """The table in the user's cache folder, opened anew only if the file has changed."""
    path = cached_path()
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        raise NotSolvedError(
            f"2048 3x3 is not solved yet: run 'dropmerge solve' once, to write {str(path)!r}"
        ) from None
    if not stat.S_ISREG(status.st_mode):
        raise ValueError(f"{str(path)!r} is not a regular file; remove it and solve again")
    return _open_version(path, (status.st_ino, status.st_size, status.st_mtime_ns))


@functools.lru_cache(maxsize=1)
def _open_version(path: Path, _version: tuple[int, int, int]) -> Table:
    return Table(path)


def close_cached() -> None:
    """Windows cannot replace a file while it is mapped."""
    _open_version.cache_clear()
