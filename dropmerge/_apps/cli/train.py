"""Train an evaluator by self-play, for 'hint(evaluator=FILE)' and '--evaluator FILE'.

Run the same command again to go on after Ctrl-C or a kill, or give a larger budget to extend a
finished run.
"""

import argparse
import contextlib
import math
import os
import sys
from collections.abc import Callable, Iterator
from datetime import timedelta
from pathlib import Path

from dropmerge._apps.cli import options, output, signals
from dropmerge._base.threads import MAX_THREADS
from dropmerge._training.record import Budget, Interval, Record
from dropmerge._training.session import Training, open_session

_HEADING = f"{'moves':>15}  {'time':>8}  {'games':>9}  {'mean score':>11}  reached"
_LEVELS = "▁▂▃▄▅▆▇█"


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_game(parser)
    parser.add_argument(
        "--out", type=_file, required=True, metavar="FILE", help="the evaluator file to write"
    )
    budget = parser.add_mutually_exclusive_group()
    budget.add_argument(
        "--moves",
        type=options.count,
        metavar="N",
        help="train for N moves in all (default: the checkpoint's budget, or one for the board)",
    )
    budget.add_argument("--minutes", type=_minutes, metavar="M", help="train for M minutes in all")
    parser.add_argument(
        "--threads",
        type=options.count,
        metavar="N",
        help="train on N threads (default: every core)",
    )
    parser.add_argument(
        "--checkpoint",
        type=_file,
        metavar="FILE",
        help="where to keep the state of training (default: --out with .checkpoint added)",
    )
    parser.add_argument(
        "--fresh", action="store_true", help="start again, and replace the checkpoint"
    )
    options.add_json(parser)
    options.add_rules(parser, only=("fours",))


def run(args: argparse.Namespace) -> None:
    game = options.game_factory(options.rules_of(args.game, args))(seed=0)
    if args.threads and args.threads > MAX_THREADS:
        raise ValueError(f"--threads {args.threads}: the most is {MAX_THREADS}")
    budget = Budget(args.moves, args.minutes) if args.moves or args.minutes else None
    with (
        signals.on_ending(),
        output.warnings_in_a_line(),
        open_session(game.rules, args.out, args.checkpoint, budget, fresh=args.fresh) as session,
    ):
        record, resumed_at = session.record, session.resumed_at
        if not args.json:
            resuming = f", going on from {resumed_at:,} moves" if resumed_at else ""
            print(f"{output.board_name(game)}{resuming}")
            if session.needs_teachers:
                print("exact solutions teach it: solving them takes some minutes, the first time")
            print(f"\n{_HEADING}", flush=True)
        try:
            with _display(record, rows=not args.json) as watch:
                training = session.run(args.threads, watch)
        except (KeyboardInterrupt, BrokenPipeError):
            if saved_at := session.saved_at:
                print(f"saved at {saved_at:,} moves; the same command goes on", file=sys.stderr)
            raise

    checkpoint = training.checkpoint and str(training.checkpoint)
    if args.json:
        paths = {"out": str(args.out), "checkpoint": checkpoint, "bytes": session.file_size}
        output.print_json(output.board_fields(game) | paths | _fields(training, record.commands))
    else:
        print(f"\nmean score {_sparkline(record.curve)}")
        print(f"wrote {output.printable(str(args.out))} ({session.file_size:,} bytes)")
        if checkpoint:
            print(f"{output.printable(checkpoint)} is needed only to train further")


@contextlib.contextmanager
def _display(record: Record, *, rows: bool) -> Iterator[Callable[[], None]]:
    """Gives a function that moves the bar on, and prints the curve's new points above it."""
    bar = output.progress_bar()
    task = bar.add_task("per cent trained", total=100)
    shown = 0

    def watch() -> None:
        nonlocal shown
        bar.update(task, completed=100 * record.progress)
        if rows and (new := record.curve[shown:]):
            shown += len(new)
            lines = "\n".join(map(_row, new))
            if sys.stdout.isatty() and not bar.disable:
                bar.console.out(lines)
            else:
                print(lines, flush=True)

    with bar:
        watch()
        yield watch


def _row(interval: Interval) -> str:
    score = "" if interval.mean_score is None else f"{interval.mean_score:,.0f}"
    common = [f"{tile} {share:.0%}" for tile, share in interval.reached.items() if share >= 0.01]
    return (
        f"{interval.moves:>15,}  {timedelta(seconds=round(interval.seconds))!s:>8}  "
        f"{interval.games:>9,}  {score:>11}  {', '.join(common[-3:])}"
    ).rstrip()


def _sparkline(curve: list[Interval]) -> str:
    scores = [interval.mean_score or 0 for interval in curve]
    best = max(scores, default=0) or 1
    return "".join(_LEVELS[round(score / best * (len(_LEVELS) - 1))] for score in scores)


def _fields(training: Training, commands: list[str]) -> dict[str, object]:
    return {
        "commands": commands,
        "moves": training.moves,
        "seconds": training.seconds,
        "resumed_at": training.resumed_at,
        "curve": [point._asdict() for point in training.curve],
    }


def _file(text: str) -> Path:
    if not text or text.endswith(("/", os.sep)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a file's name")
    return Path(text)


def _minutes(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of minutes above 0")
