"""With pruning off, the engine's search gives the values of the plain expectimax."""

import pytest

import dropmerge
from dropmerge import Rules2048, reference
from dropmerge._hints import search
from tests.helpers import Board, play_randomly, top_row


class Twin:
    """A state of the reference beside the engine's, which alone can ask the evaluator."""

    def __init__(self, rules, engine):
        self.rules, self.engine = rules, engine

    @property
    def legal_moves(self):
        return self.rules.legal_moves

    def afterstate(self, move):
        after, points = self.rules.afterstate(move)
        return Twin(after, self.engine.afterstate(move)[0]), points

    def outcomes(self):
        pairs = zip(self.rules.outcomes(), self.engine.outcomes(), strict=True)
        return [(Twin(ours, engines), odds) for (ours, odds), (engines, _) in pairs]


def near_the_end(board, seed, moves_left):
    """Few outcomes keep the reference quick, and some lines are lost."""
    moves = play_randomly(board.new(seed)).history[:-moves_left]
    games = board.new(seed, reference), board.new(seed, dropmerge)
    assert all(game.play(move) for game in games for move in moves)
    return Twin(*(game.position for game in games))


def assert_search_agrees(twin, depth, evaluator):
    hint = search.search(twin.engine, depth=depth, evaluator=evaluator, prune=False)
    expected = reference.expectimax(
        twin, lambda after: after.engine.value(evaluator), depth=depth, unit=hint.unit
    )
    assert hint.values == pytest.approx({m: o.value for m, o in expected.items()}, rel=1e-5)
    assert hint.risk == pytest.approx({m: o.risk for m, o in expected.items()}, abs=1e-6)
    assert hint.depth == depth


@pytest.mark.parametrize(("depth", "moves_left"), [(1, 1), (1, 20), (2, 1), (2, 20), (3, 2)])
def test_the_compact_search_agrees(board, depth, moves_left):
    for seed in range(2 if depth == 3 else 4):
        assert_search_agrees(near_the_end(board, seed, moves_left), depth, "compact")


@pytest.mark.parametrize(
    ("board", "depth"), [(Board("2048", 3, 3), 4), (Board("drop", 2, 3), 5)], ids=str
)
def test_a_shallow_cache_entry_never_answers_a_deeper_search(board, depth):
    """Deepening leaves shallow entries, and in 2048 a 4 comes by one spawn or by two."""
    for seed in range(2):
        assert_search_agrees(near_the_end(board, seed, 3), depth, "compact")


@pytest.mark.parametrize(
    "rules",
    [Rules2048(2, 4), Rules2048(5, 3, fours=100), Rules2048(3, 3, fours=60), Rules2048(fours=0)],
    ids=repr,
)
def test_the_search_uses_the_true_odds_on_any_board(rules):
    moves = play_randomly(dropmerge.Game2048(rules=rules, seed=1)).history[:-3]
    games = [module.Game2048(rules=rules, seed=1) for module in (reference, dropmerge)]
    assert all(game.play(move) for game in games for move in moves)
    assert_search_agrees(Twin(*(game.position for game in games)), 3, None)


def test_points_are_added_only_when_they_are_the_unit():
    position = reference.Game2048.from_board(top_row([8, 8, 0])).position
    left = dropmerge.Direction.LEFT
    assert reference.expectimax(position, lambda _: 100, depth=1)[left] == (116, 0)
    assert reference.expectimax(position, lambda _: 100, depth=1, unit="moves")[left] == (100, 0)
