"""The browser's storage, other tabs and downloads."""

import datetime
import json
from pathlib import Path

import pytest

import dropmerge
from dropmerge import DISCARD, Direction, DropMerge, Game2048
from tests.helpers import play_randomly
from tests.ports.page.browsers import in_one_browser, only_in
from tests.ports.page.player import at_time, eventually, shelved

UP, RIGHT, DOWN, LEFT = Direction
MARKUP = "<img src=x onerror=alert(1)>"


def sample(name):
    """Never written again: it stands for what players' browsers hold."""
    return json.loads(Path(__file__).with_name(name).read_text())


def test_each_board_resumes_after_a_reload(visit):
    player, slides, drops = visit("?seed=1"), Game2048(seed=1), DropMerge(3, 5, seed=2)
    player.play(slides, *play_randomly(slides.copy(), 12).history)
    player.open("?game=drop&size=3x5&seed=2").play(drops, 0, 1, DISCARD, 2)
    player.press("z")
    drops.undo()
    player.reload().sees(drops)
    player.click("2048")
    player["#best"].reads(slides.score)
    player.press("z")
    slides.undo()
    player.sees(slides)
    player.click("5×5")
    player["#best"].reads(0)


def test_the_first_releases_storage_opens(visit):
    stored = sample("storage-v1.json")
    player = visit(stored=stored)
    player.sees(dropmerge.loads(stored["dropmerge:1:game:drop-4x6"]))
    player["#best"].reads("1,500")
    player.click("2048")
    player.sees(dropmerge.loads(stored["dropmerge:1:game:2048-4x4"]))
    player["#best"].reads("20,480")


def test_the_first_releases_dailies_move_to_slots_of_their_own(visit):
    stored = sample("storage-v1-dailies.json")
    last, other = (dropmerge.loads(stored[f"dropmerge:1:game:drop-{n}"]) for n in ("4x6", "3x5"))
    player = visit(stored=stored, script=at_time("2026-01-31T12:00"))
    player.sees(last)
    player["#best"].reads(stored["dropmerge:1:best:drop-4x6:2026-01-31"])
    player.press("n")
    player["#moves, #number-name"].reads(0, "Game")
    player.reload().click("Daily")
    player.sees(last)
    player.click("3×5", "Earlier", "2026-01-30")
    player.sees(other)
    player["#notices"].reads("")


def test_a_daily_that_a_full_storage_cannot_move_stays_where_it_is(visit):
    stored = sample("storage-v1-dailies.json")
    full = "Storage.prototype.setItem = () => { throw new Error('full'); };"
    player = visit(stored=stored, script=full)
    player.sees(dropmerge.loads(stored["dropmerge:1:game:drop-4x6"]))
    player["#notices"].says("cannot save")
    assert player.stored() == stored


@in_one_browser
@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("game", Game2048(seed=1).dumps()[:50]),
        ("game", Game2048(seed=1).dumps().replace('"version": 1', '"version": 99')),
        ("game", Game2048(seed=1).dumps().replace('"2048"', f'"{MARKUP}"')),
        ("game", DropMerge(seed=1).dumps()),
        ("best", "NaN"),
    ],
    ids=["cut short", "later release", "markup", "another board", "best score"],
)
def test_damaged_storage_is_set_aside_with_a_message(visit, key, text):
    player = visit(stored={f"dropmerge:1:{key}:2048-4x4": text})
    player["#notices"].says("set aside")
    assert player["img"].each("it.outerHTML") == []
    game = Game2048(seed=int(player["#number"].text[1:]))
    player.play(game, LEFT, DOWN)
    player.sees(game)
    assert text in player.stored().values()
    player.open()["#notices"].reads("")


def test_without_storage_the_game_plays_and_says_so(visit):
    deny = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })"
    player = visit("?seed=1", script=deny)
    player["#notices"].says("cannot save")
    game = Game2048(seed=1)
    player.play(game, LEFT, DOWN)
    player.click("3×3", "4×4")
    player.sees(game)


def test_two_tabs_share_one_game(visit):
    first, game = visit("?seed=1"), Game2048(seed=1)
    first.another_tab().play(game, *play_randomly(game.copy(), 8).history)
    first.come_back().sees(game)
    first["#best"].reads(game.score)


def test_an_answer_in_one_tab_does_not_end_another_tabs_newer_game(visit):
    first = visit(stored=shelved("2048-4x4", play_randomly(Game2048(seed=1), 5)))
    first.press("n")
    second, newer = first.another_tab().open("?seed=2"), Game2048(seed=2)
    second.click("Start")
    second["#number"].reads("#2")
    second.play(newer, LEFT, DOWN, RIGHT)
    first.come_back().sees(newer)
    first.click("Start")
    first["#confirm-text"].says("Another tab has played meanwhile")
    first.click("Keep playing")
    first.reload().sees(newer)


@only_in("chromium", "firefox")
@pytest.mark.parametrize(
    ("query", "game"),
    [
        ("?game=2048&size=3&seed=7", Game2048(3, seed=7)),
        ("?daily=2026-01-31", DropMerge.daily(day=datetime.date(2026, 1, 31))),
    ],
    ids=["2048", "daily"],
)
def test_python_loads_and_reviews_a_download(visit, downloads, query, game):
    player, game = visit(query), game.copy()
    player.play(game, *play_randomly(game.copy(), 9).history)
    player.press("z")
    game.undo()
    player.click("Download")
    player["#message"].says("dropmerge review")
    file = downloads / player["#message"].text.split()[-1]
    eventually(lambda: file.exists() and file.stat().st_size, bool, f"{file} to be written")
    loaded = dropmerge.load(file)
    file.unlink()
    assert loaded == game
    assert len(dropmerge.review(loaded).moves) == 8


@only_in("chromium", "firefox")
def test_a_download_before_the_first_move_suggests_no_review(visit):
    player = visit("?seed=8")
    player.click("Download")
    player["#message"].reads("Saved as 2048-4x4-8.json, before its first move.")
