"""The rules of 2048, on the engine and on the reference."""

import pytest

from dropmerge import Direction, reference
from tests.helpers import LARGEST_TILE, play_randomly, snapshot, tiles, top_row

UP, RIGHT, DOWN, LEFT = Direction
STUCK = [[2, 4, 2], [4, 2, 4], [2, 4, 2]]


def test_directions_are_numbered_clockwise_from_up():
    assert [(move.name, move) for move in Direction] == [
        ("UP", 0),
        ("RIGHT", 1),
        ("DOWN", 2),
        ("LEFT", 3),
    ]


@pytest.mark.parametrize(("size", "target"), [(3, 512), (4, 2048), (5, 2048)])
def test_a_game_opens_with_two_tiles(Game2048, size, target):
    game = Game2048(size=size, seed=1)
    assert (game.size, game.target, game.is_won) == (size, target, False)
    assert [len(row) for row in game.board] == [size] * size
    assert sorted(tiles(game)) in ([2, 2], [2, 4], [4, 4])


def test_the_default_board_is_4x4(Game2048):
    assert Game2048().size == 4


@pytest.mark.parametrize(
    ("row", "move", "slid", "points"),
    [
        ((2, 2, 2, 2), "left", (4, 4, 0, 0), 8),
        ((4, 4, 2, 2), "left", (8, 4, 0, 0), 12),
        ((4, 4, 2, 2), "right", (0, 0, 8, 4), 12),
        ((2, 0, 0, 2), "left", (4, 0, 0, 0), 4),
        ((0, 2, 4, 2), "left", (2, 4, 2, 0), 0),
        ((2, 2, 2, 2, 2), "right", (0, 0, 2, 4, 4), 8),
    ],
)
def test_a_row_slides_and_scores_the_tiles_that_it_makes(Game2048, row, move, slid, points):
    game = Game2048.from_board(top_row(row))
    assert game.play(move, spawn=(2, 2, 2))
    assert (game.board[0], game.score) == (slid, points)


@pytest.mark.parametrize(
    ("name", "cell"), [("up", (0, 1)), ("right", (1, 2)), ("down", (2, 1)), ("left", (1, 0))]
)
def test_a_move_is_a_name_a_direction_or_its_number(Game2048, name, cell):
    direction = Direction[name.upper()]
    for move in name, direction, int(direction):
        game = Game2048.from_board([[0, 0, 0], [0, 8, 0], [0, 0, 0]])
        assert game.play(move) is True
        assert game.board[cell[0]][cell[1]] == 8
        assert game.history[0] is direction


def test_a_game_from_a_board_goes_on_with_draw_2(Game2048):
    numbered = Game2048(seed=482137)
    given = Game2048.from_board(numbered.board, seed=482137)
    expected = snapshot(play_randomly(numbered, 30)) | {"is_as_dealt": False}
    assert snapshot(play_randomly(given, 30)) == expected


def test_a_spawn_given_by_hand_uses_up_its_draw(Game2048):
    game = Game2048.from_board(top_row([0, 0, 8]), seed=5)
    game.play("left", spawn=(0, 1, 4))
    assert game.board == ((8, 4, 0), (0, 0, 0), (0, 0, 0))
    game.play("down")
    a, b = reference.draw(5, 0, 3)
    empties = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (2, 2)]
    value = 4 if reference.pick(b, 10) == 0 else 2
    assert game.last_turn.new_tile == (empties[reference.pick(a, 7)], value)


def test_a_spawn_may_take_a_cell_that_the_move_vacates_but_not_one_that_it_fills(Game2048):
    game = Game2048.from_board(top_row([0, 0, 8]))
    with pytest.raises(ValueError, match="spawn"):
        game.play("left", spawn=(0, 0, 2))
    assert game.play("left", spawn=(0, 2, 2))
    assert game.board[0] == (8, 0, 2)


