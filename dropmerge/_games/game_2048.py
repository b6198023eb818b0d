"""2048."""

import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING

from dropmerge._base import inputs
from dropmerge._base.rules import DEFAULT_SIZE, Rules2048, checked, choose_2048
from dropmerge._base.types import Direction
from dropmerge._core import log, packing
from dropmerge._core.bases import chosen
from dropmerge._core.engine import lib
from dropmerge._core.logged_game import OPENING
from dropmerge._core.variant import Variant
from dropmerge._games.game import Game
from dropmerge._games.position import Position2048, variant_of
from dropmerge._games.views import View2048

if TYPE_CHECKING:
    from typing_extensions import Self


@functools.lru_cache(typed=True)
def _chosen_variant(size: object, rules: object) -> Variant:
    """Remembered, as the checks take as long as ten moves."""
    return variant_of(choose_2048(size, rules))


class Game2048(View2048, Game[Position2048, Direction], chosen.Game2048[Position2048]):
    """A game of 2048 on a square board of 2 to 8 cells a side, or on any that ``rules`` name.

    ``seed=None`` picks a game number.

    >>> game = Game2048(seed=482137)
    >>> game.play("left")
    True
    >>> print(game)
    . . . .
    2 . . .
    2 . . .
    . 2 . .
    """

    __slots__ = ()
    __module__ = "dropmerge"
    _rules_class = Rules2048

    def __init__(
        self, size: int = DEFAULT_SIZE, seed: int | None = None, *, rules: Rules2048 | None = None
    ) -> None:
        try:
            variant = _chosen_variant(size, rules)
        except TypeError:  # The cache refuses a list, say, without naming the argument.
            variant = _chosen_variant.__wrapped__(size, rules)
        if not self._open(variant, seed):
            self._open(variant, inputs.game_number(seed))
        self._start = OPENING

    @classmethod
    def from_board(
        cls,
        board: Iterable[Iterable[int]],
        *,
        seed: int | None = None,
        score: int = 0,
        rules: Rules2048 | None = None,
    ) -> "Self":
        """A game that starts from rows of tile values, top first, with 0 for empty.

        The board must fit ``rules``. With none, it gives its own shape.
        """
        packed = packing.pack_board(board, None if rules is None else checked(rules, Rules2048))
        return cls._at(rules or packing.standard_rules_of(packed), packed, seed, score)

    def edit(self, *, board: Iterable[Iterable[int]]) -> None:
        """Replace the board, as a hammer or a shuffle does.

        It is no move: nothing merges, scores or spawns. ``undo`` takes it back as one step.

        >>> game = Game2048.from_board([[2, 4], [8, 16]])
        >>> game.edit(board=[[2, 4], [0, 16]])
        >>> game.is_over, game.move_count, game.undo(), game.is_over
        (False, 0, True, True)
        """
        self._edit(packing.pack_board(board, self.rules))

    def _play_checked(self, move: object, spawn: object = None) -> bool:
        code = inputs.direction_code(move)
        if spawn is None:
            return not self._take_step(bytes([code]))
        parts = inputs.items("spawn", spawn)
        if len(parts) != 3:
            raise ValueError(f"spawn must be (row, column, value), not {inputs.quote(spawn)}")
        row = inputs.integer_in("the spawn's row", parts[0], 0, self.rows - 1)
        column = inputs.integer_in("the spawn's column", parts[1], 0, self.columns - 1)
        value = inputs.integer("the spawn's value", parts[2])
        if value not in (2, 4):
            raise ValueError(f"a spawn is a 2 or a 4, not {inputs.quote(value)}")
        detail = log.spawn_detail(self.columns, row, column, rank=value // 2)
        status = self._take_step(bytes([code, detail]))
        if status == lib.DM_ERROR_TILE:
            raise ValueError(
                f"spawn {(row, column, value)}: row {row}, column {column} is not empty after "
                f"moving {Direction(code).name.lower()}"
            )
        return not status

    if TYPE_CHECKING:

        @property
        def legal_moves(self) -> tuple[Direction, ...]: ...

        @property
        def history(self) -> tuple[Direction, ...]: ...
