"""Solve a small board, so that '--evaluator exact' plays it perfectly.

With no options this is 2048 on 3x3, played for score, which takes about half a minute and 251 MB.
Drop Merge is solved for a --target, such as 512.
Solutions are kept in your cache folder, or in the folder that DROPMERGE_CACHE_DIR names. One that
is already there is checked, and replaced if damaged.
"""

import argparse

from dropmerge import Solution, solve
from dropmerge._apps.cli import options, output, signals
from dropmerge._base.rules import full_name

_DEFAULT_SIZES = {"2048": (3, 3), "drop": (3, 5)}
_MOST_THREADS_BY_DEFAULT = 8  # With more, they wait for the steps that one thread takes alone.


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", type=options.game_name, nargs="?", help="2048 (default) or drop")
    add("--size", type=options.board_size, help="columns by rows (default: 3x3; for drop, 3x5)")
    add("--target", type=options.whole_number, metavar="TILE", help="play for this, not for score")
    add("--threads", type=options.count, metavar="N", help="solve on N threads (default: up to 8)")
    options.add_json(parser)
    options.add_rules(parser, only=("fours", "discards"))


def run(args: argparse.Namespace) -> None:
    game = args.game or "2048"
    args.size = args.size or _DEFAULT_SIZES[game]
    rules = options.rules_of(game, args)
    threads = args.threads or min(options.usable_cores(), _MOST_THREADS_BY_DEFAULT)
    with output.progress_bar() as bar, output.warnings_in_a_line(), signals.on_ending():
        task = bar.add_task("solving", total=None)
        solution = solve(
            rules,
            target=args.target,
            threads=threads,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
        )
    if args.json:
        names = ["target", "states", "expected_score", "chance"]
        report = {name: value for name in names if (value := getattr(solution, name)) is not None}
        output.print_json(report | {"path": str(solution.path)})
    else:
        print(_describe(solution))


def _describe(solution: Solution) -> str:
    if solution.target:
        result = f"perfect play reaches {solution.target} in {solution.chance:.2%} of games"
        flags = f"--evaluator exact --target {solution.target}"
    else:
        result = f"perfect play expects {solution.expected_score:,.2f} points"
        flags = "--evaluator exact"
    return (
        f"{full_name(solution.rules)} is solved: {solution.states:,} states up to symmetry\n"
        f"{result}\n'{flags}' answers from {output.printable(str(solution.path))}"
    )
