"""Runs the core's search: lends it memory and threads, and reads its answer."""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from time import perf_counter
from typing import Any

from dropmerge._base.rules import Rules
from dropmerge._base.types import DISCARD, Hint
from dropmerge._core import packing
from dropmerge._core.engine import ENGINE, CData, check, ffi, lend, lib
from dropmerge._hints.interface import Evaluator, Request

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


class CoreEvaluator(Evaluator):
    """One that the core's search consults. ``core`` is a ``dm_evaluator *``, or NULL if compact."""

    def __init__(self, rules: Rules, core: CData = ffi.NULL) -> None:
        super().__init__(rules)
        self.core = core
        self.core_rules = packing.c_rules(rules)

    def hint(self, position: Any, request: Request) -> Hint:
        depth, nodes, seconds = request.depth, request.nodes, request.seconds
        if not (depth or nodes or seconds):
            return _run(brief, position, self, request, threads=1)
        if 0 < nodes <= _BRIEF_NODES or 0 < seconds <= _BRIEF_SECONDS:
            threads = request.threads if seconds > _THREAD_SECONDS else 1
            return _run(brief, position, self, request, threads)
        if depth and not seconds:
            # Nothing tells how long a depth will take, short of trying it.
            hint = _run(brief, position, self, request._replace(nodes=_BRIEF_NODES), threads=1)
            if hint.nodes < _BRIEF_NODES:
                return hint
        pool = _medium if 0 < seconds <= _MEDIUM_SECONDS else _long
        return _run(pool, position, self, request, request.threads)

    def value(self, after: Any) -> float:
        searcher = brief.take()
        options = searcher.options_for(self, Request())
        estimate: float = lib.dm_py_value(searcher.search, after._packed, options)
        brief.give_back(searcher)
        if estimate < 0:
            check(int(-estimate))
        return estimate


class _Searcher:
    """The memory for one search at a time."""

    def __init__(self, cache: int) -> None:
        size = lib.dm_search_size() + cache
        self.search = lend(size)
        self.job = lend(lib.dm_py_job_size())
        self.answer = ffi.new("dm_hint *")
        self._options = ffi.new("dm_search_options *", {"size": ffi.sizeof("dm_search_options")})
        check(lib.dm_search_init(self.search, size, ENGINE))

    def options_for(self, evaluator: CoreEvaluator, request: Request) -> CData:
        options = self._options
        options.rules, options.evaluator = evaluator.core_rules, evaluator.core
        options.depth, options.nodes = request.depth, request.nodes
        options.level = request.level
        return options

    def begin(
        self, position: Any, evaluator: CoreEvaluator, request: Request, *, stoppable: bool
    ) -> None:
        question = position._packed, self.options_for(evaluator, request), request.seconds
        check(lib.dm_py_job_begin(self.job, self.search, *question, stoppable, request.prune))

    def finish(self) -> None:
        lib.dm_py_job_finish(self.job, self.answer)

    def read(self, position: Any, other_nodes: int = 0) -> Hint:
        answer = self.answer
        values, risks = answer.values, answer.risks
        codes = [
            (lib.DM_DISCARD if move is DISCARD else move, move) for move in position.legal_moves
        ]
        return Hint(
            packing.moves_by_code(position.rules)[answer.move],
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


brief, _medium, _long = _Pool(_BRIEF_CACHE), _Pool(_MEDIUM_CACHE), _Pool(_LONG_CACHE)


def _run(
    pool: _Pool, position: Any, evaluator: CoreEvaluator, request: Request, threads: int
) -> Hint:
    started = perf_counter()
    searcher = pool.take()
    if request.seconds:  # Clearing a new cache takes milliseconds, which count against the time.
        request = request._replace(seconds=max(request.seconds - (perf_counter() - started), 1e-6))
    if pool is brief and threads == 1:
        searcher.begin(position, evaluator, request, stoppable=False)
        searcher.finish()
        hint = searcher.read(position)
    else:
        share = request._replace(nodes=-(-request.nodes // threads))
        searcher.begin(position, evaluator, share, stoppable=True)
        hint = searcher.read(position, _finish_on_threads(searcher, evaluator, threads))
    # After an exception a thread may still be using the searcher, so it is not given back then.
    pool.give_back(searcher)
    return hint


def _finish_on_threads(searcher: _Searcher, evaluator: CoreEvaluator, count: int) -> int:
    """Search while this thread stays free for signals. Returns the nodes of the helpers."""
    nodes: list[int] = []

    # Each thread holds the evaluator, which must outlive it even if this call is interrupted.
    def work(number: int, _evaluator: CoreEvaluator) -> None:
        if number == 0:
            searcher.finish()
        else:
            helper = brief.take()
            nodes.append(lib.dm_py_job_help(searcher.job, helper.search, number))
            brief.give_back(helper)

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
