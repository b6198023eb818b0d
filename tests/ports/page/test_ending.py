"""The end card, and the best score."""

import datetime

import pytest

from dropmerge import Direction, DropMerge, Game2048
from tests.helpers import play_randomly
from tests.ports.page.browsers import in_one_browser
from tests.ports.page.player import before_its_end, shelved

DAY = datetime.date(2026, 1, 31)


def finish(visit, slot, ended, best=None):
    """Makes a game's last move, where earlier games have left that best score."""
    game = before_its_end(ended)
    scores = {} if best is None else {f"dropmerge:1:best:{slot}": str(best)}
    player = visit(stored=shelved(slot, game) | scores)
    player.play(game, ended.history[-1])
    player["#end"].is_shown()
    return player


def test_the_end_card_offers_undo_replay_and_a_new_game(visit):
    ended = play_randomly(Game2048(3, seed=9))
    player = finish(visit, "2048-3x3", ended)
    player["#end"].says(f"{ended.score} points in {ended.move_count} moves")
    player["#end"].has_focus()
    player.click("Undo")
    player["#end"].is_shown(False)
    player.play(before_its_end(ended), ended.history[-1])
    player["#end"].is_shown()
    player.click("Replay this game")
    player.sees(Game2048(3, seed=9))
    player["#best"].reads(ended.score)


@in_one_browser
@pytest.mark.parametrize(
    ("margin", "title"), [(4, "Game over: your best!"), (0, "Game over"), (-4, "Game over")]
)
def test_your_best_is_only_a_score_above_every_earlier_one(visit, margin, title):
    ended = play_randomly(Game2048(3, seed=9))
    player = finish(visit, "2048-3x3", ended, best=ended.score - margin)
    player["#end-title"].reads(title)
    player.reload()["#end-title"].reads(title)


@in_one_browser
def test_a_replay_that_ties_is_not_your_best(visit):
    ended = play_randomly(Game2048(3, seed=9))
    player = finish(visit, "2048-3x3", ended)
    player["#end-title"].reads("Game over: your best!")
    player.click("Replay this game")
    player.play(Game2048(3, seed=9), *ended.history)
    player["#end-title"].reads("Game over")


@in_one_browser
@pytest.mark.parametrize(
    ("best", "title"), [(None, "Game over"), (4, "Game over: your best at this daily!")]
)
def test_a_daily_is_your_best_only_against_an_earlier_try(visit, best, title):
    ended = play_randomly(DropMerge.daily(3, 5, DAY))
    finish(visit, f"drop-3x5:{DAY}", ended, best)["#end-title"].reads(title)


@in_one_browser
def test_a_won_games_card_says_so(visit):
    ended = play_randomly(Game2048.from_board([[512, 0, 0], [0, 2, 0], [0, 0, 0]], seed=1))
    finish(visit, "2048-3x3", ended, best=9000)["#end-title"].reads("You won")


@in_one_browser
@pytest.mark.parametrize(("earlier", "undone"), [(0, 16), (20, 20), (48, 48)])
def test_an_undo_takes_its_points_out_of_the_best(visit, earlier, undone):
    game = Game2048.from_board([[8, 8, 16], [0, 0, 0], [0, 0, 0]], seed=1)
    player = visit(stored=shelved("2048-3x3", game) | {"dropmerge:1:best:2048-3x3": str(earlier)})
    player.play(game, Direction.LEFT, Direction.LEFT)
    player["#score, #best"].reads(48, 48)
    player.reload().press("z")
    player["#score, #best"].reads(16, undone)
    player.reload().press("n", "y")
    player["#score, #best"].reads(0, undone)
