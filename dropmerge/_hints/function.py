"""A caller's function as an evaluator: the core lists the leaves, and NumPy carries them."""

import functools
import threading
from collections.abc import Callable
from time import perf_counter
from typing import Any, TypeVar

from dropmerge._base.inputs import quote
from dropmerge._base.rules import Rules, Rules2048
from dropmerge._base.types import Hint
from dropmerge._core import packing
from dropmerge._core.engine import CData, check, ffi, lend, lib
from dropmerge._hints import pools, searcher
from dropmerge._hints.interface import Request, Valuer

try:
    import numpy as np
    from numpy.typing import NDArray
except ImportError as error:
    raise ImportError("Evaluator.from_function needs NumPy: pip install numpy") from error

T = TypeVar("T")

_MAX_VALUE = 1e30  # DM_MAX_FUNCTION_VALUE. Sums of larger ones would overflow a float.
_HAND_SIZE = 3
# A function cannot be interrupted, so under a clock or a ``stop`` it gets this many rows at most.
_INTERRUPTIBLE_ROWS = 4096


class FunctionEvaluator(Valuer):
    applies_levels = True

    def __init__(self, function: Callable[[Any], Any], rules: Rules, unit: str) -> None:
        super().__init__(rules)
        self.function, self.unit = function, unit
        self._shape: tuple[int, ...] = (
            (rules.rows, rules.columns)
            if isinstance(rules, Rules2048)
            else (rules.columns * rules.rows + _HAND_SIZE,)
        )

    def hint(self, position: Any, request: Request) -> Hint:
        """It runs on the caller's thread, where the function's own settings and Ctrl-C apply."""

        def search(evaluator: searcher.CoreEvaluator) -> Hint:
            evaluator.begin(memory, position, request, stoppable=request.has_limit)
            check(lib.dm_py_job_finish(memory.job, memory.answer))
            return searcher.read_answer(memory, position)._replace(unit=self.unit)

        memory = pools.medium.take()
        try:
            return _Consultation(self, request, memory.job).run(search)
        finally:
            pools.medium.give_back(memory)

    def value(self, after: Any) -> float:
        return _Consultation(self, Request(), ffi.NULL).run(lambda core: core.value(after))

    def ask(self, ranks: CData, count: int) -> NDArray[Any]:
        """The function's checked values. It gets a copy, which it may keep or change."""
        shape = count, *self._shape
        afterstates = np.frombuffer(ffi.buffer(ranks, count * self.row_size), np.uint8)
        afterstates = afterstates.reshape(shape)
        answer = self.function(afterstates.copy())
        values = np.asarray(answer)
        if values.dtype.kind not in "buif":
            raise TypeError(f"the evaluator's function must return numbers, not {quote(answer)}")
        if values.shape not in ((count,), (count, 1)):
            raise ValueError(
                f"the evaluator's function returned the shape {values.shape} for {count} "
                f"afterstates; it must give one value for each, in the shape {(count,)}"
            )
        values = values.reshape(count).astype(np.float64)
        if (faults := np.flatnonzero(~((values >= 0) & (values <= _MAX_VALUE)))).size:
            raise ValueError(
                f"the evaluator's function returned {values[faults[0]]} for the afterstate "
                f"{afterstates[faults[0]].tolist()}; a value is from 0, for a lost game, "
                f"to {_MAX_VALUE:g}"
            )
        return values

    @functools.cached_property
    def row_size(self) -> int:
        return int(np.prod(self._shape))


class _Consultation:
    """One search's use of a function."""

    def __init__(self, evaluator: FunctionEvaluator, request: Request, job: CData) -> None:
        self._evaluator, self._stop, self._job = evaluator, request.stop, job
        self._deadline = perf_counter() + request.seconds if request.seconds else None
        self._has_answered = False

    def run(self, work: Callable[[searcher.CoreEvaluator], T]) -> T:
        """Raises what the function raised, which could not pass through the C code."""
        rules, size = self._evaluator.rules, lib.dm_function_evaluator_size()
        handle = ffi.new_handle(self)
        function = {
            "size": ffi.sizeof("dm_function"),
            "counts_points": self._evaluator.unit == "points",
            "evaluate": lib.dm_py_evaluate,
            "context": handle,
        }
        core = lend(size)
        described = packing.c_rules(rules), ffi.new("dm_function *", function)
        check(lib.dm_evaluator_from_function(core, size, *described))
        try:
            return work(searcher.CoreEvaluator(rules, core))
        except ValueError:
            if "error" not in vars(_raised):
                raise
        raise vars(_raised).pop("error")

    def evaluate(self, ranks: CData, count: int, answers: CData) -> None:
        values = np.frombuffer(ffi.buffer(answers, count * ffi.sizeof("float")), np.float32)
        values[:] = 0
        interruptible = self._stop is not None or self._deadline is not None
        step = _INTERRUPTIBLE_ROWS if interruptible else count
        for first in range(0, count, step):
            if self._has_answered and self._is_due():  # Depth 1 always completes.
                lib.dm_py_job_stop(self._job)  # The search then drops this depth.
                return
            rows = ranks + first * self._evaluator.row_size, min(step, count - first)
            values[first : first + step] = self._evaluator.ask(*rows)
            self._has_answered = True

    def _is_due(self) -> bool:
        if self._stop is not None and self._stop.is_set():
            return True
        return self._deadline is not None and perf_counter() >= self._deadline


_raised = threading.local()


def _keep(_kind: object, error: BaseException, traceback: Any) -> None:
    _raised.error = error.with_traceback(traceback)


@ffi.def_extern(error=False, onerror=_keep)  # type: ignore[untyped-decorator]
def dm_py_evaluate(consultation: CData, ranks: CData, count: int, answers: CData) -> bool:
    ffi.from_handle(consultation).evaluate(ranks, count, answers)
    return True
