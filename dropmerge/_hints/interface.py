"""How a position is valued. Files, solutions, functions and the compact evaluator all answer so."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple, Protocol

from dropmerge._base.rules import Rules
from dropmerge._base.types import Hint


class Flag(Protocol):
    """A ``threading.Event``, or the like from ``multiprocessing`` or ``asyncio``."""

    def is_set(self) -> bool: ...


class Request(NamedTuple):
    """What a caller asks of a hint. Each limit is 0 or None if it was not given."""

    depth: int = 0
    nodes: int = 0
    seconds: float = 0
    threads: int = 1
    prune: bool = True  # False for the plain expectimax that the reference computes
    target: int = 0  # a tile that does not yet stand
    level: int = 0
    stop: Flag | None = None

    @property
    def has_limit(self) -> bool:
        return bool(self.depth or self.nodes or self.seconds) or self.stop is not None


class Valuer(ABC):
    """The working side of an evaluator, which the public ``Evaluator`` holds.

    It serves ``rules``, and any that differ only in their Undos, Discards or target.
    """

    knows_chances = False
    """Whether its hints can have a ``target``."""
    applies_levels = False
    """Whether it heeds a request's level, as the core's search does. If not, ``search`` does."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @abstractmethod
    def hint(self, position: Any, request: Request) -> Hint:
        """The best move in a position that is not over."""

    @abstractmethod
    def value(self, after: Any) -> float:
        """The estimate of an afterstate, in the unit of the hints."""
