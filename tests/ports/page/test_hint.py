"""The hint: Python's own, from a worker, with the evaluator fetched when it is first asked for."""

import re

import pytest

from dropmerge import Direction, DropMerge, Game2048
from dropmerge._hints.advice import advise
from tests.helpers import STANDARD_BOARDS, play_randomly
from tests.ports.page.browsers import in_one_browser
from tests.ports.page.player import eventually, shelved

FILE = "/evaluators/drop-3x5.dmev"
LINK = "?game=drop&size=3x5&seed=3"

NOTE_MESSAGES = """const said = [];
window.said = said;
addEventListener("DOMContentLoaded", () => {
  const message = document.getElementById("message");
  new MutationObserver(() => said.push(message.textContent)).observe(message, { childList: true });
});"""


def messages(player):
    return " ".join(player.run("() => window.said"))


def follow_hint(player, game, evaluator="trained"):
    """Asks for a hint, which must be Python's, and plays it."""
    advice = advise(game.position, evaluator=evaluator)
    move = advice.hint.move
    name = move.name.lower() if isinstance(move, Direction) else str(move)
    player.press("h")
    player["button.hinted"].has("it.dataset.move", name)
    assert ("compact" in player["#message"].text) is (evaluator == "compact")
    for words in advice.reason, advice.chance_in_words, advice.alike_in_words:
        assert words in player["#message"].text
    player.play(game, move)
    player["button.hinted"].reads()


def evaluators_asked(server):
    return [path for path in server.asked if path.endswith(".dmev")]


@in_one_browser
@pytest.mark.parametrize("board", STANDARD_BOARDS, ids=str)
def test_it_is_pythons_trained_hint_and_fetches_once(visit, server, board):
    game = play_randomly(board.new(3), 10)
    player = visit(stored=shelved(str(board), game))
    assert evaluators_asked(server) == []
    for _ in range(4):
        follow_hint(player, game)
    assert evaluators_asked(server) == [f"/evaluators/{board}.dmev"]
    assert server.asked.count("/page/hint-worker.js") == 1


@in_one_browser
def test_only_a_move_that_also_wins_at_once_is_as_good_as_a_win(visit):
    game = Game2048.from_board([[1024, 1024, 0, 0], [2, 4, 0, 0], [0] * 4, [0] * 4], seed=1)
    player = visit(stored=shelved("2048-4x4", game))
    player.press("h")
    player["button.hinted"].has("it.dataset.move", advise(game.position).hint.move.name.lower())
    assert re.search(r"(Left|Right) is as good", player["#message"].text)


@pytest.mark.parametrize("served", [None, [b"<html>Sign in</html>"]], ids=["missing", "foreign"])
def test_without_its_evaluator_it_uses_the_compact_one_until_asked_again(visit, server, served):
    server.stand_ins[FILE] = lambda: served
    player, game = visit(LINK), DropMerge(3, 5, seed=3)
    follow_hint(player, game, "compact")
    server.stand_ins.clear()
    follow_hint(player, game)


def test_play_goes_on_during_the_fetch_and_a_late_answer_is_dropped(visit, server):
    gate = server.hold(FILE)
    player, game = visit(LINK), DropMerge(3, 5, seed=3)
    player.press("h", "h")
    player["#hint"].has("it.ariaBusy", "true")
    eventually(lambda: evaluators_asked(server), bool, "a download")
    player.play(game, game.legal_moves[0])
    player.sees(game)
    gate.set()
    follow_hint(player, game)
    assert evaluators_asked(server) == [FILE]


def test_a_download_goes_on_behind_another_board_and_counts_apart(visit, server):
    slow, other = "/evaluators/2048-5x5.dmev", "/evaluators/2048-3x3.dmev"
    gates = [server.hold(slow, after=2_500_000), server.hold(other, after=1_500_000)]
    player = visit("?size=5&seed=3", script=NOTE_MESSAGES)
    player.press("h")
    eventually(lambda: messages(player), lambda said: "2 MB" in said, "the first count")
    player.click("3×3")
    player.run("() => { said.length = 0; }")
    player.press("h")
    gates[0].set()
    player["#message"].says("not arriving")
    assert [size for size in range(1, 9) if f"{size} MB" in messages(player)] == [1]
    player.click("5×5")
    follow_hint(player, Game2048(5, seed=3))
    assert evaluators_asked(server) == [slow, other]


@pytest.mark.parametrize("path", [FILE, "/page/hint-worker.js", "/page/downloads.js"])
def test_when_a_file_hangs_it_says_so_and_asking_again_retries(visit, server, path):
    server.hold(path)
    player = visit(LINK, script=NOTE_MESSAGES)
    player.press("h")
    player["#message"].says("not arriving. Press Hint to try again")
    assert "Fetching the hint's files" in messages(player)
    assert server.asked.count(path) == 1
    server.stand_ins.clear()
    follow_hint(player, DropMerge(3, 5, seed=3))
    assert server.asked.count(path) == 2


@in_one_browser
def test_a_download_that_stays_stalled_ends_in_the_compact_hint(visit, server):
    server.hold(FILE, after=1000)
    follow_hint(visit(LINK), DropMerge(3, 5, seed=3), "compact")


# Firefox reports no error for a worker's missing import, so there the page sees a stall.
@pytest.mark.parametrize(
    ("path", "words"),
    [("/page/hint-worker.js", "The hint could not start"), ("/page/downloads.js", "try again")],
)
def test_a_worker_that_cannot_start_is_tried_again(visit, server, path, words):
    server.stand_ins[path] = lambda: None
    player = visit(LINK)
    player.press("h")
    player["#message"].says(words)
    server.stand_ins.clear()
    follow_hint(player, DropMerge(3, 5, seed=3))
