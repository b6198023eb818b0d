"""Moves and figures as every front end words them."""

import math
from enum import Enum

ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")
_MEANINGS = {
    "points": "the points still to come, if the hint plays on",
    "moves": "the moves still to come, if the hint plays on",
    "doublings": "how often the largest tile will still double, if the hint plays on",
    "safety": "the chance of playing on, in percent of the safest board's with the same tile total",
    "free cells": "the empty cells, summed over the moves to come, if the hint plays on",
    "health": "a rating of the board's empty cells, merges and order",
    "room": "a rating of how much room the columns have left",
}


def move_in_words(move: int | str) -> str:
    """For prose. "The 2nd column" is the same one whether a reader counts from 0 or from 1."""
    is_column = isinstance(move, int) and not isinstance(move, Enum)
    return f"the {ORDINALS[int(move)]} column" if is_column else move_as_typed(move)


def move_as_typed(move: int | str) -> str:
    """For JSON and for input: ``left``, ``1`` or ``discard``."""
    return move.name.lower() if isinstance(move, Enum) else str(move)


def meaning_of(unit: str) -> str:
    """What a value in this unit is, as the end of a sentence."""
    return _MEANINGS.get(unit, f"the evaluator's own measure of a position, its {unit}")


def amount(number: float, *, signed: bool = False) -> str:
    """Three digits or more, as units range from fractions to many thousands."""
    decimals = min(max(2 - math.floor(math.log10(abs(number))), 0), 3) if number else 0
    rounded = round(number, decimals)
    if number > rounded == 0 and not signed:
        return "<0.001"
    return f"{rounded:{'+' if signed else ''},.{decimals}f}" if rounded else "0"


def percent(share: float, decimals: int = 0) -> str:
    """Only what is certain shows as 0% or 100%."""
    least = 10 ** -(2 + decimals)
    if share in (0, 1):
        return f"{share:.0%}"
    if share < least:
        return f"<{least:.{decimals}%}"
    return f">{1 - least:.{decimals}%}" if share > 1 - least else f"{share:.{decimals}%}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
