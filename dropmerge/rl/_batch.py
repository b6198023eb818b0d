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
        self.shape = (count, *shape_of(rules))  # of the observations
        self._lanes: int = lib.dm_batch_lanes(self.core)
        size = math.prod(shape_of(rules))
        planes = self._memory("planes", size).reshape(-1, size, self._lanes)
        self._rows = planes.swapaxes(1, 2)  # [group][lane][byte]
        self.masks: NDArray[np.int8] = self._array("masks", np.int8, len(self.moves))
        self.terminated: Flags = self._array("terminated", np.bool_)
        self.truncated: Flags = self._array("truncated", np.bool_)
        self.scores: Points = self._array("scores", np.float64)
        self.seeds: NDArray[np.uint32] = self._array("seeds", np.uint32)
        self._array("actions", np.uint8)
        for counter in ("origins", "episodes", "draws", "steps", "refusals"):
            self._array(counter, np.uint32)

    def _memory(self, name: str, bytes_a_game: int) -> Ranks:
        size = (self.count + -self.count % lib.DM_BATCH_GROUP) * bytes_a_game
        memory = np.zeros(size + lib.DM_BATCH_SLACK + lib.DM_BATCH_GROUP, np.uint8)
        memory = memory[-memory.ctypes.data % lib.DM_BATCH_GROUP :]
        setattr(self.core, name, ffi.cast("void *", memory.ctypes.data))
        return memory[:size]

    def _array(self, name: str, dtype: type, *shape: int) -> NDArray[Any]:
        memory = self._memory(name, math.prod(shape) * np.dtype(dtype).itemsize)
        self._arrays[name] = memory.view(dtype).reshape(-1, *shape)[: self.count]
        return self._arrays[name]

    def observations(self, out: Ranks | None = None) -> Ranks:
        observations = np.empty(self.shape, np.uint8) if out is None else out
        lib.dm_batch_observe(self.core, ffi.from_buffer(observations))
        return observations

    def observation_of(self, game: int) -> Ranks:
        """A view, which follows the game."""
        row: Ranks = self._rows[divmod(game, self._lanes)]
        return row.reshape(self.shape[1:])

    def dump(self) -> dict[str, bytes]:
        """The games, free of the vector path and of NumPy's version. Empty before the first."""
        if not self.started:
            return {}
        games = {name: array.tobytes() for name, array in self._arrays.items() if name != "actions"}
        games["observations"] = self.observations().tobytes()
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
            elif name == "observations":
                rows = np.frombuffer(content, np.uint8).reshape(self.count, -1)
                self._rows[np.divmod(np.arange(self.count), self._lanes)] = rows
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
        return position_of(self.rules, self.observation_of(game).copy())

    def afterstates(self) -> tuple[Ranks, Points]:
        rewards = np.empty(self.masks.shape, np.float64)
        afterstates = np.empty(self.masks.shape + self.shape[1:], np.uint8)
        lib.dm_batch_afterstates(
            self.core, bytes_of(afterstates), ffi.from_buffer("double[]", rewards)
        )
        return afterstates, rewards
