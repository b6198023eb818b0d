"""The engine and the reference, given the same calls, agree after every one."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

import dropmerge
from dropmerge import reference
from tests.helpers import BOARDS_2048, EVERY_DROP_BOARD, LARGEST_TILE, Board, shown, snapshot

SEEDS = st.integers(0, 2**32 - 1)
SCORES = st.integers(0, 2**40)
CHOICES = st.integers(0, 255)


def near_tiles(highest_rank):
    """Tiles of a few neighbouring ranks, so that they merge, and small ones to meet new tiles."""
    ranks = {1, 2, *range(max(1, highest_rank - 2), highest_rank + 1)}
    return st.sampled_from([2**rank for rank in sorted(ranks)])


@st.composite
def boards_2048(draw):
    board = draw(st.sampled_from(BOARDS_2048))
    ceiling = LARGEST_TILE[board.rows].bit_length() - 1
    tile = near_tiles(draw(st.just(ceiling) | st.integers(1, ceiling)))
    row = st.lists(st.just(0) | tile, min_size=board.columns, max_size=board.columns)
    rows = st.lists(row, min_size=board.rows, max_size=board.rows)
    return board, draw(rows.filter(lambda rows: any(map(any, rows))))


@st.composite
def drop_positions(draw):
    board = draw(st.sampled_from(EVERY_DROP_BOARD))
    tile = near_tiles(draw(st.just(24) | st.integers(1, 24)))
    stack = st.lists(tile, max_size=board.rows)
    staircase = st.sets(tile, max_size=board.rows).map(lambda tiles: sorted(tiles, reverse=True))
    stacks = draw(st.lists(stack | staircase, min_size=board.columns, max_size=board.columns))
    return board, stacks, draw(tile), draw(tile), draw(st.sampled_from([0, 1, 2, 99]))


class Twins(RuleBasedStateMachine):
    board: Board

    def start(self, board, make):
        self.board = board
        self.games = [make(dropmerge), make(reference)]
        self.left_behind = []

    def on_both(self, action):
        engine, specification = map(action, self.games)
        assert engine == specification

    def legal_move(self, choice):
        legal = self.games[1].legal_moves or self.board.moves
        return legal[choice % len(legal)]

    @rule(choice=CHOICES)
    def play_any_move(self, choice):
        self.on_both(lambda game: game.play(self.board.moves[choice % len(self.board.moves)]))

    @rule(choice=CHOICES, moves=st.sampled_from([3, 30]))
    def play_on(self, choice, moves):
        for turn in range(moves):
            move = self.legal_move(choice * turn // 7)
            self.on_both(lambda game, move=move: (game.play(move), game.last_turn, shown(game)))

    @rule(choice=CHOICES, tile=CHOICES)
    def play_with_a_given_tile(self, choice, tile):
        move = self.legal_move(choice)
        if result := self.games[1].position.afterstate(move):
            self.on_both(lambda game: game.play(move, **self.given_tile(result[0], tile)))

    @rule(steps=st.sampled_from([1, 2, 25]))
    def undo(self, steps):
        for _ in range(steps):
            self.on_both(lambda game: (game.undo(), game.last_turn, shown(game), game.score))

    @rule(seed=st.none() | SEEDS)
    def copy(self, seed):
        self.left_behind.append((self.games[0], snapshot(self.games[0])))
        self.games = [game.copy(seed=seed) for game in self.games]

    @rule()
    def restart(self):
        self.on_both(lambda game: game.restart())

    @rule(choice=CHOICES)
    def look_ahead(self, choice):
        def look(game):
            result = game.position.afterstate(self.board.moves[choice % len(self.board.moves)])
            if result is None:
                return None
            after, points = result
            outcomes = [(shown(p), round(odds, 12)) for p, odds in after.outcomes()]
            return shown(after), points, outcomes

        self.on_both(look)

    @invariant()
    def agree(self):
        self.on_both(snapshot)

    def teardown(self):
        for game, as_it_was in getattr(self, "left_behind", []):
            assert snapshot(game) == as_it_was


class Twins2048(Twins):
    @initialize(start=boards_2048(), opening=st.booleans(), seed=SEEDS, score=SCORES)
    def begin(self, start, opening, seed, score):
        board, rows = start
        if opening:
            self.start(board, lambda module: board.new(seed, module))
        else:
            self.start(board, lambda m: m.Game2048.from_board(rows, seed=seed, score=score))

    def given_tile(self, after, choice):
        size = self.board.rows
        empty = [(r, c) for r in range(size) for c in range(size) if not after.board[r][c]]
        return {"spawn": (*empty[choice // 2 % len(empty)], 2 << choice % 2)}


class TwinsDropMerge(Twins):
    @initialize(start=drop_positions(), opening=st.booleans(), seed=SEEDS, score=SCORES)
    def begin(self, start, opening, seed, score):
        board, stacks, now, next, discards = start
        options = {"rows": board.rows, "discards": discards, "seed": seed, "score": score}
        if opening:
            self.start(board, lambda module: board.new(seed, module))
        else:
            self.start(board, lambda m: m.DropMerge.from_stacks(stacks, now, next, **options))

    def given_tile(self, after, choice):
        return {"deal": 2 << choice % 24}


@pytest.mark.parametrize("machine", [Twins2048, TwinsDropMerge])
def test_the_engine_and_the_reference_agree(machine):
    run_state_machine_as_test(machine, settings=settings(max_examples=40, stateful_step_count=20))
