"""Runs the core's search: checks the limits, lends it memory and threads, and reads its answer."""

import math
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from numbers import Real
from time import perf_counter
from typing import Any, NamedTuple, TypeAlias

from dropmerge._base import inputs
from dropmerge._base.types import DISCARD, Direction, Hint
from dropmerge._core import packing
from dropmerge._core.engine import ENGINE, CData, check, ffi, lend, lib, native
from dropmerge._hints import evaluators
from dropmerge._hints.evaluators import EvaluatorName

MAX_THREADS = 256

# Ctrl-C has to wait for a C call. A search within either of these is over before anyone notices;
# a longer one runs on a thread of its own, with a larger cache.
_BRIEF_NODES = 300_000
_BRIEF_SECONDS = 0.03
_BRIEF_CACHE = 1 << 20
# A new cache can take 4 ms a megabyte to clear, so the largest needs a time that leaves room.
_MEDIUM_SECONDS = 0.4
_MEDIUM_CACHE = 4 << 20
_LONG_CACHE = 32 << 20
# In less time than this, starting threads costs more than they give.
_THREAD_SECONDS = 0.003


_Position: TypeAlias = "native.Position[Any, Any]"


class _Limits(NamedTuple):
    """Each is 0 if not given."""

    depth: int = 0
    nodes: int = 0
    seconds: float = 0


class _Searcher:
    """The memory for one search at a time."""

    def __init__(self, cache: int) -> None:
        size = lib.dm_search_size() + cache
        self.search = lend(size)
        self.job = lend(lib.dm_py_job_size())
        self.answer = ffi.new("dm_hint *")
        check(lib.dm_search_init(self.search, size, ENGINE))

    def begin(
        self, packed: bytes, evaluator: CData, limits: _Limits, prune: bool, *, stoppable: bool
    ) -> None:
        check(
            lib.dm_py_job_begin(self.job, self.search, packed, evaluator, *limits, stoppable, prune)
        )

    def finish(self) -> None:
        lib.dm_job_finish(self.job, self.answer)

    def read(self, position: _Position, other_nodes: int = 0) -> Hint:
        answer = self.answer
        values, risks = answer.values, answer.risks
        legal = position.legal_moves
        moves = packing.DIRECTIONS if type(legal[0]) is Direction else packing.DROP_MOVES
        codes = [(lib.DM_DISCARD if move is DISCARD else move, move) for move in legal]
        return Hint(
            moves[answer.move],
            {move: values[code] for code, move in codes},
            str(ffi.string(answer.unit), "ascii"),
            {move: risks[code] for code, move in codes},
            answer.depth,
            answer.nodes + other_nodes,
        )


class _Pool:
    """Idle searchers of one size. Taking and giving back are atomic, so no lock is needed."""

    def __init__(self, cache: int) -> None:
        self._cache = cache
        self._idle: list[_Searcher] = []

    def take(self) -> _Searcher:
        if not self._idle and self._cache > _MEDIUM_CACHE:
            _run_on_threads([self._add_one])  # Ctrl-C need not wait for the clearing.
        try:
            return self._idle.pop()
        except IndexError:
            return _Searcher(self._cache)

    def _add_one(self) -> None:
        with suppress(MemoryError, OSError):  # ``take`` tries again, and raises to the caller.
            self.give_back(_Searcher(self._cache))

    def give_back(self, searcher: _Searcher) -> None:
        self._idle.append(searcher)


_brief, _medium, _long = _Pool(_BRIEF_CACHE), _Pool(_MEDIUM_CACHE), _Pool(_LONG_CACHE)


def search(
    position: _Position,
    *,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
    threads: int = 1,
    evaluator: EvaluatorName = None,
    prune: bool = True,
) -> Hint | None:
    """``hint``, and with ``prune=False`` the plain expectimax that the reference computes."""
    limits = _read_limits(depth, nodes, time)
    threads = inputs.integer_in("threads", threads, 1, MAX_THREADS)
    if evaluator == "exact":
        return _exact_hint(position)
    found = evaluators.find(position._packed, evaluator)
    if position.is_over:
        return None
    if not any(limits):
        return _run(_brief, position, found, limits, prune)
    if 0 < limits.nodes <= _BRIEF_NODES or 0 < limits.seconds <= _BRIEF_SECONDS:
        worth_threads = limits.seconds > _THREAD_SECONDS
        return _run(_brief, position, found, limits, prune, threads if worth_threads else 1)
    if limits.depth and not limits.seconds:
        # Nothing tells how long a depth will take, short of trying it.
        hint = _run(_brief, position, found, limits._replace(nodes=_BRIEF_NODES), prune)
        if hint.nodes < _BRIEF_NODES:
            return hint
    pool = _medium if 0 < limits.seconds <= _MEDIUM_SECONDS else _long
    return _run(pool, position, found, limits, prune, threads)


