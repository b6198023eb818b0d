"""A caller's function is searched exactly, in a few large arrays, and its faults come back."""

import pickle
import threading
import time

import numpy as np
import pytest

from dropmerge import Direction, DropMerge, DropRules, Evaluator, Game2048, Rules2048, reference
from dropmerge._hints import pools
from tests.helpers import play_randomly

RULES = [
    Rules2048(3, 3),
    Rules2048(4, 4),
    Rules2048(5, 5),
    Rules2048(2, 4, fours=50),
    Rules2048(3, 2, fours=0),
    DropRules(3, 5),
    DropRules(2, 3, discards=3),
]
WEIGHTS = np.random.default_rng(0).random((67, 256))


def model(afterstates):
    """It gives every byte a weight of its own, so any mistake of layout changes its values."""
    rows = afterstates.reshape(len(afterstates), -1)
    return WEIGHTS[np.arange(rows.shape[1]), rows].sum(axis=1)


def new_game(rules, seed=1):
    return (Game2048 if isinstance(rules, Rules2048) else DropMerge)(seed=seed, rules=rules)


def before_the_end(rules, seed, moves_left):
    game = new_game(rules, seed)
    for move in play_randomly(game.copy(), seed=seed).history[:-moves_left]:
        game.play(move)
    return game


def observation(after):
    if isinstance(after.rules, Rules2048):
        tiles, extra = [tile for row in after.board for tile in row], []
    else:
        padded = ([*stack, *[0] * (after.rows - len(stack))] for stack in after.stacks)
        tiles, extra = [tile for stack in padded for tile in stack], [0, after.discards_left]
        tiles.append(after.now)
    return np.array([[max(tile.bit_length() - 1, 0) for tile in tiles] + extra], np.uint8)


@pytest.mark.parametrize("unit", ["points", "größe"])
@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_the_values_are_those_of_the_reference(rules, unit):
    evaluator = Evaluator.from_function(model, rules, unit=unit)
    for seed, (depth, moves_left) in enumerate([(1, 1), (1, 9), (2, 9), (3, 1), (3, 2), (3, 4)]):
        position = before_the_end(rules, seed, moves_left).position
        hint = position.hint(evaluator=evaluator, depth=depth)
        expected = reference.expectimax(
            position, lambda after: model(observation(after))[0], depth=depth, unit=unit
        )
        assert hint.values == pytest.approx({m: o.value for m, o in expected.items()}, rel=1e-5)
        assert hint.risk == pytest.approx({m: o.risk for m, o in expected.items()}, abs=1e-6)
        assert (hint.depth, hint.unit) == (depth, unit)


@pytest.mark.parametrize(("rules", "shape"), [(Rules2048(4, 5), (5, 4)), (DropRules(4, 6), (27,))])
def test_the_function_gets_each_depths_leaves_at_once_and_no_leaf_twice(rules, shape):
    calls = []

    def recording(afterstates):
        calls.append(afterstates)
        return model(afterstates)

    game = play_randomly(new_game(rules), 12)
    game.hint(evaluator=Evaluator.from_function(recording, rules), depth=3)
    assert [(call.dtype, call.shape[1:]) for call in calls] == [(np.uint8, shape)] * 3
    assert [len(np.unique(call, axis=0)) for call in calls[1:]] == list(map(len, calls[1:]))
    afters = (game.position.afterstate(move)[0] for move in game.legal_moves)
    assert calls[0].tobytes() == b"".join(observation(after).tobytes() for after in afters)


@pytest.mark.parametrize(
    ("rules", "depth"), [(Rules2048(4, 4), 4), (Rules2048(8, 8), 3), (DropRules(4, 6), 6)], ids=repr
)
def test_less_memory_means_more_calls_and_the_same_hint(monkeypatch, rules, depth):
    def search():
        sizes = []
        counting = Evaluator.from_function(lambda a: sizes.append(len(a)) or model(a), rules)
        hint = play_randomly(new_game(rules), 12).hint(evaluator=counting, depth=depth)
        return len(sizes), (hint.move, hint.values, hint.risk)

    few_calls, roomy = search()
    monkeypatch.setattr(pools, "medium", pools.Pool(0))
    monkeypatch.setattr(pools, "_idle_bytes", lambda: 0)
    more_calls, cramped = search()
    assert more_calls > few_calls
    assert cramped == roomy


def test_the_deepest_search_outlasts_the_game():
    game = Game2048(size=2, seed=1)
    hint = game.hint(evaluator=Evaluator.from_function(model, game.rules), depth=64)
    assert (hint.depth, set(hint.risk.values())) == (64, {1})


def test_every_kind_of_limit_applies():
    game = play_randomly(Game2048(seed=1), 12)
    evaluator = Evaluator.from_function(model, game.rules)
    assert game.hint(evaluator=evaluator) == game.hint(evaluator=evaluator, threads=2)
    assert game.hint(evaluator=evaluator).depth >= 2
    assert 5000 <= game.hint(evaluator=evaluator, nodes=5000).nodes < 5300
    assert game.hint(evaluator=evaluator, time=1e-9).depth == 1


