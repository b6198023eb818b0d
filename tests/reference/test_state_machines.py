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
from dropmerge import DropRules, Rules2048, loads, reference
from dropmerge._base.rules import moves_of
from tests.helpers import LARGEST_TILE, shown, snapshot

SEEDS = st.integers(0, 2**32 - 1)
SCORES = st.integers(0, 2**40)
CHOICES = st.integers(0, 255)
SIDES = st.integers(2, 8)
UNDOS = st.sampled_from([None, 0, 1, 24, 25, 99])
TARGETS = st.sampled_from([None, 4, 16, 2**30])
FOURS = st.sampled_from([0, 1, 25, 100])
DISCARDS = st.sampled_from([0, 1, 2, 99])


def near_tiles(highest_rank):
    """Tiles of a few neighbouring ranks, so that they merge, and small ones to meet new tiles."""
    ranks = {1, 2, *range(max(1, highest_rank - 2), highest_rank + 1)}
    return st.sampled_from([2**rank for rank in sorted(ranks)])


def house(kind, **settings):
    """Any board, under its standard rules or any others."""
    board = {"columns": SIDES, "rows": SIDES}
    return st.builds(kind, **board) | st.builds(
        kind, **board, undos=UNDOS, target=TARGETS, **settings
    )


RULES_2048 = (
    st.sampled_from([Rules2048(size, size) for size in LARGEST_TILE])
    | st.builds(Rules2048, fours=FOURS, undos=UNDOS)
    | house(Rules2048, fours=FOURS)
)
DROP_RULES = house(DropRules, discards=DISCARDS)


@st.composite
def boards_2048(draw, rules):
    """Up to the largest tile that play can reach, or that the limit on the total allows."""
    cells = rules.columns * rules.rows
    ceiling = min(cells + 1, 31 - cells.bit_length())
    tile = near_tiles(draw(st.just(ceiling) | st.integers(1, ceiling)))
    row = st.lists(st.just(0) | tile, min_size=rules.columns, max_size=rules.columns)
    return {"board": draw(st.lists(row, min_size=rules.rows, max_size=rules.rows))}


@st.composite
def drop_positions(draw, rules):
    tile = near_tiles(draw(st.just(24) | st.integers(1, 24)))
    stack = st.lists(tile, max_size=rules.rows)
    staircase = st.sets(tile, max_size=rules.rows).map(lambda tiles: sorted(tiles, reverse=True))
    stacks = draw(st.lists(stack | staircase, min_size=rules.columns, max_size=rules.columns))
    return {"stacks": stacks, "now": draw(tile), "next": draw(tile), "discards": draw(DISCARDS)}


class Twins(RuleBasedStateMachine):
    def start(self, make):
        self.games = [make(dropmerge), make(reference)]
        self.moves = moves_of(self.games[0].rules)
        self.left_behind = []

    def on_both(self, action):
        engine, specification = map(action, self.games)
        assert engine == specification

    def legal_move(self, choice):
        legal = self.games[1].legal_moves or self.moves
        return legal[choice % len(legal)]

    @rule(choice=CHOICES)
    def play_any_move(self, choice):
        self.on_both(lambda game: game.play(self.moves[choice % len(self.moves)]))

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

    @rule(data=st.data())
    def edit(self, data):
        position = data.draw(self.positions(self.games[0].rules))
        self.on_both(lambda game: game.edit(**position))

    @rule()
    def save_and_load(self):
        loaded = loads(self.games[0].dumps())
        assert loaded == self.games[0]
        self.games[0] = loaded

    @rule()
    def restart(self):
        self.on_both(lambda game: game.restart())

    @rule(choice=CHOICES)
    def look_ahead(self, choice):
        def look(game):
            result = game.position.afterstate(self.moves[choice % len(self.moves)])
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
    positions = staticmethod(boards_2048)

    @initialize(rules=RULES_2048, opening=st.booleans(), seed=SEEDS, score=SCORES, data=st.data())
    def begin(self, rules, opening, seed, score, data):
        if opening:
            self.start(lambda module: module.Game2048(rules=rules, seed=seed))
        else:
            start = data.draw(boards_2048(rules)) | {"rules": rules, "seed": seed, "score": score}
            self.start(lambda module: module.Game2048.from_board(**start))

    def given_tile(self, after, choice):
        rows = enumerate(after.board)
        empty = [(y, x) for y, row in rows for x, value in enumerate(row) if not value]
        return {"spawn": (*empty[-1 - choice // 2 % len(empty)], 2 << choice % 2)}


class TwinsDropMerge(Twins):
    positions = staticmethod(drop_positions)

    @initialize(rules=DROP_RULES, opening=st.booleans(), seed=SEEDS, score=SCORES, data=st.data())
    def begin(self, rules, opening, seed, score, data):
        if opening:
            self.start(lambda module: module.DropMerge(rules=rules, seed=seed))
        else:
            start = data.draw(drop_positions(rules)) | {"seed": seed, "score": score}
            self.start(lambda module: module.DropMerge.from_stacks(**start, rules=rules))

    def given_tile(self, after, choice):
        return {"deal": 2 << choice % 24}


@pytest.mark.parametrize("machine", [Twins2048, TwinsDropMerge])
def test_the_engine_and_the_reference_agree(machine):
    run_state_machine_as_test(machine, settings=settings(max_examples=60, stateful_step_count=20))
