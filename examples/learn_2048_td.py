"""Learns 2048 from nothing by temporal differences on afterstates, then searches with it.

An afterstate's value is a sum of weights, one for the contents of each of 32 groups of cells
(Szubert and Jaśkowski, "Temporal Difference Learning of N-Tuple Networks for the Game 2048", 2014).
It is all NumPy, and ``Evaluator.from_function`` hands the result to dropmerge's search.

    python examples/learn_2048_td.py
"""

import argparse
import os
from collections.abc import Callable

# The matrix products are small, and on a busy machine NumPy's threads only wait for each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import gymnasium
import numpy as np
from numpy.typing import NDArray

import dropmerge.rl
from dropmerge import Evaluator, Rules2048

GAMES = 256
LEARNING_RATE = 0.1
TEST_SEED = 1_000_000

Player = Callable[[dropmerge.rl.Game2048VectorEnv], NDArray]

# An outer row, an inner row and two rectangles, with the cells numbered in reading order.
SHAPES = [(0, 1, 2, 3), (4, 5, 6, 7), (0, 1, 2, 4, 5, 6), (4, 5, 6, 8, 9, 10)]
RANKS = 16  # Tiles above 32768 share its weights.


class Network:
    """A table of weights for each shape, which its turned and mirrored copies share."""

    def __init__(self) -> None:
        cells = np.arange(16).reshape(4, 4)
        views = [np.rot90(side, turns).ravel() for side in (cells, cells.T) for turns in range(4)]
        # A group's ranks are the digits of its index, so one matrix product gives every index.
        self.places = np.zeros((16, len(SHAPES) * len(views)), np.float32)
        for group, digits in enumerate(view[list(shape)] for shape in SHAPES for view in views):
            self.places[digits, group] = RANKS ** np.arange(len(digits))
        sizes = np.array([RANKS ** len(shape) for shape in SHAPES])
        self.table_starts = np.repeat(sizes.cumsum() - sizes, len(views))
        self.weights = np.zeros(sizes.sum(), np.float32)

    def indices(self, boards: NDArray) -> NDArray:
        ranks = np.minimum(boards, RANKS - 1).reshape(-1, 16).astype(np.float32)
        within_tables = (ranks @ self.places).astype(np.intp)
        return (within_tables + self.table_starts).reshape(*boards.shape[:-2], -1)

    def values(self, indices: NDArray) -> NDArray:
        return self.weights.take(indices).sum(axis=-1)

    def learn(self, indices: NDArray, targets: NDArray) -> None:
        errors = targets - self.values(indices)
        # Where games share a weight only one of them moves it, so a large batch cannot overshoot.
        self.weights[indices] += LEARNING_RATE / indices.shape[-1] * errors[:, None]


def choose(network: Network, envs: gymnasium.vector.VectorEnv) -> tuple[NDArray, NDArray, NDArray]:
    """Each game's best action, the points that it expects from here on, and its afterstate."""
    afterstates, rewards = envs.afterstates()
    indices = network.indices(afterstates)
    returns = np.where(envs.action_masks(), rewards + network.values(indices), -np.inf)
    games, actions = np.arange(envs.num_envs), returns.argmax(axis=1)
    return actions, returns[games, actions], indices[games, actions]


def train(network: Network, moves: int) -> None:
    envs = gymnasium.make_vec("dropmerge/2048-v0", num_envs=GAMES, autoreset_mode="SameStep")
    envs.reset(seed=0)
    actions, _, afterstates = choose(network, envs)
    for _ in range(moves // GAMES):
        _, _, terminated, _, _ = envs.step(actions)
        actions, returns, next_afterstates = choose(network, envs)
        network.learn(afterstates, np.where(terminated, 0, returns))
        afterstates = next_afterstates


def greedy(network: Network) -> Player:
    return lambda envs: choose(network, envs)[0]


def searching(network: Network, depth: int) -> Player:
    """The search calls the network once for each depth, with all the afterstates at its leaves."""

    def points_to_come(afterstates: NDArray) -> NDArray:
        return np.maximum(network.values(network.indices(afterstates)), 0)  # 0 is a lost game.

    evaluator = Evaluator.from_function(points_to_come, Rules2048(), unit="points")
    return lambda envs: envs.hint_actions(depth=depth, evaluator=evaluator)


def report(name: str, player: Player, games: int) -> NDArray:
    # Without autoreset a finished game refuses every action, and so waits for the others.
    envs = gymnasium.make_vec("dropmerge/2048-v0", num_envs=games, autoreset_mode="Disabled")
    boards, _ = envs.reset(seed=TEST_SEED)
    scores = np.zeros(games)
    while envs.action_masks().any():
        boards, rewards, *_ = envs.step(player(envs))
        scores += rewards
    won = np.mean(boards.max(axis=(1, 2)) >= np.log2(2048))
    print(f"{name}: mean score {scores.mean():,.0f}, and {won:.0%} of {games:,} games reach 2048")
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn 2048 by afterstate TD.")
    parser.add_argument(
        "--moves", type=int, default=20_000_000, help="how many moves to learn from"
    )
    parser.add_argument("--games", type=int, default=1000, help="how many games to measure on")
    parser.add_argument("--searched", type=int, default=50, help="how many of those to search in")
    parser.add_argument("--depth", type=int, default=2, help="how many moves to look ahead")
    options = parser.parse_args()
    network = Network()
    report("before", greedy(network), options.games)
    train(network, options.moves)
    plain = report("after", greedy(network), options.games)
    games = min(options.searched, options.games)
    searched = report(f"at depth {options.depth}", searching(network, options.depth), games)
    print(f"searching scores {searched.mean() / plain.mean():.2f} times as much")


if __name__ == "__main__":
    main()
