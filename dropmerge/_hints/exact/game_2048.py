"""Whole games of 2048, solved for score or for a target, and kept in the cache folder."""

import functools
import warnings
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from dropmerge._base.rules import Rules2048, board_and_odds, full_name, house_rules
from dropmerge._core import packing
from dropmerge._hints.exact import cache, solver, table
from dropmerge._hints.exact.puzzle import Puzzle
from dropmerge._hints.exact.table import Table

# From a total below this, no game on a board that can be solved outgrows four bits a cell.
_TOTAL_LIMIT = 1 << 15

# A typed position that no game reaches is solved when it is met. All play from there stays within
# that solution and the table, so keeping the latest few makes the following hints instant.
_extensions: deque[tuple[Table, solver.Solved]] = deque(maxlen=4)


class Result(NamedTuple):
    path: Path
    state_count: int
    value: float  # of the opening: the expected score, or the chance of the target


def solve(
    rules: Rules2048, target: int | None, threads: int, progress: solver.Progress | None
) -> Result:
    """A sound solution that is already there is kept."""
    puzzle, path = _puzzle_of(rules, target), path_of(rules, target)
    try:
        return _checked_result(open_table(rules, target))
    except cache.NotSolvedError:
        pass
    except cache.TableError as error:
        warnings.warn(str(error), stacklevel=3)
    # The layers are on the disk twice while they are copied into the file.
    cache.prepare(path, 2 * solver.WORD_SIZE * puzzle.estimate_afterstates())
    solved = solver.solve(
        puzzle, puzzle.openings(), folder=path.parent, threads=threads, progress=progress
    )
    close_tables()
    table.write(path, puzzle, solved)
    del solved  # Or its pages and the new file's would both be in memory.
    return _checked_result(open_table(rules, target))


def _checked_result(solved: Table) -> Result:
    solved.check_whole()
    value = 0.0
    for opening, odds in solved.puzzle.openings().items():
        if (found := solved.find(opening)) is None:
            raise solved.refusal("does not hold the whole game")
        value += odds * found
    return Result(solved.path, solved.state_count, value)


@functools.lru_cache
def _puzzle_of(rules: Rules2048, target: int | None) -> Puzzle:
    name, cells = full_name(board_and_odds(rules)), rules.columns * rules.rows
    if target and target > 2 << cells:
        raise ValueError(f"no game of {name} reaches {target}: its largest tile is {2 << cells}")
    puzzle = Puzzle.of_game(rules, target)
    try:
        puzzle.estimate_afterstates()
    except ValueError:
        ranks = puzzle.goal_rank or cells + 2
        raise ValueError(
            f"{name} is too large to solve for {target or 'score'}: it has up to "
            f"{ranks**cells:.0e} boards. Boards such as 3x3 and 2x4 can be solved, and some of up "
            "to 16 cells for a small target"
        ) from None
    return puzzle


def path_of(rules: Rules2048, target: int | None) -> Path:
    odds = f"-fours-{rules.fours}" if "fours" in house_rules(rules) else ""
    aim = f"-to-{target}" if target else ""
    return cache.folder() / f"2048-{rules.columns}x{rules.rows}{odds}{aim}.exact"


def open_table(rules: Rules2048, target: int | None) -> Table:
    """The table in the user's cache folder, opened anew only if the file has changed."""
    puzzle, path = _puzzle_of(rules, target), path_of(rules, target)
    if (version := cache.version_of(path)) is None:
        name, aim = full_name(board_and_odds(rules)), f" for {target}" if target else ""
        raise cache.NotSolvedError(
            f"{name} is not solved{aim} yet: run '{_command(rules, target)}' once, "
            f"to write {str(path)!r}"
        )
    solved = _open_version(path, version)
    if solved.puzzle != puzzle:
        raise solved.refusal("holds the solution of other rules or another target")
    return solved


def _command(rules: Rules2048, target: int | None) -> str:
    size = f"{rules.columns}x{rules.rows}"
    words = ["dropmerge solve"] + [f"2048 --size {size}"] * (size != "3x3")
    words += [f"--fours {rules.fours}"] * ("fours" in house_rules(rules))
    return " ".join(words + [f"--target {target}"] * bool(target))


@functools.lru_cache(maxsize=4)
def _open_version(path: Path, _version: cache.Version) -> Table:
    return Table(path)


def close_tables() -> None:
    """Windows cannot replace a file while it is mapped."""
    _open_version.cache_clear()
    _extensions.clear()


def values(solved: Table, afters: Sequence[Any]) -> list[float]:
    """The points still to come after each afterstate, or its chance of the table's target."""
    puzzle = solved.puzzle
    boards = [_board_of(puzzle, after._packed) for after in afters]
    sources = [
        solved.layer,
        *(extension.layer for base, extension in _extensions.copy() if base is solved),
    ]
    found = [_find(puzzle, sources, board) for board in boards]
    if None in found:
        extension = solver.solve(puzzle, boards, known=solved.layer)
        _extensions.appendleft((solved, extension))
        found = [_find(puzzle, [solved.layer, extension.layer], board) for board in boards]
    return found  # type: ignore[return-value]


def _find(puzzle: Puzzle, sources: Sequence[solver.LayerSource], board: bytes) -> float | None:
    total = puzzle.total_of(board)
    found = (puzzle.find(source(total), board) for source in sources)
    return next((value for value in found if value is not None), None)


def _board_of(puzzle: Puzzle, packed: bytes) -> bytes:
    board = packed[packing.RANKS : packing.RANKS + puzzle.columns * puzzle.rows]
    limit = min(_TOTAL_LIMIT, puzzle.coding.puzzle.last_total)
    if not puzzle.goal_rank and (total := puzzle.total_of(board)) >= limit:
        raise ValueError(
            f"the tiles total {total}, but evaluator 'exact' needs less than {limit}; a game on "
            f"{puzzle.columns}x{puzzle.rows} stays below {4 << puzzle.columns * puzzle.rows}"
        )
    return board
