"""The rules of Drop Merge, on the engine and on the reference."""

from fractions import Fraction

import pytest

from dropmerge import DISCARD
from tests.helpers import (
    EVERY_DROP_BOARD,
    climb_to_the_final_tile,
    play_randomly,
    shown,
    snapshot,
    tiles,
)


def test_a_game_opens_empty_with_a_discard_and_three_undos(DropMerge):
    game = DropMerge(seed=7)
    assert (game.columns, game.rows, game.stacks) == (4, 6, ((), (), (), ()))
    assert (game.max_tile, game.discards_left, game.undos_left) == (0, 1, 3)
    assert game.legal_moves == (0, 1, 2, 3, "discard")
    assert {game.now, game.next} <= {2, 4}


def test_a_drop_lands_now_and_next_becomes_now(DropMerge):
    game = DropMerge.from_stacks([[], [8]], now=2, next=4)
    assert game.play(1, deal=16) is True
    assert (game.stacks, game.now, game.next, game.score) == (((), (8, 2)), 4, 16, 0)


def test_a_staircase_collapses_in_one_drop(DropMerge):
    game = DropMerge.from_stacks([[32, 16, 8, 4, 2], [], [], []], now=2, next=4)
    game.play(0)
    assert (game.stacks[0], game.score) == ((64,), 124)


def test_a_chain_stops_at_the_first_unequal_tile(DropMerge):
    game = DropMerge.from_stacks([[8, 16, 4, 2], []], now=2, next=2)
    game.play(0)
    assert (game.stacks[0], game.score) == ((8, 16, 8), 12)


def test_merges_are_vertical_only(DropMerge):
    game = DropMerge.from_stacks([[2], [], [2]], now=2, next=2)
    game.play(1)
    assert (game.stacks, game.score) == (((2,), (2,), (2,)), 0)


def test_only_the_landed_tile_merges(DropMerge):
    game = DropMerge.from_stacks([[4, 4], []], now=2, next=2)
    game.play(0)
    assert game.stacks[0] == (4, 4, 2)


@pytest.mark.parametrize("rows", range(2, 9))
def test_a_full_column_takes_only_its_top_tile(DropMerge, rows):
    staircase = [2**rank for rank in range(rows, 0, -1)]
    game = DropMerge.from_stacks([staircase, []], now=4, next=2, rows=rows)
    assert (game.legal_moves, game.play(0)) == ((1, DISCARD), False)
    game.play(1)
    assert game.play(0)
    assert (game.stacks[0], game.score) == ((2 ** (rows + 1),), 2 ** (rows + 2) - 4)


def test_the_hand_does_not_count_as_biggest(DropMerge):
    assert DropMerge.from_stacks([[4], []], now=256, next=512).max_tile == 4


def test_a_discard_spends_now_and_leaves_the_board(DropMerge):
    game = DropMerge.from_stacks([[8], []], now=2, next=4)
    assert game.play(DISCARD, deal=2) is True
    assert (game.stacks, game.now, game.next, game.discards_left) == (((8,), ()), 4, 2, 0)
    assert (game.legal_moves, game.play(DISCARD), game.move_count) == ((0, 1), False, 1)


@pytest.mark.parametrize(
    ("stacks", "now", "earned"),
    [
        pytest.param([[16], []], 16, False, id="rises to 32"),
        pytest.param([[32], []], 32, True, id="rises to 64"),
        pytest.param([[32], [64]], 32, False, id="a second 64"),
        pytest.param([[64, 32], []], 32, True, id="a chain through 64 to 128"),
        pytest.param([[2], []], 256, True, id="rises without a merge"),
    ],
)
def test_a_discard_is_earned_when_biggest_rises_to_64_or_more(DropMerge, stacks, now, earned):
    game = DropMerge.from_stacks(stacks, now=now, next=2)
    game.play(0)
    assert (game.discards_left, game.last_turn.earned_discard) == (1 + earned, earned)


@pytest.mark.parametrize(
    ("biggest", "everyday", "bonus", "lots"),
    [
        (2, [2, 4], None, 4),
        (16, [2, 4], None, 4),
        (32, [2, 4], 8, 5),
        (64, [2, 4, 8], 16, 7),
        (2048, [2, 4, 8, 16, 32, 64, 128, 256], 512, 17),
    ],
)
def test_the_deal_widens_with_biggest(DropMerge, biggest, everyday, bonus, lots):
    after, _ = DropMerge.from_stacks([[biggest], []], now=2, next=2).position.afterstate(DISCARD)
    odds = [(p.next, Fraction(chance).limit_denominator(100)) for p, chance in after.outcomes()]
    expected = [(tile, Fraction(2, lots)) for tile in everyday]
    assert odds == expected + ([(bonus, Fraction(1, lots))] if bonus else [])


