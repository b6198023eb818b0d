"""Drop Merge's shipped networks, in the search and on positions that no game reaches."""

import random

import pytest

from dropmerge import DropMerge
from dropmerge._hints import search
from tests.helpers import DROP_BOARDS, play_randomly

pytestmark = pytest.mark.parametrize("board", DROP_BOARDS, ids=str)


def typed_games(board, count):
    """Jumbles, with tiles far past those that a network knows."""
    chance = random.Random(0)
    for _ in range(count):
        tiles = [2**rank for rank in range(1, chance.randint(3, 25))]
        stacks = [chance.choices(tiles, k=chance.randint(0, board.rows)) for _ in board.moves[1:]]
        discards = chance.choice([0, 0, 1, 5, 16, 99])
        game = DropMerge.from_stacks(
            stacks, *chance.choices(tiles, k=2), rows=board.rows, discards=discards
        )
        if not game.is_over:
            yield game


def test_the_default_hint_is_trained(board):
    game = board.new(1)
    assert game.hint() == game.hint(evaluator="trained")
    assert game.hint().unit == "points"


@pytest.mark.parametrize("evaluator", ["trained", "compact"])
def test_the_last_moves_of_all_deals_at_once_equal_each_alone(board, evaluator):
    def values(position, depth):
        return search.search(position, depth=depth, evaluator=evaluator, prune=False).values

    def best(position):
        return 0 if position.is_over else max(values(position, 1).values())

    played = [play_randomly(board.new(seed), 6 * seed) for seed in range(6)]
    for game in [*played, *typed_games(board, 25)]:
        position = game.position
        expected = {}
        for move in position.legal_moves:
            after, _ = position.afterstate(move)
            reward = values(position, 1)[move] - after.value(evaluator)
            ahead = sum(chance * best(outcome) for outcome, chance in after.outcomes())
            expected[move] = reward + ahead if ahead else 0
        if any(expected.values()):
            assert values(position, 2) == pytest.approx(expected, rel=1e-4, abs=1e-5)


def test_the_order_of_the_columns_does_not_matter(board):
    for game in typed_games(board, 25):
        options = {"rows": game.rows, "discards": game.discards_left}
        mirrored = DropMerge.from_stacks(game.stacks[::-1], game.now, game.next, **options)
        values = game.hint(depth=2).values.values(), mirrored.hint(depth=2).values.values()
        assert sorted(values[0]) == sorted(values[1])


@pytest.mark.parametrize("discards", [1, 99])
@pytest.mark.parametrize("biggest", [64, 2**16, 2**29])
def test_a_chain_beats_burying_a_tile_or_a_discard(board, biggest, discards):
    stacks = [[biggest, 2], [32, 16, 8], *[[2]] * (board.columns - 2)]
    game = DropMerge.from_stacks(stacks, 8, 2, rows=board.rows, discards=discards)
    assert game.hint().move == 1


@pytest.mark.parametrize("has_target", [False, True])
def test_a_staircase_is_collapsed(board, has_target, request):
    if has_target and board.columns == 5:
        reason = "5x7's chances are rough on nearly empty boards, and need more training"
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    stacks = [[32, 16, 8, 4, 2], *[[]] * (board.columns - 1)]
    game = DropMerge.from_stacks(stacks, 2, 4, rows=board.rows)
    assert game.hint(target=game.target if has_target else None).move == 0


def test_the_value_of_an_opening_is_what_play_then_earns(board):
    def earnings(seed):
        game, earned = board.new(seed), 0
        while hint := game.hint(depth=1):
            earned += hint.values[hint.move] - game.position.afterstate(hint.move)[0].value()
            game.play(hint.move)
        return earned

    expected = max(board.new(0).hint(depth=1).values.values())
    assert sum(map(earnings, range(50))) / 50 == pytest.approx(expected, rel=0.2)
