"""What lets a game or a position draw itself. The drawing code is imported on first use."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dropmerge._base.types import Move
    from dropmerge._pictures import Picture


class Drawable:
    __slots__ = ()

    def picture(self, *, hint: bool = False, mark: "Move | None" = None) -> "Picture":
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
