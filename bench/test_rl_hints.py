"""The hint for whole arrays of observations."""

import pytest

from dropmerge.rl import hint_values
from tests.rl.helpers import CLASSIC, DROP, make_vector

GAMES = 2048

both_games = pytest.mark.parametrize("board", [CLASSIC, DROP], ids=str)


def under_way(board, games):
    envs = make_vector(board, games)
    envs.reset(seed=0)
    for _ in range(200):
        observations, *_ = envs.step(envs.hint_actions(depth=1))
    return envs, observations


@both_games
@pytest.mark.parametrize(("depth", "games"), [(1, GAMES), (2, GAMES), (None, GAMES // 16)])
def test_values_against_actions(board, depth, games, race, target):
    envs, observations = under_way(board, games)
    values, actions = race(
        lambda: len(hint_values(observations, envs.rules, depth=depth)),
        lambda: len(envs.hint_actions(depth=depth)),
    )
    what = f"time of hint_values against hint_actions, {board}, depth {depth}"
    target(what, actions / values, at_most=1.2, unit="×", detail=f"{values:,.0f} a second")


@both_games
def test_values_on_two_threads(board, race, target):
    envs, observations = under_way(board, GAMES // 4)
    two, one = race(
        lambda: len(hint_values(observations, envs.rules, threads=2)),
        lambda: len(hint_values(observations, envs.rules)),
    )
    target(f"hint_values on two threads, {board}", two / one, at_least=1.8, unit="×")
