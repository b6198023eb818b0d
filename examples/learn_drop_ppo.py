"""Trains MaskablePPO on Drop Merge, with the batch wrapped as a Stable-Baselines3 VecEnv.

pip install sb3-contrib
python examples/learn_drop_ppo.py
"""

import argparse
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import VecEnv, VecNormalize
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn
from torch.nn.functional import one_hot

import dropmerge.rl  # noqa: F401

NAME = "dropmerge/DropMerge-v0"
COLUMNS, ROWS = 4, 6
GAMES = 256
TEST_SEED = 1_000_000


class BatchVecEnv(VecEnv):
    """A batch of either game, as Stable-Baselines3 wants it."""

    def __init__(self, name: str, num_envs: int, **settings: Any) -> None:
        self.envs = gymnasium.make_vec(name, num_envs, autoreset_mode="SameStep", **settings)
        super().__init__(
            num_envs, self.envs.single_observation_space, self.envs.single_action_space
        )

    def reset(self) -> NDArray:
        observations, _ = self.envs.reset(seed=self._seeds)
        self._reset_seeds()
        return observations

    def step_async(self, actions: NDArray) -> None:
        self.actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, terminated, truncated, info = self.envs.step(self.actions)
        dones = terminated | truncated
        infos: list[dict[str, Any]] = [{} for _ in dones]
        for game in np.flatnonzero(dones):
            infos[game]["terminal_observation"] = info["final_obs"][game]
            infos[game]["TimeLimit.truncated"] = not terminated[game]
        return observations, rewards.astype(np.float32), dones, infos

    def env_method(self, method_name: str, *, indices: VecEnvIndices = None) -> list[Any]:
        """For a method with a row for each game. MaskablePPO asks for ``action_masks``."""
        rows = getattr(self.envs, method_name)()
        return [rows[game] for game in self._get_indices(indices)]

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self.envs, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        setattr(self.envs, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        self.envs.close()


class TopsOfStacks(BaseFeaturesExtractor):
    """What decides a drop: each stack's height, and how its top two tiles compare with the hand."""

    REACH = 3  # Ranks that are further apart count as this far.
    KINDS = 2 * REACH + 2  # the differences, and no tile

    def __init__(self, space: gymnasium.spaces.Box) -> None:
        super().__init__(space, COLUMNS * (ROWS + 1 + 3 * self.KINDS) + self.KINDS + 2)

    def compare(self, tiles: torch.Tensor, others: torch.Tensor) -> torch.Tensor:
        kinds = (tiles - others).clamp(-self.REACH, self.REACH) + self.REACH + 1
        return one_hot(kinds * (tiles > 0), self.KINDS)

    def forward(self, observations: torch.Tensor) -> torch.Tensor:
        cells, now, next_tile, discards = observations.long().split([COLUMNS * ROWS, 1, 1, 1], 1)
        stacks = cells.reshape(-1, COLUMNS, ROWS)
        heights = (stacks > 0).sum(2)
        levels = torch.arange(1, ROWS + 1)
        top, beneath = ((stacks * (levels == heights[..., None] - down)).sum(2) for down in (0, 1))
        features = [
            one_hot(heights, ROWS + 1),
            self.compare(top, now),
            self.compare(top, next_tile),
            self.compare(beneath, top),
            self.compare(next_tile, now),
            now / 4,
            discards / 4,
        ]
        return torch.cat([feature.flatten(1).float() for feature in features], 1)


def train(moves: int) -> MaskablePPO:
    envs = BatchVecEnv(NAME, GAMES, columns=COLUMNS, rows=ROWS)
    return MaskablePPO(
        "MlpPolicy",
        VecNormalize(envs, norm_obs=False),
        n_steps=32,
        batch_size=1024,
        n_epochs=3,
        learning_rate=lambda remaining: 2e-3 * remaining,
        gae_lambda=0.9,
        policy_kwargs={"features_extractor_class": TopsOfStacks, "net_arch": [64, 64]},
        seed=0,
    ).learn(moves)


def report(name: str, player: Callable[[NDArray, NDArray], NDArray], games: int) -> None:
    envs = gymnasium.make_vec(NAME, games, columns=COLUMNS, rows=ROWS, autoreset_mode="Disabled")
    observations, _ = envs.reset(seed=TEST_SEED)
    scores = np.zeros(games)
    while (masks := envs.action_masks()).any():
        observations, rewards, *_ = envs.step(player(observations, masks))
        scores += rewards
    print(f"{name}: mean score {scores.mean():,.0f}, median {np.median(scores):,.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Train MaskablePPO on Drop Merge.")
    parser.add_argument("--moves", type=int, default=500_000, help="how many to learn from")
    parser.add_argument("--games", type=int, default=1000, help="how many to measure on")
    options = parser.parse_args()
    torch.set_num_threads(1)  # The network is too small to gain from more.
    random = np.random.default_rng(0)

    def at_random(_: NDArray, masks: NDArray) -> NDArray:
        return np.where(masks, random.random(masks.shape), -1).argmax(axis=1)

    def as_trained(observations: NDArray, masks: NDArray) -> NDArray:
        return model.predict(observations, action_masks=masks, deterministic=True)[0]

    report("random", at_random, options.games)
    model = train(options.moves)
    report("trained", as_trained, options.games)


if __name__ == "__main__":
    main()
