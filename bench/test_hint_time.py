"""The compact hint's time at its default amount of work."""

import pytest

from dropmerge import evaluate
from tests.helpers import STANDARD_BOARDS

# A whole game of 5x5 would take many minutes.
LAST_TILE = 32768


@pytest.mark.parametrize("board", STANDARD_BOARDS, ids=str)
def test_compact_hint(benchmark, target, board):
    def player(position):
        return position.hint(evaluator="compact").move

    played = benchmark.pedantic(lambda: evaluate(player, board.new, [1_000_000], until=LAST_TILE))
    milliseconds = 1000 * played.seconds / played.move_count
    detail = f"mean of {played.move_count:,} moves"
    target(f"compact hint on {board}", milliseconds, at_most=1, unit=" ms", detail=detail)
