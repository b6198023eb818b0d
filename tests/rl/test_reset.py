"""Seeds, and starts from a given position."""

import copy

import gymnasium
import numpy as np
import pytest

from dropmerge import DropMerge, Game2048, Rules2048
from tests import helpers
from tests.rl.helpers import (
    CLASSIC,
    DROP,
    House,
    episode_number,
    make,
    make_vector,
    observation_of,
    plain,
    play_randomly,
)

OVER = Game2048.from_board([[2, 4, 2, 4], [4, 2, 4, 2]] * 2)


def seeds_after(result):
    return plain(result[1]["seed"])


def test_a_seed_is_taken_modulo_2_to_the_32():
    assert seeds_after(make(CLASSIC).reset(seed=2**64 + 5)) == 5
    assert seeds_after(make_vector(CLASSIC, 3).reset(seed=2**33 - 1)) == [2**32 - 1, 0, 1]
    assert seeds_after(make_vector(CLASSIC, 2).reset(seed=np.uint32(9))) == [9, 10]


def test_a_game_without_a_seed_goes_on_to_its_next_episode():
    envs = make_vector(DROP, 2)
    assert seeds_after(envs.reset(seed=np.array([30, 20]))) == [30, 20]
    assert seeds_after(envs.reset(seed=[None, 5])) == [episode_number(30, 1), 5]
    assert seeds_after(envs.reset()) == [episode_number(30, 2), episode_number(5, 1)]


def test_unseeded_games_differ_and_still_tell_their_numbers():
    (observation, info), (observations, infos) = make(DROP).reset(), make_vector(DROP, 8).reset()
    seeds = [info["seed"], *infos["seed"]]
    assert len({*seeds, seeds_after(make(DROP).reset())}) == 10
    openings = [observation_of(DROP.new(seed)) for seed in seeds]
    assert [observation.tolist(), *observations.tolist()] == openings


def test_a_reset_mask_leaves_the_other_games_alone():
    envs = make_vector(CLASSIC, 3)
    envs.reset(seed=0)
    *_, (before, *_) = play_randomly(envs, 5)
    observations, info = envs.reset(seed=10, options={"reset_mask": [False, True, False]})
    assert observations.tolist() == [before[0], observation_of(CLASSIC.new(11)), before[2]]
    assert info["seed"].tolist() == [0, 11, 2]


def test_the_masks_in_the_info_are_copies_of_the_reset_mask():
    envs, chosen = make_vector(CLASSIC, 3), np.array([False, True, False])
    envs.reset(seed=0)
    _, info = envs.reset(options={"reset_mask": chosen})
    assert info["_seed"].tolist() == info["_action_mask"].tolist() == [False, True, False]
    info["_seed"][:] = False
    assert chosen[1]
    assert info["_action_mask"][1]


@pytest.mark.parametrize("new", [make, lambda board: make_vector(board, 2)], ids=["one", "many"])
def test_a_new_generator_numbers_the_next_reset_as_it_would_the_first(new):
    fresh, used = new(DROP), new(DROP)
    used.reset(seed=1)
    for env in fresh, used:
        env.np_random = np.random.default_rng(5)
    twin = copy.deepcopy(used)
    first = seeds_after(fresh.reset())
    assert seeds_after(used.reset()) == seeds_after(twin.reset()) == first
    assert np.ravel(seeds_after(used.reset()))[0] == episode_number(np.ravel(first).item(0), 1)


def test_a_seed_outranks_a_new_generator():
    env = gymnasium.wrappers.TimeLimit(make(DROP), 9)
    env.np_random = np.random.default_rng(5)
    assert seeds_after(env.reset(seed=3)) == 3
    assert seeds_after(env.reset()) == episode_number(3, 1)


def test_each_game_takes_a_number_from_a_new_generator_at_its_own_next_reset():
    envs, twin = make_vector(DROP, 2), np.random.default_rng(5)
    envs.reset(seed=0)
    envs.np_random = np.random.default_rng(5)
    (first, _), (_, second) = twin.integers(2**32, size=(2, 2), dtype=np.uint32).tolist()
    assert seeds_after(envs.reset(options={"reset_mask": [True, False]})) == [first, 1]
    assert seeds_after(envs.reset()) == [episode_number(first, 1), second]


