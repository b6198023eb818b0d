"""``hint`` and ``value``: checks what the caller asks, and puts it to the evaluator."""

import math
from numbers import Real
from typing import Any

from dropmerge._base import inputs
from dropmerge._base.rules import target_tile
from dropmerge._base.threads import MAX_THREADS
from dropmerge._base.types import Hint
from dropmerge._hints import evaluators, levels
from dropmerge._hints.evaluators import EvaluatorName
from dropmerge._hints.interface import Flag, Request


def search(
    position: Any, *, evaluator: EvaluatorName = None, target: int | None = None, **effort: Any
) -> Hint | None:
    """What ``hint`` does. ``effort`` is for ``read_request``."""
    request = read_request(**effort)
    found = evaluators.find(position.rules, evaluator)
    if target is not None:
        request = request._replace(target=_check_target(position, target))
        evaluators.check_knows_chances(found)
    if not position.legal_moves:
        return None
    hint = found.hint(position, request)
    if request.level and not found.applies_levels:
        return levels.as_level(position, hint, request.level)
    return hint


def _check_target(position: Any, target: object) -> int:
    tile = target_tile(target)
    if tile <= position.max_tile:
        raise ValueError(
            f"target {tile} is already reached: the board holds {position.max_tile}, so the next "
            f"tile to play for is {2 * position.max_tile}"
        )
    return tile


def value(after: Any, evaluator: EvaluatorName) -> float:
    return evaluators.find(after.rules, evaluator).value(after)


def read_request(
    depth: object = None,
    nodes: object = None,
    time: object = None,
    threads: object = 1,
    stop: object = None,
    level: object = None,
    prune: bool = True,
) -> Request:
    """Limits beyond what the core can count are as good as those that it can."""
    request = Request(
        0 if depth is None else min(inputs.integer_in("depth", depth, 1), 1 << 30),
        0 if nodes is None else min(inputs.integer_in("nodes", nodes, 1), 1 << 62),
        0 if time is None else _seconds(time),
        inputs.integer_in("threads", threads, 1, MAX_THREADS),
        prune,
        stop=None if stop is None else _flag(stop),
    )
    return request if level is None else _at_level(request, level)


def _at_level(request: Request, level: object) -> Request:
    number = inputs.integer_in("level", level, 1, levels.TOP_LEVEL)
    if request.depth or request.nodes or request.seconds:
        raise ValueError(f"level={number} sets its own effort: leave out depth, nodes and time")
    return request._replace(level=number, stop=None)  # Any level answers at once.


def _flag(stop: Any) -> Flag:
    if not callable(getattr(stop, "is_set", None)):
        raise TypeError(f"stop must be a threading.Event, not {inputs.quote(stop)}")
    return stop  # type: ignore[no-any-return]


def _seconds(time: object) -> float:
    if isinstance(time, bool) or not isinstance(time, Real):
        raise TypeError(f"time must be a number of seconds, not {inputs.quote(time)}")
    if time <= 0 or not time < math.inf:
        raise ValueError(f"time must be a finite number above 0, not {inputs.quote(time)}")
    return float(time) if time < 1e9 else 1e9
