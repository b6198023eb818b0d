"""Links, the browser's storage, the daily game and downloads."""

import datetime
import json
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import dropmerge
from dropmerge import DISCARD, Direction, DropMerge, Game2048
from tests.helpers import play_randomly
from tests.ports.page.player import Player, shelved

UP, RIGHT, DOWN, LEFT = Direction
MARKUP = "<img src=x onerror=alert(1)>"
# Never written again: it stands for what players' browsers hold.
SAMPLE = Path(__file__).with_name("storage-v1.json")


def test_each_board_resumes_after_a_reload(visit):
    player, slides, drops = visit("?seed=1"), Game2048(seed=1), DropMerge(3, 5, seed=2)
    player.play(slides, *play_randomly(slides.copy(), 12).history)
    player.open("?game=drop&size=3x5&seed=2").play(drops, 0, 1, DISCARD, 2)
    player.press("z")
    drops.undo()
    player.page.reload()
    player.sees(drops)
    player.button("2048").click()
    player.press("z")
    expect(player["#best"]).to_have_text(str(slides.score))
    slides.undo()
    player.sees(slides)
    player.button("5×5").click()
    expect(player["#best"]).to_have_text("0")


def test_the_first_releases_storage_opens(visit):
    stored = json.loads(SAMPLE.read_text())
    player = visit(stored=stored)
    player.sees(dropmerge.loads(stored["dropmerge:1:game:drop-4x6"]))
    expect(player["#best"]).to_have_text("1,500")
    player.button("2048").click()
    player.sees(dropmerge.loads(stored["dropmerge:1:game:2048-4x4"]))
    expect(player["#best"]).to_have_text("20,480")


def test_a_link_resumes_its_own_game_and_asks_before_ending_another(visit):
    game = play_randomly(Game2048(seed=1), 5)
    player = visit("?seed=1", stored=shelved("2048-4x4", game))
    player.sees(game)
    player.open("?seed=2").button("Keep playing").click()
    player.sees(game)
    player.open("?seed=2").button("Start").click()
    player.sees(Game2048(seed=2))


def test_a_copied_link_opens_the_same_game_elsewhere(visit):
    player = visit("?game=drop&size=5x7", permissions=["clipboard-read", "clipboard-write"])
    player.button("Copy link").click()
    expect(player["#message"]).to_contain_text("Link copied")
    link = player.page.evaluate("navigator.clipboard.readText()")
    seed = int(player["#number"].inner_text()[1:])
    visit(link[link.index("?") :]).sees(DropMerge(5, 7, seed))


def test_a_bad_link_gives_a_message_in_plain_text_and_a_game(visit):
    game = Game2048(seed=1)
    player = visit(stored=shelved("2048-4x4", game))
    for query, cause in {
        "?game=chess": "“chess” is not a game",
        "?game=2048&size=9": "“9” is not a board of 2048",
        "?seed=-1": "“-1” is not a game number",
        "?seed=1e3": "“1e3” is not a game number",
        "?game=drop&daily=2026-02-30": "“2026-02-30” is not a date",
        f"?game={quote(MARKUP)}": MARKUP,
        f"?seed={quote(MARKUP)}": MARKUP,
    }.items():
        expect(player.open(query)["#notices"]).to_contain_text(cause)
        expect(player["img"]).to_have_count(0)
        player.play(game, game.legal_moves[0])
        player.sees(game)


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("game", Game2048(seed=1).dumps()[:50]),
        ("game", Game2048(seed=1).dumps().replace('"version": 1', '"version": 2')),
        ("game", Game2048(seed=1).dumps().replace('"2048"', f'"{MARKUP}"')),
        ("game", DropMerge(seed=1).dumps()),
        ("best", "NaN"),
    ],
    ids=["cut short", "later release", "markup", "another board", "best score"],
)
def test_damaged_storage_is_set_aside_with_a_message(visit, key, text):
    player = visit(stored={f"dropmerge:1:{key}:2048-4x4": text})
    expect(player["#notices"]).to_contain_text("set aside")
    expect(player["img"]).to_have_count(0)
    game = Game2048(seed=int(player["#number"].inner_text()[1:]))
    player.play(game, LEFT, DOWN)
    player.sees(game)
    assert text in player.stored().values()
    expect(player.open()["#notices"]).to_be_empty()


def test_without_storage_the_game_plays_and_says_so(visit):
    deny = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })"
    player = visit("?seed=1", before=lambda context: context.add_init_script(deny))
    expect(player["#notices"]).to_contain_text("cannot save")
    game = Game2048(seed=1)
    player.play(game, LEFT, DOWN)
    player.button("3×3").click()
    player.button("4×4").click()
    player.sees(game)


def test_two_tabs_share_one_game(visit):
    first, game = visit("?seed=1"), Game2048(seed=1)
    second = Player(first.page.context.new_page()).open()
    second.play(game, *play_randomly(game.copy(), 8).history)
    first.sees(game)
    expect(first["#best"]).to_have_text(str(game.score))


def test_the_daily_changes_at_local_midnight_and_one_in_progress_keeps_its_date(visit):
    def at(time):
        return datetime.datetime.fromisoformat(f"{time}+09:00")

    player = visit(
        "?game=drop",
        timezone_id="Asia/Tokyo",
        before=lambda context: context.clock.set_fixed_time(at("2026-01-31T23:59")),
    )
    player.button("Daily").click()
    game = DropMerge.daily(day=datetime.date(2026, 1, 31))
    player.play(game, *play_randomly(game.copy(), 10).history)
    player.page.clock.set_fixed_time(at("2026-02-01T00:01"))
    player.open().sees(game)
    expect(player["#strip"]).to_contain_text("2026-01-31")
    expect(player["#best"]).to_have_text(str(game.score))
    player.button("Daily").click()
    player.button("Start").click()
    player.sees(DropMerge.daily(day=datetime.date(2026, 2, 1)))
    expect(player["#best"]).to_have_text("0")
    assert "dropmerge:1:best:drop-4x6" not in player.stored()


@pytest.mark.parametrize(
    ("query", "game"),
    [
        ("?game=2048&size=3&seed=7", Game2048(3, seed=7)),
        ("?daily=2026-01-31", DropMerge.daily(day=datetime.date(2026, 1, 31))),
    ],
    ids=["2048", "daily"],
)
def test_python_loads_and_reviews_a_download(visit, query, game):
    player = visit(query)
    player.play(game, *play_randomly(game.copy(), 9).history)
    player.press("z")
    game.undo()
    with player.page.expect_download() as download:
        player.button("Download").click()
    loaded = dropmerge.load(download.value.path())
    assert loaded == game
    assert len(dropmerge.review(loaded).moves) == 8
