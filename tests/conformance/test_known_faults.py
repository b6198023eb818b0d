"""Faults that other 2048 libraries have shipped. The cache's is in test_expectimax.py."""

import numpy as np
import pytest

from dropmerge import Direction
from tests.helpers import play_randomly, snapshot, top_row


def slid(Game2048, row, move):
    after, _ = Game2048.from_board(top_row(row)).position.afterstate(move)
    return after.board[0]


def test_a_tile_does_not_merge_twice(Game2048):
    assert slid(Game2048, [2, 2, 4, 8], "left") == (4, 4, 8, 0)
    assert slid(Game2048, [4, 2, 2, 0], "left") == (4, 4, 0, 0)


def test_three_equal_tiles_merge_at_the_wall(Game2048):
    assert slid(Game2048, [2, 2, 2, 0], "left") == (4, 2, 0, 0)
    assert slid(Game2048, [2, 2, 2, 0], "right") == (0, 0, 2, 4)


def test_a_move_that_changes_nothing_spawns_nothing(Game2048):
    game = Game2048.from_board(top_row([2, 4, 0, 0]))
    before = snapshot(game)
    assert (game.play("left"), game.play("up"), game.play("up", spawn=(3, 3, 2))) == (False,) * 3
    assert snapshot(game) == before


def test_legal_moves_take_the_spawn_into_account(Game2048):
    board = [[0, 8, 16], [32, 64, 2], [8, 16, 32]]
    for value, legal in (2, (Direction.UP, Direction.DOWN)), (4, ()):
        game = Game2048.from_board(board)
        assert game.legal_moves == (Direction.UP, Direction.LEFT)
        game.play("left", spawn=(0, 2, value))
        assert game.legal_moves == legal


def test_a_full_board_is_not_lost_while_tiles_can_merge(Game2048):
    game = Game2048.from_board([[2, 4, 8], [16, 32, 64], [128, 256, 256]])
    assert (game.is_over, game.legal_moves) == (False, (Direction.RIGHT, Direction.LEFT))


def test_the_move_that_ends_the_game_can_also_win_it(Game2048):
    game = Game2048.from_board([[256, 256, 8], [4, 16, 32], [8, 4, 8]])
    game.play("left")
    assert (game.is_won, game.is_over) == (True, True)


@pytest.mark.parametrize("size", [3, 4, 5])
@pytest.mark.parametrize("tile", [32768, 65536, 2**29])
def test_large_tiles_merge(Game2048, size, tile):
    game = Game2048.from_board(top_row([tile, tile] + [0] * (size - 2)))
    game.play("left")
    assert game.board[0][0] == game.max_tile == game.score == 2 * tile


@pytest.mark.parametrize("score", [2**31 - 2, 2**32 - 2, 2**52])
def test_a_score_passes_32_bits(Game2048, DropMerge, score):
    game = Game2048.from_board(top_row([2, 2, 0]), score=score)
    drop = DropMerge.from_stacks([[2], []], now=2, next=2, score=score)
    game.play("left")
    drop.play(0)
    assert game.score == drop.score == score + 4


def test_undo_does_not_deal_a_new_tile(board, implementation):
    game = board.new(9, implementation)
    for _ in range(3):
        turn = play_randomly(game, 4).last_turn
        game.undo()
        game.play(turn.move)
        assert game.last_turn == turn


def test_undo_steps_back_across_a_win(Game2048):
    game = Game2048.from_board(top_row([1024, 1024, 0, 0]))
    game.play("left")
    game.play("down")
    assert (game.undo(), game.is_won) == (True, True)
    assert (game.undo(), game.is_won, game.score) == (True, False, 0)
    assert (game.play("right"), game.is_won) == (True, True)


@pytest.mark.parametrize("integer", [np.int8, np.uint8, np.int32, np.int64, np.uint64])
def test_numpy_integers_count_as_integers(Game2048, DropMerge, integer):
    def played(number, array):
        game = Game2048.from_board(array(top_row([64, 64, 0])), seed=number(7), score=number(100))
        game.play(number(3), spawn=array([2, 2, 4]))
        drop = DropMerge.from_stacks(
            array([[64], [2]]), number(64), number(4), rows=number(5), discards=number(2), seed=1
        )
        drop.play(number(0), deal=number(8))
        numbered = Game2048(number(3), number(7)), DropMerge(number(3), number(5), number(7))
        # Unlike ==, repr tells a NumPy integer that leaks out from a plain one.
        return repr([snapshot(each) for each in (game, drop, *numbered)])

    assert played(integer, lambda values: np.array(values, dtype=integer)) == played(int, list)
