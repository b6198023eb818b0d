"""What games, positions and afterstates all show: their rules, their tiles and a picture."""

from typing import TYPE_CHECKING

from dropmerge._base.rules import DropRules, Rules2048
from dropmerge._base.types import Move
from dropmerge._core import packing
from dropmerge._core.bases import chosen
from dropmerge._core.packing import VALUES, Grid
from dropmerge._core.variant import Variant

if TYPE_CHECKING:
    from dropmerge._pictures import Picture


class View:
    __slots__ = ()
    _packed: bytes
    _variant: Variant

    @property
    def columns(self) -> int:
        return self._variant.rules.columns

    @property
    def rows(self) -> int:
        return self._variant.rules.rows

    def picture(self, *, hint: bool = False, mark: Move | None = None) -> "Picture":
        """The board as it stands now, for a notebook, for rich, or as SVG text.

        ``hint=True`` marks the move that ``hint()`` gives, and ``mark`` a move of your choice.

        >>> from dropmerge import Game2048
        >>> Game2048(seed=482137).picture(mark="left").svg[:4]
        '<svg'
        """
        from dropmerge._pictures import picture_of

        return picture_of(self, hint, mark)

    def _repr_svg_(self) -> str:
        return self.picture().svg

    def __rich__(self) -> "Picture":
        return self.picture()

    def __str__(self) -> str:
        return packing.text_of(self._packed)


class HasTarget(View):
    __slots__ = ()

    @property
    def target(self) -> int:
        """The tile that wins."""
        return self._variant.rules.target

    @property
    def is_won(self) -> bool:
        """Whether the board holds the target or more. Play goes on."""
        return chosen.max_tile_of(self._packed) >= self.target


class View2048(View):
    __slots__ = ()

    @property
    def rules(self) -> Rules2048:
        return self._variant.rules  # type: ignore[return-value]

    @property
    def board(self) -> Grid:
        """Rows of tile values, top first, with 0 for empty."""
        return chosen.tiles_of(self._packed)

    @property
    def size(self) -> int:
        """The side of a square board. Any other has only ``columns`` and ``rows``."""
        if self.columns != self.rows:
            raise AttributeError(
                f"a {self.columns}x{self.rows} board is not square, so it has no size: "
                "use columns and rows"
            )
        return self.rows


class ViewDrop(View):
    __slots__ = ()

    @property
    def rules(self) -> DropRules:
        return self._variant.rules  # type: ignore[return-value]

    @property
    def stacks(self) -> Grid:
        """Columns of tile values, bottom first."""
        return chosen.tiles_of(self._packed)

    @property
    def now(self) -> int:
        """The tile to play."""
        return VALUES[self._packed[packing.NOW]]

    @property
    def discards_left(self) -> int:
        return self._packed[packing.DISCARDS]


class HasHand(ViewDrop):
    __slots__ = ()

    @property
    def next(self) -> int:
        """The tile after Now."""
        return VALUES[self._packed[packing.NEXT]]
