"""The exact solutions that teach the neural networks. No user of a network needs them."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from dropmerge._base.rules import Rules2048
from dropmerge._core.engine import CData, ffi, lib
from dropmerge._hints.exact import cache, game_2048, solver, table
from dropmerge._hints.exact.puzzle import Puzzle

# On 3x3 the whole game is solved: for score, and for each tile that has a head of its own.
_TARGETS_3X3 = dict(enumerate([None, 32, 64, 128, 256, 512, 1024]))
_LAST_TOTAL_3X3 = 2046

# Each of 4x4's endgames has a picture and a goal. The solver goes some way past the goal.
_ENDGAMES = {
    lib.DM_SIX_TO_512: ("W W W . / W W W .* / . . .* . / . . . .", 512),
    lib.DM_SIX_TO_256: ("W W W . / W W W .* / . . .* . / . . . .", 256),
    lib.DM_FIVE_TO_256: ("W W W . / W W .* . / . . . . / . . . .", 256),
}
_OVERRUN = 80
# The last layers lack what lies beyond them, and are not taught.
_TAUGHT_OVERRUN = 40
# The network learns nothing from how a board is lost, so the tables leave out those below this.
_LEAST_CHANCE = 0.3
_BYTES_WHILE_SOLVING = 8_000_000_000


class Teachers:
    """Opens the tables in the cache folder, and first solves those that are not there."""

    def __init__(self, rules: Rules2048, threads: int, progress: solver.Progress) -> None:
        self.core: CData = ffi.new("dm_teacher[]", lib.DM_TEACHERS)
        self._held: list[object] = []
        tables = _whole_games if rules.rows == 3 else _endgames
        for number, solved, totals in tables(rules, threads, progress):
            layers = ffi.new("dm_layer[]", [solved.layer(total) for total in totals])
            self.core[number] = solved.puzzle.coding, layers, len(layers)
            self._held += solved, layers


_Taught = Iterator[tuple[int, table.Table, range]]  # its number in the core, and the totals taught


def _whole_games(rules: Rules2048, threads: int, progress: solver.Progress) -> _Taught:
    for number, target in _TARGETS_3X3.items():
        solved = table.Table(game_2048.solve(rules, target, threads, progress).path)
        yield number, solved, range(0, _LAST_TOTAL_3X3, 2)


def _endgames(rules: Rules2048, threads: int, progress: solver.Progress) -> _Taught:
    for number, (picture, goal) in _ENDGAMES.items():
        puzzle, _ = Puzzle.drawn(picture, goal=goal, last_total=goal + _OVERRUN, fours=rules.fours)
        yield number, _solved(puzzle, threads, progress), range(0, goal + _TAUGHT_OVERRUN, 2)


def _solved(puzzle: Puzzle, threads: int, progress: solver.Progress) -> table.Table:
    walls, goal = puzzle.walls.bit_count(), 1 << puzzle.goal_rank
    path = cache.folder() / f"2048-4x4-fours-{puzzle.fours}-walls-{walls}-to-{goal}.exact"
    if solved := _sound_table(path, puzzle):
        return solved
    cache.prepare(path, _BYTES_WHILE_SOLVING)
    layers = solver.solve(
        puzzle,
        puzzle.openings(),
        least=_LEAST_CHANCE,
        folder=path.parent,
        threads=threads,
        progress=progress,
    )
    table.write(path, puzzle, layers)
    return table.Table(path)


def _sound_table(path: Path, puzzle: Puzzle) -> table.Table | None:
    """Any other file is only a cache, and is solved again."""
    with contextlib.suppress(cache.TableError):
        if cache.version_of(path) and (solved := table.Table(path)).puzzle == puzzle:
            solved.check_whole()
            return solved
    return None
