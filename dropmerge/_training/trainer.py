"""Runs a learner on several threads until its budget is spent."""

import threading
from collections.abc import Callable
from functools import partial
from time import monotonic

from dropmerge._base.threads import run_all
from dropmerge._core.engine import CData
from dropmerge._training.endgames import Endgames
from dropmerge._training.learner import Learner
from dropmerge._training.record import Record

CURVE_POINTS = 20

# A call to the core cannot be interrupted, so each is kept to some hundredths of a second.
_LESSON_MOVES = 20_000
_WATCH_SECONDS = 0.1


class Trainer:
    def __init__(
        self, learner: Learner, record: Record, threads: int, endgames: Endgames | None = None
    ) -> None:
        self._learner = learner
        self._record = record
        self._endgames = endgames
        self._lanes = [learner.new_lane(endgames) for _ in range(threads)]
        self._lock = threading.Lock()
        self._moves_given = record.moves
        self._clock_start = self._deadline = 0.0

    def run(self, seconds: float, watch: Callable[[], object]) -> None:
        """Train for at most this long, calling ``watch`` now and then.

        However it ends, the threads have stopped, and the learner agrees with the record.
        """
        self._clock_start = monotonic() - self._record.seconds
        self._deadline = monotonic() + seconds
        tasks = [partial(self._work, lane) for lane in self._lanes]
        run_all(tasks, self._stop, watch, every=_WATCH_SECONDS)
        watch()

    def _stop(self) -> None:
        self._deadline = 0

    def _work(self, lane: CData) -> None:
        record = self._record
        while True:
            with self._lock:
                moves = self._next_lesson_moves()
                if moves <= 0:
                    return
                self._moves_given += moves
                record.lessons += 1
                key, progress = record.lessons, record.progress
            lesson = self._learner.learn(lane, key, moves, progress)
            with self._lock:
                # The core may round the count to fill its batches.
                self._moves_given += lesson.moves - moves
                self._note(lesson)
            if monotonic() >= self._deadline:
                return

    def _next_lesson_moves(self) -> int:
        budget = self._record.budget.moves
        if budget is None:
            return _LESSON_MOVES if self._record.progress < 1 else 0
        return min(_LESSON_MOVES, -(-budget // CURVE_POINTS), budget - self._moves_given)

    def _note(self, lesson: CData) -> None:
        record, stretch = self._record, self._record.current
        points_before = int(record.progress * CURVE_POINTS)
        record.moves += lesson.moves
        record.seconds = monotonic() - self._clock_start
        stretch.games += lesson.games
        stretch.total_score += lesson.score
        stretch.max_tiles.update({1 << rank: n for rank, n in enumerate(lesson.reached) if n})
        if int(record.progress * CURVE_POINTS) > points_before:
            record.close_stretch()
