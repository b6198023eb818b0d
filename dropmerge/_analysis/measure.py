"""Measuring a player over a range of numbered games."""

import contextlib
import statistics
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Executor, as_completed
from dataclasses import dataclass, field
from typing import Any

from dropmerge._analysis import intervals
from dropmerge._base import inputs
from dropmerge._base.tables import table
from dropmerge._games.game_2048 import Game2048

Player = Callable[[Any], Any]

# Enough tasks to keep many workers busy to the end, and few enough for a cluster's scheduler.
_MOST_TASKS = 1024


@dataclass(frozen=True, slots=True)
class GameResult:
    """How one game ended. Results are equal whatever ``seconds`` they took."""

    seed: int
    score: int
    max_tile: int
    move_count: int
    seconds: float = field(compare=False)


@dataclass(frozen=True, repr=False)
class Evaluation:
    """A player's results, in the order of their seeds. ``str()`` gives a report."""

    games: tuple[GameResult, ...]

    @property
    def mean_score(self) -> float:
        return statistics.fmean(self._scores)

    @property
    def mean_interval(self) -> tuple[float, float] | None:
        """The mean score's 95% confidence interval, or None for a single game."""
        return intervals.mean_interval(self._scores)

    @property
    def median_score(self) -> float:
        return float(statistics.median(self._scores))

    @property
    def median_interval(self) -> tuple[int, int] | None:
        """The median score's 95% confidence interval, or None for fewer than six games."""
        return intervals.median_interval(self._scores)

    @property
    def reached(self) -> dict[int, float]:
        """From each tile, 2 up to the largest made, to the share of games that reached it."""
        ended_at = Counter(game.max_tile for game in self.games)
        tiles = (2**rank for rank in range(1, max(ended_at).bit_length()))
        return {
            tile: sum(games for best, games in ended_at.items() if best >= tile) / len(self.games)
            for tile in tiles
        }

    @property
    def move_count(self) -> int:
        """The moves of all games together."""
        return sum(game.move_count for game in self.games)

    @property
    def seconds(self) -> float:
        """The time of all games together, as if played one after another."""
        return sum(game.seconds for game in self.games)

    @property
    def _scores(self) -> list[int]:
        return [game.score for game in self.games]

    def __repr__(self) -> str:
        return f"<Evaluation of {len(self.games)} games, mean score {self.mean_score:.0f}>"

    def __str__(self) -> str:
        rows = [
            ("games", f"{len(self.games):,}", ""),
            ("mean score", f"{self.mean_score:,.0f}", _describe(self.mean_interval)),
            ("median score", f"{self.median_score:,.0f}", _describe(self.median_interval)),
        ]
        reached_by_all = min(game.max_tile for game in self.games)
        for tile, share in self.reached.items():
            if tile >= reached_by_all:
                rows.append((f"reached {tile}", _percentage(share), ""))
        return table(rows, flush_left=(0, 2))


# Pickles name a class by its module, and only the public name is promised.
GameResult.__module__ = Evaluation.__module__ = "dropmerge"


def evaluate(
    player: Player,
    game: Callable[..., Any] = Game2048,
    seeds: Iterable[int] = range(1_000_000, 1_000_100),
    *,
    until: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[GameResult], object] | None = None,
) -> Evaluation:
    """Let ``player``, a function from a position to a move, play one game for each seed.

    ``game(seed=...)`` makes each game: pass a class, a ``functools.partial`` of one for another
    board or other ``rules``, or a game's ``copy`` to start from its position. A game stops early
    once it holds the tile ``until``. An ``executor`` plays the games in parallel, with the same
    results as long as the player's move depends on the position alone. ``progress`` is called with
    each finished game, in the caller's thread.

    >>> evaluate(lambda position: position.legal_moves[0], seeds=range(10)).reached[16]
    1.0

    Raises ValueError if the player chooses a move that the position refuses.
    """
    _check_functions(player=player, game=game)
    if progress is not None:
        _check_functions(progress=progress)
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {executor!r}")
    numbers, until = _check_seeds(seeds), check_until(until)

    results: dict[int, GameResult] = {}
    with contextlib.closing(_play_all(player, game, numbers, until, executor)) as finished:
        for index, result in finished:
            results[index] = result
            if progress is not None:
                progress(result)
    return Evaluation(tuple(results[index] for index in range(len(numbers))))


def play_out(player: Player, game: Any, until: int | None) -> GameResult:
    """Play ``game``, in place, to its end or to the tile ``until``."""
    started = time.perf_counter()
    while not game.is_over and (until is None or game.max_tile < until):
        move = player(game.position)
        if not game.play(move):
            raise ValueError(
                f"game {game.seed}, move {game.move_count + 1}: the player chose {move!r}, "
                f"but the legal moves are {game.legal_moves}"
            )
    seconds = time.perf_counter() - started
    return GameResult(game.seed, game.score, game.max_tile, game.move_count, seconds)


def check_until(until: int | None) -> int | None:
    return None if until is None else 1 << inputs.rank_of("until", until)


def _play_all(
    player: Player,
    game: Callable[..., Any],
    seeds: Sequence[int],
    until: int | None,
    executor: Executor | None,
) -> Generator[tuple[int, GameResult], None, None]:
    """Yield each game's place among the seeds, and its result, as the games finish."""
    if executor is None:
        yield from enumerate(play_out(player, game(seed=seed), until) for seed in seeds)
        return
    step = -(-len(seeds) // _MOST_TASKS)
    starts = {}
    try:
        for start in range(0, len(seeds), step):
            task = executor.submit(_play_some, player, game, seeds[start : start + step], until)
            starts[task] = start
        for task in as_completed(starts):
            yield from enumerate(task.result(), starts[task])
    finally:
        for task in starts:
            task.cancel()


def _play_some(
    player: Player, game: Callable[..., Any], seeds: Sequence[int], until: int | None
) -> list[GameResult]:
    return [play_out(player, game(seed=seed), until) for seed in seeds]


def _check_functions(**functions: object) -> None:
    for name, function in functions.items():
        if not callable(function):
            raise TypeError(f"{name} must be a function or a class, not {inputs.quote(function)}")


def _check_seeds(seeds: Iterable[int]) -> Sequence[int]:
    """Refuse a bad seed now, not after hours of the games before it."""
    if not isinstance(seeds, Iterable):
        raise TypeError(f"seeds must be game numbers, such as range(100), not {seeds!r}")
    numbers = seeds if isinstance(seeds, range) else [inputs.integer("a seed", s) for s in seeds]
    if not numbers:
        raise ValueError(f"seeds must hold at least one game number, not {seeds!r}")
    for seed in (numbers[0], numbers[-1]) if isinstance(numbers, range) else numbers:
        inputs.integer_in("a seed", seed, 0, inputs.MAX_SEED)
    return numbers


def _describe(interval: tuple[float, float] | None) -> str:
    if interval is None:
        return ""
    low, high = interval
    return f"95% confidence: {max(low, 0):,.0f} to {high:,.0f}"


def _percentage(share: float) -> str:
    """Rounding never turns "a few" into none, or "nearly all" into all."""
    if share < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < share < 1 else f"{share:.1%}"
