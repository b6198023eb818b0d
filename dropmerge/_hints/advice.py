"""The hint as a front end gives it to a person: aimed at the tile that the player is after."""

from typing import Any, NamedTuple

from dropmerge._base import inputs
from dropmerge._base.types import Hint, Move
from dropmerge._base.words import listed, move_in_words, percent
from dropmerge._hints.evaluators import NoChancesError

# A move this near the hint's own is as good, to a person. web/page/advice.js has the same figures.
_ALIKE_CHANCE = 0.002
_ALIKE_SHARE = 0.0005
# Below this the margin shrinks with the chance, or in a bad position any move would pass.
_SLIM_CHANCE = 0.2


class Advice(NamedTuple):
    position: Any
    hint: Hint
    target: int | None  # None for the plain hint
    level: int | None = None

    @property
    def reason(self) -> str:
        return str(self.position.explain(self.hint.move))

    def _wins_at_once(self, move: Move) -> bool:
        after, _ = self.position.afterstate(move)
        return self.target is not None and after.max_tile >= self.target

    @property
    def alike(self) -> list[Move]:
        """The other moves that are as good: no lower in value, no riskier, and as quick to win."""
        values, risk, move = self.hint.values, self.hint.risk, self.hint.move
        own = values[move]
        chance_margin = 0 if own == 1 else _ALIKE_CHANCE * min(1, own / _SLIM_CHANCE)
        least = own - (chance_margin if self.target else _ALIKE_SHARE * own)
        if not own:  # The chance is too small to tell, and the hint plays for the whole game.
            return []
        return [
            other
            for other, value in values.items()
            if other != move
            and value >= least
            and risk[other] <= risk[move] + _ALIKE_CHANCE
            and (self._wins_at_once(other) or not self._wins_at_once(move))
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
    return hint and Advice(position, hint, options.get("target"), options.get("level"))
