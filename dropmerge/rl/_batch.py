"""The core's batch of games, with its state in NumPy arrays that this side owns."""

import math
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dropmerge._base import inputs
from dropmerge._base.rules import Rules
from dropmerge._base.types import DISCARD, Move
from dropmerge._core import engine, packing
from dropmerge._core.engine import CData, check, ffi, lib
from dropmerge._games.position import DropPosition, Position2048
from dropmerge._hints import evaluators, search, searcher
from dropmerge._hints.evaluators import EvaluatorName

Ranks: TypeAlias = NDArray[np.uint8]
Flags: TypeAlias = NDArray[np.bool_]
Points: TypeAlias = NDArray[np.float64]
Position: TypeAlias = Position2048 | DropPosition

_CACHE_LINE = 64
_HAND_SIZE = 3  # Now, Next and the count of Discards


class Board(NamedTuple):
    """A game and its size, as a packed position begins."""

    game: int
    columns: int
    rows: int

    @classmethod
    def of_2048(cls, size: object) -> "Board":
        side = inputs.side("size", size, inputs.SIZES_2048)
        return cls(lib.DM_2048, side, side)

    @classmethod
    def of_drop(cls, columns: object, rows: object) -> "Board":
        return cls(
            lib.DM_DROP_MERGE,
            inputs.side("columns", columns, inputs.SIDES_DROP),
            inputs.side("rows", rows, inputs.SIDES_DROP),
        )

    @property
    def rules(self) -> Rules:
        return packing.standard_rules_of(bytes(self))

    @property
    def is_2048(self) -> bool:
        return bool(self.game == lib.DM_2048)

    @property
    def shape(self) -> tuple[int, ...]:
        """Of one observation."""
        if self.is_2048:
            return (self.rows, self.columns)
        return (self.columns * self.rows + _HAND_SIZE,)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The move of each action."""
        return packing.DIRECTIONS if self.is_2048 else (*range(self.columns), DISCARD)


def _bytes_of(array: NDArray[Any]) -> CData:
    return ffi.from_buffer("uint8_t[]", array)


class Batch:
    """Games of one board. csrc/batch/batch.h describes the arrays."""

    def __init__(
        self, board: Board, count: int, *, max_refusals: int, max_steps: int, autoreset: bool
    ) -> None:
        self.board = board
        self.count = count
        self.started = False
        # The struct does not keep what it points to alive, so the engine and each array stay here.
        self._engine = engine.ENGINE
        self._arrays: dict[str, NDArray[Any]] = {}
        self.core = ffi.new(
            "dm_batch *", [self._engine, *board, count, max_refusals, max_steps, autoreset]
        )
        self.observations: Ranks = self._array("observations", np.uint8, *board.shape)
        self.masks: NDArray[np.int8] = self._array("masks", np.int8, len(board.moves))
        self.terminated: Flags = self._array("terminated", np.bool_)
        self.truncated: Flags = self._array("truncated", np.bool_)
        self.rewards: Points = self._array("rewards", np.float64)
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
        lasting = self._arrays.keys() - {"actions", "rewards"} if self.started else ()
        return {name: self._arrays[name].tobytes() for name in sorted(lasting)}

    def load(self, games: Mapping[str, bytes]) -> None:
        for name, content in games.items():
            array = self._arrays[name]
            array[...] = np.frombuffer(content, array.dtype).reshape(array.shape)
        self.started = bool(games)

    def bounds(self) -> Ranks:
        highest = np.empty(self.board.shape, np.uint8)
        lib.dm_batch_bounds(self.core, _bytes_of(highest))
        return highest

    def number(self, chosen: Flags, origins: NDArray[np.uint32]) -> None:
        """Make the next episode of each chosen game the first of that game number."""
        np.copyto(self._arrays["origins"], origins, where=chosen)
        self._arrays["episodes"][chosen] = 0

    def restart(self, chosen: Flags, starts: Ranks | None = None) -> None:
        given = ffi.NULL if starts is None else _bytes_of(starts)
        lib.dm_batch_restart(self.core, _bytes_of(chosen), given)
        self.started = True

    def first_bad_start(self, starts: Ranks) -> tuple[int, int]:
        """The core's status, and the index of the observation that it is about."""
        culprit = ffi.new("size_t *")
        status = lib.dm_batch_check_starts(self.core, _bytes_of(starts), len(starts), culprit)
        return status, culprit[0]

    def position(self, game: int) -> Position:
        packed = ffi.new(packing.BUFFER)
        lib.dm_py_batch_position(self.core, _bytes_of(self.observations[game]), packed)
        kind = Position2048 if self.board.is_2048 else DropPosition
        return kind(ffi.unpack(packed, packing.SIZE))

    def observe(self, packed: bytes, observation: Ranks) -> None:
        lib.dm_py_batch_observe(self.core, packed, _bytes_of(observation))

    def afterstates(self) -> tuple[Ranks, Points]:
        rewards = np.empty(self.masks.shape, np.float64)
        afterstates = np.empty(self.masks.shape + self.board.shape, np.uint8)
        lib.dm_batch_afterstates(
            self.core, _bytes_of(afterstates), ffi.from_buffer("double[]", rewards)
        )
        return afterstates, rewards

    def hint_one(self, game: int, **options: Any) -> int:
        hint = self.position(game).hint(**options)
        return 0 if hint is None else self.board.moves.index(hint.move)

    def hint_all(
        self, depth: int | None, nodes: int | None, threads: int, evaluator: EvaluatorName
    ) -> NDArray[np.int64]:
        limits = search.read_request(depth, nodes, None, threads)
        threads = min(limits.threads, self.count)
        found = evaluators.find(self.board.rules, evaluator)
        if not isinstance(found, searcher.CoreEvaluator):  # The core cannot ask it.
            games = range(self.count)
            return np.array([self.hint_one(game, evaluator=evaluator) for game in games], np.int64)
        actions = np.zeros(self.count, np.int64)
        answers = ffi.from_buffer("int64_t[]", actions)
        question = ffi.new(
            "dm_batch_question *", [found.core, limits.depth, limits.nodes, 0, answers]
        )

        # Each thread holds what the question points to, in case this call is interrupted.
        def work(first: int, _held: object = (found, answers)) -> None:
            memory = searcher.brief.take()
            check(lib.dm_batch_hint(self.core, memory.search, question, first, threads))
            searcher.brief.give_back(memory)

        # Even one share goes to a worker, which leaves this thread free for Ctrl-C.
        with ThreadPoolExecutor(threads) as pool:
            try:
                shares = [pool.submit(work, first) for first in range(threads)]
                while wait(shares, timeout=0.05).not_done:
                    pass
            finally:
                question.stop = 1
        for share in shares:
            share.result()
        return actions
