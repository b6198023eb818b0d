"""What both games share: a numbered game is a list of positions, and undo drops the last."""

import copy
import random
from abc import ABC, abstractmethod
from typing import Any, Generic, NamedTuple, TypeVar

from dropmerge._base.rules import UNDO_STEPS, Rules
from dropmerge._base.types import Turn
from dropmerge.reference._draws import WORD

Position = TypeVar("Position")
SomeGame = TypeVar("SomeGame", bound="Game[Any]")

OPENING_DRAWS = 2


def check_tile(value: int) -> int:
    if value < 2 or value & (value - 1):
        raise ValueError(f"{value} is not a tile: tiles are 2, 4, 8 and so on")
    return int(value)


def choose_seed(seed: int | None) -> int:
    if seed is None:
        return random.SystemRandom().randrange(WORD)
    if not 0 <= seed < WORD:
        raise ValueError(f"a seed is from 0 to {WORD - 1}, not {seed}")
    return int(seed)


class State(ABC):
    """A position or an afterstate."""

    @abstractmethod
    def _standard_rules(self) -> Rules: ...

    def __setstate__(self, fields: dict[str, Any]) -> None:
        """A pickle from before there were house rules holds no rules."""
        vars(self).update(fields)
        vars(self).setdefault("rules", self._standard_rules())


class Step(NamedTuple):
    """The game at its start, after a move, or after an edit."""

    position: Any
    score: int
    turn: Turn | None
    edits: int = 0
    is_as_dealt: bool = False


class Game(Generic[Position]):
    seed: int
    undos_left: int
    _reach = UNDO_STEPS  # How much further back undo may go, if the game has the steps

    def _begin(self, position: Position, seed: int, score: int, *, opening: bool = False) -> None:
        self.seed = seed
        self._steps = [Step(position, int(score), None, is_as_dealt=opening)]
        self.restart()

    def _advance(self, position: Position, turn: Turn, *, dealt: bool) -> None:
        last = self._steps[-1]
        score = last.score + turn.points
        self._add(Step(position, score, turn, last.edits, last.is_as_dealt and dealt))

    def _edit(self, position: Position) -> None:
        last = self._steps[-1]
        if position != last.position:
            self._add(Step(position, last.score, None, last.edits + 1))

    def _add(self, step: Step) -> None:
        self._steps.append(step)
        self._reach = min(self._reach + 1, UNDO_STEPS)
        if self.rules.undos is None:
            self.undos_left = min(self.undos_left + 1, UNDO_STEPS)

    @property
    def _next_draw(self) -> int:
        """Each move uses one draw, even if its tile is given by hand. An edit uses none."""
        return OPENING_DRAWS + self.move_count

    @property
    def position(self) -> Position:
        position: Position = self._steps[-1].position
        return position

    @property
    def score(self) -> int:
        return self._steps[-1].score

    @property
    def move_count(self) -> int:
        return len(self._steps) - 1 - self._steps[-1].edits

    @property
    def last_turn(self) -> Turn | None:
        return self._steps[-1].turn

    @property
    def is_as_dealt(self) -> bool:
        return self._steps[-1].is_as_dealt

    @property
    def history(self) -> tuple[int | str, ...]:
        return tuple(step.turn.move for step in self._steps if step.turn)

    def undo(self) -> bool:
        if not self.undos_left or not self._reach or len(self._steps) == 1:
            return False
        self.undos_left -= 1
        self._reach -= 1
        self._steps.pop()
        return True

    def restart(self) -> None:
        del self._steps[1:]
        self.undos_left = self.rules.undos or 0
        self._reach = UNDO_STEPS

    def copy(self: SomeGame, *, seed: int | None = None) -> SomeGame:
        """The same game; or with a seed, a new one that begins from this position and score."""
        twin = copy.copy(self)
        twin._steps = self._steps.copy()
        if seed is not None:
            twin._begin(self.position, choose_seed(seed), self.score)
        return twin

    def __getattr__(self, name: str) -> Any:
        """A game shows what its position shows: ``board``, ``now``, ``is_over`` and so on."""
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.position, name)
