"""Runs the core's search: lends it memory and threads, and reads its answer."""

from functools import partial
from typing import Any

from dropmerge._base import threads
from dropmerge._base.rules import Rules
from dropmerge._base.types import DISCARD, Hint, MoveValues
from dropmerge._core import packing
from dropmerge._core.engine import CData, check, ffi, lib
from dropmerge._hints.interface import Request, Valuer
from dropmerge._hints.pools import Memory, Pool, brief, long, medium

# Ctrl-C has to wait for a C call. A search within either of these is over before anyone notices;
# a longer one runs on a thread of its own, with a larger cache.
_BRIEF_NODES = 300_000
_BRIEF_SECONDS = 0.03
# New memory can take 4 ms a megabyte to touch, so the largest cache needs a time that leaves room.
_MEDIUM_SECONDS = 0.4
# In less time than this, starting threads costs more than they give.
_THREAD_SECONDS = 0.003
# How often a caller's ``stop`` is looked at.
_STOP_SECONDS = 0.003


class CoreEvaluator(Valuer):
    """One that the core's search consults. ``core`` is a ``dm_evaluator *``, or NULL if compact."""

    applies_levels = True

    def __init__(self, rules: Rules, core: CData = ffi.NULL, size: int = 0) -> None:
        super().__init__(rules)
        self.knows_chances = lib.dm_evaluator_knows_chances(core)
        self.core, self.size = core, size
        self.core_rules = packing.c_rules(rules)

    def hint(self, position: Any, request: Request) -> Hint:
        depth, nodes, seconds = request.depth, request.nodes, request.seconds
        if not request.has_limit:
            return self._search(brief, position, request, thread_count=1)
        if 0 < nodes <= _BRIEF_NODES or 0 < seconds <= _BRIEF_SECONDS:
            thread_count = request.threads if seconds > _THREAD_SECONDS else 1
            return self._search(brief, position, request, thread_count)
        if depth and not seconds:
            # Nothing tells how long a depth will take, short of trying it.
            trial = request._replace(nodes=_BRIEF_NODES)
            hint = self._search(brief, position, trial, thread_count=1)
            if hint.nodes < _BRIEF_NODES:
                return hint
            # Should the caller stop it now, the longer search may not have got as far.
            longer = self._search(long, position, request, request.threads)
            return longer if longer.depth >= hint.depth else hint
        pool = medium if 0 < seconds <= _MEDIUM_SECONDS else long
        return self._search(pool, position, request, request.threads)

    def value(self, after: Any) -> float:
        memory = brief.take()
        options = self.options_for(memory, Request())
        estimate: float = lib.dm_py_value(memory.search, after._packed, options)
        brief.give_back(memory)
        if estimate < 0:
            check(int(-estimate))
        return estimate

    def options_for(self, memory: Memory, request: Request) -> CData:
        options = memory.options
        options.rules, options.evaluator = self.core_rules, self.core
        options.depth, options.nodes = request.depth, request.nodes
        options.target_rank = max(request.target.bit_length() - 1, 0)
        options.level = request.level
        return options

    def begin(self, memory: Memory, position: Any, request: Request, *, stoppable: bool) -> None:
        question = position._packed, self.options_for(memory, request), request.seconds
        check(lib.dm_py_job_begin(memory.job, memory.search, *question, stoppable, request.prune))

    def _search(self, pool: Pool, position: Any, request: Request, thread_count: int) -> Hint:
        if thread_count > 1:  # Threads beyond the cores would only repeat each other's work.
            thread_count = min(thread_count, threads.usable_cores())
        must_watch = request.stop is not None or (pool is not brief and threads.hears_signals())
        memory = pool.take()
        if thread_count == 1 and not must_watch:
            self.begin(memory, position, request, stoppable=False)
            lib.dm_py_job_finish(memory.job, memory.answer)
            hint = read_answer(memory, position)
        else:
            self.begin(memory, position, request, stoppable=True)
            helpers_nodes = self._finish_on_threads(memory, request, thread_count)
            hint = read_answer(memory, position, helpers_nodes)
        # After an exception a thread may still be using the memory, so it is not given back then.
        pool.give_back(memory)
        return hint

    def _finish_on_threads(self, memory: Memory, request: Request, count: int) -> int:
        """Search while this thread stays free to end it. Returns the nodes of the helpers."""
        nodes: list[int] = []

        # Each thread holds the evaluator, which must outlive it even if this call is interrupted.
        def work(number: int, _evaluator: CoreEvaluator = self) -> None:
            if number == 0:
                lib.dm_py_job_finish(memory.job, memory.answer)
            else:
                helper = brief.take()
                nodes.append(lib.dm_py_job_help(memory.job, helper.search, number))
                brief.give_back(helper)

        def heed_caller() -> None:
            if request.stop is not None and request.stop.is_set():
                stop()

        stop = partial(lib.dm_py_job_stop, memory.job)
        tasks = [partial(work, number) for number in range(count)]
        if request.stop is None:
            threads.run_all(tasks, stop)
        else:
            heed_caller()
            threads.run_all(tasks, stop, heed_caller, every=_STOP_SECONDS)
        return sum(nodes)


def read_answer(memory: Memory, position: Any, other_nodes: int = 0) -> Hint:
    answer = memory.answer
    values, risks = answer.values, answer.risks
    codes = [(lib.DM_DISCARD if move is DISCARD else move, move) for move in position.legal_moves]
    return Hint(
        packing.moves_by_code(position.rules)[answer.move],
        MoveValues({move: values[code] for code, move in codes}),
        str(ffi.string(answer.unit), "ascii"),
        MoveValues({move: risks[code] for code, move in codes}),
        answer.depth,
        answer.nodes + other_nodes,
    )
