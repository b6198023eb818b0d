"""``evaluator="exact"``: the points that perfect play on 3x3 expects."""

from collections import deque
from collections.abc import Sequence
from typing import Any

from dropmerge._base.rules import Rules, Rules2048, full_name
from dropmerge._base.types import Hint, Move
from dropmerge._core import packing
from dropmerge._core.engine import lib
from dropmerge._hints.exact import solver, table
from dropmerge._hints.interface import Evaluator, Request
from dropmerge._hints.searcher import CoreEvaluator

UNIT = "points"

# A typed position that no game reaches is solved when it is met. All play from there stays within
# that solution and the table, so keeping the latest few makes the following hints instant.
_detours: deque[solver.Solution] = deque(maxlen=4)


class ExactEvaluator(Evaluator):
    def __init__(self, rules: Rules) -> None:
        if rules != Rules2048(3, 3):
            raise ValueError(f"evaluator 'exact' is for 2048 3x3, not {full_name(rules)}")
        super().__init__(rules)
        self._solved = table.open_cached()

    def hint(self, position: Any, request: Request) -> Hint:
        """With exact values one move of search is as good as any number, so no limit applies."""
        greedy = CoreEvaluator(self.rules).hint(position, Request(depth=1))
        worth = move_values(self._solved, position)
        return greedy._replace(move=max(worth, key=worth.__getitem__), values=worth, unit=UNIT)

    def value(self, after: Any) -> float:
        return values(self._solved, [after._packed])[0]


def move_values(solved: table.Table, position: Any) -> dict[Move, float]:
    """Each legal move's points, and all that are to come after it."""
    moves: dict[Move, Any] = {move: position.afterstate(move) for move in position.legal_moves}
    to_come = values(solved, [after._packed for after, _ in moves.values()])
    return {move: moves[move][1] + value for move, value in zip(moves, to_come, strict=True)}


def values(solved: table.Table, afters: Sequence[bytes]) -> list[float]:
    """The points still to come after each packed afterstate."""
    boards = [_ranks_of(after) for after in afters]
    sources = [solved.layer, *(detour.layer for detour in _detours.copy())]
    found = [_find(sources, ranks) for ranks in boards]
    if None in found:
        _detours.appendleft(detour := solver.solve(boards, solved.layer))
        found = [_find([solved.layer, detour.layer], ranks) for ranks in boards]
    return found  # type: ignore[return-value]


def _find(sources: Sequence[solver.LayerSource], ranks: bytes) -> float | None:
    for source in sources:
        if (value := solver.find(source, ranks)) is not None:
            return value
    return None


def _ranks_of(packed: bytes) -> bytes:
    ranks = packed[packing.RANKS : packing.RANKS + solver.CELLS]
    if (total := solver.total_of(ranks)) >= lib.DM_SOLVE_TOTAL_LIMIT:
        raise ValueError(
            f"the tiles total {total}, but evaluator 'exact' needs less than "
            f"{lib.DM_SOLVE_TOTAL_LIMIT}; a game on 3x3 stays below 2048"
        )
    return ranks
