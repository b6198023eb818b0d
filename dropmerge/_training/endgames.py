"""The solved endgames that teach the network for 4x4. No user of the network needs them."""

from dropmerge._core.engine import CData, ffi, lib
from dropmerge._hints.exact import cache, solver, table
from dropmerge._hints.exact.puzzle import Puzzle

# Each one's picture and goal. The solver's last total is some way past the goal.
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


class Endgames:
    """Opens the tables in the cache folder, and first solves those that are not there."""

    def __init__(self, fours: int, threads: int, progress: solver.Progress) -> None:
        self.core: CData = ffi.new("dm_endgame[]", lib.DM_ENDGAMES)
        self._held: list[object] = []
        for number, (picture, goal) in _ENDGAMES.items():
            puzzle, _ = Puzzle.drawn(picture, goal=goal, last_total=goal + _OVERRUN, fours=fours)
            solved = _solved(puzzle, threads, progress)
            totals = range(0, goal + _TAUGHT_OVERRUN, 2)
            layers = ffi.new("dm_layer[]", [solved.layer(total) for total in totals])
            self.core[number] = solved.puzzle.coding, layers, len(layers)
            self._held += solved, layers


def _solved(puzzle: Puzzle, threads: int, progress: solver.Progress) -> table.Table:
    walls, goal = puzzle.walls.bit_count(), 1 << puzzle.goal_rank
    path = cache.folder() / f"2048-4x4-fours-{puzzle.fours}-walls-{walls}-to-{goal}.exact"
    try:
        if cache.version_of(path) and (solved := table.Table(path)).puzzle == puzzle:
            solved.check_whole()
            return solved
    except cache.TableError:
        pass  # It is only a cache, and is solved again.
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
