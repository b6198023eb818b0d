"""One sitting of a training: from its files, or from nothing, to its evaluator."""

import contextlib
import math
import os
import shlex
import warnings
from collections.abc import Callable, Iterator, Mapping
from numbers import Real
from pathlib import Path
from typing import NamedTuple

from dropmerge._base import files, inputs, locks
from dropmerge._base.rules import Rules, Rules2048, house_rules
from dropmerge._base.threads import MAX_THREADS, usable_cores
from dropmerge._training import checkpoints
from dropmerge._training.learner import Learner
from dropmerge._training.record import Budget, Record
from dropmerge._training.teachers import Teachers
from dropmerge._training.trainer import Trainer

CHECKPOINT_SECONDS = 60.0

_DEFAULT_MOVES_2048 = {3: 10_000_000, 4: 300_000_000, 5: 1_000_000_000}
_DEFAULT_MOVES_PER_DROP_CELL = 5_000_000

# Solving the teachers takes a minute on 3x3 and several on 4x4, which a trial run should not. By
# the board's rows, these are the least moves and minutes that are taught.
_TAUGHT_FROM = {3: (5_000_000, 2), 4: (50_000_000, 15)}


class CurvePoint(NamedTuple):
    """The games that ended since the point before. Its moves and seconds count from the start."""

    moves: int
    seconds: float
    games: int
    mean_score: float | None
    reached: Mapping[int, float]


class Training(NamedTuple):
    """What ``train`` did, over all sittings. ``checkpoint`` is None if it could not be written."""

    out: Path
    checkpoint: Path | None
    moves: int
    seconds: float
    resumed_at: int
    curve: tuple[CurvePoint, ...]


# Pickles name a class by its module, and only the public name is promised.
CurvePoint.__module__ = Training.__module__ = "dropmerge"


def train(
    rules: Rules,
    out: files.FileName,
    *,
    moves: int | None = None,
    minutes: float | None = None,
    threads: int | None = None,
    checkpoint: "files.FileName | None" = None,
    fresh: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> Training:
    """Train an evaluator by self-play, and write it to ``out``, as ``dropmerge train`` does.

    The budget is ``moves`` or ``minutes``, over all sittings. It goes on from its checkpoint unless
    ``fresh``, and saves one on any exception. ``progress(done, total)`` is called in this thread,
    and counts moves, or seconds under ``minutes``. ``threads`` is by default every core.

    >>> from dropmerge import DropMerge, DropRules
    >>> training = train(DropRules(2, 3), "small.dmev", moves=2000, threads=1)
    >>> DropMerge(2, 3).hint(evaluator=training.out).move in (0, 1, "discard")
    True
    """
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a Rules2048 or a DropRules, not {inputs.quote(rules)}")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {inputs.quote(progress)}")
    budget = _budget(moves, minutes)
    if threads is not None:
        threads = inputs.integer_in("threads", threads, 1, MAX_THREADS)
    paths = _path(out), None if checkpoint is None else _path(checkpoint)
    with open_session(rules, *paths, budget, fresh=fresh) as session:
        return session.run(threads, lambda: progress and progress(*session.record.done_and_total))


@contextlib.contextmanager
def open_session(
    rules: Rules, out: Path, checkpoint: Path | None, budget: Budget | None, *, fresh: bool
) -> Iterator["Session"]:
    """Refuses all that it can before the work begins, and keeps other trainings off both files."""
    checkpoint = checkpoint or Path(f"{out}.checkpoint")
    _check_files(out, checkpoint)
    with contextlib.ExitStack() as held:
        for path in out, checkpoint:
            if not held.enter_context(locks.claim(path)):
                raise ValueError(
                    f"another training is writing {str(path)!r}; wait for it, or give another file"
                )
        learner = Learner(rules)
        if checkpoint.exists() and not fresh:
            record = checkpoints.read_checkpoint(checkpoint, learner)
        else:
            record = Record(_default_budget(rules))
        record.budget = budget or record.budget
        yield Session(learner, record, out, checkpoint)


