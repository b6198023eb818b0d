"""The review, from the end card."""

import threading

import pytest

from dropmerge import DropMerge, Game2048, review
from dropmerge._apps.play import review as review_card
from dropmerge._base.words import amount, move_in_words
from tests.helpers import play_randomly


@pytest.fixture
def quick_review(monkeypatch):
    def judge(game, **options):
        return review(game, depth=1, evaluator="compact", **options)

    monkeypatch.setattr(review_card, "review", judge)
    return judge


def test_a_small_loss_does_not_read_as_none():
    assert [amount(loss) for loss in (0, 0.0002, 0.004, 0.17)] == ["0", "<0.001", "0.004", "0.170"]


@pytest.mark.parametrize("game", [Game2048(5, seed=3), DropMerge(5, 7, seed=3)], ids=repr)
async def test_the_review_opens_at_the_first_key_move_and_steps(terminal, quick_review, game):
    game = play_randomly(game.copy())
    result, count = quick_review(game), game.move_count
    first, second, third = result.key_moves
    async with terminal(game) as player:
        await player.click(offset=player.find("Review"))
        await player.sees(f"Move {first.number} of {count}")
        for words in (
            f"Level     {result.level:.1f} of 10",
            f"scores {result.hint_game.score:,}",
            f"Played {move_in_words(first.played)}",
            f"Best: {move_in_words(first.best)}",
            "Esc Back",
        ):
            assert words in player.screen
        for keys, number in [
            (["down"], second.number),
            (["up", "up"], third.number),
            (["home", "left", "right"], 2),
            (["pagedown"], 22),
            (["end", "right", "pageup"], count - 20),
        ]:
            await player.press(*keys)
            await player.sees(f"Move {number} of")
        await player.click(offset=player.find(f"Move {second.number} gave up"))
        await player.sees(f"▶ Move {second.number} gave up")
        await player.press("escape")
        await player.sees("Game over")
        assert player.game == game


async def test_a_review_shows_its_progress_and_stops_when_closed(terminal, monkeypatch):
    stopped = threading.Event()

    def endless(game, progress):
        try:
            while not stopped.wait(0.01):
                progress(1, 4)
        finally:
            stopped.set()

    monkeypatch.setattr(review_card, "review", endless)
    async with terminal(Game2048(seed=1)) as player:
        await player.press("v")
        await player.sees("No move to review")
        await player.press("left", "up", "v", "right", "down")
        await player.sees("25%")
        await player.press("escape")
        await player.sees("Moves 2")
        has_stopped = stopped.wait(30)
        stopped.set()
        assert has_stopped
