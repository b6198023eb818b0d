"""Copies and pickles, taken in the middle of a game."""

import copy
import math
import pickle

import pytest

from dropmerge._core import engine
from dropmerge.rl import Game2048Env
from tests.helpers import DATA
from tests.rl.helpers import CLASSIC, DROP, HOUSES, make, make_vector, plain, play_randomly

KINDS = {
    "single 2048": lambda: make(CLASSIC),
    "single drop": lambda: make(DROP, max_refusals=7, render_mode="ansi"),
    "vector 2048": lambda: make_vector(CLASSIC, 3, max_episode_steps=25, copy=False),
    "vector drop": lambda: make_vector(DROP, 3, autoreset_mode="SameStep"),
}
every_kind = pytest.mark.parametrize("kind", KINDS)


def mid_game(kind):
    env = KINDS[kind]()
    env.reset(seed=482137)
    play_randomly(env, 20)
    return env


def future(env):
    return play_randomly(env, 90), plain(env.reset()), env.metadata, env.render_mode


def through_pickle(env):
    return pickle.loads(pickle.dumps(env))


@every_kind
@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, through_pickle])
def test_a_copy_has_the_same_future_and_leaves_the_original_alone(kind, duplicate):
    env = mid_game(kind)
    assert future(duplicate(env)) == future(env) == future(mid_game(kind))


@every_kind
def test_a_copy_can_be_taken_before_the_first_reset(kind):
    env = KINDS[kind]()
    assert plain(through_pickle(env).reset(seed=1)) == plain(env.reset(seed=1))


def test_a_pickle_goes_on_under_the_other_code_path(monkeypatch):
    env = mid_game("vector 2048")
    monkeypatch.setattr(engine, "ENGINE", engine.new_engine(portable=True))
    assert future(through_pickle(env)) == future(env)


class Labelled(Game2048Env):
    def __init__(self, label):
        super().__init__(size=3)
        self.label = label


def test_a_subclass_keeps_its_own_attributes():
    twin = copy.deepcopy(Labelled("mine"))
    assert (type(twin), twin.label, twin.reset()[0].shape) == (Labelled, "mine", (3, 3))


@every_kind
def test_the_first_releases_pickles_open(kind):
    stored = pickle.loads((DATA / "environments-v1.pickle").read_bytes())
    old, new = future(stored[kind]), future(mid_game(kind))
    assert without_scores(old) == without_scores(new)


def without_scores(result):
    if isinstance(result, dict):
        return {key: without_scores(value) for key, value in result.items() if key != "score"}
    return list(map(without_scores, result)) if isinstance(result, list | tuple) else result


def test_the_first_releases_pickles_know_scores_from_their_next_episode_on():
    env = pickle.loads((DATA / "environments-v1.pickle").read_bytes())["single 2048"]
    assert math.isnan(env.step(0)[-1]["score"])
    env.reset()
    steps = play_randomly(env, 20)
    assert steps[-1][-1]["score"] == sum(reward for _, reward, *_ in steps)


@pytest.mark.parametrize("house", HOUSES, ids=str)
def test_a_pickle_keeps_the_house_rules(house):
    envs = make_vector(house, 2)
    envs.reset(seed=0)
    twin = through_pickle(envs)
    assert (twin.rules, future(twin)) == (house.rules, future(envs))


def test_a_later_releases_pickle_says_to_upgrade():
    env = make(CLASSIC)
    with pytest.raises(ValueError, match="upgrade"):
        env.__setstate__(env.__getstate__() | {"version": 3})
