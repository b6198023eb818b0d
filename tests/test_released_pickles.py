"""One pickle of every public type, which the first release wrote. The file never changes."""

import datetime
import pickle

import pytest

import dropmerge
from dropmerge import Direction, DropMerge, Game2048, evaluate, reference
from tests.helpers import DATA, play_randomly, shown, snapshot


@pytest.fixture
def stored():
    return pickle.loads((DATA / "public-types-v1.pickle").read_bytes())


def game_2048():
    game = Game2048(3, seed=482137)
    for move in ("left", "down", "right", "down"):
        game.play(move)
    return game


def drop_merge():
    game = DropMerge.from_stacks([[8, 4, 2], [16], []], 2, 4, rows=5, discards=2, seed=7, score=12)
    game.play(0)
    return game


def test_each_comes_back_as_its_public_type(stored):
    for name, value in stored.items():
        if not name.startswith("reference."):
            assert type(value) is getattr(dropmerge, name)


def test_games_positions_and_turns(stored):
    game, drop = game_2048(), drop_merge()
    turn = drop.last_turn
    expected = {
        "Game2048": game,
        "Position2048": game.position,
        "Afterstate2048": game.position.afterstate("up")[0],
        "DropPosition": drop.position,
        "DropAfterstate": drop.position.afterstate(1)[0],
        "Direction": Direction.LEFT,
        "Turn": turn,
        "Slide": turn.slides[0],
        "Merge": turn.merges[0],
        "Tile": turn.new_tile,
    }
    assert {name: stored[name] for name in expected} == expected
    daily = stored["DropMerge"]
    assert (daily.day, daily.undos_left) == (datetime.date(2026, 3, 14), 2)
    assert daily.history == (1, "discard")


def test_a_hint_and_a_picture(stored):
    hint = stored["Hint"]
    assert (hint.move, hint.unit, hint.depth, hint.nodes) == (Direction.UP, "health", 1, 3)
    assert hint.values[Direction.LEFT] == pytest.approx(94.81684)
    assert str(hint)
    assert stored["Picture"].svg.count("<rect") == drop_merge().picture(mark=1).svg.count("<rect")
    assert "score 40" in repr(stored["Picture"])


def test_a_review_and_an_evaluation(stored):
    review = stored["Review"]
    assert (review.game, review.accuracy, review.total_luck) == (drop_merge(), 1, -1.75)
    assert review.moves == (stored["ReviewedMove"],)
    assert "Drop Merge 3x5" in str(review)
    assert "Drop Merge 3x5" in review.html()
    evaluation = evaluate(lambda position: position.legal_moves[0], seeds=range(3))
    assert (stored["Evaluation"], stored["GameResult"]) == (evaluation, evaluation.games[0])


@pytest.mark.parametrize(
    ("name", "position", "afterstate", "new", "move"),
    [
        ("Game2048", "Position2048", "Afterstate2048", lambda: reference.Game2048(3, 482137), 3),
        ("DropMerge", "DropPosition", "DropAfterstate", lambda: reference.DropMerge(3, 5, 7), 0),
    ],
)
def test_the_reference_goes_on(stored, name, position, afterstate, new, move):
    game, loaded = new(), stored[f"reference.{name}"]
    game.play(move)
    assert stored[f"reference.{position}"] == game.position
    after, _ = game.position.afterstate(0)
    assert stored[f"reference.{afterstate}"].outcomes() == after.outcomes()
    assert shown(stored[f"reference.{afterstate}"]) == shown(after)
    for step in (lambda g: g.undo(), lambda g: play_randomly(g, 5), lambda g: g.undo()):
        step(game)
        step(loaded)
        assert snapshot(loaded) == snapshot(game) | {"is_as_dealt": False}  # It cannot show that.
