"""What a hint promises. Its values are checked in reference/test_expectimax.py."""

import functools
import itertools
import signal
import threading

import pytest

from dropmerge import DISCARD, Direction, DropMerge, Game2048, evaluate
from tests.helpers import EVERY_DROP_BOARD, climb_to_the_final_tile, play_randomly, snapshot

LIMITS = [{}, {"depth": 1}, {"depth": 2}, {"depth": 3}, {"nodes": 1}, {"nodes": 2000}]


def compact(game, **limits):
    return game.hint(evaluator="compact", **limits)


@pytest.fixture
def game(board):
    return play_randomly(board.new(4), 15)


@pytest.mark.parametrize("limits", [*LIMITS, {"time": 0.002}], ids=str)
def test_a_hint_rates_each_legal_move_and_takes_the_first_best(game, limits):
    before = snapshot(game)
    hint = compact(game, **limits)
    assert tuple(hint.values) == tuple(hint.risk) == game.legal_moves
    assert hint.move == max(game.legal_moves, key=hint.values.get)
    assert all(0 <= risk <= 1 for risk in hint.risk.values())
    assert hint.depth >= 1
    assert hint.nodes >= len(game.legal_moves)
    assert hint.unit.isalpha()
    assert snapshot(game) == before


def test_a_finished_game_has_no_hint(game):
    assert compact(play_randomly(game)) is None
    assert compact(game.position) is None


def test_a_tie_goes_to_the_first_legal_move():
    centred = Game2048.from_board([[0, 0, 0], [0, 2, 0], [0, 0, 0]])
    assert compact(centred, depth=1).move is Direction.UP
    assert compact(DropMerge.from_stacks([[], [], []], 2, 2, discards=0), depth=3).move == 0


def test_depth_1_is_greedy(game):
    values = {m: game.position.afterstate(m)[0].value("compact") for m in game.legal_moves}
    assert compact(game, depth=1).values == values


@pytest.mark.parametrize("limits", LIMITS, ids=str)
def test_a_hint_depends_on_the_position_alone(board, game, limits):
    """Not on the seed, the count of draws, the score, or the hints before it."""
    first = compact(game, **limits)
    compact(game, depth=4)
    compact(board.new(1))
    if board.game == "2048":
        stranger = Game2048.from_board(game.board, seed=99)
    else:
        options = {"rows": game.rows, "discards": game.discards_left, "seed": 99}
        stranger = DropMerge.from_stacks(game.stacks, game.now, game.next, **options)
    assert compact(stranger, **limits) == compact(game.position, **limits) == first


def test_the_first_limit_reached_ends_the_search(game):
    assert compact(game, depth=2, nodes=10**30, time=1000).depth == 2
    assert compact(game, depth=10**30, nodes=1, time=1000).depth == 1
    assert compact(game, depth=60, nodes=10**12, time=1e-9).depth < 5


def test_nodes_bound_the_work_and_more_of_them_look_further(game):
    few, many = compact(game, nodes=500), compact(game, nodes=100_000)
    assert few.nodes < 1000
    assert many.nodes < 101_000
    assert few.depth < many.depth


@pytest.mark.parametrize("limits", LIMITS, ids=str)
def test_certain_death_is_never_preferred_to_a_move_that_survives(board, limits):
    def is_fatal(position, move):
        return all(outcome.is_over for outcome, _ in position.afterstate(move)[0].outcomes())

    def dilemmas():
        for seed in itertools.count():
            game = play_randomly(board.new(seed), seed=seed)
            game.undo()
            fatal = {move for move in game.legal_moves if is_fatal(game.position, move)}
            if 0 < len(fatal) < len(game.legal_moves):
                yield game, fatal

    for game, fatal in itertools.islice(dilemmas(), 3):
        hint = compact(game, **limits)
        assert all(hint.risk[move] == 1 for move in fatal)
        assert hint.move not in fatal


def test_risk_is_the_chance_that_the_spawn_ends_the_game():
    game = Game2048.from_board([[0, 8, 16], [32, 64, 2], [8, 16, 32]])
    assert compact(game, depth=1).risk[Direction.LEFT] == pytest.approx(0.1)


def test_the_drop_merge_hint_plans_for_next_and_spends_a_discard():
    def hint(next):
        return compact(DropMerge.from_stacks([[64, 32], [8]], 2, next, rows=2), depth=2)

    assert hint(next=8).move == DISCARD
    assert hint(next=8).values != hint(next=32).values


def test_every_drop_merge_board_has_a_default_hint():
    for board in EVERY_DROP_BOARD:
        game = play_randomly(board.new(1), 3)
        assert game.hint().move in game.legal_moves


@pytest.mark.parametrize("size", [3, 4, 5])
def test_the_hint_takes_the_largest_tiles(size):
    ranks = iter(range(29, 0, -1))
    rows = [[2 ** next(ranks) for _ in range(size)] for _ in range(size)]
    rows[0][1] = rows[0][0]
    game = Game2048.from_board(rows)
    assert compact(game).move in (Direction.LEFT, Direction.RIGHT)


def test_the_hint_takes_drop_merge_up_to_its_final_tile():
    game = climb_to_the_final_tile(DropMerge)
    game.undo()
    assert compact(game, depth=2).risk[0] == 1


def test_the_hint_far_outplays_the_first_legal_move(board):
    def tile_reached(player):
        return min(
            game.max_tile for game in evaluate(player, board.new, range(2), until=2048).games
        )

    careless = tile_reached(lambda position: position.legal_moves[0])
    assert tile_reached(lambda position: compact(position, depth=2).move) >= 2 * careless


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
def test_ctrl_c_ends_an_endless_search_and_leaves_the_hint_sound():
    game = Game2048(seed=1)
    expected = compact(game, depth=3)
    threading.Timer(0.1, signal.pthread_kill, (threading.get_ident(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        compact(game, depth=60)
    assert compact(game, depth=3) == expected


@functools.cache
def luckiest_length(after):
    """The most moves that can follow an afterstate, if no line is endless."""
    positions = (position for position, _ in after.outcomes())
    lengths = (1 + luckiest_length(p.afterstate(m)[0]) for p in positions for m in p.legal_moves)
    return max(lengths, default=0)


@pytest.mark.parametrize("evaluator", ["trained", "compact"])
@pytest.mark.parametrize("limits", [{}, {"depth": 12}, {"nodes": 50_000}], ids=str)
def test_when_every_line_is_lost_the_move_may_last_longest(evaluator, limits):
    def lost_positions():
        for top in 4, 8:
            yield DropMerge.from_stacks(
                [[2, 4, 2, 16, 4], [2, 8, 2, 16, 4], [8, 4, 2, top]], 4, 4, rows=5, discards=0
            ).position
        for seed in range(40):
            game = DropMerge(3, 5, seed)
            for move in play_randomly(game.copy(), seed=seed).history[:-3]:
                game.play(move)
            yield game.position

    choices = 0
    for position in lost_positions():
        hint = position.hint(evaluator=evaluator, **limits)
        if min(hint.risk.values()) == 1:
            lengths = {move: luckiest_length(position.afterstate(move)[0]) for move in hint.values}
            assert lengths[hint.move] == max(lengths.values())
            assert hint.values[hint.move] == max(hint.values.values())
            choices += len(set(lengths.values())) > 1
    assert choices > 0
