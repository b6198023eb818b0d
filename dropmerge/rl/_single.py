"""One game as a Gymnasium environment."""

from typing import Any, Final

import gymnasium
import numpy as np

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
    target_tile,
)
from dropmerge._core.engine import lib
from dropmerge._core.packing import VALUES
from dropmerge._hints.evaluators import EvaluatorName
from dropmerge.rl import _reset
from dropmerge.rl._batch import Batch
from dropmerge.rl._common import (
    DEFAULT_MAX_REFUSALS,
    METADATA,
    Environment,
    read_limit,
    read_render_mode,
    reset_needed,
)
from dropmerge.rl._observations import Flags, Points, Position, Ranks

# ``step`` is all overhead, so what it uses is looked up once, here.
_play = lib.dm_batch_play
_PLAIN_ACTIONS: Final = frozenset({int, np.int64})
_POINTS_SHIFT: Final[int] = lib.DM_BATCH_POINTS_SHIFT
_RANK_MASK: Final[int] = lib.DM_BATCH_RANK_MASK
_TERMINATED: Final[int] = lib.DM_BATCH_TERMINATED
_TRUNCATED: Final[int] = lib.DM_BATCH_TRUNCATED

_THE_GAME: Final = np.ones(1, np.bool_)


class SingleEnv(Environment, gymnasium.Env[Ranks, int]):
    __slots__ = ("_batch", "_core", "_mask", "_observation", "_score", "_seed", "_settings")
    metadata = METADATA

    def _set_up(self, rules: Rules, **settings: Any) -> None:
        self.render_mode = read_render_mode(settings["render_mode"])
        self._settings = settings
        max_refusals = read_limit("max_refusals", settings["max_refusals"])
        self._batch = Batch(rules, 1, max_refusals=max_refusals, max_steps=0, autoreset=False)
        self.observation_space, self.action_space = self._spaces()
        self._core = self._batch.core
        self._observation: Ranks = self._batch.observation_of(0)
        self._mask = self._batch.masks[0]
        self._score = self._batch.scores.data
        self._seed: int | None = None

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._seed = int(self._batch.seeds[0]) if self._batch.started else None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Ranks, dict[str, Any]]:
        """Start game number ``seed``, or else the next episode after the last seed given.

        ``options`` may hold a ``"position"`` or an ``"observation"`` to start from.
        """
        batch, number, start = self._batch, _reset.read_seed(seed), None
        if options is not None:
            known = _reset.read_options(options, _reset.START_OPTIONS)
            start = _reset.read_starts(batch, known, _THE_GAME)
        super().reset(seed=number)
        if number is None and batch.unnumbered is not None:
            number = int(self.np_random.integers(inputs.MAX_SEED, endpoint=True))
        if number is not None:
            batch.number(_THE_GAME, _reset.consecutive(number, 1))
        batch.restart(_THE_GAME, start)
        self._seed = batch.seeds.item()
        return self._observation.copy(), {"action_mask": self._mask.copy(), "seed": self._seed}

    def step(self, action: int) -> tuple[Ranks, float, bool, bool, dict[str, Any]]:
        """Play an action. One that the position refuses changes nothing and earns nothing."""
        seed = self._seed
        if seed is None:
            raise reset_needed()
        try:
            result = _play(self._core, action) if type(action) in _PLAIN_ACTIONS else -1
        except OverflowError:
            result = -1
        if result < 0:
            result = _play(self._core, self._read_action(action))
        return (
            self._observation.copy(),
            float(result >> _POINTS_SHIFT),
            result & _TERMINATED != 0,
            result & _TRUNCATED != 0,
            # A wrapper such as TimeLimit can make any step the last, so each tells the result.
            {
                "action_mask": self._mask.copy(),
                "seed": seed,
                "score": self._score[0],
                "max_tile": VALUES[result & _RANK_MASK],
            },
        )

    def render(self) -> Any:
        """The board as text, or as a (height, width, 3) image."""
        frames = self._frames()
        return frames and frames[0]

    @property
    def position(self) -> Position:
        """What the observation shows, as the games' own ``position``."""
        return self._games().position(0)

    def action_masks(self) -> Flags:
        """True for each action that the position takes."""
        return self._games().masks[0].astype(np.bool_)  # type: ignore[no-any-return]

    def afterstates(self) -> tuple[Ranks, Points]:
        """The observation after each action and before chance, and each action's reward."""
        afterstates, rewards = self._games().afterstates()
        return afterstates[0], rewards[0]

    def hint_action(
        self,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        threads: int = 1,
        evaluator: EvaluatorName = None,
        target: int | None = None,
        level: int | None = None,
    ) -> int:
        """The action that the game's ``hint`` advises, or 0 when the game is over."""
        position = self.position
        if target is not None and position.max_tile >= target_tile(target):
            target = None  # The episode goes on past it, and so does the advice.
        hint = position.hint(
            depth=depth,
            nodes=nodes,
            time=time,
            threads=threads,
            evaluator=evaluator,
            target=target,
            level=level,
        )
        return 0 if hint is None else self._batch.moves.index(hint.move)


class Game2048Env(SingleEnv):
    """2048, as ``dropmerge/2048-v0``. ``max_refusals`` refused actions in a row truncate it.

    >>> env = Game2048Env(size=3)
    >>> observation, info = env.reset(seed=482137)
    >>> observation.shape, info["seed"]
    ((3, 3), 482137)
    """

    __module__ = "dropmerge.rl"

    def __init__(
        self,
        size: int = DEFAULT_SIZE,
        *,
        rules: Rules2048 | None = None,
        render_mode: str | None = None,
        max_refusals: int | None = DEFAULT_MAX_REFUSALS,
    ) -> None:
        self._set_up(choose_2048(size, rules), render_mode=render_mode, max_refusals=max_refusals)


class DropMergeEnv(SingleEnv):
    """Drop Merge, as ``dropmerge/DropMerge-v0``. The action after the last column discards."""

    __module__ = "dropmerge.rl"

    def __init__(
        self,
        columns: int = DEFAULT_COLUMNS,
        rows: int = DEFAULT_ROWS,
        *,
        rules: DropRules | None = None,
        render_mode: str | None = None,
        max_refusals: int | None = DEFAULT_MAX_REFUSALS,
    ) -> None:
        rules = choose_drop(columns, rows, rules)
        self._set_up(rules, render_mode=render_mode, max_refusals=max_refusals)
