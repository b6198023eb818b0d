"""Each day's daily and the board's ordinary game wait for the player, apart."""

import datetime

from dropmerge import DropMerge
from tests.helpers import play_randomly
from tests.ports.page.browsers import in_one_browser
from tests.ports.page.player import at_time, shelved

DAY, NEXT_DAY = datetime.date(2026, 1, 31), datetime.date(2026, 2, 1)
EVENING = at_time("2026-01-31T23:50")
MORNING = "2026-02-01T00:01"


def play_some(player, game):
    player.sees(game)
    player.play(game, *play_randomly(game.copy(), 10).history)
    return game


def test_a_daily_waits_while_an_ordinary_game_is_played(visit):
    player = visit("?daily", script=EVENING)
    daily = play_some(player, DropMerge.daily(day=DAY))
    player.click("Number")
    player.press("7", "Enter")
    player["#message"].says("Today's daily waits")
    ordinary = play_some(player, DropMerge(seed=7))
    player.reload().click("Daily")
    player.sees(daily)
    player.reload().click("Daily")
    player.sees(ordinary)


@in_one_browser
def test_an_ordinary_game_waits_and_a_new_one_asks_before_ending_it(visit):
    player = visit("?game=drop&seed=7", script=EVENING)
    ordinary = play_some(player, DropMerge(seed=7))
    player.click("Daily")
    daily = play_some(player, DropMerge.daily(day=DAY))
    player.press("n")
    player["#confirm-text"].says(f"ends your ordinary game of {ordinary.score} points in 10 moves")
    player.click("Keep playing", "2048", "Drop Merge")
    player.sees(daily)
    player.click("Daily")
    player.sees(ordinary)


def test_after_midnight_daily_gives_the_new_one_and_keeps_yesterdays(visit):
    player = visit("?game=drop", script=EVENING)
    player.click("Daily")
    old = play_some(player, DropMerge.daily(day=DAY))
    player.set_time(MORNING)
    player.reload().sees(old)
    player["#number-name, #best"].reads(old.score, "Daily 2026-01-31")
    player.click("Daily")
    player["#best"].reads(0)
    player["#message"].says("Your daily of 2026-01-31 waits")
    new = play_some(player, DropMerge.daily(day=NEXT_DAY))
    player.reload().click("Earlier", f"2026-01-31: {old.score} points in 10 moves")
    player.sees(old)
    player.play(old, *play_randomly(old.copy()).history[10:])
    player["#end"].is_shown()
    player.click("Daily")
    player.sees(new)
    player["#earlier"].is_shown(False)
    stored = player.stored()
    assert stored["dropmerge:1:best:drop-4x6:2026-01-31"] == str(old.score)
    assert "dropmerge:1:game:drop-4x6:2026-01-31" not in stored
    assert "dropmerge:1:best:drop-4x6" not in stored


@in_one_browser
def test_daily_leaves_a_finished_daily_and_comes_back_to_its_result(visit):
    ended = play_randomly(DropMerge.daily(day=DAY))
    ordinary = play_randomly(DropMerge(seed=7), 5)
    stored = shelved("drop-4x6", ordinary) | shelved(f"drop-4x6:{DAY}", ended)
    player = visit(stored=stored, script=EVENING)
    player["#message"].says("Each midnight brings a new daily")
    player.click("Daily")
    player["#message"].says("Today's daily is finished")
    player.sees(ordinary)
    player.click("Daily")
    player["#end"].is_shown()
    player.sees(ended)


def test_an_untouched_daily_gives_way_to_the_next_mornings(visit):
    player = visit("?game=drop", script=EVENING)
    player.click("Daily")
    player.set_time(MORNING)
    player.reload().sees(DropMerge.daily(day=NEXT_DAY))
    player.set_time("2026-02-02T08:00")
    player.run("() => document.dispatchEvent(new Event('visibilitychange'))")
    player["#number-name"].reads("Daily 2026-02-02")


def test_a_link_to_a_past_daily_survives_a_reload_and_ends_no_game(visit):
    ordinary = play_randomly(DropMerge(seed=7), 5)
    player = visit("?daily=2025-05-05", stored=shelved("drop-4x6", ordinary), script=EVENING)
    player.reload().sees(DropMerge.daily(day=datetime.date(2025, 5, 5)))
    player.click("Daily", "Daily")
    player.reload().sees(ordinary)
