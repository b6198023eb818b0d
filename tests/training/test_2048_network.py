"""2048's network: its symmetry, and the weights that 3x3 keeps for whole boards."""

import numpy as np
import pytest

from dropmerge import Game2048, Rules2048
from dropmerge._training.learner import Learner
from tests.helpers import play_randomly

WHOLE_BOARD_WEIGHTS = 1 << 23
BEST_EXPECTED_SCORE = 5468.49


@pytest.mark.parametrize("size", [3, 4, 5])
def test_mirror_images_have_one_value(size):
    for seed in range(10):
        board = np.array(play_randomly(Game2048(size, seed=seed), 6).board)
        images = [np.rot90(side, turns) for side in (board, board.T) for turns in range(4)]
        hints = [Game2048.from_board(image).hint(depth=1) for image in images]
        assert len({tuple(sorted(hint.values.values())) for hint in hints}) == 1


def test_the_shipped_3x3_evaluator_expects_nearly_what_perfect_play_does():
    for seed in range(10):
        expected = max(Game2048(3, seed=seed).hint(depth=1).values.values())
        assert expected == pytest.approx(BEST_EXPECTED_SCORE, rel=0.03)


def test_whole_boards_are_learnt_only_after_the_tuples():
    learner = Learner(Rules2048(3, 3))
    lane = learner.new_lane()
    weights = np.frombuffer(learner.state, np.float32)[-WHOLE_BOARD_WEIGHTS:]
    learner.learn(lane, key=1, moves=5000, progress=0.2)
    assert not weights.any()
    learner.learn(lane, key=2, moves=5000, progress=0.3)
    assert 1000 < np.count_nonzero(weights) <= 5000
