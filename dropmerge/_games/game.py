"""What the two games share. The rules are in the core; this holds a game of it and asks."""

import copyreg
import functools
from types import MemberDescriptorType
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from dropmerge._base import inputs
from dropmerge._base.rules import Rules
from dropmerge._base.types import M
from dropmerge._core.logged_game import LoggedGame, Start
from dropmerge._games.hinting import GivesHints
from dropmerge._games.position import DropPosition, Position2048, variant_of
from dropmerge._games.views import HasTarget

if TYPE_CHECKING:
    from typing_extensions import Self

    from dropmerge._base.files import FileName

P = TypeVar("P", Position2048, DropPosition)


class Game(HasTarget, LoggedGame[P], GivesHints[M], Generic[P, M]):
    __slots__ = ()
    _rules_class: ClassVar[type[Rules]]

    @classmethod
    def _at(cls, rules: Rules, packed: bytes, seed: object, score: object) -> "Self":
        number = inputs.game_number(seed)
        start = Start(packed, inputs.integer_in("score", score, 0, inputs.MAX_SCORE))
        game = cls.__new__(cls)
        game._begin(variant_of(rules), number, start)
        return game

    @classmethod
    def _like(cls, model: LoggedGame[Any]) -> "Self":
        """A game of this class in the state of ``model``. No ``__init__`` runs, as in a pickle."""
        game = cls.__new__(cls)
        game._become(model)
        return game

    def _position_seen(self) -> P:
        return self.position

    def copy(self, *, seed: int | None = None) -> "Self":
        """An independent game. With a seed it starts at this position, under another future.

        The attributes of a subclass are shared with the copy, as ``copy.copy`` shares them.
        """
        kind = type(self)
        twin = kind.__new__(kind)
        twin._become(self)
        if seed is not None:
            start = Start(twin._packed, twin.score)
            twin._begin(twin._variant, inputs.game_number(seed), start)
        if kind.__module__ != "dropmerge":  # Only a subclass has attributes.
            twin._set_attributes(self._attributes())
        return twin

    def dumps(self) -> str:
        """The game as a save: a little JSON, from which ``dropmerge.loads`` makes it again."""
        from dropmerge._games import save

        return save.write(self._snapshot())

    def save(self, path: "FileName") -> None:
        """Write ``dumps()`` to a file. If that fails, a file already there is left whole."""
        from dropmerge._base import files

        files.write(path, self.dumps().encode())

    def _attributes(self) -> dict[str, object]:
        """What a subclass has added, in its ``__dict__`` or in its slots."""
        kind: type = type(self)
        slots = (name for name in _added_slots(kind) if hasattr(self, name))
        return getattr(self, "__dict__", {}) | {name: getattr(self, name) for name in slots}

    def _set_attributes(self, attributes: dict[str, object]) -> None:
        kind: type = type(self)
        for name, value in attributes.items():
            if name in _added_slots(kind):
                object.__setattr__(self, name, value)
            else:
                self.__dict__[name] = value

    def __copy__(self) -> "Self":
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> "Self":
        from copy import deepcopy

        twin = memo[id(self)] = self.copy()
        twin._set_attributes(deepcopy(twin._attributes(), memo))
        return twin

    def _record(self) -> tuple[object, ...]:
        """All that a save holds."""
        still = self._snapshot()
        undos = still.undos_left, still._undo_steps
        return still._variant.rules, still.seed, still._start, still._log(), undos

    def __eq__(self, other: object) -> bool:
        return self._record() == other._record() if isinstance(other, Game) else NotImplemented

    def __reduce__(self) -> tuple[object, ...]:
        # Stored pickles name only the public class, and hold a save, which has a version.
        state = self.dumps(), self._attributes() or None
        return copyreg.__newobj__, (type(self),), state  # type: ignore[attr-defined]

    def __setstate__(self, state: tuple[str, dict[str, object] | None]) -> None:
        from dropmerge._games import save

        text, attributes = state
        game = save.read_text(text)
        if not isinstance(game._variant.rules, self._rules_class):
            raise ValueError(f"the pickle of a {type(self).__name__} holds the other game's save")
        self._become(game)
        self._set_attributes(attributes or {})

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__} {self.columns}x{self.rows}, game {self.seed}, "
            f"score {self.score} after {self.move_count} moves>"
        )


@functools.lru_cache
def _added_slots(kind: type) -> tuple[str, ...]:
    return tuple(
        name
        for ancestor in kind.__mro__
        if ancestor not in Game.__mro__
        for name, member in vars(ancestor).items()
        if isinstance(member, MemberDescriptorType)
    )
