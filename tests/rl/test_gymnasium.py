"""The environments keep Gymnasium's contract, and work under its wrappers."""

import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode

from tests.helpers import STANDARD_BOARDS, run_python
from tests.rl.helpers import (
    CLASSIC,
    DROP,
    HOUSES,
    LARGE,
    make,
    make_vector,
    plain,
    random_legal,
    spec_of,
)

both_games = pytest.mark.parametrize("board", [CLASSIC, DROP], ids=str)
every_mode = pytest.mark.parametrize("mode", AutoresetMode, ids=lambda mode: mode.value)


@pytest.mark.parametrize("board", [*STANDARD_BOARDS, *HOUSES, LARGE], ids=str)
def test_check_env_has_nothing_to_say(board):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(board))


def synchronous(board, count, mode, **options):
    """Gymnasium's own vector environment, around our single ones."""
    return gymnasium.make_vec(
        **spec_of(board),
        num_envs=count,
        vectorization_mode="sync",
        vector_kwargs={"autoreset_mode": mode},
        **options,
    )


def without_absent(info):
    """Only the entries that their ``_key`` marks as present mean anything."""
    return {
        key: without_absent(value)
        if isinstance(value, dict)
        else plain(value[info.get(f"_{key}", ...)])
        for key, value in info.items()
        if not key.startswith("_") and key != "t"  # An episode's time is never the same.
    }


def with_last_results_only(info, ended):
    """A single environment tells its result at every step, a vector one only at the last."""
    for key in {"score", "max_tile"} & info.keys():
        info[f"_{key}"] &= ended
        if not info[f"_{key}"].any():
            del info[key]
    return info


def assert_alike(ours, theirs, mode):
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    assert ours.single_observation_space == theirs.single_observation_space
    assert plain(ours.reset(seed=7)) == plain(theirs.reset(seed=7))
    ours.action_space.seed(0)
    endings = 0
    for _ in range(120):
        actions = ours.action_space.sample()
        (*our_arrays, our_info), (*arrays, info) = ours.step(actions), theirs.step(actions)
        assert plain(tuple(our_arrays)) == plain(tuple(arrays))
        ended = arrays[2] | arrays[3]
        assert without_absent(our_info) == without_absent(with_last_results_only(info, ended))
        endings += ended.sum()
        if mode is AutoresetMode.DISABLED and ended.any():
            first, second = (envs.reset(options={"reset_mask": ended}) for envs in (ours, theirs))
            assert plain(first[0]) == plain(second[0])
            assert without_absent(first[1]) == without_absent(second[1])
    assert endings


@both_games
@every_mode
@pytest.mark.parametrize("limits", [{}, {"max_episode_steps": 20}, {"max_refusals": 2}], ids=str)
def test_the_native_vector_environment_is_like_gymnasiums_own(board, mode, limits, path):
    ours = make_vector(board, 5, autoreset_mode=mode, **limits)
    assert_alike(ours, synchronous(board, 5, mode, **limits), mode)


def flattened_and_normalised(envs):
    flat = wrappers.vector.FlattenObservation(envs)
    return wrappers.vector.NormalizeObservation(wrappers.vector.DtypeObservation(flat, np.float32))


@both_games
@pytest.mark.parametrize("copy", [True, False])
@pytest.mark.parametrize(
    "wrap",
    [
        wrappers.vector.RecordEpisodeStatistics,
        wrappers.vector.NormalizeReward,
        lambda envs: wrappers.vector.ClipReward(envs, 0, 8),
        lambda envs: wrappers.vector.VectorizeTransformObservation(
            envs, wrappers.TransformObservation, func=np.flip, observation_space=None
        ),
        flattened_and_normalised,
    ],
)
def test_vector_wrappers_give_what_they_give_on_gymnasiums_own(board, copy, wrap):
    mode = AutoresetMode.NEXT_STEP
    assert_alike(wrap(make_vector(board, 5, copy=copy)), wrap(synchronous(board, 5, mode)), mode)


def test_the_info_splits_into_a_list():
    envs = make_vector(CLASSIC, 2, autoreset_mode="SameStep", max_episode_steps=1)
    envs = wrappers.vector.DictInfoToList(envs)
    envs.reset(seed=5)
    *_, infos = envs.step([0, 0])
    assert [info["final_info"]["seed"] for info in infos] == [5, 6]


@both_games
def test_a_stack_of_single_wrappers_reports_the_games_score(board):
    env = wrappers.FlattenObservation(make(board, max_episode_steps=30))
    env = wrappers.RecordEpisodeStatistics(wrappers.FrameStackObservation(env, 2))
    _, info = env.reset(seed=3)
    game, random, truncated = board.new(3), np.random.default_rng(0), False
    while not truncated:
        action = random_legal(random, env.get_wrapper_attr("action_masks")())
        game.play(env.unwrapped.action_to_move(action))
        observation, _, _, truncated, info = env.step(action)
        assert observation in env.observation_space
    assert (info["episode"]["r"], info["episode"]["l"]) == (game.score, 30)
    assert (info["score"], info["max_tile"]) == (game.score, game.max_tile)


@both_games
def test_the_spaces_sample_through_the_mask(board):
    env, envs = make(board), make_vector(board, 40)
    mask, masks = env.reset(seed=0)[1]["action_mask"], envs.reset(seed=0)[1]["action_mask"]
    assert mask[env.action_space.sample(mask)]
    assert masks[np.arange(40), envs.action_space.sample(tuple(masks))].all()
    assert envs.observation_space.sample() in envs.observation_space


def test_worker_processes_play_the_same_games():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # Other tests leave threads running.
        envs = gymnasium.make_vec(**spec_of(DROP), num_envs=2, vectorization_mode="async")
    try:
        assert_alike(make_vector(DROP, 2), envs, AutoresetMode.NEXT_STEP)
    finally:
        envs.close()


def test_a_missing_extra_says_how_to_install_it():
    script = "import sys; sys.modules['gymnasium'] = None; import dropmerge.rl"
    assert "pip install '.[rl]'" in run_python("-c", script).stderr
