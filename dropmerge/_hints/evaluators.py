"""The public ``Evaluator``, and what a hint's ``evaluator=`` means."""

import functools
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from dropmerge._base import inputs
from dropmerge._base.rules import DropRules, Rules, Rules2048, board_and_odds, full_name
from dropmerge._hints import evaluator_files
from dropmerge._hints.interface import Valuer
from dropmerge._hints.searcher import CoreEvaluator

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

EvaluatorName: TypeAlias = "Evaluator | str | os.PathLike[str] | None"

_NAMES = "trained", "compact", "exact"

# By os.path, as importing pathlib would add a tenth to the time of importing a game.
_FOLDER = os.path.normpath(f"{__file__}/../../evaluators")
_SHIPPED: dict[Rules, str] = {
    Rules2048(3, 3): "2048-3x3.dmev",
    Rules2048(4, 4): "2048-4x4.dmev",
    Rules2048(5, 5): "2048-5x5.dmev",
    DropRules(3, 5): "drop-3x5.dmev",
    DropRules(4, 6): "drop-4x6.dmev",
    DropRules(5, 7): "drop-5x7.dmev",
}


# The shipped files that hints have used. They stay, as a default hint cannot wait for a load.
_shipped_in_use: dict[Rules, CoreEvaluator] = {}


class Evaluator:
    """What tells a hint the worth of a board. Pass one as ``evaluator=``. Threads may share it."""

    __module__ = "dropmerge"
    _held: Valuer
    _recipe: tuple[str, object, dict[str, object]]  # The call that made it, less its rules

    def __init__(self, *_: object, **__: object) -> None:
        raise TypeError("an Evaluator comes from Evaluator.load or Evaluator.from_function")

    @classmethod
    def load(cls, name_or_path: "str | os.PathLike[str]", rules: Rules) -> "Evaluator":
        """``"trained"``, ``"compact"``, ``"exact"`` or a file, in memory for as long as it is held.

        >>> from dropmerge import Game2048
        >>> game = Game2048(size=3)
        >>> game.hint(evaluator=Evaluator.load("trained", game.rules)).unit
        'points'
        """
        if not isinstance(name_or_path, str | os.PathLike):
            raise TypeError(f"give an evaluator's name or path, not {inputs.quote(name_or_path)}")
        found = _load(name_or_path, _board_and_odds(rules))
        source = name_or_path if name_or_path in _NAMES else os.path.realpath(name_or_path)
        return cls._of(found, "load", source)

    @classmethod
    def from_function(
        cls,
        function: "Callable[[NDArray[np.uint8]], ArrayLike]",
        rules: Rules,
        *,
        unit: str = "value",
    ) -> "Evaluator":
        """Search with a model of your own, which is called once a depth with all the leaves.

        ``function`` takes an array of afterstates, each laid out as an environment's observation,
        and returns a value of 0 or more for each. A move's points are added if ``unit`` is
        ``"points"``.

        >>> from dropmerge import Game2048
        >>> game = Game2048.from_board([[2, 2, 0], [0, 0, 0], [0, 0, 0]])
        >>> free = Evaluator.from_function(lambda ranks: (ranks == 0).sum(axis=(1, 2)), game.rules)
        >>> game.hint(evaluator=free, depth=1).values[game.legal_moves[0]]
        8.0
        """
        with evaluator_files.lock():
            from dropmerge._hints.function import FunctionEvaluator

        if not callable(function):
            raise TypeError(f"function must be callable, not {inputs.quote(function)}")
        if not isinstance(unit, str):
            raise TypeError(f"unit must be a str, such as 'points', not {inputs.quote(unit)}")
        found = FunctionEvaluator(function, _board_and_odds(rules), unit)
        return cls._of(found, "from_function", function, unit=unit)

    @classmethod
    def _of(cls, held: Valuer, maker: str, source: object, **options: object) -> "Evaluator":
        evaluator = cls.__new__(cls)
        evaluator._held, evaluator._recipe = held, (maker, source, options)
        return evaluator

    @property
    def rules(self) -> Rules:
        """Its board and odds. It serves them under any Undos, Discards or target."""
        return self._held.rules

    @property
    def knows_chances(self) -> bool:
        """Whether a hint with it can have a ``target``."""
        return self._held.knows_chances

    def __reduce__(self) -> tuple[object, ...]:
        maker, source, options = self._recipe
        return functools.partial(getattr(Evaluator, maker), **options), (source, self.rules)

    def __repr__(self) -> str:
        return f"<Evaluator {self._recipe[1]!r} for {full_name(self.rules)}>"


