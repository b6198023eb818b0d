"""Each shipped evaluator holds a floor of play, so a weaker file cannot pass on a new signature.

At depth 1 the evaluator alone chooses the moves, and the games are quick. They are the same on
every machine. Each floor is a little below the mean that the file scores in them.
"""

import pytest

from dropmerge import evaluate
from tests.helpers import STANDARD_BOARDS

# The games, the tile that stops one, and the least mean score
FLOORS = {
    "2048-3x3": (200, None, 4800),
    "2048-4x4": (16, 8192, 70_000),
    "2048-5x5": (4, 16384, 200_000),
    "drop-3x5": (400, None, 6100),
    "drop-4x6": (200, None, 33_000),
    "drop-5x7": (100, None, 145_000),
}


@pytest.mark.parametrize("board", STANDARD_BOARDS, ids=str)
def test_the_shipped_evaluator_is_above_its_floor_and_the_compact_one_is_not(board):
    games, until, floor = FLOORS[str(board)]

    def mean_score(evaluator):
        def player(position):
            return position.hint(depth=1, evaluator=evaluator).move

        seeds = range(1_000_000, 1_000_000 + games)
        return evaluate(player, board.new, seeds, until=until).mean_score

    assert mean_score("trained") >= floor > mean_score("compact")
