"""Many games as one Gymnasium vector environment, stepped by a single call to the core."""

import copy
from collections.abc import Sequence
from typing import Any, Final

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from numpy.typing import ArrayLike, NDArray

from dropmerge._base import inputs
from dropmerge._base.rules import (
    DEFAULT_COLUMNS,
    DEFAULT_ROWS,
    DEFAULT_SIZE,
    DropRules,
    Rules,
    Rules2048,
    choose_2048,
    choose_drop,
)
from dropmerge._core.engine import ffi, lib
from dropmerge._hints.evaluators import EvaluatorName
from dropmerge.rl import _reset, _teacher
from dropmerge.rl._batch import Batch
from dropmerge.rl._common import (
    DEFAULT_MAX_REFUSALS,
    METADATA,
    Environment,
    read_limit,
    read_render_mode,
)
from dropmerge.rl._observations import Flags, Points, Position, Ranks

# A step of thousands of games takes microseconds, so what it uses is looked up once, here.
_step, _write_results, _pointer = lib.dm_batch_step, lib.dm_batch_results, ffi.from_buffer
_NO_SUCH_ACTION: Final[int] = lib.DM_BATCH_NO_SUCH_ACTION
_SOME_ENDED: Final[int] = lib.DM_BATCH_SOME_ENDED
_INT64, _UINT8 = np.dtype(np.int64), np.dtype(np.uint8)

_OPTIONS = (*_reset.START_OPTIONS, "reset_mask")
_MAX_GAMES = 2**31 - 1


def _read_mode(mode: object) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        names = ", ".join(repr(known.value) for known in AutoresetMode)
        raise ValueError(
            f"autoreset_mode must be an AutoresetMode or one of {names}, not {inputs.quote(mode)}"
        ) from None


def _batch_box(single: spaces.Box, count: int) -> spaces.Box:
    """As ``batch_space``, whose four arrays of bounds would outweigh the games themselves."""
    box, shape = copy.deepcopy(single), (count, *single.shape)
    spaces.Space.__init__(box, shape, single.dtype)
    for bound in ("low", "high", "bounded_below", "bounded_above"):
        setattr(box, bound, np.broadcast_to(getattr(single, bound), shape))
    return box


def _batch_discrete(single: "spaces.Discrete[Any]", count: int) -> spaces.MultiDiscrete:
    """Likewise, with each of its two arrays stored as one number."""
    space = spaces.MultiDiscrete(np.full(count, single.n))
    space.nvec = np.broadcast_to(single.n, count)
    space.start = np.broadcast_to(single.start, count)
    return space


