"""The game objects in Python loops, beside the 2048 of open_spiel."""

import functools
import itertools
import os
import random
import time

import pyspiel
import pytest

from dropmerge import DISCARD, Direction, DropMerge, Game2048
from tests.helpers import ROOT, STANDARD_BOARDS, Board, play_randomly, run_python

PEER = pyspiel.load_game("2048")
CLASSIC = Board("2048", 4, 4)

uniform = random.Random(0).random


def random_moves(moves, count):
    return random.Random(0).choices(moves, k=count)


def millions(ours, theirs, unit="moves"):
    return f"{ours / 1e6:.2f}M against {theirs / 1e6:.2f}M {unit}/s"


def play_blindly(new_game, moves):
    seeds = itertools.count()
    game, accepted = new_game(seed=next(seeds)), 0
    for move in moves:
        if game.play(move):
            accepted += 1
        elif game.is_over:
            game = new_game(seed=next(seeds))
    return accepted


def play_legally(lots):
    seeds = itertools.count()
    game = Game2048(seed=next(seeds))
    for lot in lots:
        if game.is_over:
            game = Game2048(seed=next(seeds))
        legal = game.legal_moves
        game.play(legal[lot % len(legal)])
    return len(lots)


def peer_spawn(state):
    """open_spiel leaves chance to its caller. This walks the odds, as its own sampler does."""
    remaining = uniform()
    for action, odds in state.chance_outcomes():  # noqa: B007
        remaining -= odds
        if remaining < 0:
            break
    state.apply_action(action)


def peer_opening():
    state = PEER.new_initial_state()
    while state.is_chance_node():
        peer_spawn(state)
    return state


def peer_play_blindly(moves):
    state, accepted = peer_opening(), 0
    for move in moves:
        state.apply_action(move)
        if state.is_chance_node():
            peer_spawn(state)
            accepted += 1
        elif state.is_terminal():
            state = peer_opening()
    return accepted


def peer_play_legally(lots):
    state = peer_opening()
    for lot in lots:
        if state.is_terminal():
            state = peer_opening()
        legal = state.legal_actions()
        state.apply_action(legal[lot % len(legal)])
        peer_spawn(state)
    return len(lots)


def blind_player(board):
    """Makes games with no layer between the loop and the class."""
    if board.game == "2048":
        new_game, moves = functools.partial(Game2048, board.rows), list(Direction)
    else:
        new_game = functools.partial(DropMerge, board.columns, board.rows)
        moves = [*range(board.columns), DISCARD]
    return functools.partial(play_blindly, new_game, random_moves(moves, 20_000))


def test_play(race, target):
    moves = random_moves(range(4), 3000)
    ours, theirs = race(blind_player(CLASSIC), lambda: peer_play_blindly(moves))
    what = "play() against open_spiel"
    target(what, ours / theirs, at_least=30, unit="×", detail=millions(ours, theirs))


def test_play_without_the_extension(target):
    script = "from bench.test_play import print_rates; print_rates()"
    without = os.environ | {"DROPMERGE_SPEEDUPS": "0"}
    printed = run_python("-c", script, env=without, cwd=ROOT, check=True).stdout
    ours, theirs = map(float, printed.split())
    what = "play() through cffi alone, against open_spiel"
    target(what, ours / theirs, at_least=12, unit="×", detail=millions(ours, theirs))


def print_rates():
    """As ``race`` does, for a process that pytest does not run in."""
    moves = random_moves(range(4), 3000)
    runners = blind_player(CLASSIC), lambda: peer_play_blindly(moves)

    def rate(runner):
        started = time.perf_counter()
        return runner() / (time.perf_counter() - started)

    print(*map(max, zip(*(map(rate, runners) for _ in range(15)), strict=True)))


def test_play_reading_the_legal_moves(race, target):
    lots = random_moves(range(12), 20_000)
    ours, theirs = race(lambda: play_legally(lots), lambda: peer_play_legally(lots[:3000]))
    what = "is_over, legal_moves, play() against open_spiel"
    target(what, ours / theirs, at_least=6, unit="×", detail=millions(ours, theirs))


@pytest.mark.parametrize("board", [b for b in STANDARD_BOARDS if b != CLASSIC], ids=str)
def test_play_on_other_boards(race, target, board):
    other, classic = race(blind_player(board), blind_player(CLASSIC))
    what = f"time of play() on {board} against 4x4"
    target(what, classic / other, at_most=1.5, unit="×", detail=millions(other, classic))


def test_play_on_a_board_with_no_kernel_of_its_own(race, target):
    plain, classic = race(blind_player(Board("2048", 6, 6)), blind_player(CLASSIC))
    what = "time of play() on 2048-6x6 against 4x4"
    target(what, classic / plain, at_most=3, unit="×", detail=millions(plain, classic))


def expected_points(position, depth):
    best = 0
    for move in position.legal_moves:
        after, value = position.afterstate(move)
        if depth > 1:
            for outcome, odds in after.outcomes():
                value += odds * expected_points(outcome, depth - 1)
        best = max(best, value)
    return best


def peer_expected_points(state, depth):
    best = 0
    for move in state.legal_actions():
        after = state.child(move)
        value = after.rewards()[0]
        if depth > 1:
            for spawn, odds in after.chance_outcomes():
                value += odds * peer_expected_points(after.child(spawn), depth - 1)
        best = max(best, value)
    return best


def as_peer_state(seed, moves):
    """Replays one of our games in open_spiel, which numbers a spawn by its cell and value."""
    game, state = Game2048(seed=seed), PEER.new_initial_state()
    for cell, value in enumerate(itertools.chain(*game.board)):
        if value:
            state.apply_action(2 * cell + (value == 4))
    for move in moves:
        game.play(move)
        (row, column), value = game.last_turn.new_tile
        state.apply_action(move)
        state.apply_action(2 * (4 * row + column) + (value == 4))
    return state


def test_a_search_written_in_python(race, target):
    games = [play_randomly(Game2048(seed=seed), 3 * seed) for seed in range(20)]
    roots = [(game.position, as_peer_state(game.seed, game.history)) for game in games]
    # open_spiel overlooks a move that would only merge the tile that the last move made. Where that
    # changes the answer, the two searches are not the same work.
    agreed = [
        (position, state)
        for position, state in roots
        if expected_points(position, 2) == pytest.approx(peer_expected_points(state, 2))
    ]
    assert len(agreed) > len(roots) / 2
    positions, states = zip(*agreed, strict=True)

    def search_all(search, roots):
        return [search(root, 2) for root in roots]

    ours, theirs = race(
        lambda: len(search_all(expected_points, positions)),
        lambda: len(search_all(peer_expected_points, states)),
    )
    what = "depth-2 expectimax in Python against open_spiel"
    detail = f"{ours:,.0f} against {theirs:,.0f} searches/s"
    target(what, ours / theirs, at_least=3, unit="×", detail=detail)
