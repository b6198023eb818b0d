"""The results of each row, and the JSON file that keeps them between runs."""

import dataclasses
import fcntl
import json
import math
import os
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dropmerge import Evaluation, GameResult
from dropmerge._base import files

_BUCKET_RATIO = 1.05


@dataclass
class Timing:
    """The times of many hints. Processor time is the thread's own, whatever else is running."""

    hints: int = 0
    processor_seconds: float = 0
    wall_seconds: float = 0
    # How many hints took up to _BUCKET_RATIO ** key microseconds of processor time.
    buckets: Counter[int] = field(default_factory=Counter)

    def record(self, processor_seconds: float, wall_seconds: float) -> None:
        self.hints += 1
        self.processor_seconds += processor_seconds
        self.wall_seconds += wall_seconds
        self.buckets[math.ceil(math.log(max(1e6 * processor_seconds, 1), _BUCKET_RATIO))] += 1

    def add(self, other: "Timing") -> None:
        self.hints += other.hints
        self.processor_seconds += other.processor_seconds
        self.wall_seconds += other.wall_seconds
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


@dataclass
class Result:
    """A row's games so far, each a score, a largest tile and a count of moves, by game number."""

    processor: str
    options: dict[str, Any]  # of the hint
    games: dict[int, tuple[int, int, int]] = field(default_factory=dict)
    timing: Timing = field(default_factory=Timing)
    losses: list[float] = field(default_factory=list)  # of each game, against perfect play
    peer_ms: float | None = None

    @property
    def evaluation(self) -> Evaluation:
        return Evaluation(tuple(GameResult(seed, *end, 0) for seed, end in self.games.items()))

    def to_json(self) -> dict[str, Any]:
        fields = {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}
        return fields | {"timing": vars(self.timing)}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Result":
        buckets = Counter({int(key): count for key, count in fields["timing"]["buckets"].items()})
        timing = Timing(**fields["timing"] | {"buckets": buckets})
        games = {int(seed): tuple(end) for seed, end in fields["games"].items()}
        return cls(**fields | {"timing": timing, "games": games})


def read(path: Path) -> dict[str, Result]:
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
