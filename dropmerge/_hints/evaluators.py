"""Finds the evaluator that a hint names, and keeps the ones that it has loaded."""

import functools
import os
import stat
import threading
from collections.abc import Callable
from typing import TypeAlias

from dropmerge._base import inputs
from dropmerge._base.rules import DropRules, Rules, Rules2048, board_and_odds, full_name
from dropmerge._core import packing
from dropmerge._core.engine import ffi, lend, lib
from dropmerge._hints.interface import Evaluator
from dropmerge._hints.searcher import CoreEvaluator

EvaluatorName: TypeAlias = "str | os.PathLike[str] | None"

MAX_FILE_SIZE = 256 << 20

# By os.path, as importing pathlib would add a tenth to the time of importing a game.
_FOLDER = os.path.normpath(f"{__file__}/../../evaluators")
_SHIPPED: dict[Rules, str] = {
    Rules2048(3, 3): "2048-3x3.dmev",
    Rules2048(4, 4): "2048-4x4.dmev",
    Rules2048(5, 5): "2048-5x5.dmev",
    DropRules(3, 5): "drop-3x5.dmev",
    DropRules(4, 6): "drop-4x6.dmev",
    DropRules(5, 7): "drop-5x7.dmev",
}
_FAULTS = {
    lib.DM_ERROR_FOREIGN: "is not an evaluator file; 'dropmerge train' writes those",
    lib.DM_ERROR_VERSION: "was written by a later release of dropmerge; upgrade to read it",
    lib.DM_ERROR_DAMAGED: "is damaged: it is cut short, or its checksum does not match",
}

_loaded: dict[Rules, CoreEvaluator] = {}
_loading = threading.Lock()


def find(rules: Rules, name: EvaluatorName) -> Evaluator:
    """The evaluator that a hint's ``evaluator=`` means under these rules."""
    rules = board_and_odds(rules)
    if name is None:
        return _loaded.get(rules) or (_trained if rules in _SHIPPED else compact)(rules)
    if not isinstance(name, str | os.PathLike):
        raise TypeError(f"evaluator must be a name or a path, not {inputs.quote(name)}")
    if isinstance(name, str) and name in _NAMED:
        return _NAMED[name](rules)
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
    return _load_version(path, rules, (status.st_ino, status.st_size, status.st_mtime_ns))


class UnknownEvaluatorError(FileNotFoundError, ValueError):
    """A bare word may be a misspelt name or a missing file, so it answers to both errors."""


@functools.lru_cache
def compact(rules: Rules) -> CoreEvaluator:
    return CoreEvaluator(rules)


def _trained(rules: Rules) -> CoreEvaluator:
    if rules not in _SHIPPED:
        advice = "use 'compact'"
        if isinstance(rules, DropRules):
            size = f"{rules.columns}x{rules.rows}"
            advice += f", or make one with 'dropmerge train drop --size {size} --out FILE'"
        raise ValueError(f"no trained evaluator ships for {full_name(rules)}: {advice}")
    if rules not in _loaded:
        with _loading:
            if rules not in _loaded:
                _loaded[rules] = _load(f"{_FOLDER}{os.sep}{_SHIPPED[rules]}", rules)
    return _loaded[rules]


def _exact(rules: Rules) -> Evaluator:
    from dropmerge._hints.exact import ExactEvaluator

    return ExactEvaluator(rules)


_NAMED: dict[str, Callable[[Rules], Evaluator]] = {
    "compact": compact,
    "trained": _trained,
    "exact": _exact,
}


@functools.lru_cache(maxsize=4)
def _load_version(path: str, rules: Rules, _version: tuple[int, int, int]) -> CoreEvaluator:
    return _load(path, rules)


def _load(path: str, rules: Rules) -> CoreEvaluator:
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
    return CoreEvaluator(rules, core)
