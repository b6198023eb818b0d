"""House rules, edits and games as dealt, on the engine and on the reference."""

from collections import Counter

import pytest

from dropmerge import DISCARD, DropRules, Merge, Rules2048, Slide
from tests.helpers import assert_share, play_randomly, snapshot, tiles, top_row


@pytest.fixture(params=["2048", "drop"])
def new_game(request, implementation):
    """Either game, on a board with room for a hundred random moves."""
    if request.param == "2048":
        return lambda **rules: implementation.Game2048(rules=Rules2048(6, 5, **rules), seed=7)
    return lambda **rules: implementation.DropMerge(rules=DropRules(8, 8, **rules), seed=7)


def power_up(game):
    if hasattr(game, "board"):
        game.edit(board=[[2 * value for value in row] for row in game.board])
    else:
        game.edit(now=2 * game.now)


def undo_all(game):
    return len(list(iter(game.undo, False)))


class TestBoardsAndOdds:
    def test_an_oblong_board_slides_both_ways(self, Game2048):
        game = Game2048.from_board([[2, 2, 2, 2, 4, 4, 0], [2, 0, 0, 0, 0, 0, 8]])
        assert (game.columns, game.rows, game.rules) == (7, 2, Rules2048(7, 2))
        left, points = game.position.afterstate("left")
        assert (left.board, points) == (((4, 4, 8, 0, 0, 0, 0), (2, 8, 0, 0, 0, 0, 0)), 16)
        down, points = game.position.afterstate("down")
        assert (down.board, points) == (((0,) * 7, (4, 2, 2, 2, 4, 4, 8)), 4)

    def test_only_a_square_board_has_a_size(self, Game2048):
        assert (Game2048(size=6).size, Game2048(size=6).rules) == (6, Rules2048(6, 6))
        game = Game2048(rules=Rules2048(4, 5))
        assert not hasattr(game, "size")
        assert not hasattr(game.position, "size")

    def test_a_turn_tells_of_every_tile_of_the_largest_board(self, Game2048):
        game = Game2048.from_board([[2] * 8] * 8)
        game.play("left", spawn=(7, 7, 4))
        turn = game.last_turn
        assert (len(turn.slides), len(turn.merges), turn.new_tile) == (56, 32, ((7, 7), 4))
        assert (turn.slides[-1], turn.merges[-1]) == (Slide((7, 7), (7, 3), 2), Merge((7, 3), 4))

    @pytest.mark.parametrize("fours", [0, 25, 100])
    @pytest.mark.parametrize("board", [(4, 4), (2, 7)], ids=str)
    def test_spawns_follow_the_odds(self, Game2048, board, fours):
        rules = Rules2048(*board, fours=fours)
        spawns = Counter(t for seed in range(500) for t in tiles(Game2048(rules=rules, seed=seed)))
        assert_share(spawns[4], spawns.total(), fours / 100)
        game = Game2048(rules=rules, seed=0)
        after, _ = game.position.afterstate(game.legal_moves[0])
        chances = Counter()
        for position, chance in after.outcomes():
            assert chance > 0
            chances[sum(tiles(position)) - sum(tiles(after))] += chance
        assert (chances[2], chances[4]) == pytest.approx((1 - fours / 100, fours / 100))

    def test_rules_in_place_of_a_size_play_the_same_game(self, Game2048, DropMerge):
        pairs = [
            (Game2048(3, seed=1), Game2048(rules=Rules2048(3, 3, fours=10), seed=1)),
            (DropMerge(3, 5, seed=1), DropMerge(rules=DropRules(3, 5), seed=1)),
        ]
        for by_size, by_rules in pairs:
            assert snapshot(play_randomly(by_size)) == snapshot(play_randomly(by_rules))

    def test_rules_beside_a_size_are_refused_even_if_they_agree(self, Game2048, DropMerge):
        with pytest.raises(ValueError, match="leave out size=4"):
            Game2048(4, rules=Rules2048())
        with pytest.raises(ValueError, match="leave out columns=4"):
            DropMerge(columns=4, rules=DropRules())
        with pytest.raises(ValueError, match="leave out rows=6"):
            DropMerge.from_stacks([[]] * 4, 2, 2, rows=6, rules=DropRules())
        with pytest.raises(TypeError, match="must be a Rules2048"):
            Game2048(rules=DropRules())

    def test_a_given_board_must_fit_the_rules(self, Game2048, DropMerge):
        with pytest.raises(ValueError, match="4 rows"):
            Game2048.from_board(top_row([2, 0, 0]), rules=Rules2048())
        with pytest.raises(ValueError, match="4 stacks"):
            DropMerge.from_stacks([[], []], 2, 2, rules=DropRules())

    def test_positions_compare_with_their_rules(self, new_game):
        assert new_game().position == new_game().position != new_game(target=4).position


