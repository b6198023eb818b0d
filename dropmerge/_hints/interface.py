"""How a position is valued. The compact evaluator, a trained file and a solution all answer so."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from dropmerge._base.rules import Rules
from dropmerge._base.types import Hint


class Request(NamedTuple):
    """What a caller asks of a hint. Each limit is 0 if it was not given."""

    depth: int = 0
    nodes: int = 0
    seconds: float = 0
    threads: int = 1
    prune: bool = True  # False for the plain expectimax that the reference computes
    level: int = 0  # An evaluator outside the core ignores it, and ``search`` applies it.


class Evaluator(ABC):
    """It serves ``rules``, and any that differ only in their Undos, Discards or target."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @abstractmethod
    def hint(self, position: Any, request: Request) -> Hint:
        """The best move in a position that is not over."""

    @abstractmethod
    def value(self, after: Any) -> float:
        """The estimate of an afterstate, in the unit of the hints."""