def _exact_hint(position: _Position) -> Hint | None:
    """With exact values one move of search is as good as any number, so limits do not apply."""
    from dropmerge._hints import exact

    solved = exact.open_table(position._packed)
    greedy = search(position, depth=1, evaluator="compact")
    if greedy is None:
        return None
    values = exact.move_values(solved, position)
    return greedy._replace(move=max(values, key=values.__getitem__), values=values, unit=exact.UNIT)


def value(after: bytes, evaluator: EvaluatorName) -> float:
    if evaluator == "exact":
        from dropmerge._hints import exact

        return exact.values(exact.open_table(after), [after])[0]
    found = evaluators.find(after, evaluator)
    searcher = _brief.take()
    estimate: float = lib.dm_py_value(searcher.search, after, found)
    _brief.give_back(searcher)
    if estimate < 0:
        check(int(-estimate))
    return estimate


def _read_limits(depth: object, nodes: object, time: object) -> _Limits:
    """Limits beyond what the core can count are as good as those that it can."""
    return _Limits(
        0 if depth is None else min(inputs.integer_in("depth", depth, 1), 1 << 30),
        0 if nodes is None else min(inputs.integer_in("nodes", nodes, 1), 1 << 62),
        0 if time is None else _seconds(time),
    )


def _seconds(time: object) -> float:
    if isinstance(time, bool) or not isinstance(time, Real):
        raise TypeError(f"time must be a number of seconds, not {inputs.quote(time)}")
    if time <= 0 or not time < math.inf:
        raise ValueError(f"time must be a finite number above 0, not {inputs.quote(time)}")
    return float(time) if time < 1e9 else 1e9


def _run(
    pool: _Pool,
    position: _Position,
    evaluator: CData,
    limits: _Limits,
    prune: bool,
    threads: int = 1,
) -> Hint:
    started = perf_counter()
    searcher = pool.take()
    if limits.seconds:  # Clearing a new cache takes milliseconds, which count against the time.
        limits = limits._replace(seconds=max(limits.seconds - (perf_counter() - started), 1e-6))
    if pool is _brief and threads == 1:
        searcher.begin(position._packed, evaluator, limits, prune, stoppable=False)
        searcher.finish()
        hint = searcher.read(position)
    else:
        share = limits._replace(nodes=-(-limits.nodes // threads))
        searcher.begin(position._packed, evaluator, share, prune, stoppable=True)
        hint = searcher.read(position, _finish_on_threads(searcher, evaluator, threads))
    # After an exception a thread may still be using the searcher, so it is not given back then.
    pool.give_back(searcher)
    return hint


def _finish_on_threads(searcher: _Searcher, evaluator: CData, count: int) -> int:
    """Search while this thread stays free for signals. Returns the nodes of the helpers."""
    nodes: list[int] = []

    # Each thread holds the evaluator, which must outlive it even if this call is interrupted.
    def work(number: int, _evaluator: CData) -> None:
        if number == 0:
            searcher.finish()
        else:
            helper = _brief.take()
            nodes.append(lib.dm_job_help(searcher.job, helper.search, number))
            _brief.give_back(helper)

    try:
        _run_on_threads([partial(work, number, evaluator) for number in range(count)])
    finally:
        lib.dm_py_job_stop(searcher.job)
    return sum(nodes)


def _run_on_threads(tasks: Iterable[Callable[[], None]]) -> None:
    workers = [threading.Thread(target=task) for task in tasks]
    for worker in workers:
        worker.start()
    for worker in workers:
        while worker.is_alive():
            worker.join(0.05)  # On Windows, Ctrl-C does not end a wait with no timeout.
