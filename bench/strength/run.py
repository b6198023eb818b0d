"""Runs a row: plays the games that its stored result lacks, and adds them to it."""

import collections
import contextlib
import functools
import itertools
import math
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Any, TypeVar

from bench import nneonneo
from bench.strength import blocks, macroxue, play, results, rows
from bench.strength.results import End, Result, Results, Timing
from bench.strength.rows import ROWS, Row
from dropmerge._apps.cli import output
from dropmerge._apps.cli.workers import Workers

_SECONDS_BETWEEN_SAVES = 10
# So many games of ours are played first, if a row needs their boards or their time.
_GAMES_TO_BUILD_ON = 10

T = TypeVar("T")
Job = Callable[[], tuple[End, Timing]]


@dataclass
class Run:
    """The settings of one command."""

    results: Path
    evaluator: str = "trained"
    jobs: int = 1
    games: int | None = None
    minutes: float | None = None
    fresh: bool = False
    nneonneo: Path | None = None
    macroxue: Path | None = None

    def current_results(self) -> Results:
        """The stored results that today's players would give again."""
        stored = results.read(self.results)
        return {
            name: result
            for name, result in stored.items()
            if name in ROWS and self._player_of(ROWS[name]) in (result.player, None)
        }

    def run(self, row: Row) -> None:
        if row == rows.NNEONNEO:
            self._time_nneonneo(row)
            return
        result = self._result_to_extend(row)
        seeds = range(rows.FIRST_SEED, rows.FIRST_SEED + (self.games or row.games))
        play_all = self._play_macroxue if row == rows.MACROXUE else self._play
        play_all(row, result, [seed for seed in seeds if seed not in result.games])

    def _evaluator_of(self, row: Row) -> str:
        return self.evaluator if row.evaluator == "trained" else row.evaluator

    def _player_of(self, row: Row) -> str | None:
        """None for a peer that is not at hand."""
        if row == rows.MACROXUE:
            return self.macroxue and macroxue.fingerprint(self.macroxue)
        player = play.fingerprint(row.board, self._evaluator_of(row))
        if row in rows.EQUAL_TIME:  # Its limits follow from the trained hint's time.
            return f"{player} {play.fingerprint(row.board, self.evaluator)}"
        return player

    def _stored(self, row: Row) -> Result | None:
        stored = results.read(self.results).get(row.name)
        return stored if stored and stored.player == self._player_of(row) else None

    def _result_to_extend(self, row: Row) -> Result:
        if row == rows.MACROXUE and self.macroxue is None:
            raise ValueError("pass the peer's program as --macroxue")
        stored = None if self.fresh else self._stored(row)
        # A limit that was matched to a time, or is one, holds only on the same processor.
        is_timed = row == rows.MACROXUE or row in rows.EQUAL_TIME or "time" in row.limits
        if stored and (not is_timed or results.this_processor() in stored.timings):
            return stored
        return self._new_result(row)

    def _new_result(self, row: Row) -> Result:
        player, evaluator = str(self._player_of(row)), self._evaluator_of(row)
        if row == rows.MACROXUE and self.macroxue:
            macroxue.make_tables(self.macroxue)
            depth = macroxue.depth_nearest(self.macroxue, self._our_ms(row.board))
            return Result(player, {"depth": depth}, file_bytes=macroxue.table_bytes(self.macroxue))
        if row in rows.EQUAL_TIME:
            limits = play.limits_for_time(row, self._our_ms(row.board))
            return Result(player, {"evaluator": evaluator, **limits})
        options = {"evaluator": evaluator, **row.limits}
        return Result(player, options, file_bytes=_file_bytes(row.board, evaluator))

    def _our_games(self, board: str, are_enough: Callable[[Result], bool]) -> Result:
        """The default hint's whole games, with a few more if those that are stored will not do."""
        row = ROWS[f"trained/{board}"]
        result = self._stored(row) or self._new_result(row)
        if not are_enough(result):
            seeds = (seed for seed in itertools.count(rows.FIRST_SEED) if seed not in result.games)
            self._play(row, result, list(itertools.islice(seeds, _GAMES_TO_BUILD_ON)))
        return result

    def _our_ms(self, board: str) -> float:
        here = results.this_processor()
        return self._our_games(board, lambda ours: here in ours.timings).timings[here].mean_ms

    def _origins(self, row: Row, result: Result) -> Iterator[play.Origin]:
        """Boards that our whole games reached, each time the one that the row has used least."""
        ours = self._our_games(row.board, lambda ours: any(_origins_in(ours, row)))
        origins = list(_origins_in(ours, row))
        if not origins:
            raise ValueError(
                f"none of the {len(ours.games)} games of {rows.WHOLE_GAMES.name} came to a block "
                f"with {row.large_tiles} large tiles"
            )
        uses = collections.Counter(tuple(end.origin or ()) for end in result.games.values())
        while True:
            origin = min(origins, key=lambda origin: uses[origin[:2]])
            uses[origin[:2]] += 1
            yield origin

    def _jobs(self, row: Row, result: Result, seeds: list[int]) -> Iterable[Job]:
        options = result.options
        if row.large_tiles is None:
            return [functools.partial(play.play_game, row, options, seed) for seed in seeds]
        pairs = zip(seeds, self._origins(row, result), strict=False)
        return [functools.partial(play.play_block, origin, options, seed) for seed, origin in pairs]

    def _play(self, row: Row, result: Result, seeds: list[int]) -> None:
        jobs, processor = self._jobs(row, result, seeds), results.this_processor()
        saved = time.monotonic()
        in_time = self._while_in_time(jobs)
        with Workers(self.jobs) as workers, output.progress_bar() as bar:
            task = bar.add_task(row.name, total=len(seeds))
            try:
                for seed, played in zip(seeds, self._in_order(workers, in_time), strict=False):
                    result.add(seed, *played, processor)
                    bar.advance(task)
                    if time.monotonic() > saved + _SECONDS_BETWEEN_SAVES:
                        results.store(self.results, row.name, result)
                        saved = time.monotonic()
            finally:
                if result.games:
                    results.store(self.results, row.name, result)

    def _while_in_time(self, games: Iterable[T]) -> Iterator[T]:
        deadline = time.monotonic() + 60 * (self.minutes or math.inf)
        return itertools.takewhile(lambda _: time.monotonic() < deadline, games)

    def _in_order(self, workers: Workers, jobs: Iterable[Job]) -> Iterator[tuple[End, Timing]]:
        """In order, so that an unfinished row does not favour the games that end soonest."""
        begun: collections.deque[Any] = collections.deque()
        for job in jobs:
            begun.append(workers.submit(job))
            if len(begun) >= 2 * self.jobs:
                yield begun.popleft().result()
        yield from (game.result() for game in begun)

    def _play_macroxue(self, row: Row, result: Result, seeds: list[int]) -> None:
        if not (seeds and self.macroxue):
            return
        games = macroxue.games(self.macroxue, result.options["depth"], seeds[0])
        with contextlib.closing(games):
            for seed, played in zip(self._while_in_time(seeds), games, strict=False):
                result.add(seed, *played, results.this_processor())
                results.store(self.results, row.name, result)

    def _time_nneonneo(self, row: Row) -> None:
        if self.nneonneo is None:
            raise ValueError("pass the peer's library as --nneonneo")
        peer, result = nneonneo.load(self.nneonneo), self._new_result(row)
        positions = nneonneo.early_to_late(self.games or row.games, **result.options)
        our_seconds, their_seconds = nneonneo.time_hints(peer, positions, **result.options)
        timing = Timing(len(positions), our_seconds * len(positions))
        result.timings[results.this_processor()], result.peer_ms = timing, 1000 * their_seconds
        results.store(self.results, row.name, result)


def _origins_in(ours: Result, row: Row) -> Iterator[play.Origin]:
    for seed, end in ours.games.items():
        for block, board in (end.boards or {}).items():
            if blocks.large_tiles_of(int(block)) == row.large_tiles:
                yield play.Origin(seed, int(block), board)


def _file_bytes(board: str, evaluator: str) -> int | None:
    if evaluator == "compact":
        return None
    shipped = resources.files("dropmerge") / "evaluators" / f"{board}.dmev"
    return len((shipped if evaluator == "trained" else Path(evaluator)).read_bytes())
