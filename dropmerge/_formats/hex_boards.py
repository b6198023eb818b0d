"""Hex boards: one rank a digit, in one of two orders that nothing in the digits tells apart."""

import math
import re
import string
from collections.abc import Sequence
from typing import Literal, get_args

from dropmerge._base import inputs

Order = Literal["top-left-first", "top-left-last"]
ORDERS = get_args(Order)

ADVICE = (
    "this looks like a hex board, whose order must be named: pass --hex (in Python, hex=) "
    "top-left-first as for 2048verse, or top-left-last as for nneonneo/2048-ai"
)

_DIGITS = string.digits + string.ascii_lowercase
_CELL_COUNTS = [size * size for size in inputs.SIZES_2048]
_INTEGER = re.compile(r"\b0x([0-9a-f_]{1,40})(?:u?l{0,2}|n)\b")
_SEPARATORS = re.compile(r"[ \t_/|,;]")


def check_order(order: object) -> None:
    if order is not None and order not in ORDERS:
        error = ValueError if isinstance(order, str) else TypeError
        raise error(f"hex must be {' or '.join(map(repr, ORDERS))}, not {inputs.quote(order)}")


def digits_in(text: str) -> str | None:
    """The digits of the one hex board in a plain text, on a line or in a square of lines."""
    # As a program prints its 64-bit board, without the leading zeros.
    found = [digits.replace("_", "").zfill(16) for digits in _INTEGER.findall(text)]
    if not found:
        lines = [_SEPARATORS.sub("", re.split("[:=]", line)[-1]) for line in text.split("\n")]
        lines = [line for line in lines if re.fullmatch("[0-9a-u]+", line) and _has_hex_look(line)]
        found = [line for line in lines if len(line) in _CELL_COUNTS]
        for size in inputs.SIZES_2048:
            if len(rows := [line for line in lines if len(line) == size]) == size:
                found.append("".join(rows))
    return found[0] if len(found) == 1 and len(found[0]) in _CELL_COUNTS else None


def _has_hex_look(line: str) -> bool:
    """Not a title: ranks above h are rare, and among words they are most letters."""
    return 3 * sum(digit > "h" for digit in line) < len(line) or not line.isalpha()


def read(text: str, order: Order) -> list[list[int]]:
    digits = digits_in(text)
    if digits is None:
        raise ValueError(
            f"{inputs.quote(text.strip())} is not a hex board, which has 9, 16 or 25 digits"
        )
    ranks = [_DIGITS.index(digit) for digit in _in_order(digits, order)]
    size = math.isqrt(len(ranks))
    return [
        [rank and 1 << rank for rank in ranks[at : at + size]] for at in range(0, size**2, size)
    ]


def write(ranks: Sequence[int], order: Order) -> str:
    return _in_order("".join(_DIGITS[rank] for rank in ranks), order)


def _in_order(digits: str, order: Order) -> str:
    return digits if order == "top-left-first" else digits[::-1]
