"""Expectimax with no cache, no pruning and no deepening: what the engine's hint approximates."""

from collections.abc import Callable
from typing import Any, NamedTuple

Evaluator = Callable[[Any], float]


class Outlook(NamedTuple):
    value: float
    risk: float
    """The chance that the game ends within the search, if the best moves follow."""


LOST = Outlook(value=0.0, risk=1.0)


def expectimax(
    position: Any, evaluator: Evaluator, *, depth: int, unit: str = "points"
) -> dict[Any, Outlook]:
    """The value and the risk of each legal move, looking ``depth`` moves ahead.

    ``evaluator`` estimates an afterstate. If its ``unit`` is ``"points"`` it counts the points
    still to come, so the points scored on the way are added. A lost position is worth 0.

    >>> from dropmerge.reference import Game2048
    >>> game = Game2048.from_board([[2, 2, 4], [8, 16, 32], [64, 128, 256]])
    >>> outlooks = expectimax(game.position, lambda after: 0, depth=2)
    >>> {move.name: round(outlook.value, 1) for move, outlook in outlooks.items()}
    {'RIGHT': 12.0, 'LEFT': 12.0}
    """
    if depth < 1:
        raise ValueError(f"depth is 1 or more, not {depth}")

    def of_move(position: Any, move: Any, depth: int) -> Outlook:
        after, points = position.afterstate(move)
        if depth == 1:
            value, risk = evaluator(after), 0.0
        else:
            lines = [(of_position(outcome, depth - 1), odds) for outcome, odds in after.outcomes()]
            value = sum(odds * outlook.value for outlook, odds in lines)
            risk = sum(odds * outlook.risk for outlook, odds in lines)
        # Rounding keeps certain death at exactly 1, however the odds add up.
        return Outlook(value + (points if unit == "points" else 0), round(risk, 12))

    def of_position(position: Any, depth: int) -> Outlook:
        outlooks = (of_move(position, move, depth) for move in position.legal_moves)
        return max(outlooks, key=lambda outlook: outlook.value, default=LOST)

    outlooks = {move: of_move(position, move, depth) for move in position.legal_moves}
    if depth == 1:  # The shallowest search still sees whether the next tile ends the game.
        for move, outlook in outlooks.items():
            outlooks[move] = Outlook(outlook.value, of_move(position, move, 2).risk)
    if all(outlook.risk == 1 for outlook in outlooks.values()):
        return outlooks
    # No evaluator may talk the player into certain death while another move survives.
    return {move: LOST if outlook.risk == 1 else outlook for move, outlook in outlooks.items()}
