"""What is measured, and the targets. A row is a batch of games, and is run and stored alone."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from dropmerge import DropMerge, Game2048

FIRST_SEED = 1_000_000
BEST_EXPECTED_SCORE = 5468.49  # on 3x3

BOARDS: dict[str, Callable[..., Any]] = {
    "2048-3x3": functools.partial(Game2048, 3),
    "2048-4x4": functools.partial(Game2048, 4),
    "2048-5x5": functools.partial(Game2048, 5),
    "drop-3x5": functools.partial(DropMerge, 3, 5),
    "drop-4x6": functools.partial(DropMerge, 4, 6),
    "drop-5x7": functools.partial(DropMerge, 5, 7),
}


@dataclass(frozen=True)
class Row:
    group: str
    board: str
    games: int
    variant: str = ""
    evaluator: str = "trained"
    limits: dict[str, int] = field(default_factory=dict)
    start: str = "opening"  # a key of starts.STARTS
    until: int | None = None  # a tile that stops a game
    most_moves: int | None = None

    reach: dict[int, float] = field(default_factory=dict)  # the least share for each tile
    mean_score: int | None = None
    mean_ms: float | None = None
    p99_ms: float | None = None

    @property
    def name(self) -> str:
        return "/".join(filter(None, [self.group, self.board, self.variant]))


def _compact(board: str, games: int, reach: dict[int, float]) -> Row:
    return Row("compact", board, games, "", "compact", until=max(reach), reach=reach, mean_ms=1)


def _trained(board: str, games: int, reach: dict[int, float], **more: Any) -> Row:
    return Row("trained", board, games, reach=reach, mean_ms=1, p99_ms=10, **more)


COMPACT = [
    _compact("2048-3x3", 200, {512: 0.55}),
    _compact("2048-4x4", 200, {4096: 0.95, 8192: 0.65}),
    _compact("2048-5x5", 20, {32768: 0.9}),
    _compact("drop-3x5", 200, {512: 0.65}),
    _compact("drop-4x6", 200, {2048: 0.7}),
    _compact("drop-5x7", 200, {8192: 0.72}),
]

TRAINED = [
    _trained("2048-3x3", 2000, {512: 0.7}, mean_score=5300),
    _trained("2048-4x4", 200, {2048: 0.995, 16384: 0.85, 32768: 0.3}, mean_score=400_000),
    _trained("2048-5x5", 20, {131072: 0.5}, until=131072),
    _trained("drop-3x5", 1000, {512: 0.8}),
    _trained("drop-4x6", 1000, {2048: 0.9, 4096: 0.4}),
    _trained("drop-5x7", 500, {8192: 0.9}),
]

# The first games of each trained row again. Their limits are found when they are run.
EQUAL_TIME = [
    Row("equal-time", row.board, games, evaluator="compact", until=row.until)
    for row, games in zip(TRAINED, [500, 40, 20, 500, 500, 250], strict=True)
]

# Each move's loss against perfect play. Its sum varies far less than a score does.
OPTIMUM = Row("optimum", "2048-3x3", 200)

PLAY_ON = [
    Row("play-on", board, 100, f"{start}-{evaluator}", evaluator, start=start, most_moves=1000)
    for board in BOARDS
    for start in ["random", "beginner"] + ["65536"] * (board in ("2048-4x4", "2048-5x5"))
    for evaluator in ("trained", "compact")
]

CURVE = [
    Row("curve", "2048-4x4", games, f"{evaluator}-{limit}-{amount}", evaluator, {limit: amount})
    for evaluator, limit, amount, games in [
        ("trained", "depth", 1, 400),
        ("trained", "depth", 2, 200),
        ("trained", "depth", 3, 100),
        ("trained", "nodes", 200_000, 30),
        ("compact", "depth", 2, 200),
        ("compact", "depth", 3, 100),
    ]
]

# Its "games" are positions of one game, on which both programs are timed.
NNEONNEO = Row("nneonneo", "2048-4x4", 200)

ROWS = {
    row.name: row for row in [*COMPACT, *TRAINED, *EQUAL_TIME, OPTIMUM, *PLAY_ON, *CURVE, NNEONNEO]
}
