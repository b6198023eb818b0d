"""The hint for each of many observations: a teacher to imitate, or a baseline to beat."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dropmerge._base.inputs import quote
from dropmerge._base.rules import Rules, Rules2048, moves_of, target_tile
from dropmerge._base.threads import hears_signals, run_all
from dropmerge._core.engine import check, ffi, lib
from dropmerge._hints import evaluators, pools, search, searcher
from dropmerge._hints.interface import Request
from dropmerge.rl._observations import (
    Ranks,
    bytes_of,
    first_fault,
    position_of,
    read_ranks,
    shape_of,
)

Actions = NDArray[np.int64]
Values = NDArray[np.float32]

# Some positions take far longer than others, so a thread takes its work a little at a time.
_SHARES_A_THREAD = 32


def hint_values(observations: ArrayLike, rules: Rules, **limits: Any) -> Values:
    """The hint's value of each action, for each observation; NaN where the action is refused.

    The ``limits`` are those of ``hint``. They apply to each observation, and ``threads`` share
    the observations out. A finished game gets a row of NaN.

    >>> from dropmerge import Rules2048
    >>> boards = [[[1, 2, 0], [0, 0, 0], [0, 0, 0]], [[1, 2, 1], [2, 1, 2], [1, 2, 1]]]
    >>> np.isnan(hint_values(boards, Rules2048(3, 3), depth=1)).tolist()
    [[True, False, False, True], [True, True, True, True]]
    """
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a Rules2048 or a DropRules, not {quote(rules)}")
    ranks, shape = read_ranks(rules, observations), shape_of(rules)
    rows = ranks.reshape(-1, *shape)
    values = np.full((len(rows), len(moves_of(rules))), np.nan, np.float32)
    _answer(rows, rules, None, values, **limits)
    return values.reshape(*ranks.shape[: -len(shape)], values.shape[1])


def hint_actions(observations: Ranks, rules: Rules, **limits: Any) -> Actions:
    """For an environment's own observations, which are sound. A finished game gets 0."""
    actions = np.zeros(len(observations), np.int64)
    _answer(observations, rules, actions, None, **limits)
    return actions


def _check_sound(rules: Rules, observations: Ranks) -> None:
    status, culprit = first_fault(rules, observations, as_starts=False)
    if status != lib.DM_OK:
        needs = (
            "its tiles total more than play can reach"
            if isinstance(rules, Rules2048)
            else "it must have a Now and a Next, both below 2^40, and no gap in a column"
        )
        raise ValueError(f"observation {culprit} is not a position: {needs}")


def _answer(
    observations: Ranks,
    rules: Rules,
    actions: Actions | None,
    values: Values | None,
    *,
    depth: int | None = None,
    nodes: int | None = None,
    threads: int = 1,
    evaluator: Any = None,
    target: int | None = None,
    level: int | None = None,
    **others: Any,
) -> None:
    request = search.read_request(depth, nodes, threads=threads, level=level)
    found = evaluators.find(rules, evaluator)
    others = {name: value for name, value in others.items() if value is not None}
    in_core = isinstance(found, searcher.CoreEvaluator) and not others and target is None
    # A fault should not wait for long searches. At depth 1, searching finds it about as quickly.
    if values is not None and not (in_core and depth == 1):
        _check_sound(rules, observations)
    if isinstance(found, searcher.CoreEvaluator) and in_core:
        _answer_in_core(observations, found, request, actions, values)
        return

    others |= {"depth": depth, "nodes": nodes, "evaluator": evaluator, "level": level}
    moves, tile = moves_of(rules), None if target is None else target_tile(target)

    # The core's loop has no clock or target, and cannot ask an evaluator that answers in Python.
    def answer_one(index: int, _end: int) -> None:
        position = position_of(rules, observations[index])
        # ``hint`` refuses a target that is reached, but one such game must not refuse the batch.
        is_reached = tile is not None and position.max_tile >= tile
        if hint := position.hint(**others, target=None if is_reached else tile):
            chosen = dict.fromkeys(hint.values, 1.0) if is_reached else hint.values
            if actions is not None:
                actions[index] = moves.index(hint.move)
            if values is not None:
                values[index] = [chosen.get(move, np.nan) for move in moves]

    if request.threads > 1:
        _share_out(answer_one, len(observations), 1, request.threads, stop=lambda: None)
        return
    for index in range(len(observations)):  # A caller's function stays on the caller's thread.
        answer_one(index, index + 1)


def _answer_in_core(
    observations: Ranks,
    evaluator: searcher.CoreEvaluator,
    request: Request,
    actions: Actions | None,
    values: Values | None,
) -> None:
    count = len(observations)
    options = {
        "size": ffi.sizeof("dm_search_options"),
        "rules": evaluator.core_rules,
        "evaluator": evaluator.core,
        "depth": request.depth,
        "nodes": request.nodes,
        "level": request.level,
    }
    arrays = {
        "observations": bytes_of(observations),
        "actions": ffi.NULL if actions is None else ffi.from_buffer("int64_t[]", actions),
        "values": ffi.NULL if values is None else ffi.from_buffer("float[]", values),
    }
    batch = ffi.new("dm_hint_batch *", {"options": options, **arrays})

    def answer(first: int, end: int) -> None:
        memory = pools.brief.take()
        status = lib.dm_hint_batch_answer(batch, memory.search, first, end)
        pools.brief.give_back(memory)
        if status == lib.DM_ERROR_POSITION:
            _check_sound(evaluator.rules, observations)
        check(status)

    def stop() -> None:
        batch.stop = 1

    if request.threads > 1:
        share = count // (request.threads * _SHARES_A_THREAD) or 1
        _share_out(answer, count, share, request.threads, stop)
    elif hears_signals():  # Ctrl-C would have to wait for a C call on this thread.
        run_all([lambda: answer(0, count)], stop)
    else:
        answer(0, count)


def _share_out(
    work: Callable[[int, int], None], count: int, share: int, threads: int, stop: Callable[[], None]
) -> None:
    """Call ``work(first, end)`` for each share of ``range(count)``, on that many threads."""
    firsts = list(range(0, count, share))[::-1]

    def take_shares() -> None:
        while True:
            try:
                first = firsts.pop()
            except IndexError:
                return
            work(first, min(first + share, count))

    def abandon() -> None:
        firsts.clear()
        stop()

    run_all([take_shares] * (min(threads, len(firsts)) or 1), abandon)
