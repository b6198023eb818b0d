"""Afterstates and hints for a whole batch are those of each game's position."""

import _thread
import threading

import numpy as np
import pytest

from dropmerge import DropRules, Evaluator, Rules2048
from dropmerge.rl import hint_values
from tests.helpers import STANDARD_BOARDS, Board, run_python
from tests.rl.helpers import (
    CLASSIC,
    DROP,
    HOUSES,
    LARGE,
    make,
    make_vector,
    observation_of,
    play_randomly,
)

any_rules = pytest.mark.parametrize("board", [*STANDARD_BOARDS, *HOUSES, LARGE], ids=str)


def under_way(board, count, steps=40):
    """Finished games stay as they are."""
    envs = make_vector(board, count, autoreset_mode="Disabled")
    envs.reset(seed=0)
    play_randomly(envs, steps)
    return envs


def assert_afterstates(board, position, afterstates, rewards):
    outcomes = [position.afterstate(move) or (position, 0) for move in board.moves]
    assert afterstates.tolist() == [observation_of(after) for after, _ in outcomes]
    assert rewards.tolist() == [points for _, points in outcomes]


@any_rules
def test_each_action_has_its_afterstate_or_if_refused_the_position_itself(board, path):
    envs = under_way(board, 37)
    positions = envs.positions
    for each in zip(positions, *envs.afterstates(), strict=True):
        assert_afterstates(board, *each)
    assert envs.positions == positions


def test_a_single_environment_looks_ahead_too(board):
    env = make(board)
    env.reset(seed=0)
    play_randomly(env, 12)
    assert_afterstates(board, env.position, *env.afterstates())
    assert env.action_to_move(env.hint_action(depth=2)) == env.position.hint(depth=2).move


@pytest.mark.parametrize(
    "options",
    [{}, {"depth": 2}, {"nodes": 300}, {"level": 3}, {"depth": 1, "evaluator": "compact"}],
    ids=str,
)
@pytest.mark.parametrize("threads", [1, 3])
@any_rules
def test_the_batchs_hints_are_each_positions_own(board, options, threads):
    envs = under_way(board, 10)
    hints = [position.hint(**options) for position in envs.positions]
    expected = [envs.move_to_action(hint.move) if hint else 0 for hint in hints]
    assert envs.hint_actions(threads=threads, **options).tolist() == expected
    values = hint_values(observations_of(envs), envs.rules, threads=threads, **options)
    np.testing.assert_array_equal(values, values_of(board, hints), strict=True)


def observations_of(envs):
    return [observation_of(position) for position in envs.positions]


def values_of(board, hints):
    rows = [hint.values if hint else {} for hint in hints]
    return np.float32([[row.get(move, np.nan) for move in board.moves] for row in rows])


@pytest.mark.parametrize("threads", [1, 2])
def test_values_take_the_limits_that_only_a_single_hint_has(threads):
    envs = under_way(DROP, 5)
    values = hint_values(observations_of(envs), envs.rules, depth=1, time=60, threads=threads)
    hints = [position.hint(depth=1) for position in envs.positions]
    np.testing.assert_array_equal(values, values_of(DROP, hints))


def test_values_come_from_a_callers_function_too():
    envs = under_way(CLASSIC, 5)
    free = Evaluator.from_function(lambda ranks: (ranks == 0).sum(axis=(1, 2)), envs.rules)
    hints = [position.hint(depth=2, evaluator=free) for position in envs.positions]
    values = hint_values(observations_of(envs), envs.rules, depth=2, evaluator=free)
    np.testing.assert_array_equal(values, values_of(CLASSIC, hints))
    assert envs.hint_actions(depth=2, evaluator=free).tolist() == [hint.move for hint in hints]


def test_a_game_that_has_reached_the_target_is_sure_of_it_and_plays_on():
    envs, env = under_way(DROP, 8, steps=30), make(DROP)
    values = hint_values(observations_of(envs), envs.rules, target=32, depth=1)
    actions = envs.hint_actions(target=32, depth=1)
    assert {position.max_tile < 32 for position in envs.positions} == {True, False}
    for position, row, action in zip(envs.positions, values, actions, strict=True):
        hint = position.hint(depth=1, target=32 if position.max_tile < 32 else None)
        expected = values_of(DROP, [hint])[0]
        np.testing.assert_array_equal(row, expected if position.max_tile < 32 else expected * 0 + 1)
        env.reset(options={"position": position})
        assert env.hint_action(target=32, depth=1) == action == envs.move_to_action(hint.move)


