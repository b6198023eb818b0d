"""Boards, players and views of a game that many tests share."""

import math
import random
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import dropmerge
from dropmerge import DISCARD, Direction

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"

# Those that name their byte order write no byte order mark.
UNICODE_ENCODINGS = [
    *("utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
]


class Board(NamedTuple):
    game: str
    columns: int
    rows: int

    def __str__(self):
        return f"{self.game}-{self.columns}x{self.rows}"

    def new(self, seed, implementation=dropmerge):
        if self.game == "2048":
            return implementation.Game2048(size=self.rows, seed=seed)
        return implementation.DropMerge(columns=self.columns, rows=self.rows, seed=seed)

    @property
    def source(self):
        """An expression for a game on this board, for a script in another process."""
        if self.game == "2048":
            return f"Game2048({self.rows}, seed=1)"
        return f"DropMerge({self.columns}, {self.rows}, seed=1)"

    @property
    def moves(self):
        """Every well-formed move, legal or not."""
        return tuple(Direction) if self.game == "2048" else (*range(self.columns), DISCARD)


BOARDS_2048 = [Board("2048", size, size) for size in (3, 4, 5)]
DROP_BOARDS = [Board("drop", 3, 5), Board("drop", 4, 6), Board("drop", 5, 7)]
STANDARD_BOARDS = BOARDS_2048 + DROP_BOARDS
EVERY_DROP_BOARD = [Board("drop", columns, rows) for columns in range(2, 9) for rows in range(2, 9)]

LARGEST_TILE = {3: 2**10, 4: 2**17, 5: 2**26}


def play_randomly(game, moves=math.inf, *, seed=0):
    """Play that many legal moves, or to the end, and return the game."""
    choose = random.Random(seed).choice
    stop = game.move_count + moves
    while game.move_count < stop and (legal := game.legal_moves):
        game.play(choose(legal))
    return game


def climb_to_the_final_tile(DropMerge):
    """A game that has just made 2^40, which no start and no tile given by hand comes near.

    Each column can count 256 given tiles up to 2^38. From then on the deal may bring 2^35, and
    those are kept for the first column.
    """
    given, wanted = 2**30, 2**35
    game = DropMerge.from_stacks([[]] * 8, now=2, next=2, rows=8, discards=2, seed=0)
    game.play(DISCARD, deal=given)
    game.play(DISCARD, deal=given)
    counted = 0
    while not game.is_over:
        column = 0 if game.now == wanted else counted // 256
        counted += game.now == given
        trial = game.copy()
        assert trial.play(column)
        keep = trial.next == wanted and trial.max_tile >= 2**38
        game.play(column, deal=None if keep else given)
    return game


def top_row(row):
    """A board that is empty but for its top row."""
    return [list(row)] + [[0] * len(row) for _ in row[1:]]


def tiles(position):
    lines = position.board if hasattr(position, "board") else position.stacks
    return [tile for line in lines for tile in line if tile]


def shown(state):
    """The contents of a position or an afterstate, in a form that compares across engines."""
    if hasattr(state, "board"):
        return state.board
    return state.stacks, state.rows, state.now, getattr(state, "next", None), state.discards_left


def snapshot(game):
    """All that the rules say about a game."""
    names = ["seed", "score", "move_count", "max_tile", "legal_moves", "is_over", "undos_left"]
    names += ["history", "last_turn", "rules", "columns", "rows", "target", "is_won", "is_as_dealt"]
    return {"shown": shown(game), **{name: getattr(game, name) for name in names}}


def assert_share(hits, trials, expected):
    """Within four standard errors, which a right engine misses once in 16,000 samples."""
    assert abs(hits / trials - expected) <= 4 * math.sqrt(expected * (1 - expected) / trials)


def run_python(*arguments, **options):
    return subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, text=True, **options
    )
