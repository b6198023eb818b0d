"""Runs a learner on several threads until its budget is spent."""

import threading
from collections.abc import Callable
from functools import partial
from time import monotonic

from dropmerge._base.threads import run_all
from dropmerge._core.engine import CData
from dropmerge._training.learner import Learner
from dropmerge._training.record import Record
from dropmerge._training.teachers import Teachers

CURVE_POINTS = 20

# A call to the core cannot be interrupted, so each is kept to less than a second.
_BATCH_MOVES = 20_000
_WATCH_SECONDS = 0.1


class Trainer:
    def __init__(
        self, learner: Learner, record: Record, threads: int, teachers: Teachers | None = None
    ) -> None:
        self._learner = learner
        self._record = record
        self._teachers = teachers
        self._actors = [learner.new_actor(teachers) for _ in range(threads)]
        self._lock = threading.Lock()
        self._moves_given = record.moves
        self._clock_start = self._deadline = 0.0

    def run(self, seconds: float, watch: Callable[[], object]) -> None:
        """Train for at most this long, calling ``watch`` now and then.

        However it ends, the threads have stopped, and the learner agrees with the record.
        """
        self._clock_start = monotonic() - self._record.seconds
        self._deadline = monotonic() + seconds
        tasks = [partial(self._work, actor) for actor in self._actors]
        run_all(tasks, self._stop, watch, every=_WATCH_SECONDS)
        watch()

    def _stop(self) -> None:
        self._deadline = 0

    def _work(self, actor: CData) -> None:
        record = self._record
        while True:
            with self._lock:
                moves = self._next_batch_moves()
                if moves <= 0:
                    return
                self._moves_given += moves
                record.batches += 1
                key, progress = record.batches, record.progress
            stats = self._learner.learn(actor, key, moves, progress)
            with self._lock:
                # The core may play a little more than it was asked to.
                self._moves_given += stats.moves - moves
                self._note(stats)
            if monotonic() >= self._deadline:
                return

    def _next_batch_moves(self) -> int:
        budget = self._record.budget.moves
        if budget is None:
            return _BATCH_MOVES if self._record.progress < 1 else 0
        return min(_BATCH_MOVES, -(-budget // CURVE_POINTS), budget - self._moves_given)

    def _note(self, stats: CData) -> None:
        record, interval = self._record, self._record.current
        points_before = int(record.progress * CURVE_POINTS)
        record.moves += stats.moves
        record.seconds = monotonic() - self._clock_start
        interval.games += stats.games
        interval.total_score += stats.score
        interval.max_tiles.update({1 << rank: n for rank, n in enumerate(stats.reached) if n})
        if int(record.progress * CURVE_POINTS) > points_before:
            record.close_interval()