class TestLimits:
    @pytest.mark.parametrize(("undos", "possible"), [(0, 0), (2, 2), (30, 24), (None, 24)])
    def test_undo_stops_at_the_undos_or_at_24_steps(self, new_game, undos, possible):
        game = play_randomly(new_game(undos=undos), 40)
        assert game.undos_left == (24 if undos is None else undos)
        assert (undo_all(game), game.move_count) == (possible, 40 - possible)
        assert game.undos_left == (0 if undos is None else undos - possible)

    @pytest.mark.parametrize(("undos", "afterwards"), [(2, 0), (30, 6), (None, 10)])
    def test_undos_are_never_regained(self, new_game, undos, afterwards):
        game = play_randomly(new_game(undos=undos), 40)
        undo_all(game)
        assert undo_all(play_randomly(game, 10)) == afterwards

    def test_the_target_wins_and_play_goes_on(self, new_game):
        game = new_game(target=8)
        while game.max_tile < 8:
            assert (game.is_won, game.position.is_won) == (False, False)
            play_randomly(game, 1, seed=game.move_count)
        assert (game.target, game.is_won, game.position.is_won) == (8, True, True)
        assert game.play(game.legal_moves[0])

    def test_discards_at_the_start(self, DropMerge):
        rules = DropRules(columns=2, discards=3)
        game = DropMerge(rules=rules)
        assert [game.play(DISCARD) for _ in range(4)] == [True, True, True, False]
        assert DropMerge.from_stacks([[], []], 2, 2, rules=rules).discards_left == 3
        assert DropMerge.from_stacks([[], []], 2, 2, rules=rules, discards=0).discards_left == 0


class TestEdits:
    def test_an_edit_is_no_move(self, new_game):
        game = play_randomly(new_game(), 9)
        history, score, position = game.history, game.score, game.position
        power_up(game)
        assert (game.history, game.move_count, game.score) == (history, 9, score)
        assert (game.last_turn, game.position == position) == (None, False)

    def test_it_merges_nothing_and_earns_no_discard(self, DropMerge):
        game = DropMerge(2, 3, seed=1)
        now, next = game.now, game.next
        game.edit(stacks=[[64, 64], []])
        assert (game.stacks, game.score, game.discards_left) == (((64, 64), ()), 0, 1)
        assert (game.now, game.next) == (now, next)

    def test_a_drop_earns_against_the_biggest_tile_just_before_it(self, DropMerge):
        game = DropMerge.from_stacks([[256], [32]], now=32, next=2, discards=0)
        game.edit(stacks=[[], [32]])
        game.play(1)
        assert (game.last_turn.earned_discard, game.discards_left) == (True, 1)

    def test_it_uses_no_draw(self, new_game):
        plain, edited = play_randomly(new_game(), 5), play_randomly(new_game(), 5)
        power_up(edited)
        if hasattr(plain, "board"):
            edited.edit(board=plain.board)
        else:
            edited.edit(now=plain.now)
        assert play_randomly(edited, 20).position == play_randomly(plain, 20).position

    def test_undo_takes_it_back_as_one_step_for_one_undo(self, new_game):
        game = play_randomly(new_game(undos=5), 3)
        before = snapshot(game)
        power_up(game)
        edited = snapshot(game)
        play_randomly(game, 1).undo()
        assert snapshot(game) == edited | {"undos_left": 4}
        game.undo()
        assert snapshot(game) == before | {"undos_left": 3}

    def test_undo_goes_back_through_many_edits(self, new_game):
        game, seen = new_game(undos=None), []
        for step in range(70):
            seen.append((game.position, game.last_turn, game.score))
            power_up(game) if step > 50 or step % 16 == 0 else play_randomly(game, 1, seed=step)
        for expected in seen[:-25:-1]:
            assert game.undo()
            assert (game.position, game.last_turn, game.score) == expected
        assert not game.undo()

    def test_a_restart_drops_it(self, new_game):
        game = new_game()
        power_up(game)
        game.restart()
        assert snapshot(game) == snapshot(new_game())

    def test_one_that_changes_nothing_is_no_step(self, new_game):
        game = play_randomly(new_game(), 3)
        before = snapshot(game)
        game.edit(**{"board": game.board} if hasattr(game, "board") else {})
        assert snapshot(game) == before

    def test_it_may_revive_a_finished_game(self, Game2048, DropMerge):
        game, drop = play_randomly(Game2048(2, seed=1)), play_randomly(DropMerge(2, 2, seed=1))
        game.edit(board=[game.board[0], [0, 0]])
        drop.edit(discards=1)
        assert (game.play("down"), drop.play(DISCARD)) == (True, True)

    def test_one_of_the_wrong_shape_changes_nothing(self, new_game):
        game = play_randomly(new_game(), 3)
        before = snapshot(game)
        with pytest.raises(ValueError, match=r"5 rows|8 stacks"):
            game.edit(**{"board" if hasattr(game, "board") else "stacks": [[2, 4], [4, 2]]})
        assert snapshot(game) == before


class TestAsDealt:
    def test_moves_undos_and_house_rules_leave_a_game_as_dealt(self, new_game):
        game = play_randomly(new_game(undos=9), 10)
        game.undo()
        assert game.is_as_dealt
        assert game.copy().is_as_dealt

    def test_an_edit_counts_while_it_stands(self, new_game):
        game = new_game()
        power_up(game)
        assert not play_randomly(game, 1).is_as_dealt
        assert (game.undo(), game.undo(), game.is_as_dealt) == (True, True, True)

    def test_a_given_tile_counts_even_if_it_is_the_one_that_was_due(self, DropMerge):
        due, game = DropMerge(seed=1), DropMerge(seed=1)
        due.play(0)
        game.play(0, deal=due.next)
        assert (game.position == due.position, game.is_as_dealt) == (True, False)
        assert (game.undo(), game.is_as_dealt) == (True, True)

    def test_a_given_start_is_never_as_dealt(self, new_game):
        game = new_game().copy(seed=7)
        game.restart()
        assert not game.is_as_dealt