def test_values_keep_the_leading_axes_of_any_array_of_integers():
    boards = np.array(observations_of(under_way(CLASSIC, 6)))
    values = hint_values(boards, Rules2048(), depth=1)
    for index in np.s_[0], np.s_[:0], np.s_[::-2], np.arange(6).reshape(2, 3):
        some = hint_values(boards[index], Rules2048(), depth=1, threads=4)
        np.testing.assert_array_equal(some, values[index], strict=True)


@pytest.mark.parametrize(
    ("observations", "rules", "limits", "error", "message"),
    [
        (np.ones((2, 4, 4), int), 4, {}, TypeError, "rules must be a Rules2048 or a DropRules"),
        (np.ones((2, 16), int), Rules2048(), {}, ValueError, r"shape \(4, 4\), not \(2, 16\)"),
        (np.ones((2, 4, 4)), Rules2048(), {}, TypeError, "holds integers"),
        (np.full((2, 4, 4), 256), Rules2048(), {}, ValueError, "256 is outside .* ranks"),
        (np.full((2, 4, 4), -1), Rules2048(), {}, ValueError, "-1 is outside"),
        (np.full((2, 4, 4), 30), Rules2048(), {}, ValueError, "observation 0 .* total"),
        ([[1] * 7, [1, 1, 0, 1, 1, 1, 1]], DropRules(2, 2), {}, ValueError, "observation 1 .* gap"),
        (
            [[1] * 7, [0, 1, 1, 1, 1, 1, 1]],
            DropRules(2, 2),
            {"depth": 1},
            ValueError,
            "observation 1",
        ),
        ([[1, 0, 0, 0, 1, 0, 1]], DropRules(2, 2), {}, ValueError, "a Now and a Next"),
        (np.ones((2, 4, 4), int), Rules2048(), {"dept": 2}, TypeError, "dept"),
        (np.ones((9, 4, 4), int), Rules2048(), {"time": 0, "threads": 2}, ValueError, "above 0"),
    ],
)
def test_bad_questions_for_values_are_refused(observations, rules, limits, error, message):
    with pytest.raises(error, match=message):
        hint_values(observations, rules, **limits)


def test_a_thread_that_outlives_the_main_one_still_gets_hints():
    script = """
import threading
from dropmerge.rl import DropMergeVectorEnv, hint_values

def teach():
    threading.main_thread().join()
    envs = DropMergeVectorEnv(5)
    observations, _ = envs.reset(seed=0)
    print(envs.hint_actions(depth=1, threads=2).shape, hint_values(observations, envs.rules).shape)

threading.Thread(target=teach).start()
"""
    finished = run_python("-c", script)
    assert (finished.stdout.strip(), finished.stderr) == ("(5,) (5, 5)", "")


def test_a_finished_game_is_advised_action_0():
    envs = under_way(Board("drop", 2, 2), 4, steps=100)
    assert not envs.action_masks().any()
    assert envs.hint_actions().tolist() == [0] * 4


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"depth": 0}, ValueError, "depth must be 1 or more"),
        ({"nodes": 1.5}, TypeError, "nodes must be an integer"),
        ({"threads": 0}, ValueError, "threads must be from 1"),
        ({"evaluator": "strong"}, ValueError, "'strong' is not an evaluator"),
        ({"evaluator": "exact"}, ValueError, "3x3|3×3"),
    ],
)
def test_bad_options_for_the_hint_are_refused(options, error, message):
    with pytest.raises(error, match=message):
        under_way(DROP, 2, steps=1).hint_actions(**options)


def test_ctrl_c_ends_a_long_search_of_a_batch():
    envs = under_way(CLASSIC, 4)
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        envs.hint_actions(depth=40, threads=2)
    assert envs.action_masks()[np.arange(4), envs.hint_actions(depth=1)].all()
