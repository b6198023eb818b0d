"""One set of rules in the form that the core plays by. Games and positions each hold one."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from dropmerge._base import inputs
from dropmerge._base.rules import Rules, Rules2048
from dropmerge._base.types import DISCARD, Direction, Move
from dropmerge._core import packing
from dropmerge._core.engine import ENGINE, CData, ffi, lib


class Variant(NamedTuple):
    """csrc/python/speedups/speedups.h reads the first six fields by their places."""

    address: int  # of ``core``
    direction_class: type[Direction] | None  # None in Drop Merge, which takes no Direction
    moves_by_name: dict[str, int]
    moves_by_mask: tuple[tuple[Move, ...], ...]
    position_class: Any
    afterstate_class: Any
    rules: Rules
    core: CData  # a ``dm_py_variant *``
    engine: CData  # which ``core`` points to, but does not keep alive


def _subsets(moves: Sequence[Move]) -> tuple[tuple[Move, ...], ...]:
    subsets: list[tuple[Move, ...]] = [()]
    for move in moves:
        subsets += [(*subset, move) for subset in subsets]
    return tuple(subsets)


_SUBSETS_2048 = _subsets(packing.DIRECTIONS)
_SUBSETS_DROP = _subsets(packing.DROP_MOVES)


def new_variant(rules: Rules, position_class: type, afterstate_class: type) -> Variant:
    core = ffi.new("dm_py_variant *", [ENGINE, lib.dm_py_fast_calls(), packing.c_rules(rules)[0]])
    is_2048 = isinstance(rules, Rules2048)
    return Variant(
        address=int(ffi.cast("uintptr_t", core)),
        direction_class=Direction if is_2048 else None,
        moves_by_name=inputs.DIRECTION_NAMES if is_2048 else {DISCARD: inputs.DISCARD_CODE},
        moves_by_mask=_SUBSETS_2048 if is_2048 else _SUBSETS_DROP,
        position_class=position_class,
        afterstate_class=afterstate_class,
        rules=rules,
        core=core,
        engine=ENGINE,
    )
