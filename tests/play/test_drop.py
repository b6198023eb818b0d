"""Drop Merge in the terminal, and its daily game."""

import datetime

from dropmerge import DISCARD, DropMerge
from tests.helpers import play_randomly

A_DAY = datetime.timedelta(days=1)


async def test_letters_and_digits_drop_into_their_columns(terminal):
    async with terminal(DropMerge(5, 7, seed=1)) as player:
        await player.pilot.press(*"asdfg")
        await player.press(*"123456", "G")
        assert player.game.history == (0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 4)


async def test_arrows_aim_and_down_or_enter_drops(terminal):
    async with terminal(DropMerge(3, 5, seed=1)) as player:
        await player.press("left", "down", "right", "enter", "right", "right", "space")
        await player.press("left", "down", "f")
        assert player.game.history == (0, 1, 2, 1)


async def test_a_click_drops_into_the_column_under_it(terminal):
    async with terminal(DropMerge(seed=1)) as player:
        for label in ("4 F", "1 A", "3 D", "3 D"):
            await player.click(offset=(player.find(label)[0], 10))
        await player.click(offset=(player.find("2 S")[0], 10), button=3)
        await player.click("#discard")
        assert player.game.history == (3, 0, 2, 2, DISCARD)


async def test_undos_and_discards_are_counted_down(terminal):
    async with terminal(DropMerge(seed=1)) as player:
        await player.sees("Discard (1 left)")
        await player.sees("Undo (3 left)")
        await player.press("x", "x")
        await player.sees("No Discard is left.")
        await player.press(*"azazazaz")
        await player.sees("No Undo is left.")
        await player.sees("Discard (0 left)")
        await player.sees("Undo (0 left)")
        assert player.game.history == (DISCARD, 0)


async def test_the_hand_and_the_columns_that_take_it_are_shown(terminal):
    game = DropMerge.from_stacks([[8, 4], [8, 2], [4]], now=2, next=512, rows=2)
    async with terminal(game) as player:
        x, y = player.find("Now")
        assert player.screen.splitlines()[y + 2][x - 2 :].split() == ["2", "512"]
        assert player.screen.splitlines()[player.find("full")[1]].split()[:5] == [
            *("full", "2", "S", "3", "D")
        ]
        await player.press("a")
        await player.sees("The 1st column is full.")


async def test_a_chain_and_the_discard_that_it_earns_are_told(terminal):
    game = DropMerge.from_stacks([[32, 16, 8, 4, 2], [], [], []], now=2, next=4)
    async with terminal(game, animated=True) as player:
        await player.press("a")
        await player.sees("+124, a chain of 5")
        await player.sees("You earned a Discard.")
        await player.sees("Discard (2 left)")
        await player.sees(" 64 ")


async def test_an_arrow_shows_where_now_would_land(terminal):
    async with terminal(DropMerge.from_stacks([[16], [64, 32]], now=2, next=4)) as player:
        assert player.find("▼")[1] == player.find(" 32 ")[1]
        await player.press("right")
        assert player.find("▼")[0] == player.find(" 32 ")[0] + 2


async def test_the_hint_marks_its_column_and_aims_there(terminal):
    game = DropMerge.from_stacks([[4, 8], [4, 8], [4, 2]], now=2, next=8, rows=2, discards=0)
    async with terminal(game) as player:
        await player.press("h")
        await player.sees("Hint: the 3rd column")
        await player.sees("▲ hint")
        await player.press("enter")
        assert player.game.history == (2,)
        assert "▲ hint" not in player.screen


async def test_a_player_who_can_only_discard_is_told(terminal):
    async with terminal(DropMerge.from_stacks([[4, 8]] * 2, now=2, next=8, rows=2)) as player:
        await player.sees("No column takes the 2.")
        await player.press("h")
        await player.sees("Hint: discard.")


async def test_the_daily_has_its_own_game_and_its_own_best(terminal):
    own = play_randomly(DropMerge(seed=1), 30)
    async with terminal(own) as player:
        await player.press("t")
        await player.sees("Daily of 2030-12-31")
        await player.sees("Daily best 0 ")
        assert player.game == DropMerge.daily(day=terminal.today)
        await player.press("a", "t")
        assert player.game == own
        await player.press("t")
        assert player.game.history == (0,)


async def test_an_untouched_daily_changes_at_midnight(terminal):
    async with terminal(DropMerge.daily(day=terminal.today)) as player:
        terminal.today += A_DAY
        await player.sees("Daily of 2031-01-01")
        assert player.game == DropMerge.daily(day=terminal.today)


async def test_a_daily_in_progress_keeps_its_date_past_midnight(terminal):
    game = play_randomly(DropMerge.daily(day=terminal.today), 10)
    async with terminal(game) as player:
        terminal.today += A_DAY
        await player.sees("There is a new daily.")
        await player.press("a")
    assert game.play(0)
    async with terminal() as player:
        await player.sees("Daily of 2030-12-31")
        await player.sees(f"Daily best {game.score}    Moves 11")
        await player.press("t")
        await player.sees("Throw away the daily of 2030-12-31?")
        await player.press("y")
        await player.sees("Daily of 2031-01-01")
        await player.sees("Daily best 0 ")


async def test_a_daily_that_ended_after_midnight_can_be_replayed(terminal):
    day = terminal.today
    async with terminal(play_randomly(DropMerge.daily(day=day))) as player:
        terminal.today += A_DAY
        await player.sees("There is a new daily.")
        await player.press("r")
        player.app.watch_clock_and_disk()
        assert player.game == DropMerge.daily(day=day)


async def test_a_finished_daily_gives_way_to_the_next(terminal):
    async with terminal(play_randomly(DropMerge.daily(day=terminal.today - A_DAY))) as player:
        assert player.game == DropMerge.daily(day=terminal.today)
