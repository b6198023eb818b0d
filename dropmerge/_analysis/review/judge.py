"""Replays a game, and weighs each choice and each new tile."""

from collections.abc import Callable
from math import fsum
from typing import Any

from dropmerge._analysis.review import standing
from dropmerge._analysis.review.report import Review
from dropmerge._analysis.review.result import ReviewedMove
from dropmerge._base import inputs
from dropmerge._base.types import Hint, Move
from dropmerge._games.drop_merge import DropMerge
from dropmerge._games.game_2048 import Game2048
from dropmerge._hints import search
from dropmerge._hints.evaluators import EvaluatorName
from dropmerge._hints.levels import TOP_LEVEL

# A blunder gives away this share of its position's value. The second share, of the game's highest
# value, leaves out the last moves of a game that is lost anyway.
BLUNDER_SHARE = 0.1
BLUNDER_FLOOR = 0.01
# The hint can outlast a person by a million moves, so its own game stops this far beyond theirs.
HINT_GAME_LEAD = 1500

_DOUBT_SHARE = 0.02
_SECOND_LOOK_NODES = 200_000
# Every tile that could have come is searched alike, so that luck has an expectation of exactly 0.
_LUCK_DEPTH = 2
# Values are 32-bit floats, and mirrored moves may sum theirs in another order.
_ROUNDING = 1e-6


def review(
    game: Game2048 | DropMerge,
    *,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
    threads: int = 1,
    evaluator: EvaluatorName = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Tell skill from luck in the moves that stand. The game is left as it is.

    The options are those of ``hint``, which judges each move. ``progress`` is called again and
    again with the steps done and their total.

    >>> game = Game2048(seed=482137)
    >>> game.play(game.hint().move)
    True
    >>> review(game).moves[0].loss
    0.0
    """
    if not isinstance(game, Game2048 | DropMerge):
        raise TypeError(f"review takes a Game2048 or a DropMerge, not {inputs.quote(game)}")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {inputs.quote(progress)}")
    options: dict[str, Any] = {"depth": depth, "nodes": nodes, "time": time, "threads": threads}
    options["evaluator"] = evaluator
    game = game.copy()
    count = game.move_count
    total = 2 * count + HINT_GAME_LEAD if game.is_as_dealt else count
    report = progress or (lambda done, total: None)

    unit = _unit(game, options)
    moves = []
    losses_by_level: list[list[float]] = []  # For each move: level 1 to 9, and last the player
    most_loss = 0.0
    turns = ((before, move, after) for before, move, after in game._steps() if move is not None)
    for number, (position, played, outcome) in enumerate(turns, 1):
        first_look = position.hint(**options)
        losses_by_level.append(_level_losses(position, played, first_look, evaluator))
        most_loss += max(_loss(first_look, move) for move in first_look.values)
        hint = _judgement(position, played, first_look, options)
        luck = _luck(position, played, outcome, evaluator)
        value, loss = hint.values[hint.move], _loss(hint, played)
        moves.append(ReviewedMove(number, position, played, hint.move, value, loss, luck, False))
        report(number, total)

    hint_game = None
    if game.is_as_dealt:
        hinted = _plain_class(game)._like(game)
        hinted.restart()
        while not hinted.is_over and count + hinted.move_count < total:
            hinted.play(hinted.hint(**options).move)
            report(count + hinted.move_count, total)
        hint_game = game.copy()
        hint_game._become(hinted)
    report(total, total)
    if not moves:
        return Review(game, unit, (), hint_game)
    *by_level, own = zip(*losses_by_level, strict=True)
    level, lead = standing.level_of(own, by_level, most_loss), standing.lead_of(own, by_level)
    return Review(game, unit, _with_blunders(moves), hint_game, level, lead)


def _plain_class(game: Game2048 | DropMerge) -> Any:
    """A subclass may do anything in its ``play``, so the review plays on its base."""
    return Game2048 if isinstance(game, Game2048) else DropMerge


def _unit(game: Game2048 | DropMerge, options: dict[str, Any]) -> str:
    """From the board's opening, which has a hint even if the game has none."""
    unit: str = _plain_class(game)(rules=game.rules, seed=0).hint(**options).unit
    return unit


def _level_losses(position: Any, played: Move, hint: Hint, evaluator: EvaluatorName) -> list[float]:
    """All by the one hint, as a second look at the player's move alone would favour it."""
    if len(hint.values) == 1:
        return [0.0] * TOP_LEVEL
    hints = (search.search(position, level=n, evaluator=evaluator) for n in range(1, TOP_LEVEL))
    return [_loss(hint, move) for move in (*(each.move for each in hints if each), played)]


def _judgement(position: Any, played: Move, hint: Hint, options: dict[str, Any]) -> Hint:
    """The hint, or a second look if that thinks better of a move which the hint finds costly.

    A hint spends its effort on the moves that look best, and so can be unfair to the others.
    """
    if _loss(hint, played) <= _DOUBT_SHARE * hint.values[hint.move]:
        return hint
    effort: dict[str, Any] = {"nodes": max(_SECOND_LOOK_NODES, hint.nodes), "time": None}
    second = search.search(position, **options | effort, prune=False)
    return second if second and _loss(second, played) < _loss(hint, played) else hint


def _loss(hint: Hint, played: Move) -> float:
    loss = hint.values[hint.move] - hint.values[played]
    return loss if loss > _ROUNDING * abs(hint.values[hint.move]) else 0.0


def _luck(position: Any, played: Move, outcome: Any, evaluator: EvaluatorName) -> float:
    def value_of(position: Any) -> float:
        hint = search.search(position, depth=_LUCK_DEPTH, evaluator=evaluator, prune=False)
        return hint.values[hint.move] if hint else 0.0

    after, _ = position.afterstate(played)
    actual = value_of(outcome)
    return fsum(
        chance * (actual - value_of(other))
        for other, chance in after.outcomes()
        if other != outcome
    )


def _with_blunders(moves: list[ReviewedMove]) -> tuple[ReviewedMove, ...]:
    floor = BLUNDER_FLOOR * max((move.value for move in moves), default=0)
    return tuple(
        move._replace(is_blunder=move.loss > max(floor, BLUNDER_SHARE * move.value))
        for move in moves
    )
