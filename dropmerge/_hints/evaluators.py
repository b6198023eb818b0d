"""Finds the evaluator that a hint names, and keeps the ones that it has loaded."""

import functools
import os
import stat
import threading
from typing import TypeAlias

from dropmerge._base import inputs
from dropmerge._core import packing
from dropmerge._core.engine import CData, ffi, lend, lib

EvaluatorName: TypeAlias = "str | os.PathLike[str] | None"

COMPACT: CData = ffi.NULL
MAX_FILE_SIZE = 256 << 20

# By os.path, as importing pathlib would add a tenth to the time of ``import dropmerge``.
_FOLDER = os.path.normpath(f"{__file__}/../../evaluators")
_SHIPPED = {
    bytes([lib.DM_2048, 3, 3]): "2048-3x3.dmev",
    bytes([lib.DM_2048, 4, 4]): "2048-4x4.dmev",
    bytes([lib.DM_2048, 5, 5]): "2048-5x5.dmev",
    bytes([lib.DM_DROP_MERGE, 3, 5]): "drop-3x5.dmev",
    bytes([lib.DM_DROP_MERGE, 4, 6]): "drop-4x6.dmev",
    bytes([lib.DM_DROP_MERGE, 5, 7]): "drop-5x7.dmev",
}
_FAULTS = {
    lib.DM_ERROR_FOREIGN: "is not an evaluator file; 'dropmerge train' writes those",
    lib.DM_ERROR_VERSION: "was written by a later release of dropmerge; upgrade to read it",
    lib.DM_ERROR_DAMAGED: "is damaged: it is cut short, or its checksum does not match",
}

_shipped: dict[bytes, CData] = {}
_loading = threading.Lock()


def find(packed: bytes, name: EvaluatorName) -> CData:
    """The core's evaluator for this position's board."""
    board = packed[: packing.NOW]
    if name is None:
        name = "trained" if board in _SHIPPED else "compact"
    elif not isinstance(name, str | os.PathLike):
        raise TypeError(f"evaluator must be a name or a path, not {inputs.quote(name)}")
    if name == "compact":
        return COMPACT
    if name == "exact":
        raise ValueError("evaluator 'exact' answers for one position at a time, not here")
    if name == "trained":
        return _shipped.get(board) or _load_shipped(board)
    path = os.fspath(name)
    try:
        status = os.stat(path)  # noqa: PTH116
    except FileNotFoundError:
        if path.isalpha() or not path:
            raise UnknownEvaluatorError(
                f"{path!r} is not an evaluator: use 'trained', 'compact', 'exact' or a file's path"
            ) from None
        raise
    if not stat.S_ISREG(status.st_mode) and not stat.S_ISDIR(status.st_mode):
        raise ValueError(f"{path!r} {_FAULTS[lib.DM_ERROR_FOREIGN]}")
    return _load_version(path, board, (status.st_ino, status.st_size, status.st_mtime_ns))


class UnknownEvaluatorError(FileNotFoundError, ValueError):
    """A bare word may be a misspelt name or a missing file, so it answers to both errors."""


def _load_shipped(board: bytes) -> CData:
    if board not in _SHIPPED:
        raise ValueError(
            f"no trained evaluator ships for {packing.board_name(*board)}: use 'compact', or "
            f"make one with 'dropmerge train drop --size {board[1]}x{board[2]} --out FILE'"
        )
    with _loading:
        if board not in _shipped:
            _shipped[board] = _load(f"{_FOLDER}{os.sep}{_SHIPPED[board]}", board)
    return _shipped[board]


@functools.lru_cache(maxsize=4)
def _load_version(path: str, board: bytes, _version: tuple[int, int, int]) -> CData:
    return _load(path, board)


def _load(path: str, board: bytes) -> CData:
    with open(path, "rb") as file:  # noqa: PTH123
        if os.fstat(file.fileno()).st_size > MAX_FILE_SIZE:
            raise ValueError(f"{path!r} is over 256 MiB, too large to be an evaluator file")
        return decode(file.read(), board, repr(path))


def decode(data: bytes, board: bytes, source: str) -> CData:
    """The evaluator in a file's bytes, which must be for this board."""
    header = ffi.new("dm_evaluator_header *")
    status = lib.dm_evaluator_read_header(data, len(data), header)
    if status == lib.DM_OK:
        trained_for = bytes([header.rules.game, header.rules.columns, header.rules.rows])
        if trained_for != board:
            raise ValueError(
                f"{source} was trained for {packing.board_name(*trained_for)}, "
                f"not {packing.board_name(*board)}"
            )
        size = lib.dm_evaluator_memory(header)
        evaluator = lend(size)
        status = lib.dm_evaluator_init(evaluator, size, data, len(data))
    if status != lib.DM_OK:
        raise ValueError(f"{source} {_FAULTS[status]}")
    return evaluator
