"""Every pattern of equal, unequal and empty cells in a line slides as the reference says."""

import itertools

import pytest

import dropmerge
from dropmerge import Direction, reference
from tests.helpers import LARGEST_TILE


def patterns(size):
    """Lines of 0 (empty) and 1, 2, ... (kinds of tile), with the kinds in order of appearance."""
    for line in itertools.product(range(size + 1), repeat=size):
        kinds = list(dict.fromkeys(filter(None, line)))
        if kinds and kinds == list(range(1, len(kinds) + 1)):
            yield line


def test_no_pattern_is_missing():
    bell_numbers = {3: 15, 4: 52, 5: 203}
    assert {size: 1 + len(list(patterns(size))) for size in bell_numbers} == bell_numbers


@pytest.mark.parametrize("size", [3, 4, 5])
@pytest.mark.parametrize("scale", ["small", "largest"])
def test_every_line_slides_in_every_direction(size, scale):
    rising = [2 << kind for kind in range(size)]
    falling = [LARGEST_TILE[size] >> kind for kind in range(size)]
    values = [0, *(rising if scale == "small" else falling)]
    for number, pattern in enumerate(patterns(size)):
        rows = [[0] * size for _ in range(size)]
        rows[number % size] = [values[kind] for kind in pattern]
        for move in Direction:
            sideways = move in (Direction.LEFT, Direction.RIGHT)
            board = rows if sideways else list(zip(*rows, strict=True))
            games = [module.Game2048.from_board(board, seed=0) for module in (dropmerge, reference)]
            ours, theirs = [(game.play(move), game.board, game.last_turn) for game in games]
            assert ours == theirs
