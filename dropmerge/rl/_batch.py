"""The core's batch of games, with its state in NumPy arrays that this side owns."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dropmerge._base.rules import Rules, moves_of
from dropmerge._core import engine, packing
from dropmerge._core.engine import ffi, lib
from dropmerge.rl._observations import (
    Flags,
    Points,
    Position,
    Ranks,
    bytes_of,
    position_of,
    shape_of,
)

_CACHE_LINE = 64


class Batch:
    """Games under one set of rules. csrc/batch/batch.h describes the arrays."""

    def __init__(
        self, rules: Rules, count: int, *, max_refusals: int, max_steps: int, autoreset: bool
    ) -> None:
        self.rules = rules
        self.moves = moves_of(rules)
        self.count = count
        self.started = False
        # The games whose next reset, if it has no seed, draws a number. None if there are none.
        self.unnumbered: Flags | None = np.ones(count, np.bool_)
        # The struct does not keep what it points to alive, so the engine and each array stay here.
        self._engine = engine.ENGINE
        self._arrays: dict[str, NDArray[Any]] = {}
        core_rules = packing.c_rules(rules)
        self.core = ffi.new(
            "dm_batch *", [self._engine, core_rules[0], count, max_refusals, max_steps, autoreset]
        )
        self.observations: Ranks = self._array("observations", np.uint8, *shape_of(rules))
        self.masks: NDArray[np.int8] = self._array("masks", np.int8, len(self.moves))
        self.terminated: Flags = self._array("terminated", np.bool_)
        self.truncated: Flags = self._array("truncated", np.bool_)
        self.scores: Points = self._array("scores", np.float64)
        self.seeds: NDArray[np.uint32] = self._array("seeds", np.uint32)
        self._array("actions", np.uint8)
        for counter in ("origins", "episodes", "draws", "steps", "refusals"):
            self._array(counter, np.uint32)

    def _array(self, name: str, dtype: type, *shape: int) -> NDArray[Any]:
        row = math.prod(shape) * np.dtype(dtype).itemsize
        rows = self.count + -self.count % lib.DM_BATCH_GROUP
        memory = np.zeros(rows * row + lib.DM_BATCH_SLACK + _CACHE_LINE, np.uint8)
        memory = memory[-memory.ctypes.data % _CACHE_LINE :]
        setattr(self.core, name, ffi.cast("void *", memory.ctypes.data))
        self._arrays[name] = memory[: self.count * row].view(dtype).reshape(self.count, *shape)
        return self._arrays[name]

    def dump(self) -> dict[str, bytes]:
        """The games, free of the vector path and of NumPy's version. Empty before the first."""
        if not self.started:
            return {}
        games = {name: array.tobytes() for name, array in self._arrays.items() if name != "actions"}
        if self.unnumbered is not None:
            games["unnumbered"] = self.unnumbered.tobytes()
        return games

    def load(self, games: Mapping[str, bytes]) -> None:
        if not games:
            return
        self.started, self.unnumbered = True, None
        if "scores" not in games:  # Version 1 of the pickle kept none.
            self.scores[...] = math.nan
        for name, content in games.items():
            if name == "unnumbered":
                self.unnumbered = np.frombuffer(content, np.bool_)
            else:
                array = self._arrays[name]
                array[...] = np.frombuffer(content, array.dtype).reshape(array.shape)

    def forget_numbers(self) -> None:
        self.unnumbered = np.ones(self.count, np.bool_)

    def number(self, chosen: Flags, origins: NDArray[np.uint32]) -> None:
        """Make the next episode of each chosen game the first of that game number."""
        np.copyto(self._arrays["origins"], origins, where=chosen)
        self._arrays["episodes"][chosen] = 0
        if self.unnumbered is not None:
            remaining = self.unnumbered & ~chosen
            self.unnumbered = remaining if remaining.any() else None

    def restart(self, chosen: Flags, starts: Ranks | None = None) -> None:
        given = ffi.NULL if starts is None else bytes_of(starts)
        lib.dm_batch_restart(self.core, bytes_of(chosen), given)
        self.started = True

    def position(self, game: int) -> Position:
        return position_of(self.rules, self.observations[game])

    def afterstates(self) -> tuple[Ranks, Points]:
        rewards = np.empty(self.masks.shape, np.float64)
        afterstates = np.empty(self.masks.shape + self.observations.shape[1:], np.uint8)
        lib.dm_batch_afterstates(
            self.core, bytes_of(afterstates), ffi.from_buffer("double[]", rewards)
        )
        return afterstates, rewards
