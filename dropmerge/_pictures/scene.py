"""What a picture shows, whatever it is drawn on."""

from typing import NamedTuple

from dropmerge._base.types import DISCARD, Direction, Move


class Hand(NamedTuple):
    now: int
    next: int  # 0 in an afterstate, where it is not yet dealt
    discards: int


class Scene(NamedTuple):
    grid: tuple[tuple[int, ...], ...]  # Rows of values, top first
    hand: Hand | None  # None in 2048
    mark: Move | None
    caption: str

    @property
    def mark_in_words(self) -> str:
        if isinstance(self.mark, Direction):
            return self.mark.name.lower()
        return DISCARD if self.mark == DISCARD else f"column {self.mark}"