class NativeVectorEnv(Environment, VectorEnv[Ranks, ArrayLike, NDArray[Any]]):
    __slots__ = ("_batch", "_everyone", "_reused", "_same_step", "_settings")
    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def _set_up(self, rules: Rules, **settings: Any) -> None:
        self.render_mode = read_render_mode(settings["render_mode"])
        count = self.num_envs = inputs.integer_in("num_envs", settings["num_envs"], 1, _MAX_GAMES)
        mode = self.autoreset_mode = _read_mode(settings["autoreset_mode"])
        self.metadata = {**self.metadata, "autoreset_mode": mode}
        self._settings = settings
        self._same_step = mode is AutoresetMode.SAME_STEP
        self._batch = Batch(
            rules,
            count,
            max_refusals=read_limit("max_refusals", settings["max_refusals"]),
            max_steps=read_limit("max_episode_steps", settings["max_episode_steps"]),
            autoreset=mode is AutoresetMode.NEXT_STEP,
        )
        observations, actions = self._spaces()
        self.single_observation_space, self.single_action_space = observations, actions
        self.observation_space = _batch_box(observations, count)
        self.action_space = _batch_discrete(actions, count)
        self._everyone: Flags = np.broadcast_to(True, count)
        self._reused = None if settings["copy"] else np.empty(self._batch.shape, np.uint8)

    def _info(self, present: Flags) -> dict[str, Any]:
        return {
            "action_mask": self._batch.masks.copy(),
            "_action_mask": present.copy(),
            "seed": self._batch.seeds.copy(),
            "_seed": present.copy(),
        }

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Ranks, dict[str, Any]]:
        """Start games ``seed``, ``seed + 1`` and so on, or else each one's next episode.

        ``seed`` may also be a list. ``options`` may hold a ``"reset_mask"`` of the games to start,
        and a ``"position"`` or an ``"observation"`` to start from: one for all, or one for each.
        """
        batch, count = self._batch, self.num_envs
        known = _reset.read_options(options, _OPTIONS)
        chosen = np.ones(count, np.bool_)
        if "reset_mask" in known:
            chosen = _reset.read_reset_mask(known["reset_mask"], count)
            if not chosen.all():
                self._games()
        starts = _reset.read_starts(batch, known, chosen)
        if isinstance(seed, list | tuple | range) or (isinstance(seed, np.ndarray) and seed.ndim):
            seeded, numbers = _reset.read_seed_list(seed, count)
        else:
            first = _reset.read_seed(seed)
            super().reset(seed=first)
            seeded, numbers = np.array(first is not None), _reset.consecutive(first or 0, count)
        batch.number(chosen & seeded, numbers)
        if batch.unnumbered is not None and (unnumbered := batch.unnumbered & chosen).any():
            batch.number(unnumbered, self.np_random.integers(2**32, size=count, dtype=np.uint32))
        batch.restart(chosen, starts)
        return batch.observations(self._reused), self._info(chosen)

    def step(self, actions: ArrayLike) -> tuple[Ranks, Points, Flags, Flags, dict[str, Any]]:
        """Play one action in each game. If any is malformed, no game moves."""
        batch, given = self._games(), np.asarray(actions, order="C")
        if given.shape != (batch.count,):
            raise ValueError(
                f"actions must have shape ({batch.count},), one for each game, not {given.shape}"
            )
        plain = given
        if given.dtype is not _INT64:
            plain = (given if given.dtype.kind in "iu" else self._read_each(given)).astype(_INT64)
        rewards = np.empty(batch.count)
        observations = np.empty(batch.shape, _UINT8) if self._reused is None else self._reused
        outcome = _step(batch.core, _pointer(plain), _pointer(rewards), _pointer(observations))
        if outcome == _NO_SUCH_ACTION:
            self._read_each(given)
        terminated, truncated = batch.terminated.copy(), batch.truncated.copy()
        if outcome != _SOME_ENDED:
            info = self._info(self._everyone)
        elif self._same_step:
            info = self._replace_finished(observations, terminated | truncated)
        else:
            info = self._add_results(self._info(self._everyone), terminated | truncated)
        return observations, rewards, terminated, truncated, info

    def _read_each(self, actions: NDArray[Any]) -> NDArray[np.int64]:
        """The slow way, which names the action at fault."""
        each = enumerate(actions.tolist())
        return np.array([self._read_action(action, f"actions[{game}]") for game, action in each])

    def _add_results(self, info: dict[str, Any], ended: Flags) -> dict[str, Any]:
        scores, max_tiles = np.zeros(len(ended)), np.zeros(len(ended), _INT64)
        _write_results(self._batch.core, _pointer(scores), _pointer(max_tiles))
        info["score"], info["_score"] = scores, ended
        info["max_tile"], info["_max_tile"] = max_tiles, ended.copy()
        return info

    def _replace_finished(self, observations: Ranks, ended: Flags) -> dict[str, Any]:
        """Start the next episodes at once. The info that is returned says how the last ended."""
        batch, games = self._batch, np.flatnonzero(ended)
        # Gymnasium's wrappers expect objects here, and replace them by arrays of other shapes.
        last = np.empty(self.num_envs, object)
        last[games] = np.fromiter(observations[games], object, games.size)
        last_info = self._add_results(self._info(ended), ended.copy())
        batch.restart(ended)
        batch.observations(observations)
        return self._info(self._everyone) | {
            "final_obs": last,
            "_final_obs": ended,
            "final_info": last_info,
            "_final_info": ended.copy(),
        }

    def render(self) -> Any:
        """A tuple with each game's board, as text or as a (height, width, 3) image."""
        return self._frames()

    @property
    def positions(self) -> tuple[Position, ...]:
        """What each observation shows, as the games' own ``position``."""
        return tuple(map(self._games().position, range(self.num_envs)))

    def action_masks(self) -> Flags:
        """``[game, action]`` is True if that game's position takes the action."""
        return self._games().masks.view(np.bool_).copy()

    def afterstates(self) -> tuple[Ranks, Points]:
        """The observation before chance and the reward, for each ``[game, action]``."""
        return self._games().afterstates()

    def hint_actions(
        self,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        threads: int = 1,
        evaluator: EvaluatorName = None,
        target: int | None = None,
        level: int | None = None,
    ) -> NDArray[np.int64]:
        """The action that ``hint`` advises in each game, or 0 where the game is over.

        The limits apply to each game, and the threads share the games out. The GIL is released.
        """
        observations = self._games().observations()
        return _teacher.hint_actions(
            observations,
            self.rules,
            depth=depth,
            nodes=nodes,
            threads=threads,
            evaluator=evaluator,
            target=target,
            level=level,
        )


class Game2048VectorEnv(NativeVectorEnv):
    """Games of 2048, as ``gymnasium.make_vec("dropmerge/2048-v0")`` gives them.

    With ``copy=False`` every call returns the same array of observations, filled anew.
    """

    __module__ = "dropmerge.rl"

    def __init__(
        self,
        num_envs: int = 1,
        size: int = DEFAULT_SIZE,
        *,
        rules: Rules2048 | None = None,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        max_refusals: int | None = DEFAULT_MAX_REFUSALS,
        copy: bool = True,
    ) -> None:
        self._set_up(
            choose_2048(size, rules),
            num_envs=num_envs,
            render_mode=render_mode,
            autoreset_mode=autoreset_mode,
            max_episode_steps=max_episode_steps,
            max_refusals=max_refusals,
            copy=copy,
        )


class DropMergeVectorEnv(NativeVectorEnv):
    """Games of Drop Merge, as ``gymnasium.make_vec("dropmerge/DropMerge-v0")`` gives them."""

    __module__ = "dropmerge.rl"

    def __init__(
        self,
        num_envs: int = 1,
        columns: int = DEFAULT_COLUMNS,
        rows: int = DEFAULT_ROWS,
        *,
        rules: DropRules | None = None,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        max_refusals: int | None = DEFAULT_MAX_REFUSALS,
        copy: bool = True,
    ) -> None:
        self._set_up(
            choose_drop(columns, rows, rules),
            num_envs=num_envs,
            render_mode=render_mode,
            autoreset_mode=autoreset_mode,
            max_episode_steps=max_episode_steps,
            max_refusals=max_refusals,
            copy=copy,
        )
