"""What the single and the vector environments share."""

from typing import TYPE_CHECKING, Any, Final

import gymnasium
import numpy as np
from gymnasium import spaces

from dropmerge._base import inputs
from dropmerge._base.rules import DropRules, Rules, Rules2048
from dropmerge._base.types import Move
from dropmerge._core.engine import lib
from dropmerge.rl import _frames
from dropmerge.rl._batch import Batch
from dropmerge.rl._observations import Ranks, bounds_of

DEFAULT_MAX_REFUSALS: Final = 100
METADATA: Final[dict[str, Any]] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 8}

_PICKLE_VERSION = 2
_MAX_COUNT = 2**32 - 1


def read_limit(name: str, limit: object) -> int:
    """The core's form of a limit, with 0 for none."""
    return 0 if limit is None else min(inputs.integer_in(name, limit, 1), _MAX_COUNT)


def read_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in METADATA["render_modes"]:
        raise ValueError(
            f"render_mode must be 'ansi', 'rgb_array' or None, not {inputs.quote(mode)}"
        )
    return mode


def reset_needed() -> Exception:
    return gymnasium.error.ResetNeeded("there is no game yet: call reset() first")


class Environment:
    """Our own attributes are slots. That leaves ``__dict__`` to Gymnasium and to subclasses, so a
    pickle can carry it as it is, and names nothing private of ours."""

    __slots__ = ()
    _batch: Batch
    _settings: dict[str, Any]
    render_mode: str | None

    if TYPE_CHECKING:

        def _set_up(self, rules: Rules, **settings: Any) -> None: ...

    @property
    def rules(self) -> Rules:
        """The board and its house rules."""
        return self._batch.rules

    @property
    def np_random(self) -> np.random.Generator:
        """Gymnasium's generator. Once it is set, the next ``reset`` with no seed takes the game's
        number from it."""
        return super().np_random  # type: ignore[misc,no-any-return]

    @np_random.setter
    def np_random(self, generator: np.random.Generator) -> None:
        super(Environment, type(self)).np_random.fset(self, generator)  # type: ignore[misc]
        self._batch.forget_numbers()

    def _spaces(self) -> tuple[Any, "spaces.Discrete[Any]"]:
        """The observations and the actions of one game."""
        highest = bounds_of(self.rules)
        return (
            spaces.Box(np.zeros_like(highest), highest, dtype=np.uint8),
            spaces.Discrete(len(self._batch.moves)),
        )

    def _games(self) -> Batch:
        if not self._batch.started:
            raise reset_needed()
        return self._batch

    def _frames(self) -> tuple[str | Ranks, ...] | None:
        if self.render_mode is None:
            gymnasium.logger.warn("render() draws nothing: pass render_mode='ansi' or 'rgb_array'")
            return None
        batch = self._games()
        draw = str if self.render_mode == "ansi" else _frames.draw
        return tuple(draw(batch.position(game)) for game in range(batch.count))

    def _read_action(self, action: object, name: str = "action") -> int:
        if isinstance(action, str):
            raise TypeError(
                f"{name} must be an integer, not {inputs.quote(action)}: see move_to_action"
            )
        return inputs.integer_in(name, action, 0, len(self._batch.moves) - 1)

    def action_to_move(self, action: int) -> Move:
        """The move that ``Game2048.play`` or ``DropMerge.play`` takes for an action."""
        return self._batch.moves[self._read_action(action)]

    def move_to_action(self, move: Move) -> int:
        """The action for anything that ``play`` takes, such as ``"left"`` or ``DISCARD``."""
        rules = self.rules
        if isinstance(rules, Rules2048):
            return inputs.direction_code(move)
        return min(inputs.drop_code(move, rules.columns), rules.columns)

    def __getstate__(self) -> dict[str, Any]:
        return {
            "version": _PICKLE_VERSION,
            "rules": self.rules,
            "settings": self._settings,
            "games": self._batch.dump(),
            "attributes": vars(self),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] > _PICKLE_VERSION:
            raise ValueError(
                "this environment was pickled by a later release of dropmerge; upgrade to read it"
            )
        if state["version"] == 1:
            game, columns, rows = state["board"]
            rules = Rules2048(columns, rows) if game == lib.DM_2048 else DropRules(columns, rows)
        else:
            rules = state["rules"]
        self._set_up(rules, **state["settings"])
        self._batch.load(state["games"])
        vars(self).update(state["attributes"])
