import statistics

import pytest

from dropmerge import DropMerge, Game2048
from dropmerge._hints import levels
from tests.helpers import play_randomly


def score_at(level, game):
    while hint := game.hint(level=level):
        game.play(hint.move)
    return game.score


@pytest.mark.parametrize("new", [Game2048, DropMerge])
def test_higher_levels_score_more(new):
    scores = [statistics.median(score_at(level, new(seed=n)) for n in range(5)) for level in (1, 5)]
    assert 1.5 * scores[0] < scores[1]


def test_the_top_level_is_the_default_hint(board):
    game = play_randomly(board.new(seed=1), 12)
    assert game.hint(level=10) == game.hint()


def test_a_level_depends_on_the_position_alone_and_its_move_has_its_best_value(board):
    game = play_randomly(board.new(seed=2), 15)
    for level in range(1, 10):
        hint = game.hint(level=level)
        assert hint == game.copy(seed=99).position.hint(level=level, threads=2)
        assert hint.values[hint.move] == max(hint.values.values())


def test_a_level_misses_only_the_smaller_differences(board):
    game, missed = board.new(seed=3), 0
    while (hint := game.hint(level=5)) and game.move_count < 150:
        clear = game.hint(depth=hint.depth)
        assert levels.as_level(game.position, clear, 5) == hint
        values = sorted(clear.values.values())
        assert clear.values[hint.move] > values[0] or values[0] == values[-1]
        missed += clear.values[hint.move] < values[-1]
        game.play(hint.move)
    assert missed


def test_with_a_target_a_level_gives_chances_and_takes_a_win():
    game = play_randomly(DropMerge(seed=4), 9)
    for level in 1, 7:
        hint = game.hint(level=level, target=2048)
        assert (hint.unit, hint.move) == ("chance", game.hint(level=level).move)
    winning = DropMerge.from_stacks([[8], [], [], [4, 4, 2]], now=8, next=2)
    assert winning.hint(level=1, target=16).values[0] == 1
    assert winning.hint(level=1, target=16).move == 0


def test_even_a_beginner_sees_a_move_that_ends_the_game():
    trapped = Game2048.from_board([[128, 64, 32], [16, 8, 16], [8, 32, 0]])
    risk = trapped.hint(depth=1).risk
    assert max(risk.values()) == 1 > risk[trapped.hint(level=1).move]


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"level": 0}, ValueError, "from 1 to 10"),
        ({"level": 11}, ValueError, "from 1 to 10"),
        ({"level": 2.5}, TypeError, "integer"),
        *(({"level": 3, name: 1}, ValueError, "leave out") for name in ("depth", "nodes", "time")),
    ],
)
def test_a_wrong_level_is_refused(options, error, cause):
    with pytest.raises(error, match=cause):
        Game2048(seed=1).hint(**options)
