"""A review as users hold it: the findings, and the ways to show them."""

from dataclasses import dataclass

from dropmerge._analysis.review import page, words
from dropmerge._analysis.review.result import Findings
from dropmerge._base import inputs


@dataclass(frozen=True, repr=False)
class Review(Findings):
    """A reviewed game. Values, losses and luck are in ``unit``, and ``str()`` is the summary.

    ``hint_game`` is the same game number as the hint plays it, or None if the game began from a
    position, or holds an edit or a tile given by hand. It is not over if the hint outlasted the
    game by far.

    ``level`` is the level of the hint whose moves lose as much as this player's, or None if there
    is no move. ``lead`` is, after each move, how much less the player has lost than level 3 would
    have in the same positions.
    """

    __module__ = "dropmerge"

    def html(self, *, title: str | None = None) -> str:
        """A page that needs no other file: the summary, a chart, the key moves and every move."""
        if not isinstance(title, str | None):
            raise TypeError(f"title must be a str, not {inputs.quote(title)}")
        return page.write(self, title)

    def _repr_html_(self) -> str:
        return page.for_notebook(self)

    def __str__(self) -> str:
        return words.report(self)

    def __repr__(self) -> str:
        level = "" if self.level is None else f", level {self.level:.1f}"
        return f"<Review of {len(self.moves)} moves{level}>"
