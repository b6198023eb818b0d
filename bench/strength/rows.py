"""What is measured, and the targets. A row is a batch of games, and is run and stored alone."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from bench.strength.starts import ENDGAMES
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
    limits: dict[str, float] = field(default_factory=dict)  # and any other option of the hint
    start: str = "opening"  # a key of starts.STARTS
    until: int | None = None  # a tile that stops a game
    most_moves: int | None = None
    large_tiles: int | None = None  # each game is one block with this k; see blocks.py

    reach: dict[int, float] = field(default_factory=dict)  # the least share for each tile
    mean_score: int | None = None
    mean_ms: float | None = None
    p99_ms: float | None = None
    least_games: int = 0  # with fewer, no target counts as met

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

WHOLE_GAMES = _trained(
    "2048-4x4", 300, {16384: 0.96, 32768: 0.7}, mean_score=630_000, least_games=300
)

TRAINED = [
    _trained("2048-3x3", 2000, {512: 0.7}, mean_score=5300),
    WHOLE_GAMES,
    _trained("2048-5x5", 20, {131072: 0.95}, until=131072),
    _trained("drop-3x5", 1000, {512: 0.8}, mean_score=6_850),
    _trained("drop-4x6", 1000, {2048: 0.9, 4096: 0.4}, mean_score=38_774),
    _trained("drop-5x7", 500, {8192: 0.9}, mean_score=193_483),
]

FOR_A_TARGET = [
    Row(
        "target",
        board,
        300,
        str(tile),
        limits={"target": tile},
        until=tile,
        reach={tile: least},
        mean_ms=1,
    )
    for board, tile, least in [
        ("drop-3x5", 512, 0.9),
        ("drop-3x5", 1024, 0.455),
        ("drop-4x6", 2048, 0.955),
        ("drop-4x6", 4096, 0.65),
        ("drop-5x7", 16384, 0.82),
    ]
]

# Each game plays on from a careless player's board, for a tile whose chance the hint has given.
CHANCES_COME_TRUE = [
    Row("chances", "2048-4x4", 3000, start="nearly-lost"),
    *(Row("chances", board, 600) for board in BOARDS if board.startswith("drop")),
]
MOST_CHANCE_BIAS = 0.03  # in each tenth of the range

# Their "games" are careless players' boards. Each needs 'dropmerge solve' for its target.
EXACT_CHANCES = [
    Row("exact-chances", board, 2000, str(tile), limits={"target": tile})
    for board, tile in [("2048-3x3", 256), ("2048-3x3", 512), ("drop-3x5", 512)]
]
MOST_CHANCE_ERROR = 0.01

# Whole games hold few blocks of the dangerous kinds, so these play more from the boards of those.
BLOCKS = [
    Row("blocks", "2048-4x4", games, f"k{k}", large_tiles=k)
    for k, games in [(4, 2000), (5, 1000), (6, 100)]
]
MOST_BLOCKS_LOST = {range(4): 0.002, range(4, 5): 0.015, range(5, 6): 0.19}  # for these k

# It must lose no more blocks than the default hint.
MORE_TIME = Row(
    "more-time", "2048-4x4", 500, "k5", limits={"time": 0.01}, large_tiles=5, least_games=500
)

EARLY = Row("early", "2048-4x4", 5000, until=2048, least_games=5000)
MOST_EARLY_LOSSES = 2

# Each may fall this far short of the chance that perfect play has within its formation.
_ENDGAME_ALLOWANCE = 0.08
ENDGAME = [
    Row(
        "endgame",
        "2048-4x4",
        500,
        name,
        start=name,
        until=endgame.goal,
        reach={endgame.goal: endgame.published - _ENDGAME_ALLOWANCE},
    )
    for name, endgame in ENDGAMES.items()
]

UNSTOPPED = Row("unstopped", "2048-5x5", 10)

# The first games of each trained row again. Their limits are found when they are run.
EQUAL_TIME = [
    Row("equal-time", row.board, games, evaluator="compact", until=row.until)
    for row, games in zip(TRAINED, [500, 40, 20, 500, 500, 250], strict=True)
]

# Each move's loss against perfect play. Its sum varies far less than a score does.
OPTIMUM = Row("optimum", "2048-3x3", 200)
LEAST_SHARE_OF_OPTIMUM = 0.995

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
        ("trained", "nodes", 300, 100),
        ("trained", "nodes", 200_000, 30),
        ("compact", "depth", 2, 200),
        ("compact", "depth", 3, 100),
    ]
]

# Its "games" are positions of one game, on which both programs are timed.
NNEONNEO = Row("nneonneo", "2048-4x4", 200)
LEAST_SPEED_OVER_NNEONNEO = 50

# The peer plays games of its own, at the depth that is nearest to our time.
MACROXUE = Row("macroxue", "2048-4x4", 300)

ROWS = {
    row.name: row
    for row in [
        *TRAINED,
        *FOR_A_TARGET,
        *CHANCES_COME_TRUE,
        *EXACT_CHANCES,
        *BLOCKS,
        *ENDGAME,
        EARLY,
        OPTIMUM,
        *COMPACT,
        *EQUAL_TIME,
        *PLAY_ON,
        *CURVE,
        MORE_TIME,
        UNSTOPPED,
        NNEONNEO,
        MACROXUE,
    ]
}
