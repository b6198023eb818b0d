"""How much of a game's result in Drop Merge was the deals' doing.

A deal's *luck* is what the position is worth once it has come, less the mean of that over every
deal. Its expectation is 0 whatever judges the worth, so a result less all its luck has the same
mean as the result. With a good judge it varies a fifth as much, so far fewer games are needed.
"""

from typing import Any


def of_deal(before: Any, move: Any, after: Any, target: int | None) -> float:
    """In points, or in the chance of ``target``, by the shipped evaluator one move ahead."""
    if after.is_over or (target and after.max_tile >= target):
        return 0  # Now alone decides either, before the deal.
    mean = before.hint(depth=2, target=target).values[move]
    if target:
        return max(after.hint(depth=1, target=target).values.values()) - mean
    moves = map(after.afterstate, after.legal_moves)
    worth = max(points + afterstate.value() for afterstate, points in moves)
    return worth - (mean - before.afterstate(move)[1])
