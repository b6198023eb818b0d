"""2048 in the terminal."""

import random
import threading

from dropmerge import Direction, Game2048, Position2048
from dropmerge._hints.advice import advise
from tests.helpers import play_randomly, top_row

UP, RIGHT, DOWN, LEFT = Direction


def roomy():
    return Game2048.from_board([[0] * 4, [0, 8, 16, 0], [0, 32, 64, 0], [0] * 4], seed=1)


async def test_arrows_and_letters_move_the_tiles(terminal):
    async with terminal(roomy()) as player:
        await player.pilot.press("up", "left", "down", "right")
        await player.press(*"wasdWASD")
        assert player.game.history == (UP, LEFT, DOWN, RIGHT) * 3
        score = player.game.score
        await player.sees(f"Game 1    Score {score}    Best 0    Moves 12")


async def test_the_pad_takes_clicks(terminal):
    async with terminal(roomy()) as player:
        for arrow in "▲◀▼▶":
            await player.click(offset=player.find(arrow))
        assert player.game.history == (UP, LEFT, DOWN, RIGHT)


async def test_a_swipe_moves_and_a_click_does_not(terminal):
    async with terminal(roomy()) as player:
        for across, down in [(1, -3), (-9, 1), (0, 0), (1, 0), (0, 2), (45, -2)]:
            await player.pilot.mouse_down(offset=(25, 12))
            await player.pilot.mouse_up(offset=(25 + across, 12 + down))
        await player.settle()
        assert player.game.history == (UP, LEFT, DOWN, RIGHT)


async def test_fast_typing_loses_no_key(terminal):
    keys = random.Random(0).choices(["up", "right", "down", "left", "z"], k=200)
    expected = Game2048(seed=5)
    for key in keys:
        expected.undo() if key == "z" else expected.play(key)
    async with terminal(Game2048(seed=5), animated=True) as player:
        await player.press(*keys)
        await player.sees(f"Moves {expected.move_count}")
        assert player.game == expected


async def test_a_move_that_changes_nothing_is_explained(terminal):
    async with terminal(Game2048.from_board(top_row([2, 4, 0]))) as player:
        await player.press("left")
        await player.sees("Nothing can move left.")
        await player.press("z")
        await player.sees("No move to undo.")


async def test_undo_keeps_the_best_score(terminal):
    async with terminal(Game2048(3, seed=1)) as player:
        await player.press("left", "up", "right")
        await player.sees("Score 4    Best 4    Moves 3")
        await player.press("z", "z")
        await player.click("#undo")
        await player.sees("Score 0    Best 4    Moves 0")


async def test_the_hint_lights_a_direction_until_the_next_move(terminal):
    game = play_randomly(Game2048(seed=1), 30)
    best = advise(game.position).hint.move.name.lower()
    async with terminal(game) as player:
        await player.press("h")
        await player.sees(f"Hint: {best}.")
        assert player.find("╔") == player.app.screen.query_one(f"#{best}").region.offset
        await player.press(best)
        assert "╔" not in player.screen


async def test_a_slow_hint_holds_up_no_key_and_is_dropped_when_stale(terminal, monkeypatch):
    release, hint = threading.Event(), Position2048.hint
    monkeypatch.setattr(Position2048, "hint", lambda *a, **k: release.wait(60) and hint(*a, **k))
    async with terminal(roomy()) as player:
        await player.press("h")
        await player.sees("Thinking…")
        await player.press("up")
        await player.sees("Moves 1")
        release.set()
        await player.app.workers.wait_for_complete()
        await player.settle()
        assert "Hint:" not in player.screen


async def test_a_hint_that_fails_says_why(terminal, monkeypatch):
    def fail(*_, **__):
        raise ValueError("[b]old file")

    monkeypatch.setattr(Position2048, "hint", fail)
    async with terminal(roomy()) as player:
        await player.press("h")
        await player.sees("No hint: [b]old file")


async def test_the_target_is_announced_once_and_play_goes_on(terminal):
    game = Game2048.from_board([[256, 256, 0], [0, 0, 256], [0, 0, 256]], seed=1)
    async with terminal(game) as player:
        await player.sees("Make a 512 tile")
        await player.press("up", "z", "left")
        await player.sees("You made 512, and win!")
        await player.press("right")
        await player.sees("Play on.")
        while player.game.move_count < 13:
            await player.press(player.game.hint(evaluator="compact").move.name.lower())
        await player.sees("512 reached")
        assert "You made" not in player.screen