@pytest.mark.parametrize(("size", "target"), [(3, 512), (4, 2048), (5, 2048)])
def test_the_target_wins_and_play_goes_on(Game2048, size, target):
    game = Game2048.from_board(top_row([target // 2] * 2 + [0] * (size - 2)))
    assert not game.is_won
    game.play("left")
    assert (game.is_won, game.is_over) == (True, False)
    assert game.play("right")
    assert game.is_won


def test_a_tile_beyond_the_target_also_wins(Game2048):
    assert Game2048.from_board(top_row([1024, 0, 0])).is_won


def test_the_game_is_over_when_no_direction_changes_the_board(Game2048):
    game = Game2048.from_board(STUCK)
    assert (game.is_over, game.legal_moves) == (True, ())
    assert not any(game.play(move) for move in Direction)


@pytest.mark.parametrize("size", [3, 4, 5])
def test_a_full_snake_folds_into_the_largest_tile(Game2048, size):
    path = [LARGEST_TILE[size] >> step for step in range(1, size * size)] + [4]
    rows = [path[row * size : (row + 1) * size][:: -1 if row % 2 else 1] for row in range(size)]
    game = Game2048.from_board(rows, seed=0)
    for row in reversed(range(size)):
        for _ in range(size - 1):
            assert game.play("right" if row % 2 else "left")
        if row:
            assert game.play("up")
    assert game.board[0][0] == game.max_tile == LARGEST_TILE[size]


def test_undo_reaches_back_24_moves(Game2048):
    game = Game2048(size=5, seed=3)
    past = []
    for played in range(100):
        assert game.undos_left == min(played, 24)
        past.append((game.board, game.score, game.move_count, game.last_turn))
        play_randomly(game, 1, seed=played)
    for left in reversed(range(24)):
        assert game.undo() is True
        assert (game.board, game.score, game.move_count, game.last_turn) == past.pop()
        assert game.undos_left == left
    assert game.undo() is False
    assert game.move_count == 76


def test_a_move_after_undo_can_be_undone(Game2048):
    game = play_randomly(Game2048(seed=3), 30)
    while game.undo():
        pass
    play_randomly(game, 1)
    assert (game.undos_left, game.undo(), game.undo(), game.move_count) == (1, True, False, 6)


def test_a_turn_tells_how_to_animate_the_move(Game2048):
    game = Game2048.from_board([[2, 2, 4, 4], [0, 8, 0, 0], [0, 0, 0, 16], [0, 0, 0, 0]])
    game.play("right", spawn=(3, 0, 4))
    turn = game.last_turn
    assert (turn.move, turn.points, turn.earned_discard) == (RIGHT, 12, False)
    assert [(slide.source, slide.target, slide.value) for slide in turn.slides] == [
        ((0, 2), (0, 3), 4),
        ((0, 1), (0, 2), 2),
        ((0, 0), (0, 2), 2),
        ((1, 1), (1, 3), 8),
    ]
    assert [(merge.cell, merge.value) for merge in turn.merges] == [((0, 3), 8), ((0, 2), 4)]
    assert (turn.new_tile.cell, turn.new_tile.value) == ((3, 0), 4)


@pytest.mark.parametrize("size", [3, 4, 5])
def test_turns_alone_redraw_a_whole_game(Game2048, size):
    game = Game2048(size=size, seed=8)
    cells = {(r, c): tile for r, row in enumerate(game.board) for c, tile in enumerate(row) if tile}
    while not game.is_over and game.move_count < 150:
        turn = play_randomly(game, 1, seed=game.move_count).last_turn
        for slide in turn.slides:
            assert cells.pop(slide.source) == slide.value
        cells.update((slide.target, slide.value) for slide in turn.slides)
        cells.update([*turn.merges, turn.new_tile])
    assert game.board == tuple(
        tuple(cells.get((r, c), 0) for c in range(size)) for r in range(size)
    )


def test_outcomes_are_a_2_or_a_4_in_each_empty_cell(Game2048):
    game = Game2048.from_board([[2, 2, 8], [16, 32, 64], [0, 8, 16]])
    after, points = game.position.afterstate("left")
    assert (after.board, points) == (((4, 8, 0), (16, 32, 64), (8, 16, 0)), 4)
    assert [(p.board[0][2], p.board[2][2], odds) for p, odds in after.outcomes()] == [
        (2, 0, pytest.approx(0.45)),
        (4, 0, pytest.approx(0.05)),
        (0, 2, pytest.approx(0.45)),
        (0, 4, pytest.approx(0.05)),
    ]
