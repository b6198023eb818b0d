"""Perfect play on small boards: ``solve``, and the evaluator ``"exact"`` that answers from it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from dropmerge._base import inputs
from dropmerge._base.rules import DropRules, Rules, Rules2048, full_name, target_tile
from dropmerge._base.types import Hint, Move, MoveValues
from dropmerge._hints.exact import cache, drop_merge, game_2048
from dropmerge._hints.exact.table import Table
from dropmerge._hints.interface import Request, Valuer
from dropmerge._hints.searcher import CoreEvaluator

UNIT = "points"

_MAX_THREADS = 256

# Chances this near differ only by a table's rounding.
_SAME_CHANCE = 1e-5


class Solution(NamedTuple):
    """What ``solve`` found. Of ``expected_score`` and ``chance``, the one not asked for is None."""

    rules: Rules
    target: int | None
    states: int
    expected_score: float | None
    chance: float | None
    path: Path


Solution.__module__ = "dropmerge"


def solve(
    rules: Rules,
    *,
    target: int | None = None,
    threads: int = 1,
    progress: Callable[[int, int], object] | None = None,
) -> Solution:
    """Solve a small board, so that ``evaluator="exact"`` plays it perfectly.

    It plays for the chance of reaching the tile ``target``, or in 2048 also for score. The solution
    is kept in the cache folder; one that is there already is checked, and replaced if damaged.
    ``progress(done, total)`` is called as the work goes on.

    Raises ValueError at once for a board that is too large, and OSError if the disk is too small.
    """
    if not isinstance(rules, Rules2048 | DropRules):
        raise TypeError(f"rules must be a Rules2048 or a DropRules, not {inputs.quote(rules)}")
    if target is not None:
        target = target_tile(target)
    threads = inputs.integer_in("threads", threads, 1, _MAX_THREADS)
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {inputs.quote(progress)}")
    if isinstance(rules, DropRules) and target:
        path, states, value = drop_merge.solve(rules, target, progress)
    else:
        path, states, value = game_2048.solve(_of_2048(rules), target, threads, progress)
    expected_score, chance = (None, value) if target else (value, None)
    return Solution(rules, target, states, expected_score, chance, path)


class ExactEvaluator(Valuer):
    """It opens a solution only when it is asked, as each target has its own."""

    knows_chances = True

    def __init__(self, rules: Rules, tie_breaker: Callable[[], Valuer]) -> None:
        """``tie_breaker`` gives the evaluator that chooses among moves of equal chance."""
        super().__init__(rules)
        self._tie_breaker = tie_breaker

    @cache.letting_go_of_refused_files()
    def hint(self, position: Any, request: Request) -> Hint:
        """With exact values one move of search is as good as any number, so no limit applies."""
        if request.target:
            return self._hint_for_target(position, request.target)
        worth = _move_values(game_2048.open_table(_of_2048(self.rules), None), position)
        greedy = CoreEvaluator(self.rules).hint(position, Request(depth=1))
        return greedy._replace(
            move=max(worth, key=worth.__getitem__), values=MoveValues(worth), unit=UNIT
        )

    def _hint_for_target(self, position: Any, target: int) -> Hint:
        chances = move_chances(position, target)
        wins = [move for move in chances if position.afterstate(move)[0].max_tile >= target]
        best = max(chances.values())
        tied = wins or [move for move in chances if chances[move] >= best - _SAME_CHANCE]
        greedy = CoreEvaluator(self.rules).hint(position, Request(depth=1))
        move = tied[0]
        if len(tied) > 1:
            whole_game = self._tie_breaker().hint(position, Request(depth=2))
            move = max(tied, key=whole_game.values.__getitem__)
        return greedy._replace(move=move, values=MoveValues(chances), unit="chance")

    @cache.letting_go_of_refused_files()
    def value(self, after: Any) -> float:
        return game_2048.values(game_2048.open_table(_of_2048(self.rules), None), [after])[0]


def move_chances(position: Any, target: int) -> dict[Move, float]:
    """Each legal move's chance of reaching a tile, under perfect play."""
    if isinstance(position.rules, DropRules):
        return drop_merge.move_chances(position, target)
    return _move_values(game_2048.open_table(position.rules, target), position)


def _move_values(solved: Table, position: Any) -> dict[Move, float]:
    moves: dict[Move, Any] = {move: position.afterstate(move) for move in position.legal_moves}
    to_come = game_2048.values(solved, [after for after, _ in moves.values()])
    gains = [0 if solved.puzzle.goal_rank else points for _, points in moves.values()]
    return {move: gain + value for move, gain, value in zip(moves, gains, to_come, strict=True)}


def _of_2048(rules: Rules) -> Rules2048:
    if not isinstance(rules, Rules2048):
        raise ValueError(
            f"{full_name(rules)} cannot be solved for score, as 2048 3x3 can, but only for a "
            "target: give a hint the one that was solved, and review with another evaluator"
        )
    return rules
