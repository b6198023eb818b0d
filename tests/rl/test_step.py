"""Refused actions, malformed ones, and who owns the arrays."""

import itertools

import gymnasium
import numpy as np
import pytest

from dropmerge import DISCARD, Direction, DropMerge, DropRules, Game2048, Rules2048
from tests.helpers import top_row
from tests.rl.helpers import CLASSIC, DROP, make, make_vector, plain, play_randomly

CORNERED = Game2048.from_board(top_row([2, 4, 0, 0]))
BLOCKED = DropMerge.from_stacks([[4, 8] * 3, [], [], []], now=2, next=2, discards=0)
REFUSED = [(CLASSIC, CORNERED, Direction.LEFT), (DROP, BLOCKED, 0), (DROP, BLOCKED, 4)]


@pytest.mark.parametrize(("board", "start", "action"), REFUSED)
def test_a_refused_action_changes_nothing_and_the_100th_in_a_row_truncates(
    board, start, action, path
):
    env, envs = make(board), make_vector(board, 2)
    observation, info = plain(env.reset(seed=0, options={"position": start}))
    observations, infos = plain(envs.reset(seed=0, options={"position": start}))
    for count in range(1, 101):
        last = count == 100
        result = {"score": 0, "max_tile": start.max_tile}
        assert plain(env.step(action)) == [observation, 0, False, last, info | result]
        if last:
            infos |= {key: [value] * 2 for key, value in result.items()}
            infos |= {f"_{key}": [True] * 2 for key in result}
        expected = [observations, [0, 0], [False, False], [last, last], infos]
        assert plain(envs.step([action, action])) == expected


@pytest.mark.parametrize(("limit", "truncations"), [(3, [6]), (None, []), (2**70, [])])
def test_a_move_clears_the_count_of_refusals(limit, truncations, path):
    env, envs = make(DROP, max_refusals=limit), make_vector(DROP, 1, max_refusals=limit)
    env.reset(options={"position": BLOCKED})
    envs.reset(options={"position": BLOCKED})
    actions = list(enumerate([4, 4, 1, 4, 4, 4], 1))
    assert [step for step, action in actions if env.step(action)[3]] == truncations
    assert [step for step, action in actions if envs.step([action])[3][0]] == truncations


def test_a_finished_game_stays_terminated_until_it_is_reset():
    env = make(DROP, max_refusals=2)
    env.reset(seed=0)
    *_, (observation, *_) = play_randomly(env, 300)
    assert plain(env.step(0))[:4] == [observation, 0, True, False]


@pytest.mark.parametrize(
    ("action", "error", "message"),
    [
        (4, ValueError, "from 0 to 3, not 4"),
        (-1, ValueError, "not -1"),
        (256, ValueError, "not 256"),
        (np.int64(2**32), ValueError, "not 4294967296"),
        (2**70, ValueError, "from 0 to 3"),
        (1.0, TypeError, "not 1.0"),
        (True, TypeError, "not True"),
        (None, TypeError, "not None"),
        ("left", TypeError, "move_to_action"),
        ([1], TypeError, r"not \[1\]"),
        (np.array([1]), TypeError, "must be an integer"),
    ],
)
def test_a_malformed_action_is_refused(action, error, message):
    env, untouched = make(CLASSIC), make(CLASSIC)
    assert plain(env.reset(seed=0)) == plain(untouched.reset(seed=0))
    with pytest.raises(error, match=message):
        env.step(action)
    assert play_randomly(env, 3) == play_randomly(untouched, 3)


@pytest.mark.parametrize(
    ("actions", "error", "message"),
    [
        ([0] * 39 + [4], ValueError, r"actions\[39\] must be from 0 to 3, not 4"),
        ([-1] + [0] * 39, ValueError, r"actions\[0\] .* not -1"),
        ([0] * 39 + [256], ValueError, "not 256"),
        ([0] * 39 + [2**70], ValueError, r"actions\[39\]"),
        (np.full(40, -(2**63)), ValueError, "from 0 to 3"),
        (np.full(40, 2**64 - 1, np.uint64), ValueError, "not 18446744073709551615"),
        ([0] * 39, ValueError, r"shape \(40,\).* not \(39,\)"),
        (np.zeros((40, 1), int), ValueError, r"not \(40, 1\)"),
        ([0] * 39 + [[0, 1]], ValueError, "shape"),
        (0, ValueError, "shape"),
        (np.zeros(40), TypeError, "must be an integer, not 0.0"),
        (np.zeros(40, bool), TypeError, "not False"),
        ([0] * 39 + [None], TypeError, r"actions\[39\] .* not None"),
        (["left"] * 40, TypeError, "move_to_action"),
    ],
)
def test_malformed_actions_move_no_game(actions, error, message, path):
    envs, untouched = make_vector(CLASSIC, 40), make_vector(CLASSIC, 40)
    assert plain(envs.reset(seed=0)) == plain(untouched.reset(seed=0))
    with pytest.raises(error, match=message):
        envs.step(actions)
    assert play_randomly(envs, 3) == play_randomly(untouched, 3)


