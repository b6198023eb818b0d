"""The hint as a front end gives it to a person: aimed at the tile that the player is after."""

from typing import Any, NamedTuple

from dropmerge._base import inputs
from dropmerge._base.types import Hint, Move
from dropmerge._base.words import listed, move_in_words, percent
from dropmerge._hints.evaluators import NoChancesError

# A move this near the hint's own is as good, to a person. web/page/advice.js has the same two.
_ALIKE_CHANCE = 0.002
_ALIKE_SHARE = 0.0005


class Advice(NamedTuple):
    hint: Hint
    target: int | None  # None for the plain hint
    reason: str

    @property
    def alike(self) -> list[Move]:
        """The other moves that are as good: no lower in value, no riskier, and as sure to win."""
        values, risk, move = self.hint.values, self.hint.risk, self.hint.move
        margin = _ALIKE_CHANCE if self.target else _ALIKE_SHARE * values[move]
        least = 1 if self.target and values[move] == 1 else values[move] - margin
        return [
            other
            for other, value in values.items()
            if other != move and value >= least and risk[other] <= risk[move] + _ALIKE_CHANCE
        ]

    @property
    def chance_in_words(self) -> str:
        chance = self.hint.values[self.hint.move]
        return f"Chance of {self.target}: {percent(chance)}." if self.target else ""

    @property
    def alike_in_words(self) -> str:
        if not (alike := self.alike):
            return ""
        if len(alike) == len(self.hint.values) - 1 > 1:
            return "Any move is as good."
        names = listed([move_in_words(move) for move in alike])
        return f"{names[0].upper()}{names[1:]} {'is' if len(alike) == 1 else 'are'} as good."


def advise(position: Any, **options: Any) -> Advice | None:
    """For the game's target, and once that stands for the next tile. None if the game is over."""
    target = max(position.target, 2 * position.max_tile)
    try:
        return as_asked(position, **options, target=target if target <= inputs.MAX_TILE else None)
    except NoChancesError:
        return as_asked(position, **options)


def as_asked(position: Any, **options: Any) -> Advice | None:
    hint = position.hint(**options)
    return hint and Advice(hint, options.get("target"), position.explain(hint.move))
