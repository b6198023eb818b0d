"""The neural network for 4x4: what it sees, its chances, its file and its teachers."""

import pytest

from dropmerge import Game2048, Rules2048
from dropmerge._core.engine import ffi, lib
from dropmerge._hints.exact import cache
from dropmerge._training import teachers
from dropmerge._training.learner import Learner

BLOCK = [[16384, 8192, 1024, 4], [4096, 2048, 512, 128], [2, 8, 16, 32], [0, 0, 2, 4]]


def values(board, **options):
    return Game2048.from_board(board).hint(**options).values


def with_walls(board, change):
    return [[change.get(tile, tile) for tile in row] for row in board]


def test_walls_count_by_their_order_and_not_their_value():
    board = [[8192, 4096, 64, 4], [2048, 1024, 32, 8], [2, 8, 16, 2], [0, 0, 2, 4]]
    larger = with_walls(board, {8192: 65536, 4096: 16384})
    swapped = with_walls(board, {8192: 1024, 1024: 8192})
    assert values(board, depth=2) == values(larger, depth=2) != values(swapped, depth=2)


def test_it_keeps_the_corner_block():
    game = Game2048.from_board(BLOCK, seed=1)
    for _ in range(40):
        game.play(game.hint(depth=3).move)
    assert [list(row[:3]) for row in game.board[:2]] == [row[:3] for row in BLOCK[:2]]


def test_it_finishes_a_chain_that_turns_a_corner():
    board = [[8192, 2048, 8, 2], [2048, 32, 4, 2], [16, 8, 2, 0], [4, 2, 0, 0]]
    game = Game2048.from_board(board, seed=1)
    for _ in range(60):
        game.play(game.hint(depth=3).move)
    assert any(4096 in row for row in game.board)


def test_a_further_tile_is_less_likely():
    game = Game2048(seed=1)
    chances = [max(game.hint(target=1 << rank).values.values()) for rank in range(13, 18)]
    assert chances == sorted(chances, reverse=True)
    assert chances[0] > 0.98
    assert chances[-1] < 0.01


def test_the_chance_of_32768_is_near_the_corner_blocks_exact_one():
    # Solved with its walls locked, this board makes its 512 in 71.6% of tries.
    assert max(values(BLOCK, target=32768).values()) == pytest.approx(0.716, abs=0.03)


def test_it_takes_a_win_at_once():
    hint = Game2048.from_board([[1024, 1024, 4, 0], [8, 2, 0, 0], [0] * 4, [0] * 4]).hint(
        target=2048
    )
    assert (hint.move.name in ("LEFT", "RIGHT"), hint.values[hint.move]) == (True, 1)


def trained_file(path, endgames=None):
    learner = Learner(Rules2048())
    actor = learner.new_actor(endgames)
    learner.learn(actor, key=1, moves=12_000, progress=0.01)
    path.write_bytes(learner.evaluator_file(""))
    return path


def test_a_short_training_writes_a_file_that_plays(tmp_path):
    hint = Game2048.from_board(BLOCK).hint(evaluator=trained_file(tmp_path / "a.dmev"), depth=1)
    assert hint.unit == "safety"
    assert len(set(hint.values.values())) == len(hint.values) > 1


def test_endgames_are_solved_once_and_change_what_is_learnt(tmp_path, monkeypatch):
    monkeypatch.setenv(cache.CACHE_VARIABLE, str(tmp_path))
    small = {lib.DM_SIX_TO_512: (teachers._ENDGAMES[lib.DM_SIX_TO_512][0], 8)}
    monkeypatch.setattr(teachers, "_ENDGAMES", small)
    monkeypatch.setattr(teachers, "_OVERRUN", 16)
    monkeypatch.setattr(teachers, "_BYTES_WHILE_SOLVING", 0)
    steps = []
    endgames = teachers.Teachers(Rules2048(), 1, lambda *step: steps.append(step))
    assert steps
    teachers.Teachers(Rules2048(), 1, lambda *_: pytest.fail("it was solved again"))

    # Past its last total the small table calls every board lost, which no lookahead would say.
    layers = ffi.new("dm_layer[]", 256)
    endgames.core[lib.DM_SIX_TO_512].layers = layers
    endgames.core[lib.DM_SIX_TO_512].layer_count = len(layers)
    taught, alone = trained_file(tmp_path / "t.dmev", endgames), trained_file(tmp_path / "a.dmev")
    assert taught.read_bytes() != alone.read_bytes()