def test_a_stop_ends_the_calls_and_keeps_the_last_whole_depth():
    game, stop, sizes = play_randomly(Game2048(seed=1), 12), threading.Event(), []

    def stopping(afterstates):
        assert not stop.is_set()
        sizes.append(len(afterstates))
        if len(afterstates) == 4096:
            stop.set()
        return model(afterstates)

    hint = game.hint(evaluator=Evaluator.from_function(stopping, game.rules), stop=stop)
    whole = game.hint(evaluator=Evaluator.from_function(model, game.rules), depth=len(sizes) - 1)
    assert (hint.depth, hint.values) == (whole.depth, whole.values)


def test_a_slow_function_is_not_asked_again_once_the_time_is_up():
    game, calls = Game2048(seed=1), []
    slow = Evaluator.from_function(lambda a: calls.append(time.sleep(0.02)) or model(a), game.rules)
    assert (game.hint(evaluator=slow, time=0.01).depth, len(calls)) == (1, 1)


def failing_with(error):
    def fail(_):
        raise error

    return fail


FAULTS = {
    "an exception": (failing_with(KeyError("mine")), KeyError, "mine"),
    "a ValueError": (failing_with(ValueError("mine")), ValueError, "mine"),
    "Ctrl-C": (failing_with(KeyboardInterrupt()), KeyboardInterrupt, None),
    "too few": (lambda a: np.ones(len(a) - 1), ValueError, r"shape \(\d+,\) for \d+ afterstates"),
    "one for all": (lambda a: 1.0, ValueError, r"shape \(\)"),
    "a table": (lambda a: np.ones((len(a), 4)), ValueError, "one value for each"),
    "NaN": (lambda a: np.full(len(a), np.nan), ValueError, r"nan for the afterstate \[\["),
    "negative": (lambda a: -model(a), ValueError, "a value is from 0"),
    "infinite": (lambda a: np.full(len(a), np.inf), ValueError, "returned inf"),
    "huge": (lambda a: np.full(len(a), 1e300), ValueError, r"to 1e\+30"),
    "nothing": (lambda a: None, TypeError, "must return numbers, not None"),
    "text": (lambda a: ["1"] * len(a), TypeError, "must return numbers"),
}


@pytest.mark.parametrize("good_calls", [0, 2])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_reaches_the_caller_and_leaves_the_library_usable(fault, good_calls):
    broken, error, message = FAULTS[fault]
    game, answers = Game2048(size=3, seed=1), [broken] + [model] * good_calls
    sound = Evaluator.from_function(model, game.rules)
    before = game.hint(evaluator=sound, depth=3), game.hint(evaluator="compact", depth=3)
    with pytest.raises(error, match=message):
        game.hint(
            evaluator=Evaluator.from_function(lambda a: answers.pop()(a), game.rules), depth=5
        )
    with pytest.raises(error, match=message):
        game.position.afterstate(game.legal_moves[0])[0].value(
            Evaluator.from_function(broken, game.rules)
        )
    assert (game.hint(evaluator=sound, depth=3), game.hint(evaluator="compact", depth=3)) == before


@pytest.mark.parametrize(
    "convert", [list, lambda v: v[:, None], lambda v: v.astype(np.float16), lambda v: v.astype(int)]
)
def test_the_values_may_come_in_any_usual_form(convert):
    game = Game2048.from_board([[2, 2, 0], [0, 0, 0], [0, 0, 0]])
    free = Evaluator.from_function(lambda a: convert((a == 0).sum(axis=(1, 2)) * 1.0), game.rules)
    expected = {Direction.RIGHT: 8, Direction.DOWN: 7, Direction.LEFT: 8}
    assert game.hint(evaluator=free, depth=1).values == expected


def test_the_function_may_change_its_array_and_ask_for_hints():
    game = Game2048(size=3, seed=1)
    plain = Evaluator.from_function(model, game.rules)

    def meddling(afterstates):
        values = model(afterstates)
        afterstates[:] = 0
        assert game.hint(evaluator=plain, depth=2).depth == 2
        return values

    meddler = Evaluator.from_function(meddling, game.rules)
    assert game.hint(evaluator=meddler, depth=3) == game.hint(evaluator=plain, depth=3)


def test_it_pickles_if_its_function_does():
    game = DropMerge(seed=1)
    evaluator = Evaluator.from_function(model, game.rules, unit="points")
    assert game.hint(evaluator=pickle.loads(pickle.dumps(evaluator))) == game.hint(
        evaluator=evaluator
    )


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Evaluator.from_function("f", Rules2048()), TypeError, "must be callable"),
        (lambda: Evaluator.from_function(model, 4), TypeError, "rules must be a Rules2048"),
        (lambda: Evaluator.from_function(model, Rules2048(), unit=1), TypeError, "unit must be"),
        (lambda: Game2048().hint(evaluator=model), TypeError, "see Evaluator.from_function"),
        (
            lambda: Game2048(3).hint(evaluator=Evaluator.from_function(model, Rules2048())),
            ValueError,
            "is for 2048 4x4, not 2048 3x3",
        ),
    ],
)
def test_a_misuse_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()
