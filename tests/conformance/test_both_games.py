"""What holds for both games on every standard board, on the engine and on the reference."""

import pytest

from tests.helpers import play_randomly, shown, snapshot, tiles


@pytest.fixture
def game(board, implementation):
    return board.new(482137, implementation)


def test_a_new_game_has_no_past(game):
    assert (game.seed, game.score, game.move_count) == (482137, 0, 0)
    assert (game.history, game.last_turn, game.undo()) == ((), None, False)


def test_a_game_without_a_seed_picks_one_and_tells_it(board, implementation):
    games = [board.new(None, implementation) for _ in range(5)]
    assert len({game.seed for game in games}) > 1
    twin = board.new(games[0].seed, implementation)
    assert snapshot(play_randomly(twin, 10)) == snapshot(play_randomly(games[0], 10))


def test_legal_moves_are_those_that_play_accepts_and_the_rest_change_nothing(board, game):
    play_randomly(game)
    ending = game.history[-8:]
    moves = game.history[:-8]
    game.restart()
    assert all(game.play(move) for move in moves)
    for last in (*ending, None):
        before = snapshot(game)
        assert tuple(move for move in board.moves if game.copy().play(move)) == game.legal_moves
        for move in set(board.moves) - set(game.legal_moves):
            assert game.play(move) is False
            assert game.position.afterstate(move) is None
        assert snapshot(game) == before
        assert game.is_over if last is None else game.play(last)


def test_a_move_leads_to_one_outcome_of_its_afterstate(game):
    for turn in range(15):
        position, score = game.position, game.score
        after, points = position.afterstate(play_randomly(game, 1, seed=turn).history[-1])
        outcomes = dict(after.outcomes())
        assert game.position in outcomes
        assert sum(outcomes.values()) == pytest.approx(1)
        assert game.score - score == points == game.last_turn.points
        assert game.max_tile == max(tiles(game), default=0)


def test_a_position_is_a_value_that_later_moves_leave_alone(game):
    position, contents = game.position, shown(game)
    play_randomly(game, 5)
    assert shown(position) == contents
    assert position != game.position
    game.restart()
    assert position == game.position
    assert hash(position) == hash(game.position)


def test_a_position_holds_no_seed(game):
    assert game.position == game.copy(seed=1).position
    assert not hasattr(game.position, "seed")


def test_history_holds_the_moves_that_stand(board, implementation, game):
    moves = play_randomly(game, 10).history
    game.undo()
    assert game.history == moves[:9]
    replay = board.new(game.seed, implementation)
    assert all(replay.play(move) for move in game.history)
    assert snapshot(replay) | {"undos_left": 0} == snapshot(game) | {"undos_left": 0}


def test_undo_brings_a_finished_game_back(game):
    last_move = play_randomly(game).history[-1]
    end = shown(game)
    assert (game.undo(), game.is_over) == (True, False)
    assert (game.play(last_move), game.is_over, shown(game)) == (True, True, end)


def test_restart_is_the_same_game_from_its_start(game):
    start = snapshot(game)
    end = snapshot(play_randomly(game, 20))
    game.undo()
    assert game.restart() is None
    assert snapshot(game) == start
    assert snapshot(play_randomly(game, 20)) == end


def test_a_copy_has_the_same_future_and_its_own_life(game):
    play_randomly(game, 10).undo()
    twin, before = game.copy(), snapshot(game)
    assert snapshot(twin) == before
    play_randomly(twin, 10).undo()
    assert snapshot(game) == before
    play_randomly(game, 10).undo()
    assert snapshot(game) == snapshot(twin)


def test_a_copy_with_a_seed_begins_here_under_another_future(board, implementation, game):
    play_randomly(game, 10).undo()
    fork = game.copy(seed=1)
    start = snapshot(fork)
    assert (fork.position, fork.score, fork.seed) == (game.position, game.score, 1)
    assert (fork.history, fork.move_count, fork.last_turn) == ((), 0, None)
    assert fork.undos_left == board.new(1, implementation).undos_left
    assert len({play_randomly(game.copy(seed=seed), 6).position for seed in range(8)}) > 2
    play_randomly(fork, 5).restart()
    assert snapshot(fork) == start
