"""The results of each row, and the JSON file that keeps them between runs."""

import contextlib
import dataclasses
import fcntl
import json
import math
import os
import platform
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from dropmerge import Evaluation, GameResult
from dropmerge._base import files

_BUCKET_RATIO = 1.05


def this_processor() -> str:
    """With its family and model, as a virtual machine gives one name to several generations."""
    with contextlib.suppress(OSError, KeyError):
        lines = Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines()
        facts = {
            name.strip(): value.strip() for name, _, value in (x.partition(":") for x in lines)
        }
        return f"{facts['model name']}, family {facts['cpu family']} model {facts['model']}"
    return platform.processor() or platform.machine()


@dataclass
class Timing:
    """The times of many hints. Processor time is the thread's own, whatever else is running."""

    hints: int = 0
    processor_seconds: float = 0
    # How many hints took up to _BUCKET_RATIO ** key microseconds of processor time.
    buckets: Counter[int] = field(default_factory=Counter)

    def record(self, seconds: float) -> None:
        self.hints += 1
        self.processor_seconds += seconds
        self.buckets[math.ceil(math.log(max(1e6 * seconds, 1), _BUCKET_RATIO))] += 1

    def add(self, other: "Timing") -> None:
        self.hints += other.hints
        self.processor_seconds += other.processor_seconds
        self.buckets += other.buckets

    @property
    def mean_ms(self) -> float:
        return 1000 * self.processor_seconds / self.hints

    @property
    def p99_ms(self) -> float:
        """Rounded up, by less than a twentieth."""
        slower = self.hints
        for bucket in sorted(self.buckets):
            slower -= self.buckets[bucket]
            if 100 * slower <= self.hints:
                break
        return _BUCKET_RATIO**bucket / 1000


class End(NamedTuple):
    """How one game went."""

    score: int
    max_tile: int
    moves: int
    loss: float | None = None  # against perfect play
    # In a whole game on 4x4: the block that it ended in, and in hex the board that each block with
    # four large tiles or more began with.
    last_block: int | None = None
    boards: dict[str, str] | None = None
    # In a single block: the game and the block that its board came from.
    origin: list[int] | None = None
    is_lost: bool | None = None
    luck: float | None = None  # see luck.py
    # In a test of a chance: the tile, what the hint said at the start, and the exact chance.
    target: int | None = None
    chance: float | None = None
    exact: float | None = None

    def to_json(self) -> list[Any]:
        more = {
            name: value for name, value in list(self._asdict().items())[3:] if value is not None
        }
        return [*self[:3], more] if more else [*self[:3]]

    @classmethod
    def from_json(cls, items: list[Any]) -> "End":
        return cls(*items[:3], **(items[3] if items[3:] else {}))


@dataclass
class Result:
    """A row's games so far, by game number. Times are kept apart for each processor."""

    player: str  # see play.fingerprint
    options: dict[str, Any]  # of the hint, or of the peer
    games: dict[int, End] = field(default_factory=dict)
    timings: dict[str, Timing] = field(default_factory=dict)
    peer_ms: float | None = None
    file_bytes: int | None = None  # of the evaluator, or of the peer's tables

    @property
    def processor(self) -> str:
        """The one that has timed the most hints."""
        return max(self.timings, key=lambda name: self.timings[name].hints)

    @property
    def timing(self) -> Timing:
        return self.timings[self.processor]

    @property
    def evaluation(self) -> Evaluation:
        return Evaluation(tuple(GameResult(seed, *end[:3], 0) for seed, end in self.games.items()))

    def add(self, seed: int, end: End, timing: Timing, processor: str) -> None:
        self.games[seed] = end
        self.timings.setdefault(processor, Timing()).add(timing)

    def to_json(self) -> dict[str, Any]:
        fields = {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}
        return fields | {
            "games": {seed: end.to_json() for seed, end in self.games.items()},
            "timings": {processor: vars(timing) for processor, timing in self.timings.items()},
        }

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Result":
        games = {int(seed): End.from_json(end) for seed, end in fields["games"].items()}
        timings = {name: Timing(**timing) for name, timing in fields["timings"].items()}
        for timing in timings.values():
            timing.buckets = Counter({int(key): count for key, count in timing.buckets.items()})
        return cls(**fields | {"games": games, "timings": timings})


Results = dict[str, Result]


def read(path: Path) -> Results:
    rows = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    return {name: Result.from_json(fields) for name, fields in rows.items()}


def store(path: Path, name: str, result: Result) -> None:
    """Replace one row, which is one line. Runs of other rows may share the file."""
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        lines = [
            json.dumps({key: row.to_json()}, separators=(",", ":"), sort_keys=True)[1:-1]
            for key, row in sorted((read(path) | {name: result}).items())
        ]
        files.write(path, b"{\n", ",\n".join(lines).encode(), b"\n}\n")
    finally:
        os.close(folder)
