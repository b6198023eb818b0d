"""The engine's games and positions as Python objects. The rules are in conformance/."""

import copy
import datetime
import gc
import inspect
import pickle
import sys

import numpy as np
import pytest

from dropmerge import DISCARD, Direction, DropMerge, Game2048, loads, review
from tests.helpers import (
    BOARDS_2048,
    DROP_BOARDS,
    climb_to_the_final_tile,
    play_randomly,
    snapshot,
    top_row,
)


def with_given_tiles():
    game = Game2048.from_board(top_row([2, 2, 0]), seed=3, score=40)
    game.play("left", spawn=(2, 2, 4))
    drop = DropMerge.from_stacks([[32], []], now=32, next=2, rows=3, discards=0, seed=3, score=9)
    drop.play(0, deal=1024)
    return game, drop


def assert_same_game(game, twin):
    assert twin == game
    for step in (lambda g: g.undo(), lambda g: play_randomly(g, 5), lambda g: g.restart()):
        assert snapshot(twin) == snapshot(game)
        step(twin)
        step(game)
    assert snapshot(twin) == snapshot(game)


COPIERS = [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
copiers = pytest.mark.parametrize("duplicate", COPIERS, ids=["copy", "deepcopy", "pickle"])


@copiers
def test_a_duplicate_goes_on_as_the_original_does(board, duplicate):
    game = play_randomly(board.new(5), 30)
    game.undo()
    game.undo()
    assert_same_game(game, duplicate(game))


@copiers
def test_a_duplicate_keeps_a_given_start_given_tiles_and_the_day(duplicate):
    for game in with_given_tiles():
        assert_same_game(game, duplicate(game))
    day = datetime.date(2028, 2, 29)
    assert duplicate(DropMerge.daily(day=day)).day == day


def test_a_pickle_holds_tiles_beyond_any_start():
    game = climb_to_the_final_tile(DropMerge)
    assert_same_game(game, pickle.loads(pickle.dumps(game)))


def test_games_are_equal_when_number_start_moves_and_undos_are(board):
    game = play_randomly(board.new(5), 4)
    assert game == play_randomly(board.new(5), 4)
    assert game != play_randomly(board.new(5), 3)
    assert game != game.copy(seed=5)
    assert board.new(5) != board.new(6)
    assert game != game.position
    with pytest.raises(TypeError, match="unhashable"):
        hash(game)


def test_games_on_other_boards_differ():
    assert Game2048(3, seed=1) != Game2048(4, seed=1) != DropMerge(4, 4, seed=1)
    assert DropMerge(4, 6, seed=1) != DropMerge(4, 5, seed=1)


def test_a_spent_undo_makes_another_game():
    game = DropMerge(seed=1)
    game.play(0)
    game.undo()
    assert game != DropMerge(seed=1)


def test_history_is_whole_long_after_undo_has_forgotten():
    game, moves = Game2048(size=5, seed=2), []
    while len(moves) < 400:
        moves.append(game.legal_moves[-1])
        game.play(moves[-1])
    assert game.history == tuple(moves)


def test_a_game_prints_as_its_board():
    game = Game2048.from_board([[2, 0, 0], [0, 1024, 0], [0, 0, 16]])
    assert str(game).splitlines() == ["   2    .    .", "   . 1024    .", "   .    .   16"]
    drop = DropMerge.from_stacks([[16, 2], []], now=4, next=8, rows=3)
    assert str(drop).splitlines() == ["now 4, next 8, discards 1", " .  .", " 2  .", "16  ."]
    assert (str(game.position), str(drop.position)) == (str(game), str(drop))


def test_a_position_shows_what_its_game_shows(board):
    names = ["legal_moves", "is_over", "max_tile"]
    if board.game == "2048":
        names += ["board", "size", "target", "is_won"]
    else:
        names += ["stacks", "columns", "rows", "now", "next", "discards_left"]
    for game in play_randomly(board.new(5), 10), play_randomly(board.new(5)):
        for name in names:
            assert getattr(game.position, name) == getattr(game, name)
            with pytest.raises(AttributeError):
                setattr(game.position, name, 0)


@copiers
def test_positions_afterstates_turns_and_hints_are_values(board, duplicate):
    game = play_randomly(board.new(5), 10)
    after, _ = game.position.afterstate(game.legal_moves[0])
    for value in game.position, after, game.last_turn, game.hint(depth=1, evaluator="compact"):
        assert duplicate(value) == value
    assert len({game.position, duplicate(game.position), after, duplicate(after)}) == 2


def test_an_afterstate_is_not_the_position_with_the_same_board():
    after, _ = Game2048.from_board(top_row([0, 0, 2])).position.afterstate("left")
    assert after != Game2048.from_board(after.board).position


def test_every_spelling_of_a_move_plays_and_gives_the_same_afterstate():
    spellings = {
        Game2048: [Direction.LEFT, 3, "left", " Left ", np.int8(3)],
        DropMerge: [DISCARD, "".join(DISCARD), "DISCARD"],
    }
    for new, (plain, *others) in spellings.items():
        model = new(seed=482137)
        start = model.position
        assert model.play(plain)
        for move in others:
            by_place, by_name = new(seed=482137), new(seed=482137)
            assert by_place.play(move) is by_name.play(move=move) is True
            assert by_place == by_name == model
            assert start.afterstate(move) == start.afterstate(move=move) == start.afterstate(plain)


def test_play_has_its_own_signature_and_help():
    assert list(inspect.signature(Game2048().play).parameters) == ["move", "spawn"]
    assert list(inspect.signature(DropMerge().play).parameters) == ["move", "deal"]
    assert DropMerge.play.__doc__.startswith("Drop Now")


def test_a_subclass_can_extend_play():
    class Counted(Game2048):
        tries = 0

        def play(self, move, spawn=None):
            self.tries += 1
            return super().play(move, spawn)

    game = play_randomly(Counted(seed=1), 5)
    assert (game.tries, game.history) == (5, play_randomly(Game2048(seed=1), 5).history)


@pytest.mark.parametrize("kind", [Game2048, DropMerge])
def test_a_game_whose_init_never_ran_raises_and_does_not_crash(kind):
    game = kind.__new__(kind)
    for use in (str, kind.undo, kind.restart, kind.copy, kind.hint, lambda game: game.play(0)):
        with pytest.raises(ValueError, match="has not started"):
            use(game)


@pytest.mark.parametrize("board", [BOARDS_2048[1], DROP_BOARDS[1]], ids=str)
def test_games_and_positions_leak_nothing(board):
    def use():
        game = play_randomly(board.new(1), 5).copy()
        game.play(move=board.moves[-1])
        with pytest.raises(ValueError, match="99"):
            game.position.afterstate(99)
        after, _ = game.position.afterstate(np.int8(game.legal_moves[0]))
        return {after: after.outcomes()}, snapshot(game)

    def blocks_after(uses):
        for _ in range(uses):
            use()
        gc.collect()
        # Python's cache of methods keeps thousands of the names that were looked up.
        (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()
        return sys.getallocatedblocks()

    warm = blocks_after(20)
    assert blocks_after(300) - warm < 150


class Logged(Game2048):
    __slots__ = ("__dict__", "__secret", "unset")

    def __init__(self, name):
        super().__init__(3, seed=1)
        self.name, self.tries, self.__secret = name, [], 7

    def play(self, move, spawn=None):
        self.tries.append((move, self.__secret))
        return super().play(move, spawn)


@pytest.mark.parametrize("duplicate", [*COPIERS, Logged.copy, lambda game: game.copy(seed=5)])
def test_a_duplicate_keeps_the_attributes_of_a_subclass(duplicate):
    twin = play_randomly(duplicate(play_randomly(Logged("mine"), 2)), 1)
    assert (type(twin), twin.name, len(twin.tries), twin.tries[-1][1]) == (Logged, "mine", 3, 7)
    assert not hasattr(twin, "unset")


def test_only_a_deep_copy_has_attributes_of_its_own():
    game = Logged("mine")
    game.itself = game
    deep = copy.deepcopy(game)
    assert copy.copy(game).tries is game.tries is not deep.tries
    assert deep.itself is deep


def test_a_review_keeps_the_attributes_of_a_subclass_and_leaves_them_alone():
    game = play_randomly(Logged("mine"), 3)
    result = review(game, depth=1, evaluator="compact")
    assert (result.game.name, result.hint_game.name, len(game.tries)) == ("mine", "mine", 3)


def test_a_game_that_earned_its_100th_discard_has_other_futures():
    game = DropMerge.from_stacks([[32], []], now=32, next=2, discards=99)
    game.play(0)
    fork = game.copy(seed=1)
    assert (fork.discards_left, fork.position, fork.play(DISCARD)) == (100, game.position, True)
    assert pickle.loads(pickle.dumps(fork)) == fork
    with pytest.raises(ValueError, match="from 0 to 100, not 101"):
        loads(fork.dumps().replace('"discards_left": 100', '"discards_left": 101'))
