"""The neural network for 3x3: its values beside the exact ones, and its teachers."""

import pytest

from dropmerge import Game2048, Rules2048, solve
from dropmerge._hints.exact import cache
from dropmerge._training import teachers
from dropmerge._training.learner import Learner
from tests.helpers import play_randomly

BEST_EXPECTED_SCORE = 5468.49
BEST_CHANCE_OF_512 = 0.7368


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv(cache.CACHE_VARIABLE, str(tmp_path))


def best_value(game, **options):
    return max(game.hint(**options).values.values())


@pytest.mark.parametrize("seed", range(5))
def test_an_opening_is_worth_what_perfect_play_makes_of_it(seed):
    game = Game2048(3, seed=seed)
    assert best_value(game, depth=1) == pytest.approx(BEST_EXPECTED_SCORE, rel=0.005)
    assert best_value(game, target=512) == pytest.approx(BEST_CHANCE_OF_512, abs=0.005)
    assert best_value(game, target=2048) == 0


@pytest.mark.usefixtures("own_cache")
def test_chances_on_careless_boards_are_near_the_exact_ones():
    solve(Rules2048(3, 3), target=64)
    games = (play_randomly(Game2048(3, seed=seed), 32) for seed in range(600))
    pairs = [
        (best_value(game, target=64), best_value(game, target=64, evaluator="exact"))
        for game in games
        if not game.is_over and game.max_tile < 64
    ]
    assert sum(exact < 0.95 for _, exact in pairs) > 10
    errors = [abs(ours - exact) for ours, exact in pairs]
    assert sum(errors) / len(errors) < 0.003
    assert max(errors) < 0.1


def test_typed_tiles_beyond_any_games_are_merged():
    game = Game2048.from_board([[4096, 2048, 0], [2, 0, 2048], [0, 4, 0]], seed=1)
    assert best_value(game, target=8192) > 0.5
    for _ in range(8):
        game.play(game.hint().move)
    assert game.max_tile == 8192


@pytest.mark.usefixtures("own_cache")
def test_a_teacher_is_learnt_from_sooner_than_lookahead(tmp_path, monkeypatch):
    monkeypatch.setattr(teachers, "_TARGETS_3X3", {2: 64})  # The others take too long to solve.

    def chance_of_64(taught_by):
        learner = Learner(Rules2048(3, 3))
        learner.learn(learner.new_actor(taught_by), key=1, moves=30_000, progress=0)
        (path := tmp_path / f"{bool(taught_by)}.dmev").write_bytes(learner.evaluator_file(""))
        return best_value(Game2048(3, seed=1), depth=1, target=64, evaluator=path)

    assert chance_of_64(teachers.Teachers(Rules2048(3, 3), 1, lambda *_: None)) > 0.95
    assert chance_of_64(None) < 0.9
