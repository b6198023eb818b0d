"""Counts of every line of play to a fixed depth. A speed-up must leave each one as it is."""

import pytest

from tests.helpers import STANDARD_BOARDS, play_randomly

# Per board: the random moves that lead to the start, the depth, and the counts.
PERFT = {
    "2048-3x3": (25, 4, (1574, 14, 3408)),
    "2048-4x4": (100, 3, (2606, 0, 9848)),
    "2048-5x5": (289, 3, (5322, 0, 13192)),
    "drop-3x5": (27, 4, (56, 0, 320)),
    "drop-4x6": (49, 4, (288, 18, 1112)),
    "drop-5x7": (88, 4, (960, 40, 8512)),
}


def perft(position, depth):
    """The positions at that depth, the lines that are lost before it, and the points scored."""
    if depth == 0:
        return 1, 0, 0
    positions, lost, points = 0, int(position.is_over), 0
    for move in position.legal_moves:
        after, scored = position.afterstate(move)
        points += scored
        for outcome, _ in after.outcomes():
            below = perft(outcome, depth - 1)
            positions, lost, points = positions + below[0], lost + below[1], points + below[2]
    return positions, lost, points


@pytest.mark.parametrize("board", STANDARD_BOARDS, ids=str)
def test_perft(board, implementation):
    moves, depth, counts = PERFT[str(board)]
    start = play_randomly(board.new(1, implementation), moves).position
    assert perft(start, depth) == counts
