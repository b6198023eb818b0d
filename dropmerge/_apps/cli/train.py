"""Train an evaluator by self-play, for 'hint(evaluator=FILE)' and '--evaluator FILE'.

Run the same command again to go on after Ctrl-C or a kill, or give a larger budget to extend a
finished run.
"""

import argparse
import contextlib
import math
import os
import shlex
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from datetime import timedelta
from pathlib import Path

from dropmerge import DropMerge, Game2048
from dropmerge._apps.cli import options, output
from dropmerge._base import files
from dropmerge._base.rules import Rules, house_rules
from dropmerge._hints.search import MAX_THREADS
from dropmerge._training import checkpoints
from dropmerge._training.learner import Learner
from dropmerge._training.record import Budget, Record, Stretch
from dropmerge._training.trainer import Trainer

CHECKPOINT_SECONDS = 60.0

_DEFAULT_MOVES_2048 = {3: 400_000_000, 4: 1_000_000_000, 5: 1_000_000_000}
_DEFAULT_MOVES_PER_DROP_CELL = 5_000_000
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
    options.add_rules(parser, only_odds=True)


def run(args: argparse.Namespace) -> None:
    game = options.game_factory(options.rules_of(args.game, args))(seed=0)
    threads = args.threads or min(options.usable_cores(), MAX_THREADS)
    if threads > MAX_THREADS:
        raise ValueError(f"--threads {threads}: the most is {MAX_THREADS}")
    checkpoint = args.checkpoint or Path(f"{args.out}.checkpoint")
    _check_files(args.out, checkpoint)

    learner = Learner(game.rules)
    if checkpoint.exists() and not args.fresh:
        record = checkpoints.read_checkpoint(checkpoint, learner)
    else:
        record = Record(_default_budget(game))
    if args.moves or args.minutes:
        record.budget = Budget(args.moves, args.minutes)
    resumed_at = record.moves

    if not args.json:
        resuming = f", going on from {resumed_at:,} moves" if resumed_at else ""
        print(f"{output.board_name(game)}{resuming}\n\n{_HEADING}", flush=True)
    with _display(record, rows=not args.json) as watch:
        if record.progress < 1:
            command = _command(args, game.rules, record.budget, threads)
            if command not in record.commands[-1:]:
                record.commands.append(command)
            _train(learner, record, threads, checkpoint, watch)

    file = learner.evaluator_file("\n".join([*record.commands, f"# {record.moves} moves"]))
    files.write(args.out, file)
    if args.json:
        paths = {"out": str(args.out), "checkpoint": str(checkpoint), "bytes": len(file)}
        output.print_json(output.board_fields(game) | paths | _fields(record, resumed_at))
    else:
        print(f"\nmean score {_sparkline(record.curve)}")
        print(f"wrote {output.printable(str(args.out))} ({len(file):,} bytes)")
        print(f"{output.printable(str(checkpoint))} is needed only to train further")


def _train(
    learner: Learner, record: Record, threads: int, checkpoint: Path, watch: Callable[[], None]
) -> None:
    trainer = Trainer(learner, record, threads)
    try:
        with _termination_as_interrupt():
            while record.progress < 1:
                trainer.run(CHECKPOINT_SECONDS, watch)
                checkpoints.write_checkpoint(checkpoint, learner, record)
    except (KeyboardInterrupt, BrokenPipeError):
        checkpoints.write_checkpoint(checkpoint, learner, record)
        print(f"saved at {record.moves:,} moves; the same command goes on", file=sys.stderr)
        raise


@contextlib.contextmanager
def _termination_as_interrupt() -> Iterator[None]:
    """A scheduler's SIGTERM saves the work as Ctrl-C does."""
    with contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            before = signal.signal(signal.SIGTERM, signal.default_int_handler)
            stack.callback(signal.signal, signal.SIGTERM, before)
        yield


def _check_files(out: Path, checkpoint: Path) -> None:
    if os.path.realpath(out) == os.path.realpath(checkpoint):
        raise ValueError(f"--out and --checkpoint are both {str(out)!r}; give two files")
    files.check_writable(out)
    files.check_writable(checkpoint)
    if checkpoint.exists():
        if not checkpoint.is_file():
            raise ValueError(f"--checkpoint {str(checkpoint)!r} is not a regular file")
        checkpoints.check_is_checkpoint(checkpoint)


def _default_budget(game: Game2048 | DropMerge) -> Budget:
    if isinstance(game, Game2048):
        return Budget(moves=_DEFAULT_MOVES_2048[game.size])
    return Budget(moves=_DEFAULT_MOVES_PER_DROP_CELL * game.columns * game.rows)


def _command(args: argparse.Namespace, rules: Rules, budget: Budget, threads: int) -> str:
    """The command with its defaults spelled out, and no folder of the user's in it."""
    odds = "".join(f"--{name} {value} " for name, value in house_rules(rules).items())
    return (
        f"dropmerge train {args.game} --size {rules.columns}x{rules.rows} "
        f"{odds}{budget} --threads {threads} --out {shlex.quote(output.printable(args.out.name))}"
    )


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


def _row(stretch: Stretch) -> str:
    score = "" if stretch.mean_score is None else f"{stretch.mean_score:,.0f}"
    common = [f"{tile} {share:.0%}" for tile, share in stretch.reached.items() if share >= 0.01]
    return (
        f"{stretch.moves:>15,}  {timedelta(seconds=round(stretch.seconds))!s:>8}  "
        f"{stretch.games:>9,}  {score:>11}  {', '.join(common[-3:])}"
    ).rstrip()


def _sparkline(curve: list[Stretch]) -> str:
    scores = [stretch.mean_score or 0 for stretch in curve]
    best = max(scores, default=0) or 1
    return "".join(_LEVELS[round(score / best * (len(_LEVELS) - 1))] for score in scores)


def _fields(record: Record, resumed_at: int) -> dict[str, object]:
    names = ("moves", "seconds", "games", "mean_score", "reached")
    return {
        "commands": record.commands,
        "moves": record.moves,
        "seconds": record.seconds,
        "resumed_at": resumed_at,
        "curve": [{name: getattr(stretch, name) for name in names} for stretch in record.curve],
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
