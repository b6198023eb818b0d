"""Separate games are safe on separate threads, and a shared game is never corrupted."""

import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from dropmerge import Game2048, loads
from tests.helpers import shown

THREADS = 4


@pytest.fixture(autouse=True)
def frequent_switches():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(interval)


def test_separate_games_get_the_hints_that_they_get_alone(board):
    def hints(seed):
        game, seen = board.new(seed), []
        for _ in range(12):
            seen.append(game.hint(nodes=3000, evaluator="compact"))
            game.play(seen[-1].move)
        return seen

    with ThreadPoolExecutor(THREADS) as executor:
        assert list(executor.map(hints, range(THREADS))) == list(map(hints, range(THREADS)))


def test_a_shared_game_is_always_a_replay_of_its_history(board):
    game = board.new(1)

    def assert_sound(still):
        replay = board.new(1)
        assert all(replay.play(move) for move in still.history)
        assert (shown(replay), replay.score) == (shown(still), still.score)
        assert (replay.move_count, replay.last_turn) == (still.move_count, still.last_turn)

    def meddle(seed):
        choose = random.Random(seed).choice
        for turn in range(300):
            game.play(choose(board.moves))
            if turn % 7 == 0:
                game.undo()
            if turn % 20 == 0:
                assert_sound(game.copy())
                assert set(game.history) <= set(board.moves)
                game.hint(depth=2, evaluator="compact")
            if game.is_over:
                game.restart()

    with ThreadPoolExecutor(THREADS) as executor:
        list(executor.map(meddle, range(THREADS)))
    assert_sound(game)


def test_no_move_on_a_shared_game_is_lost(board):
    game = board.new(1)

    def accepted(seed):
        return sum(map(game.play, random.Random(seed).choices(board.moves, k=300)))

    with ThreadPoolExecutor(THREADS) as executor:
        assert sum(executor.map(accepted, range(THREADS))) == game.move_count == len(game.history)


def test_a_shared_game_that_is_edited_always_saves_whole():
    game = Game2048(seed=1)

    def meddle(seed):
        rng = random.Random(seed)
        for _ in range(100):
            game.edit(board=[[rng.choice([0, 2, 4]) for _ in range(4)] for _ in range(4)])
            game.play(rng.randrange(4))
            still = game.copy()
            assert loads(still.dumps()) == still
            game.undo() if rng.random() < 0.9 else game.restart()

    with ThreadPoolExecutor(THREADS) as executor:
        list(executor.map(meddle, range(THREADS)))