def test_a_start_from_other_rules_on_the_same_board_plays_on_under_the_environments():
    house = House(Rules2048(fours=100))
    env = make(house)
    env.reset(options={"position": CLASSIC.new(1)})
    assert (env.position.board, env.position.rules) == (CLASSIC.new(1).board, house.rules)


def test_a_game_its_position_and_its_observation_are_the_same_start(board):
    game = helpers.play_randomly(board.new(1), 8)
    starts = {"position": game}, {"position": game.position}, {"observation": observation_of(game)}
    futures = []
    for options in starts:
        env, envs = make(board), make_vector(board, 3)
        env.reset(seed=4, options=options)
        envs.reset(seed=4, options=options)
        assert (env.position, *envs.positions) == (game.position,) * 4
        futures.append((play_randomly(env, 5), play_randomly(envs, 5)))
    assert futures[0] == futures[1] == futures[2]


def test_starts_of_games_that_are_not_reset_are_ignored():
    envs = make_vector(CLASSIC, 2)
    before, _ = envs.reset(seed=0)
    game = CLASSIC.new(77)
    observations, _ = envs.reset(options={"position": [OVER, game], "reset_mask": [False, True]})
    assert observations.tolist() == [before[0].tolist(), observation_of(game)]


@pytest.mark.parametrize(
    ("board", "seed", "options", "error", "message"),
    [
        (CLASSIC, -1, None, ValueError, "seed must be 0 or more, not -1"),
        (CLASSIC, 1.5, None, TypeError, "seed must be an integer"),
        (CLASSIC, 9, [], TypeError, "options must be a dict"),
        (CLASSIC, 9, {"board": 1}, ValueError, "'board' is not an option.* 'position'"),
        (CLASSIC, 9, {"position": OVER}, ValueError, "no legal move"),
        (CLASSIC, 9, {"position": OVER.board}, TypeError, "Game2048.from_board"),
        (CLASSIC, 9, {"position": Game2048(3)}, ValueError, "2048 3x3, but .* 2048 4x4"),
        (CLASSIC, 9, {"position": DropMerge()}, ValueError, "Drop Merge 4x6"),
        (CLASSIC, 9, {"position": [Game2048()] * 3}, ValueError, "one position.* not 3"),
        (CLASSIC, 9, {"position": OVER, "observation": 1}, ValueError, "not both"),
        (CLASSIC, 9, {"observation": np.zeros((4, 4), int)}, ValueError, "no legal move"),
        (CLASSIC, 9, {"observation": np.ones((4, 4))}, TypeError, "holds integers"),
        (CLASSIC, 9, {"observation": [1] * 16}, ValueError, r"shape \(4, 4\), not \(16,\)"),
        (CLASSIC, 9, {"observation": np.full((4, 4), 2048)}, ValueError, "2048 is .* ranks"),
        (CLASSIC, 9, {"observation": np.full((4, 4), 30)}, ValueError, r"less than 2\^31"),
        (DROP, 9, {"observation": [0, 1] + [0] * 22 + [1, 1, 1]}, ValueError, "no gaps"),
        (DROP, 9, {"observation": [0] * 24 + [1, 0, 1]}, ValueError, "Now, Next"),
        (DROP, 9, {"observation": [0] * 24 + [1, 1, 100]}, ValueError, "at most 99"),
    ],
)
@pytest.mark.parametrize("new", [make, lambda board: make_vector(board, 2)], ids=["one", "many"])
def test_a_refused_reset_changes_nothing(new, board, seed, options, error, message):
    env, untouched = new(board), new(board)
    assert plain(env.reset(seed=0)) == plain(untouched.reset(seed=0))
    with pytest.raises(error, match=message):
        env.reset(seed=seed, options=options)
    assert play_randomly(env, 3) == play_randomly(untouched, 3)
    assert plain(env.reset()) == plain(untouched.reset())


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"seed": [1]}, ValueError, "each of 2 games, not 1"),
        ({"seed": [1, -2]}, ValueError, "not -2"),
        ({"options": {"reset_mask": [0, 1]}}, TypeError, "array of bools"),
        ({"options": {"reset_mask": [True]}}, ValueError, r"shape \(2,\)"),
        ({"options": {"position": [Game2048(), OVER]}}, ValueError, "from position 1"),
    ],
)
def test_what_is_given_for_each_game_is_checked(arguments, error, message):
    with pytest.raises(error, match=message):
        make_vector(CLASSIC, 2).reset(**arguments)
