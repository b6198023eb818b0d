"""Reads evaluator files, and keeps one copy of each in memory for as long as it is wanted."""

import os
import stat
import threading
import weakref
from typing import NamedTuple

from dropmerge._base.rules import Rules, board_and_odds, full_name
from dropmerge._core import packing
from dropmerge._core.engine import ffi, lend, lib
from dropmerge._hints.searcher import CoreEvaluator

MAX_FILE_SIZE = 256 << 20
# Of the files that hints name by their path, the latest stay loaded up to this much in all.
MOST_KEPT_BYTES = 2 << 30

_FAULTS = {
    lib.DM_ERROR_FOREIGN: "is not an evaluator file; 'dropmerge train' writes those",
    lib.DM_ERROR_VERSION: "was written by a later release of dropmerge; upgrade to read it",
    lib.DM_ERROR_DAMAGED: "is damaged: it is cut short, or its checksum does not match",
}


class File(NamedTuple):
    """One version of a file, as it is read for one board."""

    path: str
    version: tuple[int, ...]
    rules: Rules


def file_at(path: str, rules: Rules) -> File:
    status = os.stat(path)  # noqa: PTH116
    if not stat.S_ISREG(status.st_mode) and not stat.S_ISDIR(status.st_mode):
        raise ValueError(f"{path!r} {_FAULTS[lib.DM_ERROR_FOREIGN]}")
    return File(path, (status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns), rules)


_in_use: "weakref.WeakValueDictionary[File, CoreEvaluator]" = weakref.WeakValueDictionary()
_kept: dict[File, CoreEvaluator] = {}  # The least recently used comes first.
_loading = threading.RLock()


def lock() -> "threading.RLock":
    """Held for all that a first hint has to load or import. A fork waits for it."""
    return _loading


def share(file: File) -> CoreEvaluator:
    """The copy that anybody holds, under whatever path, or else a new one."""
    real = file._replace(path=os.path.realpath(file.path))
    with _loading:
        if (evaluator := _in_use.get(real)) is None:
            evaluator = _in_use[real] = _read(file.path, file.rules)
        return evaluator


def keep(file: File) -> CoreEvaluator:
    """``share``, and hold it for the next hint. A hint never waits for another file to load."""
    if (evaluator := _kept.pop(file, None)) is not None:
        _kept[file] = evaluator
        return evaluator
    evaluator = _kept[file] = share(file)
    held = 0
    for older, other in reversed(_kept.copy().items()):
        if held + other.size <= MOST_KEPT_BYTES and _is_current(older):
            held += other.size
        else:
            _kept.pop(older, None)
    return evaluator


def _is_current(file: File) -> bool:
    try:
        return file_at(file.path, file.rules) == file
    except (OSError, ValueError):
        return False


def _read(path: str, rules: Rules) -> CoreEvaluator:
    with open(path, "rb") as file:  # noqa: PTH123
        if os.fstat(file.fileno()).st_size > MAX_FILE_SIZE:
            raise ValueError(f"{path!r} is over 256 MiB, too large to be an evaluator file")
        return decode(file.read(), rules, repr(path))


def decode(data: bytes, rules: Rules, source: str) -> CoreEvaluator:
    """The evaluator in a file's bytes, which must be for this board and these odds."""
    header = ffi.new("dm_evaluator_header *")
    status = lib.dm_evaluator_read_header(data, len(data), header)
    if status == lib.DM_OK:
        trained_for, rules = board_and_odds(packing.rules_of(header.rules)), board_and_odds(rules)
        if trained_for != rules:
            raise ValueError(
                f"{source} was trained for {full_name(trained_for)}, not {full_name(rules)}"
            )
        size = lib.dm_evaluator_memory(header)
        core = lend(size)
        status = lib.dm_evaluator_init(core, size, data, len(data))
    if status != lib.DM_OK:
        raise ValueError(f"{source} {_FAULTS[status]}")
    return CoreEvaluator(rules, core, size)


def _renew_lock() -> None:
    global _loading
    _loading = threading.RLock()


# A child has only the thread that forked, so it must not inherit another's work half done.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=lambda: _loading.acquire(),
        after_in_parent=lambda: _loading.release(),
        after_in_child=_renew_lock,
    )
