"""Measure how well the hint plays, on the game numbers from 1,000,000 that tuning never uses.

A row's games are added to the results file as they finish, and a later run goes on from there.
Once a hint plays differently, its rows start again, and are left out of the report until then. The
tables and the chart are drawn from that whole file. All rows together take many hours of processor
time. The exit status is 1 if a row that was named, or any if none was, misses a target.
"""

import argparse
import dataclasses
import fnmatch
import re
import sys
import time
from pathlib import Path

from bench.strength import lines, report, rows
from bench.strength.rows import ROWS, Row
from bench.strength.run import Run
from dropmerge._apps.cli import options

RESULTS = Path(__file__).with_name("results.json")
PAGE = Path(__file__).parents[2] / "docs" / "strength.md"
CHART = PAGE.parent / "images" / "strength.svg"

_TABLES = re.compile(r"(?<=<!-- tables -->\n).*(?=<!-- end of tables -->)", re.DOTALL)


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m bench.strength", description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help="a name, its first parts, or a pattern: '*/drop-*'")
    add("--list", action="store_true", help="list the rows and their games so far, and run none")
    add("--report", action="store_true", help="draw the tables and the chart, and run no row")
    add("--fresh", action="store_true", help="drop the stored games of the rows that are run")
    add("--jobs", type=options.count, default=options.usable_cores(), help="games at a time")
    add("--games", type=options.count, help="bring each row up to this many games")
    add("--minutes", type=float, help="begin no more games of a row after this long")
    add("--evaluator", default="trained", metavar="FILE", help="try this in place of 'trained'")
    add("--nneonneo", type=Path, metavar="FILE", help="bin/2048.so of a built nneonneo/2048-ai")
    add("--macroxue", type=Path, metavar="FILE", help="the program 2048 of macroxue/2048-ai")
    add("--results", type=Path, default=RESULTS, help="with another file, the docs are left alone")
    add("--chart", type=Path, help="where to draw the chart")
    args = parser.parse_args(arguments)
    for pattern in args.rows:
        if not select([pattern]):
            parser.error(f"no row matches {pattern!r}: --list shows them")
    if args.evaluator != "trained" and args.results == RESULTS:
        parser.error("--evaluator needs --results: the docs describe the evaluators that ship")
    for peer in filter(None, [args.nneonneo, args.macroxue]):
        if not peer.is_file():
            parser.error(f"{str(peer)!r} is no file")
    return args


def select(patterns: list[str]) -> list[Row]:
    patterns = [whole for part in patterns or ["*"] for whole in (part, f"{part}/*")]
    return [row for name, row in ROWS.items() if any(fnmatch.fnmatch(name, p) for p in patterns)]


def publish(run: Run, chart_path: Path | None) -> list[lines.Line]:
    """The terminal gets the figures beside their targets, and the docs get the figures alone."""
    current = run.current_results()
    sections = report.sections(current)
    print(lines.markdown(sections, with_targets=True))
    if run.results == RESULTS and PAGE.exists():
        page, tables = PAGE.read_text(encoding="utf-8"), lines.markdown(sections)
        PAGE.write_text(_TABLES.sub(lambda _: f"\n{tables}\n", page), encoding="utf-8")
    if path := chart_path or (CHART if run.results == RESULTS else None):
        from bench.strength import chart

        path.parent.mkdir(parents=True, exist_ok=True)
        chart.draw(current, path)
    return [line for section in sections.values() for line in section]


def list_rows(run: Run, chosen: list[Row]) -> None:
    current = run.current_results()
    for row in chosen:
        result = current.get(row.name)
        played = (len(result.games) or result.timing.hints) if result else 0
        print(f"{row.name:<40}{played:>6,} of {row.games:,}")


def main(arguments: list[str] | None = None) -> int:
    args = parse(arguments)
    run = Run(**{field.name: getattr(args, field.name) for field in dataclasses.fields(Run)})
    chosen, unrun = select(args.rows), 0
    if args.list:
        list_rows(run, chosen)
        return 0
    for row in [] if args.report else chosen:
        started = time.monotonic()
        try:
            run.run(row)
            print(f"{row.name}: {time.monotonic() - started:.0f} s", file=sys.stderr)
        except (OSError, ValueError) as error:
            print(f"{row.name} was not run: {error}", file=sys.stderr)
            unrun += 1
    if any(row in (rows.WHOLE_GAMES, *rows.BLOCKS) for row in chosen):  # They share their lines.
        chosen.append(rows.BLOCKS[0])
    verdicts = [line.verdict for line in publish(run, args.chart) if line.row in chosen]
    return 1 if unrun or lines.MISSED in verdicts else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("interrupted: the same command goes on from here")
