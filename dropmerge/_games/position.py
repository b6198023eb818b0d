"""Immutable positions and afterstates, for people who write their own search."""

import functools
from typing import TYPE_CHECKING, TypeVar

from dropmerge._base import inputs
from dropmerge._base.rules import DropRules, Rules, house_rules
from dropmerge._base.types import Direction, DropMove, GivenMove, Move
from dropmerge._core import packing
from dropmerge._core.bases import chosen
from dropmerge._core.variant import Variant, new_variant
from dropmerge._games.hinting import GivesHints
from dropmerge._games.views import HasHand, HasTarget, View, View2048, ViewDrop
from dropmerge._hints import search
from dropmerge._hints.evaluators import EvaluatorName

if TYPE_CHECKING:
    from typing_extensions import Self

P = TypeVar("P")
A = TypeVar("A")
M = TypeVar("M", bound=Move)


class _State(View, chosen.State):
    __slots__ = ()

    def __new__(cls, packed: bytes, rules: Rules | None = None, /) -> "Self":
        """For the package and for pickles. With no rules, the board has its standard ones."""
        try:
            variant = variant_of(rules or packing.standard_rules_of(packed))
            sound = packing.read(variant.core, packed)
        except (TypeError, ValueError):
            sound = None
        if sound is None or not cls._holds(variant, sound):
            raise TypeError(f"{cls!r} comes from a game's position, and is not made directly")
        state = object.__new__(cls)
        state._variant, state._packed = variant, sound
        return state

    @classmethod
    def _holds(cls, variant: Variant, packed: bytes) -> bool:
        """In Drop Merge, only an afterstate lacks its Next."""
        is_2048, has_next = packing.is_2048(packed), packed[packing.NEXT] != 0
        if issubclass(cls, variant.position_class):
            return is_2048 or has_next
        return issubclass(cls, variant.afterstate_class) and not has_next

    @property
    def max_tile(self) -> int:
        """The largest tile on the board."""
        return chosen.max_tile_of(self._packed)

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return self._packed == other._packed and (
            self._variant is other._variant or self._variant.rules == other._variant.rules
        )

    def __hash__(self) -> int:
        return hash(self._packed)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        rules = self._variant.rules
        return type(self), (self._packed, rules) if house_rules(rules) else (self._packed,)

    def __repr__(self) -> str:
        rows = (" ".join(line.split()) for line in str(self).splitlines())
        return f"<{type(self).__name__} {' / '.join(rows)}>"


class _Afterstate(_State, chosen.Afterstate[P]):
    __slots__ = ()

    def value(self, evaluator: EvaluatorName = None) -> float:
        """The evaluator's estimate, in the unit of its hints. Points are those still to come."""
        return search.value(self, evaluator)


class _Position(_State, HasTarget, chosen.Position[A, M], GivesHints[M]):
    __slots__ = ()

    @property
    def is_over(self) -> bool:
        """Whether no move is legal."""
        return not self.legal_moves

    def explain(self, move: GivenMove) -> str:
        """One plain sentence on what a legal move does.

        >>> from dropmerge import DropMerge
        >>> DropMerge.from_stacks([[32, 16, 8, 4, 2], [], []], now=2, next=4).position.explain(0)
        'It fires a chain of five into a 64 and earns a Discard.'
        """
        from dropmerge._hints import reasons

        return reasons.explain(self, move)


class Afterstate2048(View2048, _Afterstate["Position2048"]):
    """A 2048 board after a move, before its spawn."""

    __slots__ = ()


class Position2048(View2048, _Position[Afterstate2048, Direction]):
    """What a player of 2048 sees."""

    __slots__ = ()

    def _afterstate_checked(self, move: object) -> tuple[Afterstate2048, int] | None:
        return self.afterstate(inputs.direction_code(move))


class DropAfterstate(ViewDrop, _Afterstate["DropPosition"]):
    """Drop Merge after a move: Next has become Now, and the new Next is not yet dealt."""

    __slots__ = ()


class DropPosition(HasHand, _Position[DropAfterstate, DropMove]):
    """What a player of Drop Merge sees."""

    __slots__ = ()

    def _afterstate_checked(self, move: object) -> tuple[DropAfterstate, int] | None:
        return self.afterstate(packing.DROP_MOVES[inputs.drop_code(move, self.columns)])


@functools.lru_cache
def variant_of(rules: Rules) -> Variant:
    if isinstance(rules, DropRules):
        return new_variant(rules, DropPosition, DropAfterstate)
    return new_variant(rules, Position2048, Afterstate2048)


# Pickles name a class by its module, and only the public name is promised.
for _public in (Afterstate2048, Position2048, DropAfterstate, DropPosition):
    _public.__module__ = "dropmerge"
