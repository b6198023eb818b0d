"""Which game is played: the game, its board and its house rules. docs/rules.md defines them."""

import functools
from collections.abc import Mapping
from typing import Any, ClassVar, Final, NoReturn, TypeAlias, TypeVar

from dropmerge._base import inputs
from dropmerge._base.types import DISCARD, Direction, Move

UNDO_STEPS: Final = 24
"""How far back undo reaches, however many Undos a game has."""


class _Settings:
    """A frozen value. It is no dataclass, as importing those takes longer than all our import."""

    __slots__ = ("_hash", "_values")
    _fields: ClassVar[tuple[str, ...]]
    _hash: int
    _values: tuple[int | None, ...]

    def _freeze(self, *values: int | None) -> None:
        object.__setattr__(self, "_values", values)
        object.__setattr__(self, "_hash", hash(values))

    @property
    def columns(self) -> int:
        return self._values[0]  # type: ignore[return-value]

    @property
    def rows(self) -> int:
        return self._values[1]  # type: ignore[return-value]

    @property
    def undos(self) -> int | None:
        """The Undos of a game, never regained. None for no limit."""
        return self._values[2]

    @property
    def target(self) -> int:
        """The tile that wins. Play goes on."""
        return self._values[3]  # type: ignore[return-value]

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"cannot set {name!r}: rules are frozen, so make new ones")

    def __eq__(self, other: object) -> bool:
        if isinstance(other, _Settings) and self._fields == other._fields:
            return self._values == other._values
        return NotImplemented

    def __hash__(self) -> int:
        return self._hash

    def __getstate__(self) -> dict[str, int | None]:
        return dict(zip(self._fields, self._values, strict=True))

    def __setstate__(self, settings: Mapping[str, int | None]) -> None:
        self.__init__(**settings)  # type: ignore[misc]

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value}" for name, value in self.__getstate__().items())
        return f"{type(self).__name__}({settings})"


class Rules2048(_Settings):
    """A board of 2048, of 2 to 8 columns and rows, and its house rules.

    ``fours`` is the percentage of spawns that are a 4. ``target`` is 2048 by default, or less on
    a board that is too small for it.

    >>> Rules2048(columns=2, rows=4, fours=25)
    Rules2048(columns=2, rows=4, undos=None, target=256, fours=25)
    """

    __slots__ = ()
    __module__ = "dropmerge"
    _fields = ("columns", "rows", "undos", "target", "fours")

    def __init__(
        self,
        columns: int = 4,
        rows: int = 4,
        *,
        fours: int = 10,
        undos: int | None = None,
        target: int | None = None,
    ) -> None:
        columns, rows = inputs.side("columns", columns), inputs.side("rows", rows)
        target = min(2048, 2 ** (columns * rows)) if target is None else target_tile(target)
        self._freeze(
            columns, rows, _undos(undos), target, inputs.integer_in("fours", fours, 0, 100)
        )

    @property
    def fours(self) -> int:
        """The percentage of spawns that are a 4."""
        return self._values[4]  # type: ignore[return-value]


class DropRules(_Settings):
    """A board of Drop Merge, of 2 to 8 columns and rows, and its house rules.

    ``discards`` are in hand at the start. ``target`` is 2^(columns + rows + 1) by default.

    >>> DropRules(undos=None, discards=3)
    DropRules(columns=4, rows=6, undos=None, target=2048, discards=3)
    """

    __slots__ = ()
    __module__ = "dropmerge"
    _fields = ("columns", "rows", "undos", "target", "discards")

    def __init__(
        self,
        columns: int = 4,
        rows: int = 6,
        *,
        undos: int | None = 3,
        discards: int = 1,
        target: int | None = None,
    ) -> None:
        columns, rows = inputs.side("columns", columns), inputs.side("rows", rows)
        target = 2 ** (columns + rows + 1) if target is None else target_tile(target)
        discards = inputs.integer_in("discards", discards, 0, inputs.MAX_DISCARDS)
        self._freeze(columns, rows, _undos(undos), target, discards)

    @property
    def discards(self) -> int:
        """The Discards in hand at the start."""
        return self._values[4]  # type: ignore[return-value]


Rules: TypeAlias = Rules2048 | DropRules
R = TypeVar("R", bound=Rules)


def _undos(undos: object) -> int | None:
    return None if undos is None else inputs.integer_in("undos", undos, 0, inputs.MAX_UNDOS)


