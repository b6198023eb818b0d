"""Environments for a board, and what the games say that their observations should be."""

import gymnasium
import numpy as np

import dropmerge.rl  # noqa: F401
from dropmerge.reference._draws import draw
from tests.helpers import Board

CLASSIC = Board("2048", 4, 4)
DROP = Board("drop", 4, 6)
EPISODE_STREAM = 3


def spec_of(board):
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