class Session:
    def __init__(self, learner: Learner, record: Record, out: Path, checkpoint: Path) -> None:
        self._learner, self._out, self._checkpoint = learner, out, checkpoint
        self.record = record
        self.resumed_at = self.saved_at = record.moves
        self.file_size = 0
        self._failure: OSError | None = None  # Of the last attempt at a checkpoint

    @property
    def needs_teachers(self) -> bool:
        if self.record.progress == 1 or not self._learner.learns_from_teachers:
            return False
        budget, (moves, minutes) = self.record.budget, _TAUGHT_FROM[self._learner.rules.rows]
        return (budget.moves or 0) >= moves or (budget.minutes or 0) >= minutes

    def run(self, threads: int | None, watch: Callable[[], object]) -> Training:
        record = self.record
        try:
            if record.progress < 1:
                self._learn(threads or min(usable_cores(), MAX_THREADS), watch)
            # It comes first, so that a checkpoint cannot take the room that it needs.
            self._write_evaluator()
        except BaseException:
            # With no checkpoint, an unfinished evaluator is better than none, but replaces none.
            if not self._save() and not self._out.exists():
                with contextlib.suppress(OSError):
                    self._write_evaluator()
            raise
        checkpoint = self._checkpoint if self._save() else None
        points = (
            CurvePoint(*(getattr(s, name) for name in CurvePoint._fields)) for s in record.curve
        )
        counts = record.moves, record.seconds, self.resumed_at
        return Training(self._out, checkpoint, *counts, tuple(points))

    def _learn(self, threads: int, watch: Callable[[], object]) -> None:
        record = self.record
        if (command := self._command(threads)) not in record.commands[-1:]:
            record.commands.append(command)
        rules, teachers = self._learner.rules, None
        if isinstance(rules, Rules2048) and self.needs_teachers:
            teachers = Teachers(rules, threads, lambda *_: watch())
        trainer = Trainer(self._learner, record, threads, teachers)
        trainer.run(CHECKPOINT_SECONDS, watch)
        while record.progress < 1:
            self._save()
            trainer.run(CHECKPOINT_SECONDS, watch)

    def _write_evaluator(self) -> None:
        record = self.record
        file = self._learner.evaluator_file(
            "\n".join([*record.commands, f"# {record.moves} moves"])
        )
        files.write(self._out, file)
        self.file_size = len(file)

    def _save(self) -> bool:
        """Write the checkpoint if it is behind. A failure must not cost the evaluator too."""
        if self.saved_at == self.record.moves:
            return True
        try:
            checkpoints.write_checkpoint(self._checkpoint, self._learner, self.record)
        except OSError as error:
            had_failed, self._failure = self._failure, error
            if not had_failed:
                warnings.warn(
                    f"the checkpoint {str(self._checkpoint)!r} could not be written "
                    f"({error.strerror}), so this training cannot be taken up from here",
                    stacklevel=1,
                )
            return False
        self.saved_at, self._failure = self.record.moves, None
        return True

    def _command(self, threads: int) -> str:
        """The command with its defaults spelled out, and no folder of the user's in it."""
        rules = self._learner.rules
        out = shlex.quote(inputs.printable(self._out.name))
        game = "2048" if isinstance(rules, Rules2048) else "drop"
        odds = "".join(f"--{name} {value} " for name, value in house_rules(rules).items())
        return (
            f"dropmerge train {game} --size {rules.columns}x{rules.rows} {odds}"
            f"{self.record.budget} --threads {threads} --out {out}"
        )


def _check_files(out: Path, checkpoint: Path) -> None:
    if os.path.realpath(out) == os.path.realpath(checkpoint):
        raise ValueError(f"the evaluator and its checkpoint are both {str(out)!r}; give two files")
    files.check_writable(out)
    files.check_writable(checkpoint)
    if checkpoint.exists():
        if not checkpoint.is_file():
            raise ValueError(f"the checkpoint {str(checkpoint)!r} is not a regular file")
        checkpoints.check_is_checkpoint(checkpoint)


def _path(file: object) -> Path:
    name = files.name_of(file)
    if not name or name.endswith(("/", os.sep)):
        raise ValueError(f"{name!r} is not a file's name")
    return Path(name)


def _budget(moves: object, minutes: object) -> Budget | None:
    if minutes is None:
        return None if moves is None else Budget(moves=inputs.integer_in("moves", moves, 1))
    if moves is not None:
        raise ValueError("the budget is moves or minutes: give only one")
    if isinstance(minutes, bool) or not isinstance(minutes, Real):
        raise TypeError(f"minutes must be a number, not {inputs.quote(minutes)}")
    if minutes <= 0 or not minutes < math.inf:
        raise ValueError(f"minutes must be a finite number above 0, not {inputs.quote(minutes)}")
    return Budget(minutes=float(minutes) if minutes < 1e9 else 1e9)


def _default_budget(rules: Rules) -> Budget:
    if isinstance(rules, Rules2048):
        return Budget(moves=_DEFAULT_MOVES_2048[rules.rows])
    return Budget(moves=_DEFAULT_MOVES_PER_DROP_CELL * rules.columns * rules.rows)
