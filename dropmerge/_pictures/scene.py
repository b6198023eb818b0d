"""What a picture shows, whatever it is drawn on."""

from typing import NamedTuple

from dropmerge._base.types import Move


class Hand(NamedTuple):
    now: int
    next: int  # 0 in an afterstate, where it is not yet dealt
    discards: int


class Scene(NamedTuple):
    grid: tuple[tuple[int, ...], ...]  # Rows of values, top first
    hand: Hand | None  # None in 2048
    mark: Move | None
    caption: str
    played: Move | None = None  # A second, lesser mark
