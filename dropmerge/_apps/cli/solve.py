"""Solve 2048 on 3x3, so that '--evaluator exact' plays it perfectly.

This takes up to half a minute, once, and keeps 251 MB in your cache folder, or in the folder that
DROPMERGE_CACHE_DIR names. A solution that is already there is checked, and replaced if damaged.
"""

import argparse
import sys

from dropmerge._apps.cli import options, output
from dropmerge._base import files
from dropmerge._hints.exact import solver, table

# A game opens as if an empty board took two spawns, so it follows these boards of one tile.
FIRST_SPAWNS = {
    bytes(rank * (cell == filled) for cell in range(solver.CELLS)): odds / solver.CELLS
    for filled in range(solver.CELLS)
    for rank, odds in [(1, 0.9), (2, 0.1)]
}

_LENGTH_OF_THE_BAR = 48_713_519


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_json(parser)


def run(args: argparse.Namespace) -> None:
    path = table.cached_path()
    solved = _existing_table() or _solve()
    expected_score = _expected_score(solved)
    if args.json:
        report = {"states": solved.state_count, "expected_score": expected_score}
        output.print_json(report | {"path": str(path)})
    else:
        print(f"2048 3x3 is solved: {solved.state_count:,} states up to symmetry")
        print(f"perfect play expects {expected_score:,.2f} points")
        print(f"'--evaluator exact' answers from {output.printable(str(path))}")


def _existing_table() -> table.Table | None:
    try:
        solved = table.open_cached()
        solved.check_whole()
    except table.NotSolvedError:
        return None
    except table.TableError as error:
        print(f"dropmerge: {output.printable(str(error))}", file=sys.stderr)
        return None
    return solved if None not in _first_values(solved) else None


def _solve() -> table.Table:
    path = table.cached_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    files.check_writable(path)
    with output.progress_bar() as bar:
        listing = bar.add_task("listing states", total=_LENGTH_OF_THE_BAR)
        valuing = bar.add_task("valuing states", total=_LENGTH_OF_THE_BAR)
        solution = solver.solve(
            FIRST_SPAWNS,
            listed=lambda count: bar.advance(listing, count),
            valued=lambda count: bar.advance(valuing, count),
        )
        table.close_cached()
        files.write(path, *table.encode(solution), sole_writer=True)
    return table.open_cached()


def _first_values(solved: table.Table) -> list[float | None]:
    return [solver.find(solved.layer, ranks) for ranks in FIRST_SPAWNS]


def _expected_score(solved: table.Table) -> float:
    values = zip(FIRST_SPAWNS.values(), _first_values(solved), strict=True)
    return sum(odds * (value or 0) for odds, value in values)
