import contextlib

import pytest

from dropmerge import DropMerge, DropRules, Game2048, Rules2048
from dropmerge._apps.play.boards import Board
from dropmerge._apps.play.keeper import Keeper
from tests.helpers import play_randomly


async def test_the_largest_board_fits_and_resumes_with_its_rules(terminal):
    rules = Rules2048(8, 7, fours=100, undos=1, target=16)
    async with terminal(Game2048(rules=rules, seed=1)) as player:
        await player.sees("Make a 16 tile")
        await player.press("left", "down", "z", "z")
        await player.sees("No Undo is left.")
        assert "2048 8×7" in player.screen
        assert "House rules" in player.screen
        assert "too small" not in player.screen
        played = player.game.copy()
    async with terminal() as player:
        assert player.game == played
        await player.press("question_mark")
        await player.sees("100% of the")
        await player.press("escape", "n", "y")
        assert (player.game.rules, player.game.move_count) == (rules, 0)


async def test_the_daily_is_standard_and_leads_back_to_the_house_rules(terminal):
    game = play_randomly(DropMerge(rules=DropRules(undos=None, discards=5), seed=1), 3)
    async with terminal(game) as player:
        await player.press("t")
        assert player.game == DropMerge.daily(day=terminal.today)
        await player.press("t")
        assert player.game == game


def edited():
    game = DropMerge.daily()
    game.edit(stacks=[[512], [], [], []], now=512)
    game.play(0)
    return game


@pytest.mark.parametrize(
    ("game", "counts"),
    [
        (Game2048(rules=Rules2048(4, 5), seed=1), True),
        (Game2048(rules=Rules2048(fours=50), seed=1), False),
        (Game2048(seed=1).copy(seed=1), False),
        (edited(), False),
    ],
    ids=["another board", "other odds", "a given start", "an edit"],
)
def test_only_a_standard_game_as_dealt_sets_a_best_score(tmp_path, game, counts):
    board = Board.of(play_randomly(game, 20))
    with contextlib.closing(Keeper(tmp_path)) as keeper:
        keeper.save(game)
        assert (keeper.load(board), Board.from_key(board.key)) == (game, board)
        assert game.score > 0
        assert keeper.best_score(board) == (game.score if counts else 0)