def test_the_deal_uses_biggest_after_the_drop_has_settled(DropMerge):
    deals = set()
    for seed in range(100):
        game = DropMerge.from_stacks([[32], []], now=32, next=2, seed=seed)
        game.play(0)
        deals.add(game.next)
    assert deals == {2, 4, 8, 16}


def test_a_game_from_stacks_goes_on_with_draw_2(DropMerge):
    numbered = DropMerge(seed=7)
    given = DropMerge.from_stacks(numbered.stacks, numbered.now, numbered.next, seed=7)
    expected = snapshot(play_randomly(numbered, 30)) | {"is_as_dealt": False}
    assert snapshot(play_randomly(given, 30)) == expected


def test_a_deal_given_by_hand_uses_up_its_draw(DropMerge):
    for seed in range(20):
        dealt, given = DropMerge(seed=seed), DropMerge(seed=seed)
        dealt.play(0)
        given.play(0, deal=8)
        assert dealt.play(1)
        assert given.play(1)
        assert (given.now, given.next) == (8, dealt.next)


def test_a_discard_keeps_a_stuck_game_alive_but_undos_do_not(DropMerge):
    game = DropMerge.from_stacks([[8, 16], [16, 8]], now=2, next=4, rows=2)
    assert (game.is_over, game.legal_moves) == (False, (DISCARD,))
    game.play(DISCARD)
    assert (game.is_over, game.legal_moves, game.undos_left) == (True, (), 3)


def test_a_full_board_is_not_over_while_a_top_matches(DropMerge):
    game = DropMerge.from_stacks([[8, 16], [16, 2]], now=2, next=4, rows=2, discards=0)
    assert (game.is_over, game.legal_moves) == (False, (1,))


def test_a_tile_of_2_to_the_40_ends_the_game(DropMerge):
    game = climb_to_the_final_tile(DropMerge)
    assert (game.max_tile, game.is_over, game.legal_moves) == (2**40, True, ())
    assert (game.play(0), game.play(DISCARD), game.undo()) == (False, False, True)
    assert (game.max_tile, game.is_over) == (2**39, False)


def test_three_undos_restore_everything_else_and_are_never_regained(DropMerge):
    game = DropMerge.from_stacks([[32, 16], [2]], now=16, next=2, seed=1)
    for left, move in [(2, 0), (1, DISCARD), (0, 1)]:
        before = snapshot(game)
        game.play(move)
        assert game.undo() is True
        assert snapshot(game) == before | {"undos_left": left}
    game.play(0)
    assert (game.undo(), game.undos_left, game.move_count) == (False, 0, 1)


def test_the_three_undos_can_be_spent_in_a_row(DropMerge):
    game = play_randomly(DropMerge(columns=8, rows=8, seed=1), 31)
    before = shown(game)
    play_randomly(game, 3)
    assert [game.undo() for _ in range(4)] == [True, True, True, False]
    assert shown(game) == before


def test_an_undo_with_nothing_to_take_back_is_not_spent(DropMerge):
    game = DropMerge(seed=1)
    assert (game.undo(), game.undos_left) == (False, 3)


def test_a_turn_tells_how_to_animate_the_chain(DropMerge):
    game = DropMerge.from_stacks([[], [2, 32, 16]], now=16, next=2, rows=3)
    game.play(1, deal=4)
    assert game.last_turn._asdict() == {
        "move": 1,
        "points": 96,
        "slides": (((-1, 1), (-1, 1), 16),),
        "merges": (((0, 1), 32), ((1, 1), 64)),
        "new_tile": (None, 4),
        "earned_discard": True,
    }
    game.play(0, deal=8)
    assert game.last_turn == (0, 0, (((-1, 0), (2, 0), 2),), (), (None, 8), False)
    game.play(DISCARD, deal=2)
    assert game.last_turn == (DISCARD, 0, (), (), (None, 2), False)


def test_nothing_leaves_the_board_on_any_size(implementation):
    for board in EVERY_DROP_BOARD:
        game, dropped = board.new(11, implementation), 0
        while not game.is_over:
            now = game.now
            move = play_randomly(game, 1, seed=game.move_count).last_turn.move
            dropped += 0 if move == DISCARD else now
        assert sum(tiles(game)) == dropped
        assert [len(stack) for stack in game.stacks] == [board.rows] * board.columns
