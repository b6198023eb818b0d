"""2048's networks: their symmetry, and the chances on 5x5."""

import numpy as np
import pytest

from dropmerge import Game2048, Rules2048, read_board, train
from tests.helpers import play_randomly


@pytest.mark.parametrize("size", [3, 4, 5])
def test_mirror_images_have_one_value(size):
    for seed in range(10):
        board = np.array(play_randomly(Game2048(size, seed=seed), 6).board)
        images = [np.rot90(side, turns) for side in (board, board.T) for turns in range(4)]
        hints = [Game2048.from_board(image).hint(depth=1) for image in images]
        assert len({tuple(sorted(hint.values.values())) for hint in hints}) == 1


def best_chance(game, target, **options):
    return max(game.hint(target=target, **options).values.values())


def test_on_5x5_a_further_tile_is_less_likely():
    chances = [best_chance(Game2048(5, seed=1), 1 << rank) for rank in range(11, 31)]
    assert chances == sorted(chances, reverse=True)
    assert chances[0] > 0.99
    assert chances[-1] < 0.001


def test_on_5x5_a_move_that_may_end_the_game_has_less_chance():
    rows = "2 4 8 16 32/64 128 256 512 2/4 8 16 32 64/128 256 512 8 16/4 32 64 128 ."
    hint = Game2048.from_board(read_board(rows)).hint(target=2048)
    assert max(hint.risk.values()) > 0.1
    assert all(hint.values[move] <= 1 - risk + 1e-3 for move, risk in hint.risk.items())


def test_a_short_training_for_5x5_promises_little(tmp_path):
    short = train(Rules2048(5, 5), tmp_path / "short.dmev", moves=20_000, threads=1).out
    game = Game2048(5, seed=1)
    assert best_chance(game, 65536, evaluator=short) < 0.5 < best_chance(game, 65536)
