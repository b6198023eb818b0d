"""Measure each level of the hint, or find the blindness that gives each its intended score.

python -m bench.levels [BOARD...]    prints the tables of docs/levels.md, and any missed target
python -m bench.levels --calibrate   prints the tables of csrc/search/levels.c
"""

import argparse
import functools
import itertools
import math
import statistics
import sys
from collections.abc import Callable, Sequence

from dropmerge import DropMerge, Game2048, Hint
from dropmerge._core import packing
from dropmerge._core.engine import lib
from dropmerge._hints import levels

Game = Game2048 | DropMerge

BOARDS: dict[str, Callable[..., Game]] = {
    **{f"2048-{n}x{n}": functools.partial(Game2048, n) for n in (3, 4, 5)},
    **{f"drop-{n}x{n + 2}": functools.partial(DropMerge, n, n + 2) for n in (3, 4, 5)},
}
LEVELS = range(1, levels.TOP_LEVEL + 1)
FIRST_SEED = 1_000_000
STOP_AT = {"2048-5x5": 16384}
LEAST_GAIN = {"2048-4x4": 1.2, "drop-4x6": 1.2}

# The median score of levels 2 to 9, on the board that stands for each table. Level 3 wins one game
# of 2048 in four, and level 5 plays Drop Merge as the web game's bot does.
INTENDED = {
    "2048-3x3": [970, 1250, 1600, 1950, 2300, 2900, 3600, 4500],
    "2048-4x4": [7000, 12_400, 21_000, 30_000, 47_000, 76_000, 120_000, 240_000],
    "drop-4x6": [4700, 6700, 8600, 11_400, 14_700, 19_200, 24_700, 31_000],
}
TRIED = (1, 0.999, 0.97, 0.9, 0.8, 0.65, 0.5, 0.35, 0.2, 0.1, 0.04, 0.015, 0.005, 0.001)


def play(game: Game, hint_for: Callable[[Game], Hint | None], stop_at: float = math.inf) -> Game:
    while game.max_tile < stop_at and (hint := hint_for(game)):
        game.play(hint.move)
    return game


def measure(board: str, count: int, top_count: int) -> bool:
    """Print a board's table, and return whether each level gains enough on the one before."""
    target, stop_at = BOARDS[board]().target, STOP_AT.get(board, math.inf)
    tiles = target // 4, target
    print(f"\n{board}\n\n| level | games | median score | {tiles[0]} | {tiles[1]} |", flush=True)
    print("|---|---|---|---|---|")
    medians, stopped = [], []
    for level in LEVELS:
        seeds = range(FIRST_SEED, FIRST_SEED + (top_count if level > 8 else count))
        hint_for = functools.partial(lambda game, level: game.hint(level=level), level=level)
        games = [play(BOARDS[board](seed=seed), hint_for, stop_at) for seed in seeds]
        medians.append(statistics.median(game.score for game in games))
        stopped.append(statistics.median_low(game.max_tile for game in games) >= stop_at)
        shares = (f"{statistics.mean(g.max_tile >= tile for g in games):.0%}" for tile in tiles)
        print(f"| {level} | {len(games)} | {medians[-1]:,.0f} | {' | '.join(shares)} |", flush=True)
    # Games that are stopped at one tile all score the same, but for the tiles beside it.
    missed = [
        f"level {level} scores {after / before:.2f} times level {level - 1}"
        for level, (before, after) in enumerate(itertools.pairwise(medians), 2)
        if after <= LEAST_GAIN.get(board, 1) * before and not stopped[level - 1]
    ]
    print(*(f"MISSED: {line}\n" for line in missed), sep="", end="")
    return not missed


def typical_score(board: str, depth: int, blindness: float, count: int) -> float:
    """The geometric mean, which is near the median and does not jump between tiles as that does."""

    def hint_for(game: Game) -> Hint | None:
        position = game.position
        hint = position.hint(depth=depth)
        return hint and levels.blurred(position, hint, blindness)

    games = (play(BOARDS[board](seed=seed), hint_for) for seed in range(count))
    return statistics.geometric_mean(game.score + 1 for game in games)


def calibrate(board: str, count: int) -> list[float]:
    rules = packing.c_rules(BOARDS[board]().rules)
    score_of = functools.cache(functools.partial(typical_score, board, count=count))
    found = [1.0]
    for level, intended in enumerate(INTENDED[board], 2):
        depth = lib.dm_level_of(rules, level).depth
        low, high = 0, len(TRIED) - 1
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (
                (middle, high) if score_of(depth, TRIED[middle]) < intended else (low, middle)
            )
        below, above = (math.log(score_of(depth, TRIED[at]) / intended) for at in (low, high))
        share = min(max(below / (below - above), 0), 1) if below < above else 0.5
        found.append(TRIED[low] * (TRIED[high] / TRIED[low]) ** share)
    return found


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("boards", nargs="*", metavar="BOARD", help=", ".join(BOARDS))
    parser.add_argument("--calibrate", action="store_true")
    parser.add_argument("--games", type=int, default=200, help="for each level (default: 200)")
    parser.add_argument("--top-games", type=int, help="for levels 9 and 10, whose games are long")
    args = parser.parse_args(arguments)
    known = INTENDED if args.calibrate else BOARDS
    if unknown := set(args.boards) - set(known):
        parser.error(f"{', '.join(unknown)}: choose from {', '.join(known)}")
    boards = args.boards or list(known)
    if not args.calibrate:
        met = [measure(board, args.games, args.top_games or args.games) for board in boards]
        return not all(met)
    for board in boards:
        print(board, ", ".join(f"{each:.3g}" for each in calibrate(board, args.games)), flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
