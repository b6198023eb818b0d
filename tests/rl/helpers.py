"""Environments for a board, and what the games say that their observations should be."""

from typing import NamedTuple

import gymnasium
import numpy as np

import dropmerge.rl  # noqa: F401
from dropmerge import DropMerge, DropRules, Game2048, Rules2048
from dropmerge._base.rules import full_name, moves_of
from dropmerge.reference._draws import draw
from tests.helpers import Board

CLASSIC = Board("2048", 4, 4)
DROP = Board("drop", 4, 6)
EPISODE_STREAM = 3


class House(NamedTuple):
    """Stands in for a ``Board``, under any rules."""

    rules: Rules2048 | DropRules
    columns = property(lambda self: self.rules.columns)
    rows = property(lambda self: self.rules.rows)
    moves = property(lambda self: moves_of(self.rules))

    @property
    def game(self):
        return "2048" if isinstance(self.rules, Rules2048) else "drop"

    def __str__(self):
        return full_name(self.rules)

    def new(self, seed):
        return (Game2048 if self.game == "2048" else DropMerge)(rules=self.rules, seed=seed)


HOUSES = [
    House(Rules2048(2, 2)),
    House(Rules2048(2, 4, fours=0)),
    House(Rules2048(5, 3, fours=100)),
    House(Rules2048(3, 3, fours=37, undos=0, target=16)),
    House(DropRules(3, 4, discards=0)),
    House(DropRules(discards=5, undos=None)),
]
LARGE = House(Rules2048(8, 7, fours=25))


def rules_of(board):
    return board.new(0).rules


def spec_of(board):
    if isinstance(board, House):
        name = "2048" if board.game == "2048" else "DropMerge"
        return {"id": f"dropmerge/{name}-v0", "rules": board.rules}
    if board.game == "2048":
        return {"id": "dropmerge/2048-v0", "size": board.rows}
    return {"id": "dropmerge/DropMerge-v0", "columns": board.columns, "rows": board.rows}


def make(board, **options):
    return gymnasium.make(**spec_of(board), **options)


def make_vector(board, count, **options):
    return gymnasium.make_vec(**spec_of(board), num_envs=count, **options)


def random_legal(random, masks):
    return ((1 + random.random(masks.shape, np.float32)) * masks).argmax(axis=-1)


def rank(value):
    return max(value.bit_length() - 1, 0)


def observation_of(state):
    """Of a game, a position or an afterstate, as nested lists."""
    if hasattr(state, "board"):
        return [[rank(value) for value in row] for row in state.board]
    padded = [stack + (0,) * (state.rows - len(stack)) for stack in state.stacks]
    hand = [rank(state.now), rank(getattr(state, "next", 0)), state.discards_left]
    return [rank(value) for stack in padded for value in stack] + hand


def mask_of(board, game):
    legal = game.legal_moves
    return [int(move in legal) for move in board.moves]


def episode_number(origin, episode):
    return draw(origin, EPISODE_STREAM, episode)[0] if episode else origin


def plain(result):
    """What ``reset`` or ``step`` returned, as lists, which compare and no later step can change."""
    if isinstance(result, dict):
        return {key: plain(value) for key, value in result.items()}
    if isinstance(result, tuple) or getattr(result, "dtype", None) == np.dtype(object):
        return [plain(part) for part in result]
    return result.tolist() if isinstance(result, np.ndarray | np.generic) else result


def play_randomly(env, steps, seed=0):
    """What each of that many random legal steps returns, in one game or in many."""
    random, masks = np.random.default_rng(seed), env.unwrapped.action_masks
    return [plain(env.step(random_legal(random, masks()))) for _ in range(steps)]
