"""Afterstates and hints for a whole batch are those of each game's position."""

import _thread
import threading

import numpy as np
import pytest

from tests.helpers import Board
from tests.rl.helpers import CLASSIC, DROP, make, make_vector, observation_of, play_randomly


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
    "options", [{}, {"depth": 2}, {"nodes": 300}, {"depth": 1, "evaluator": "compact"}], ids=str
)
@pytest.mark.parametrize("threads", [1, 3])
def test_the_batchs_hints_are_each_positions_own(board, options, threads):
    envs = under_way(board, 10)
    hints = [position.hint(**options) for position in envs.positions]
    expected = [envs.move_to_action(hint.move) if hint else 0 for hint in hints]
    assert envs.hint_actions(threads=threads, **options).tolist() == expected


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
