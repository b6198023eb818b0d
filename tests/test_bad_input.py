"""A wrong type is a TypeError and a wrong value a ValueError. Each quotes the input."""

import datetime
import math
import re
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dropmerge import DISCARD, Direction, DropMerge, Game2048, Position2048
from tests.helpers import play_randomly, snapshot, top_row

ROW = top_row([2, 0, 0])


def refusal(error, quoted):
    return pytest.raises(error, match=re.escape(quoted))


def cases(*rows):
    return pytest.mark.parametrize(("arguments", "error", "quoted"), rows)


@cases(
    ({"size": 1}, ValueError, "size must be from 2 to 8, not 1"),
    ({"size": 9}, ValueError, "9"),
    ({"size": 2**32 + 4}, ValueError, "4294967300"),
    ({"size": "4"}, TypeError, "'4'"),
    ({"size": 4.0}, TypeError, "4.0"),
    ({"size": None}, TypeError, "None"),
    ({"seed": -1}, ValueError, "seed must be from 0 to 4294967295, not -1"),
    ({"seed": 2**32}, ValueError, "4294967296"),
    ({"seed": 10**5000}, ValueError, "seed"),
    ({"seed": "7"}, TypeError, "'7'"),
    ({"seed": 7.0}, TypeError, "7.0"),
    ({"seed": True}, TypeError, "True"),
    ({"seed": np.bool_(True)}, TypeError, "True"),
)
def test_a_new_game_of_2048(arguments, error, quoted):
    with refusal(error, quoted):
        Game2048(**arguments)


@cases(
    ({"columns": 1}, ValueError, "columns must be from 2 to 8, not 1"),
    ({"columns": 9}, ValueError, "9"),
    ({"rows": 0}, ValueError, "rows must be from 2 to 8, not 0"),
    ({"rows": 262}, ValueError, "262"),
    ({"rows": "6"}, TypeError, "'6'"),
)
@pytest.mark.parametrize("make", [DropMerge, DropMerge.daily], ids=["numbered", "daily"])
def test_a_new_game_of_drop_merge(make, arguments, error, quoted):
    with refusal(error, quoted):
        make(**arguments)


def test_a_day_is_a_date():
    with refusal(TypeError, "'2026-12-25'"):
        DropMerge.daily(day="2026-12-25")
    assert DropMerge.daily(day=datetime.datetime(2026, 12, 25, 23, 59)).seed == 669510666


@cases(
    ({"board": top_row([3, 0, 0])}, ValueError, "board[0][0]: 3 is not a tile"),
    ({"board": top_row([0, 1, 0])}, ValueError, "board[0][1]: 1 is not a tile"),
    ({"board": top_row([-2, 0, 0])}, ValueError, "-2"),
    ({"board": top_row([2**64, 0, 0])}, ValueError, str(2**64)),
    ({"board": top_row([2**30, 2**30, 0])}, ValueError, "less than 2^31"),
    ({"board": [[2, 0, 0], [0, 0], [0, 0, 0]]}, ValueError, "board[1] has 2 cells"),
    ({"board": [[2] * 9] * 3}, ValueError, "board[0] must have 2 to 8 cells, not 9"),
    ({"board": [[2, 0]]}, ValueError, "2 to 8 rows, not 1"),
    ({"board": [2] * 16}, ValueError, "not 16"),
    ({"board": []}, ValueError, "not 0"),
    ({"board": iter(int, 1)}, ValueError, "rows"),
    ({"board": top_row([2.0, 0, 0])}, TypeError, "2.0"),
    ({"board": top_row(["2", 0, 0])}, TypeError, "'2'"),
    ({"board": top_row([2, None, 0])}, TypeError, "board[0][1]"),
    ({"board": "2 0 0"}, TypeError, "'2 0 0'"),
    ({"board": None}, TypeError, "None"),
    ({"board": np.array(2)}, TypeError, "array(2)"),
    ({"board": ROW, "score": -1}, ValueError, "score"),
    ({"board": ROW, "score": 2**64}, ValueError, "score"),
    ({"board": ROW, "score": 1.5}, TypeError, "1.5"),
    ({"board": ROW, "seed": -1}, ValueError, "-1"),
)
def test_a_given_board(arguments, error, quoted):
    with refusal(error, quoted):
        Game2048.from_board(**arguments)


@cases(
    ({"stacks": [[2]]}, ValueError, "not 1"),
    ({"stacks": [[]] * 9}, ValueError, "not 9"),
    ({"stacks": [[], [2, 4, 8]], "rows": 2}, ValueError, "stacks[1] has 3 tiles"),
    ({"stacks": [[2, 48], []]}, ValueError, "stacks[0][1]: 48 is not a tile"),
    ({"stacks": [[0, 2], []]}, ValueError, "stacks[0][0]: 0 is not a tile"),
    ({"stacks": [[2**30], []], "now": 2**30}, ValueError, "less than 2^31"),
    ({"stacks": [2, 4]}, TypeError, "stacks[0]"),
    ({"now": 0}, ValueError, "now: 0"),
    ({"next": 6}, ValueError, "next: 6"),
    ({"next": None}, TypeError, "None"),
    ({"rows": 9}, ValueError, "9"),
    ({"discards": -1}, ValueError, "-1"),
    ({"discards": 100}, ValueError, "from 0 to 99, not 100"),
)
def test_given_stacks(arguments, error, quoted):
    with refusal(error, quoted):
        DropMerge.from_stacks(**{"stacks": [[2], []], "now": 2, "next": 4, **arguments})


