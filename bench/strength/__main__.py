"""Measure how well the hint plays, on the game numbers from 1,000,000 that tuning never uses.

Each row replaces its own entry in the results file, as its games finish. The tables and the chart
are then drawn from that whole file. All rows together take some hours of processor time. The exit
status is 1 if a row that was named, or any if none was, misses a target.
"""

import argparse
import contextlib
import fnmatch
import platform
import re
import sys
import time
from pathlib import Path
from typing import Any

from bench import nneonneo
from bench.strength import play, report, results, rows
from bench.strength.results import Result, Timing
from bench.strength.rows import ROWS, Row
from dropmerge._apps.cli import options, output
from dropmerge._apps.cli.workers import Workers

RESULTS = Path(__file__).with_name("results.json")
PAGE = Path(__file__).parents[2] / "docs" / "strength.md"
CHART = PAGE.parent / "images" / "strength.svg"

_TABLES = re.compile(r"(?<=<!-- tables -->\n).*(?=<!-- end of tables -->)", re.DOTALL)
_SECONDS_BETWEEN_SAVES = 10


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m bench.strength", description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help="a name, its first parts, or a pattern: '*/drop-*'")
    add("--list", action="store_true", help="list the rows, and run none")
    add("--report", action="store_true", help="draw the tables and the chart, and run no row")
    add("--resume", action="store_true", help="keep a row's stored games, and play the rest")
    add("--jobs", type=options.count, default=options.usable_cores(), help="games at a time")
    add("--games", type=options.count, help="play this many games a row")
    add("--evaluator", default="trained", metavar="FILE", help="try this in place of 'trained'")
    add("--nneonneo", type=Path, metavar="FILE", help="bin/2048.so of a built nneonneo/2048-ai")
    add("--results", type=Path, default=RESULTS, help="with another file, the docs are left alone")
    add("--chart", type=Path, help="where to draw the chart")
    args = parser.parse_args(arguments)
    for pattern in args.rows:
        if not select([pattern]):
            parser.error(f"no row matches {pattern!r}: --list shows them")
    if args.evaluator != "trained" and args.results == RESULTS:
        parser.error("--evaluator needs --results: the docs describe the evaluators that ship")
    return args


def select(patterns: list[str]) -> list[Row]:
    patterns = [whole for part in patterns or ["*"] for whole in (part, f"{part}/*")]
    return [row for name, row in ROWS.items() if any(fnmatch.fnmatch(name, p) for p in patterns)]


def processor_name() -> str:
    with contextlib.suppress(OSError):
        if found := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            return found[1]
    return platform.processor() or platform.machine()


def hint_options(row: Row, args: argparse.Namespace) -> dict[str, Any]:
    if row.group == "equal-time":
        trained = results.read(args.results).get(f"trained/{row.board}")
        if trained is None:
            raise ValueError(f"run trained/{row.board} first, for the time to match")
        return {"evaluator": row.evaluator, **play.limits_for_time(row, trained.timing.mean_ms)}
    evaluator = args.evaluator if row.evaluator == "trained" else row.evaluator
    return {"evaluator": evaluator, **row.limits}


def run_games(row: Row, args: argparse.Namespace) -> None:
    stored = results.read(args.results).get(row.name) if args.resume else None
    result = stored or Result(processor_name(), hint_options(row, args))
    seeds = range(rows.FIRST_SEED, rows.FIRST_SEED + (args.games or row.games))
    waiting = [seed for seed in seeds if seed not in result.games]
    saved = time.monotonic()
    with Workers(args.jobs) as workers, output.progress_bar() as bar:
        task = bar.add_task(row.name, total=len(seeds), completed=len(seeds) - len(waiting))
        games = [workers.submit(play.play_game, row, result.options, seed) for seed in waiting]
        # In order, so that an unfinished row does not favour the games that end soonest.
        try:
            for played in (game.result() for game in games):
                result.games[played.seed] = played.end
                result.timing.add(played.timing)
                result.losses += [] if played.loss is None else [round(played.loss, 2)]
                bar.advance(task)
                if time.monotonic() > saved + _SECONDS_BETWEEN_SAVES:
                    results.store(args.results, row.name, result)
                    saved = time.monotonic()
        finally:
            if result.games:
                results.store(args.results, row.name, result)


def time_nneonneo(row: Row, args: argparse.Namespace) -> None:
    if args.nneonneo is None:
        raise ValueError("pass the peer's library as --nneonneo")
    peer, ours = nneonneo.load(args.nneonneo), hint_options(row, args)
    positions = nneonneo.early_to_late(args.games or row.games, **ours)
    our_seconds, their_seconds = nneonneo.time_hints(peer, positions, **ours)
    timing = Timing(len(positions), our_seconds * len(positions))
    result = Result(processor_name(), ours, timing=timing, peer_ms=1000 * their_seconds)
    results.store(args.results, row.name, result)


def publish(args: argparse.Namespace) -> list[report.Line]:
    stored = results.read(args.results)
    sections = report.tables(stored)
    text = report.markdown(sections)
    print(text)
    if args.results == RESULTS and PAGE.exists():
        page = PAGE.read_text(encoding="utf-8")
        PAGE.write_text(_TABLES.sub(lambda _: f"\n{text}\n", page), encoding="utf-8")
    if path := args.chart or (CHART if args.results == RESULTS else None):
        from bench.strength import chart

        path.parent.mkdir(parents=True, exist_ok=True)
        chart.draw(stored, path)
    return [line for lines in sections.values() for line in lines]


def main(arguments: list[str] | None = None) -> int:
    args = parse(arguments)
    chosen, unrun = select(args.rows), 0
    if args.list:
        print("\n".join(f"{row.name:<40}{row.games:>6,} games" for row in chosen))
        return 0
    for row in [] if args.report else chosen:
        started = time.monotonic()
        try:
            (time_nneonneo if row == rows.NNEONNEO else run_games)(row, args)
            print(f"{row.name}: {time.monotonic() - started:.0f} s", file=sys.stderr)
        except (OSError, ValueError) as error:
            print(f"{row.name} was not run: {error}", file=sys.stderr)
            unrun += 1
    names = {row.name for row in chosen}
    missed = [line for line in publish(args) if line.met is False and line.row.name in names]
    return 1 if missed or unrun else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("interrupted: --resume goes on from here")
