"""Between positions and observations, which csrc/batch/observation.h describes."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dropmerge._base.inputs import quote
from dropmerge._base.rules import Rules, Rules2048
from dropmerge._core import packing
from dropmerge._core.engine import ENGINE, CData, ffi, lib
from dropmerge._games.position import DropPosition, Position2048

Ranks: TypeAlias = NDArray[np.uint8]
Flags: TypeAlias = NDArray[np.bool_]
Points: TypeAlias = NDArray[np.float64]
Position: TypeAlias = Position2048 | DropPosition

_HAND_SIZE = 3  # Now, Next and the count of Discards


def bytes_of(array: NDArray[Any]) -> CData:
    return ffi.from_buffer("uint8_t[]", array)


def shape_of(rules: Rules) -> tuple[int, ...]:
    if isinstance(rules, Rules2048):
        return (rules.rows, rules.columns)
    return (rules.columns * rules.rows + _HAND_SIZE,)


def bounds_of(rules: Rules) -> Ranks:
    highest = np.empty(shape_of(rules), np.uint8)
    lib.dm_observation_bounds(packing.c_rules(rules), bytes_of(highest))
    return highest


def position_of(rules: Rules, observation: Ranks) -> Position:
    """Of an observation that is sound."""
    buffer = ffi.new(packing.BUFFER)
    lib.dm_observation_to_position(packing.c_rules(rules), bytes_of(observation), buffer)
    packed = ffi.unpack(buffer, packing.SIZE)
    if isinstance(rules, Rules2048):
        return Position2048(packed, rules)
    return DropPosition(packed, rules)


def observe(rules: Rules, packed: bytes, observation: Ranks) -> None:
    position = ffi.from_buffer(packed)
    lib.dm_observation_from_position(packing.c_rules(rules), position, bytes_of(observation))


def read_ranks(rules: Rules, given: object) -> Ranks:
    """A user's observations, with any axes before those of one, as contiguous bytes."""
    ranks, shape = np.asarray(given), shape_of(rules)
    if ranks.dtype.kind not in "iu":
        raise TypeError(f"an observation holds integers, not {ranks.dtype}: {quote(given)}")
    if ranks.shape[-len(shape) :] != shape:
        raise ValueError(f"an observation has shape {shape}, not {ranks.shape}")
    bounds = bounds_of(rules)
    # The extremes clear almost any array, in a fraction of the time that the full test takes.
    if ranks.size and (ranks.min() < 0 or ranks.max() > bounds.min()):
        strays = ranks[(ranks < 0) | (ranks > bounds)]
        if strays.size:
            raise ValueError(
                f"{strays[0]} is outside the observation space, which holds ranks: 1 for a 2, 11 "
                "for a 2048, and 0 for empty"
            )
    return np.ascontiguousarray(ranks, np.uint8)


def first_fault(rules: Rules, observations: Ranks, *, as_starts: bool) -> tuple[int, int]:
    """The core's status, and the index of the observation that it is about."""
    culprit, core_rules = ffi.new("size_t *"), packing.c_rules(rules)
    status = lib.dm_observations_check(
        ENGINE, core_rules, bytes_of(observations), len(observations), as_starts, culprit
    )
    return status, culprit[0]
