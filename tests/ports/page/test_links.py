"""Links to games, good and bad."""

from urllib.parse import quote

from dropmerge import DropMerge, Game2048
from tests.helpers import play_randomly
from tests.ports.page.browsers import in_one_browser
from tests.ports.page.player import shelved

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_link_resumes_its_own_game_and_asks_before_ending_another(visit):
    game = play_randomly(Game2048(seed=1), 5)
    player = visit("?seed=1", stored=shelved("2048-4x4", game))
    player.sees(game)
    player.open("?seed=2").click("Keep playing")
    player["#board"].has_focus()
    player.reload().sees(game)
    player["#confirm"].is_shown(False)


def test_a_reload_asks_a_links_question_again(visit):
    player = visit("?seed=2", stored=shelved("2048-4x4", play_randomly(Game2048(seed=1), 5)))
    player["#confirm-title"].reads("Start game #2?")
    player.reload().click("Start")
    player.sees(Game2048(seed=2))
    assert player.run("() => location.search") == ""


def test_a_copied_link_opens_the_same_game_elsewhere(visit):
    player = visit("?game=drop&size=5x7")
    seed = int(player["#number"].text[1:])
    player.click("Copy link")
    player["#message"].says("Link copied")
    player.click("Number")
    player.press("Control+v")
    player["#typed"].has("it.value.startsWith(location.origin)", True)
    (link,) = player["#typed"].each("it.value")
    visit(link[link.index("?") :]).sees(DropMerge(5, 7, seed))


@in_one_browser
def test_a_bad_link_gives_a_message_in_plain_text_and_a_game(visit):
    game = Game2048(seed=1)
    player = visit(stored=shelved("2048-4x4", game))
    for query, cause in {
        "?game=chess": "“chess” is not a game",
        "?game=2048&size=9": "“9” is not a board of 2048",
        "?seed=-1": "“-1” is not a game number",
        "?seed=1e3": "“1e3” is not a game number",
        f"?game={quote(MARKUP)}": MARKUP,
        f"?seed={quote(MARKUP)}": MARKUP,
    }.items():
        player.open(query)["#notices"].says(cause)
        assert player["img"].each("it.outerHTML") == []
        player.play(game, game.legal_moves[0])
        player.sees(game)


@in_one_browser
def test_a_bad_link_opens_the_game_and_board_that_it_was_for(visit):
    for query, cause, title in [
        ("?game=drop&daily=2026-02-30", "“2026-02-30” is not a date", "Drop Merge 4×6"),
        ("?daily=soon", "“soon” is not a date", "Drop Merge 4×6"),
        ("?game=drop&size=9", "“9” is not a board of Drop Merge", "Drop Merge 4×6"),
        ("?game=drop&size=5x7&seed=x", "“x” is not a game number", "Drop Merge 5×7"),
        ("?game=dorp&size=3x5", "“dorp” is not a game", "Drop Merge 3×5"),
    ]:
        player = visit(query)
        player["#notices"].says(cause)
        player["title"].reads(title)