def _board_and_odds(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a Rules2048 or a DropRules, not {inputs.quote(rules)}")
    return board_and_odds(rules)


def find(rules: Rules, name: EvaluatorName) -> Valuer:
    """The evaluator that a hint's ``evaluator=`` means under these rules. It stays loaded."""
    rules = board_and_odds(rules)
    if name is None or name == "trained":
        if rules not in _shipped_in_use:
            if name is None and rules not in _SHIPPED:
                return compact(rules)
            _shipped_in_use[rules] = _trained(rules)
        return _shipped_in_use[rules]
    if isinstance(name, Evaluator):
        if name.rules != rules:
            raise ValueError(
                f"the evaluator is for {full_name(name.rules)}, not {full_name(rules)}"
            )
        return name._held
    if not isinstance(name, str | os.PathLike):
        raise TypeError(
            f"evaluator must be a name or a path, or an Evaluator, not {inputs.quote(name)}"
            + (" (see Evaluator.from_function)" if callable(name) else "")
        )
    if name == "compact":
        return compact(rules)
    return _load(name, rules) if name == "exact" else evaluator_files.keep(_file_at(name, rules))


def _load(name: "str | os.PathLike[str]", rules: Rules) -> Valuer:
    """As ``find``, but only the caller keeps it loaded."""
    if name == "exact":
        with evaluator_files.lock():
            from dropmerge._hints.exact import ExactEvaluator
        return ExactEvaluator(rules, tie_breaker=lambda: find(rules, None))
    if name in _NAMES:
        return _trained(rules) if name == "trained" else compact(rules)
    return evaluator_files.share(_file_at(name, rules))


def _file_at(name: "str | os.PathLike[str]", rules: Rules) -> evaluator_files.File:
    path = os.fspath(name)
    try:
        return evaluator_files.file_at(path, rules)
    except FileNotFoundError:
        if path.isalpha() or not path:
            raise UnknownEvaluatorError(
                f"{path!r} is not an evaluator: use 'trained', 'compact', 'exact' or a file's path"
            ) from None
        raise


class NoChancesError(ValueError):
    """A hint has a target that its evaluator cannot serve. A front end shows the plain hint."""


def check_knows_chances(evaluator: Valuer) -> None:
    if evaluator.knows_chances:
        return
    rules = evaluator.rules
    size = f"{rules.columns}x{rules.rows}"
    if isinstance(rules, DropRules):
        advice = f"'dropmerge train drop --size {size} --out FILE' makes one that does"
    elif rules.columns == rules.rows and rules.columns in inputs.SIZES_2048:
        odds = "" if rules.fours == Rules2048().fours else f" --fours {rules.fours}"
        advice = f"'dropmerge train 2048 --size {size}{odds} --out FILE' makes one that does"
    else:
        advice = "none can be trained for this board"
    if rules in _SHIPPED:
        advice = f"use the default one, or {advice}"
    else:
        advice += ". A small board can be solved with 'dropmerge solve', for the evaluator 'exact'"
    raise NoChancesError(
        f"this evaluator knows no chances for {full_name(rules)}, so it cannot play for a target: "
        f"{advice}"
    )


class UnknownEvaluatorError(FileNotFoundError, ValueError):
    """A bare word may be a misspelt name or a missing file, so it answers to both errors."""


@functools.lru_cache
def compact(rules: Rules) -> CoreEvaluator:
    return CoreEvaluator(rules)


def _trained(rules: Rules) -> CoreEvaluator:
    if rules not in _SHIPPED:
        advice = "use 'compact'"
        if isinstance(rules, DropRules):
            size = f"{rules.columns}x{rules.rows}"
            advice += f", or make one with 'dropmerge train drop --size {size} --out FILE'"
        raise ValueError(f"no trained evaluator ships for {full_name(rules)}: {advice}")
    return evaluator_files.share(_file_at(f"{_FOLDER}{os.sep}{_SHIPPED[rules]}", rules))
