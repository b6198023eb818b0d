"""The hint: Python's own, from a worker, with the evaluator fetched when it is first asked for."""

import threading

import pytest
from playwright.sync_api import expect

from dropmerge import Direction, DropMerge
from tests.helpers import STANDARD_BOARDS, play_randomly
from tests.ports.page.player import shelved
from tests.ports.tools import EVALUATORS

FILE = "/evaluators/drop-3x5.dmev"
LINK = "?game=drop&size=3x5&seed=3"


def follow_hint(player, game, evaluator):
    move = game.hint(evaluator=evaluator).move
    player.press("h")
    name = move.name.lower() if isinstance(move, Direction) else str(move)
    expect(player["button.hinted"]).to_have_attribute("data-move", name)
    message = player["#message"].inner_text()
    player.play(game, move)
    expect(player["button.hinted"]).to_have_count(0)
    return message


@pytest.mark.parametrize("board", STANDARD_BOARDS, ids=str)
def test_it_is_pythons_trained_hint_and_fetches_once(visit, server, board):
    game = play_randomly(board.new(3), 10)
    player = visit(stored=shelved(str(board), game))
    assert not any(path.endswith(".dmev") for path in server.asked)
    for _ in range(4):
        assert "compact" not in follow_hint(player, game, "trained")
    assert [path for path in server.asked if ".dmev" in path] == [f"/evaluators/{board}.dmev"]
    assert len(player.page.workers) == 1


@pytest.mark.parametrize("served", [None, b"<html>Sign in</html>"], ids=["missing", "foreign"])
def test_without_its_evaluator_it_uses_the_compact_one_and_says_so(visit, server, served):
    server.stand_ins[FILE] = lambda: served
    game = DropMerge(3, 5, seed=3)
    assert "compact" in follow_hint(visit(LINK), game, "compact")


def test_play_goes_on_during_the_fetch_and_a_late_answer_is_dropped(visit, server):
    asked, released = threading.Event(), threading.Event()

    def slowly():
        asked.set()
        released.wait(300)
        return (EVALUATORS / "drop-3x5.dmev").read_bytes()

    server.stand_ins[FILE] = slowly
    player, game = visit(LINK), DropMerge(3, 5, seed=3)
    player.press("h")
    expect(player["#hint"]).to_have_attribute("aria-busy", "true")
    player.play(game, game.legal_moves[0])
    player.sees(game)
    released.set()
    follow_hint(player, game, "trained")
    assert asked.is_set()


def test_a_worker_that_cannot_start_is_tried_again(visit, server):
    server.stand_ins["/page/hint-worker.js"] = lambda: None
    player = visit("?game=drop&seed=3")
    player.press("h")
    expect(player["#message"]).to_contain_text("The hint could not start")
    server.stand_ins.clear()
    follow_hint(player, DropMerge(seed=3), None)