def target_tile(target: object) -> int:
    tile = inputs.integer("target", target)
    if not 4 <= tile <= inputs.MAX_TILE or tile & (tile - 1):
        raise ValueError(f"target must be a power of two from 4 to 2^30, not {inputs.quote(tile)}")
    return tile


class _Default(int):
    """A default argument that can be told from the same number when a caller passes it."""


DEFAULT_SIZE: Final[int] = _Default(4)
DEFAULT_COLUMNS: Final[int] = _Default(4)
DEFAULT_ROWS: Final[int] = _Default(6)


def choose_2048(size: object, rules: object) -> Rules2048:
    """The rules that the arguments ``size=DEFAULT_SIZE, rules=None`` name."""
    if rules is not None:
        return checked(rules, Rules2048, size=size)
    side = inputs.side("size", size)
    return standard(Rules2048, side, side)


def choose_drop(columns: object, rows: object, rules: object) -> DropRules:
    """The rules that ``columns=DEFAULT_COLUMNS, rows=DEFAULT_ROWS, rules=None`` name."""
    if rules is not None:
        return checked(rules, DropRules, columns=columns, rows=rows)
    return standard(DropRules, inputs.side("columns", columns), inputs.side("rows", rows))


def checked(rules: object, kind: type[R], **sizes: object) -> R:
    """``rules``, if they are of this game, and none of the ``sizes`` was passed beside them."""
    if not isinstance(rules, kind):
        raise TypeError(f"rules must be a {kind.__name__}, not {inputs.quote(rules)}")
    for name, size in sizes.items():
        if not isinstance(size, _Default):
            raise ValueError(
                f"rules= names the board already, so leave out {name}={inputs.quote(size)}"
            )
    return rules


def standard(kind: type[R], columns: int, rows: int) -> R:
    """The default settings of a board."""
    rules: R = _standard(kind, columns, rows)  # type: ignore[arg-type]  # A class is hashable.
    return rules


@functools.cache
def _standard(kind: Any, columns: int, rows: int) -> Any:
    return kind(columns, rows)


def kind_of(rules: Rules) -> type[Rules]:
    return Rules2048 if isinstance(rules, Rules2048) else DropRules


def settings_of(rules: Rules) -> dict[str, int | None]:
    """Every setting but the board, by its name."""
    return dict(zip(rules._fields[2:], rules._values[2:], strict=True))


def house_rules(rules: Rules) -> dict[str, int | None]:
    """The settings that differ from the defaults of this board. Empty for a standard game."""
    defaults = settings_of(standard(kind_of(rules), rules.columns, rules.rows))
    return {name: value for name, value in settings_of(rules).items() if value != defaults[name]}


@functools.lru_cache
def board_and_odds(rules: Rules) -> Rules:
    """The rules without what no evaluator depends on: the Undos, the Discards and the target."""
    if isinstance(rules, Rules2048):
        return Rules2048(rules.columns, rules.rows, fours=rules.fours)
    return DropRules(rules.columns, rules.rows)


def moves_of(rules: Rules) -> tuple[Move, ...]:
    """Every move of the board, legal or not, in the order of an environment's actions."""
    return tuple(Direction) if isinstance(rules, Rules2048) else (*range(rules.columns), DISCARD)


def board_name(rules: Rules) -> str:
    """Such as ``2048 4x5``: columns by rows."""
    game = "2048" if isinstance(rules, Rules2048) else "Drop Merge"
    return f"{game} {rules.columns}x{rules.rows}"


def board_fields(rules: Rules) -> dict[str, object]:
    """The JSON keys that say which game this is, and on what board."""
    sides: dict[str, object] = {"columns": rules.columns, "rows": rules.rows}
    if isinstance(rules, DropRules):
        return {"game": "drop", **sides}
    return {"game": "2048", **({"size": rules.rows} if rules.columns == rules.rows else sides)}


def full_name(rules: Rules) -> str:
    """The board's name and any house rules, such as ``2048 4x5 (3 Undos, 25% fours)``."""
    phrases = [_phrase(name, value) for name, value in house_rules(rules).items()]
    return board_name(rules) + (f" ({', '.join(phrases)})" if phrases else "")


def _phrase(setting: str, value: int | None) -> str:
    if setting == "fours":
        return f"{value}% fours"
    if setting == "target":
        return f"won at {value}"
    noun = setting.capitalize()
    return f"1 {noun[:-1]}" if value == 1 else f"{'unlimited' if value is None else value} {noun}"