@pytest.mark.parametrize(
    "actions",
    [
        list(Direction),
        range(4),
        np.arange(4, dtype=np.uint8),
        np.arange(4, dtype=">i4"),
        np.arange(4, dtype=object),
        np.arange(4).repeat(2)[::2],
        np.frombuffer(b"\0" + np.arange(4, dtype=np.int64).tobytes(), np.int64, offset=1),
    ],
)
def test_any_kind_of_integers_will_do(actions):
    envs, env = make_vector(CLASSIC, 4), make(CLASSIC)
    envs.reset(seed=0)
    observations, *_ = envs.step(actions)
    for seed, action in enumerate(actions):
        env.reset(seed=seed)
        assert plain(env.step(action)[0]) == plain(observations[seed])


def test_nothing_works_before_the_first_reset():
    env, envs = make(DROP), make_vector(DROP, 2, render_mode="ansi")
    calls = [lambda: env.step(0), lambda: envs.step([0, 0]), lambda: env.position]
    for call in [*calls, env.action_masks, envs.afterstates, envs.hint_actions, envs.render]:
        with pytest.raises(gymnasium.error.ResetNeeded):
            call()


def arrays_in(result):
    if isinstance(result, np.ndarray) and result.dtype != object:
        yield result
    elif isinstance(result, dict | tuple | np.ndarray):
        for part in result.values() if isinstance(result, dict) else result:
            yield from arrays_in(part)


EVERY_KIND = pytest.mark.parametrize(
    "new",
    [
        lambda: make(DROP),
        lambda: make_vector(DROP, 3, max_episode_steps=2),
        lambda: make_vector(DROP, 3, max_episode_steps=2, autoreset_mode="SameStep"),
    ],
    ids=["single", "next step", "same step"],
)


@EVERY_KIND
def test_no_later_step_changes_what_was_returned(new):
    env = new()
    kept = env.reset(seed=0), *(env.step(env.action_space.sample()) for _ in range(3))
    kept += env.action_masks(), env.afterstates()
    before = plain(kept)
    play_randomly(env, 80)
    assert plain(kept) == before


@EVERY_KIND
def test_writing_into_what_was_returned_changes_no_game(new):
    env, untouched = new(), new()
    untouched.reset(seed=0)
    result = env.reset(seed=0)
    for _ in range(5):
        for array in arrays_in((result, env.action_masks())):
            array.fill(0)
        action = env.action_space.sample()
        result = env.step(action)
        assert plain(result) == plain(untouched.step(action))


@EVERY_KIND
def test_no_two_arrays_that_were_returned_share_memory(new):
    env = new()
    results = env.reset(seed=0), *(env.step(env.action_space.sample()) for _ in range(3))
    for one, other in itertools.combinations(arrays_in(results), 2):
        assert not np.shares_memory(one, other)


def test_without_copies_one_array_holds_each_steps_observations():
    envs, copying = make_vector(CLASSIC, 3, copy=False), make_vector(CLASSIC, 3)
    observations, _ = envs.reset(seed=0)
    copying.reset(seed=0)
    observations.fill(255)
    assert envs.step([0, 1, 2])[0] is observations
    assert plain(observations) == plain(copying.step([0, 1, 2])[0])


def test_actions_and_moves_convert_both_ways(board):
    for env in make(board), make_vector(board, 2):
        actions = range(len(board.moves))
        assert tuple(map(env.action_to_move, actions)) == board.moves
        assert list(map(env.move_to_action, board.moves)) == list(actions)
        with pytest.raises(ValueError, match="not -1"):
            env.action_to_move(-1)


def test_a_move_is_anything_that_play_takes():
    assert make(CLASSIC).move_to_action("Left") == 3
    assert make(DROP).move_to_action(DISCARD) == 4
    with pytest.raises(ValueError, match="4 is not a move"):
        make(DROP).move_to_action(4)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"size": 9}, ValueError, "size must be from 2 to 8, not 9"),
        ({"size": 4, "rules": Rules2048()}, ValueError, "leave out size=4"),
        ({"rules": DropRules()}, TypeError, "rules must be a Rules2048"),
        ({"size": "4"}, TypeError, "size must be an integer"),
        ({"num_envs": 0}, ValueError, "num_envs must be from 1"),
        ({"max_refusals": 0}, ValueError, "max_refusals must be 1 or more"),
        ({"max_episode_steps": 1.5}, TypeError, "max_episode_steps must be an integer"),
        ({"autoreset_mode": "never"}, ValueError, "'NextStep', 'SameStep', 'Disabled'"),
        ({"render_mode": "human"}, ValueError, "'ansi', 'rgb_array' or None"),
    ],
)
def test_bad_settings_are_refused(options, error, message):
    with pytest.raises(error, match=message):
        gymnasium.make_vec("dropmerge/2048-v0", **options)
