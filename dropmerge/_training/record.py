"""What a training has done so far, beside the weights: its budget, its counts and its curve."""

import math
from collections import Counter
from dataclasses import asdict, dataclass, field, replace
from typing import Any

_BATCHES_KEY = "lessons"  # in a checkpoint


@dataclass(frozen=True)
class Budget:
    """A total over every sitting. One of the two is given."""

    moves: int | None = None
    minutes: float | None = None

    def __str__(self) -> str:
        return f"--moves {self.moves}" if self.moves else f"--minutes {self.minutes:g}"


@dataclass
class Interval:
    """A point of the learning curve: the games that ended since the one before."""

    moves: int = 0
    """With ``seconds``, where the interval ends, counted from the start of training."""
    seconds: float = 0
    games: int = 0
    total_score: float = 0
    max_tiles: Counter[int] = field(default_factory=Counter)

    @property
    def mean_score(self) -> float | None:
        return self.total_score / self.games if self.games else None

    @property
    def reached(self) -> dict[int, float]:
        """For each tile that was a game's largest, the share of games with it or a larger one."""
        return {
            tile: sum(count for other, count in self.max_tiles.items() if other >= tile)
            / self.games
            for tile in sorted(self.max_tiles)
        }


@dataclass
class Record:
    budget: Budget
    commands: list[str] = field(default_factory=list)
    moves: int = 0
    seconds: float = 0
    batches: int = 0
    """The calls made to the core, whose count keys the draws of the next."""
    curve: list[Interval] = field(default_factory=list)
    current: Interval = field(default_factory=Interval)

    @property
    def progress(self) -> float:
        if self.budget.moves:
            return min(self.moves / self.budget.moves, 1)
        return min(self.seconds / 60 / (self.budget.minutes or 1), 1)

    @property
    def done_and_total(self) -> tuple[int, int]:
        """In moves, or under a budget of minutes in seconds."""
        total = self.budget.moves or math.ceil(60 * (self.budget.minutes or 1))
        done = self.moves if self.budget.moves else int(self.seconds)
        return total if self.progress == 1 else done, total

    def close_interval(self) -> None:
        self.current.moves, self.current.seconds = self.moves, self.seconds
        self.curve.append(self.current)
        self.current = Interval()

    def to_json(self) -> dict[str, Any]:
        fields = dict(vars(self))
        fields[_BATCHES_KEY] = fields.pop("batches")
        return fields | {
            "budget": asdict(self.budget),
            "curve": [vars(interval) for interval in self.curve],
            "current": vars(self.current),
        }

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Record":
        def interval(saved: dict[str, Any]) -> Interval:
            tiles = Counter({int(tile): count for tile, count in saved["max_tiles"].items()})
            return replace(Interval(**saved), max_tiles=tiles)

        fields = dict(fields)
        fields["batches"] = fields.pop(_BATCHES_KEY)
        return replace(
            cls(**fields),
            budget=Budget(**fields["budget"]),
            curve=[interval(saved) for saved in fields["curve"]],
            current=interval(fields["current"]),
        )