def assert_play_refuses(game, arguments, error, quoted):
    before = snapshot(game)
    with refusal(error, quoted):
        game.play(**arguments)
    assert snapshot(game) == before
    if list(arguments) == ["move"]:
        with refusal(error, quoted):
            game.position.afterstate(**arguments)


@cases(
    ({"move": "sideways"}, ValueError, "'sideways' is not a move: use 'up', 'right'"),
    ({"move": DISCARD}, ValueError, "'discard'"),
    ({"move": ""}, ValueError, "''"),
    ({"move": 4}, ValueError, "4"),
    ({"move": -1}, ValueError, "-1"),
    ({"move": 2**32}, ValueError, "4294967296"),
    ({"move": 1.0}, TypeError, "1.0"),
    ({"move": True}, TypeError, "True"),
    ({"move": None}, TypeError, "None"),
    ({"move": [1]}, TypeError, "[1]"),
    ({"move": b"left"}, TypeError, "b'left'"),
    ({"move": "down", "spawn": (2, 2, 2)}, ValueError, "row 2, column 2 is not empty"),
    ({"move": "down", "spawn": (0, 0, 8)}, ValueError, "8"),
    ({"move": "down", "spawn": (3, 0, 2)}, ValueError, "row must be from 0 to 2, not 3"),
    ({"move": "down", "spawn": (0, -1, 2)}, ValueError, "-1"),
    ({"move": "down", "spawn": (256, 0, 2)}, ValueError, "256"),
    ({"move": "down", "spawn": (0, 0)}, ValueError, "(0, 0)"),
    ({"move": "down", "spawn": 2}, TypeError, "2"),
    ({"move": "up", "spawn": (0, 0, 3)}, ValueError, "3"),
)
def test_a_move_in_2048(arguments, error, quoted):
    game = Game2048.from_board(ROW)
    game.play("right", spawn=(0, 0, 4))
    assert_play_refuses(game, arguments, error, quoted)


@cases(
    ({"move": -1}, ValueError, "-1 is not a move: use a column from 0 to 3"),
    ({"move": 4}, ValueError, "4"),
    ({"move": 8}, ValueError, "8"),
    ({"move": 2**32}, ValueError, "4294967296"),
    ({"move": "left"}, ValueError, "'left'"),
    ({"move": Direction.LEFT}, TypeError, "LEFT"),
    ({"move": 1.0}, TypeError, "1.0"),
    ({"move": False}, TypeError, "False"),
    ({"move": None}, TypeError, "None"),
    ({"move": 4, "deal": 2}, ValueError, "4 is not a move"),
    ({"move": 0, "deal": 3}, ValueError, "deal: 3 is not a tile"),
    ({"move": 0, "deal": 0}, ValueError, "deal: 0"),
    ({"move": 0, "deal": 2**31}, ValueError, "2147483648"),
    ({"move": DISCARD, "deal": "2"}, TypeError, "'2'"),
)
def test_a_move_in_drop_merge(arguments, error, quoted):
    assert_play_refuses(play_randomly(DropMerge(seed=1), 3), arguments, error, quoted)


@cases(
    ({"depth": 0}, ValueError, "depth must be 1 or more, not 0"),
    ({"depth": 2.0}, TypeError, "2.0"),
    ({"nodes": -5}, ValueError, "-5"),
    ({"nodes": "many"}, TypeError, "'many'"),
    ({"time": 0}, ValueError, "not 0"),
    ({"time": math.nan}, ValueError, "nan"),
    ({"time": math.inf}, ValueError, "inf"),
    ({"time": "1"}, TypeError, "'1'"),
    ({"threads": 0}, ValueError, "threads"),
    ({"threads": 10**6}, ValueError, "1000000"),
    ({"evaluator": "compat"}, ValueError, "'compat' is not an evaluator"),
    ({"evaluator": "missing/file.dmev"}, OSError, "missing/file.dmev"),
    ({"evaluator": __file__}, ValueError, "not an evaluator file"),
    ({"evaluator": 3}, TypeError, "3"),
)
@pytest.mark.parametrize("over", [False, True], ids=["playing", "over"])
def test_a_hint(over, arguments, error, quoted):
    game = play_randomly(Game2048(size=3, seed=1), math.inf if over else 0)
    with refusal(error, quoted):
        game.hint(**arguments)


def test_a_copys_seed(board):
    with refusal(ValueError, "-1"):
        board.new(1).copy(seed=-1)


@pytest.mark.parametrize("contents", [ROW, bytes(70), DropMerge(seed=1).position._packed])
def test_a_position_is_not_made_directly(contents):
    with refusal(TypeError, "comes from a game"):
        Position2048(contents)


@pytest.mark.parametrize("name", ["score", "seed", "legal_moves", "position", "misspelt"])
def test_a_game_is_read_only(board, name):
    with pytest.raises(AttributeError):
        setattr(board.new(1), name, 0)


ANYTHING = st.recursive(
    st.sampled_from([0, 1, 2, 4, 8, 255, 2**30, 2**63, -1, None, True, 0.5, Decimal(2), b"", "up"]),
    lambda inner: st.lists(inner, max_size=4),
    max_leaves=12,
)


@settings(max_examples=60)
@given(ANYTHING, ANYTHING)
def test_no_argument_gets_another_error_or_harms_a_game(first, second):
    games = Game2048(seed=1), DropMerge(seed=1)
    calls = [
        Game2048,
        DropMerge,
        DropMerge.daily,
        lambda a, b: Game2048.from_board([a, [2, 0, 0], b]),
        lambda a, b: DropMerge.from_stacks(a, now=b, next=2),
        *(game.play for game in games),
    ]
    for call in calls:
        before = [game.copy() for game in games]
        try:
            call(first, second)
        except (TypeError, ValueError):
            assert list(games) == before
