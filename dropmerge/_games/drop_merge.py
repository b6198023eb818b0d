"""Drop Merge."""

import datetime
import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING

from dropmerge._base import inputs
from dropmerge._base.rules import DEFAULT_COLUMNS, DEFAULT_ROWS, DropRules, checked, choose_drop
from dropmerge._base.types import DropMove
from dropmerge._core import log, packing
from dropmerge._core.bases import chosen
from dropmerge._core.logged_game import OPENING, Start, daily_seed
from dropmerge._core.variant import Variant
from dropmerge._games.game import Game
from dropmerge._games.position import DropPosition, variant_of
from dropmerge._games.views import HasHand

if TYPE_CHECKING:
    from typing_extensions import Self


@functools.lru_cache(typed=True)
def _chosen_variant(columns: object, rows: object, rules: object) -> Variant:
    """Remembered, as the checks take as long as ten moves."""
    return variant_of(choose_drop(columns, rows, rules))


class DropMerge(HasHand, Game[DropPosition, DropMove], chosen.DropMerge[DropPosition]):
    """A game of Drop Merge, on 2 to 8 columns and rows, or under ``rules`` in their place.

    ``seed=None`` picks a game number.

    >>> game = DropMerge.from_stacks([[8, 4, 2], [], []], now=2, next=4, rows=3, seed=7)
    >>> game.play(0)
    True
    >>> game.stacks, game.score
    (((16,), (), ()), 28)
    """

    __slots__ = ()
    __module__ = "dropmerge"
    _rules_class = DropRules

    def __init__(
        self,
        columns: int = DEFAULT_COLUMNS,
        rows: int = DEFAULT_ROWS,
        seed: int | None = None,
        *,
        rules: DropRules | None = None,
    ) -> None:
        try:
            variant = _chosen_variant(columns, rows, rules)
        except TypeError:  # The cache refuses a list, say, without naming the argument.
            variant = _chosen_variant.__wrapped__(columns, rows, rules)
        if not self._open(variant, seed):
            self._open(variant, inputs.game_number(seed))
        self._start = OPENING

    @classmethod
    def from_stacks(
        cls,
        stacks: Iterable[Iterable[int]],
        now: int,
        next: int,
        *,
        rows: int = DEFAULT_ROWS,
        discards: int | None = None,
        seed: int | None = None,
        score: int = 0,
        rules: DropRules | None = None,
    ) -> "Self":
        """A game that starts from columns of tile values, bottom first, and a hand.

        The stacks must fit ``rules``. ``discards`` is by default the rules' own, which is 1.
        """
        if rules is not None:
            rows = checked(rules, DropRules, rows=rows).rows
        if discards is None:
            discards = (rules or DropRules()).discards
        packed = packing.pack_stacks(stacks, now, next, rows, discards, rules)
        return cls._at(rules or packing.standard_rules_of(packed), packed, seed, score)

    @classmethod
    def daily(cls, columns: int = 4, rows: int = 6, day: datetime.date | None = None) -> "Self":
        """The game that everyone plays on that day, by default today by the local calendar."""
        rules = DropRules(columns, rows)
        if day is None:
            day = datetime.date.today()
        if not isinstance(day, datetime.date):
            raise TypeError(f"day must be a datetime.date, not {inputs.quote(day)}")
        game = cls(rules.columns, rules.rows, daily_seed(rules, day))
        game._start = Start(day=datetime.date(day.year, day.month, day.day))
        return game

    def edit(
        self,
        *,
        stacks: Iterable[Iterable[int]] | None = None,
        now: int | None = None,
        next: int | None = None,
        discards: int | None = None,
    ) -> None:
        """Replace the stacks, the hand or the Discards, as a power-up does. The rest stays.

        It is no move: nothing merges, scores or is dealt. ``undo`` takes it back as one step.

        >>> game = DropMerge(seed=7)
        >>> game.edit(now=64, discards=5)
        >>> game.now, game.discards_left, game.is_as_dealt
        (64, 5, False)
        """
        seen = self.position
        packed = packing.pack_stacks(
            seen.stacks if stacks is None else stacks,
            seen.now if now is None else now,
            seen.next if next is None else next,
            seen.rows,
            seen.discards_left if discards is None else discards,
            seen.rules,
        )
        self._edit(packed)

    def _play_checked(self, move: object, deal: object = None) -> bool:
        code = inputs.drop_code(move, self.columns)
        given = [] if deal is None else [log.deal_detail(inputs.rank_of("deal", deal))]
        return not self._take_step(bytes([code, *given]))

    @property
    def day(self) -> datetime.date | None:
        """The date of a game begun as a daily, or None. Only one ``is_as_dealt`` counts as it."""
        return self._start.day

    if TYPE_CHECKING:

        @property
        def legal_moves(self) -> tuple[DropMove, ...]: ...

        @property
        def history(self) -> tuple[DropMove, ...]: ...
