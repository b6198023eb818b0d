"""The n-tuple network that the first release trained for every board of 2048."""

import lzma

import numpy as np
import pytest

from dropmerge import Direction, Game2048, Rules2048
from dropmerge._training.learner import Learner
from tests.helpers import DATA

STORED = lzma.decompress((DATA / "2048-3x3-v1.dmev.xz").read_bytes())
WHOLE_BOARD_WEIGHTS = 1 << 23


def test_a_released_file_gives_the_released_values_and_no_chances(out):
    out.write_bytes(STORED)
    game = Game2048.from_board([[16, 8, 2], [4, 2, 0], [2, 0, 0]])
    released = {Direction.RIGHT: 60.33333206176758, Direction.DOWN: 75.33333587646484}
    assert game.hint(depth=2, evaluator=out).values == released
    with pytest.raises(ValueError, match=r"no chances.*'dropmerge train 2048 --size 3x3 "):
        game.hint(target=64, evaluator=out)


def test_a_released_checkpoint_goes_on(train, out, checkpoint):
    checkpoint.write_bytes(lzma.decompress((DATA / "2048-3x3-v1.dmev.checkpoint.xz").read_bytes()))
    assert train("3x3", None, game="2048").status == 0
    assert out.read_bytes() == STORED
    assert train("3x3", 2000, "--json", game="2048").json["resumed_at"] == 1000
    assert out.read_bytes() != STORED


def test_whole_boards_are_learnt_only_after_the_tuples():
    learner = Learner(Rules2048(3, 3))
    learner.start(network=1)
    actor = learner.new_actor()
    weights = np.frombuffer(learner.state, np.float32)[-WHOLE_BOARD_WEIGHTS:]
    learner.learn(actor, key=1, moves=5000, progress=0.2)
    assert not weights.any()
    learner.learn(actor, key=2, moves=5000, progress=0.3)
    assert 1000 < np.count_nonzero(weights) <= 5000
