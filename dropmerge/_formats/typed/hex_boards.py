"""Hex boards: one rank a digit, in one of two orders that nothing in the digits tells apart."""

import re
import string
from collections.abc import Iterable
from itertools import groupby
from typing import Literal, NamedTuple, get_args

from dropmerge._base import inputs
from dropmerge._formats.typed.cells import is_tile
from dropmerge._formats.typed.grid import Shape
from dropmerge._formats.typed.tokens import Token, split
from dropmerge._formats.typed.vocabulary import Kind

Order = Literal["top-left-first", "top-left-last"]
ORDERS = get_args(Order)

ADVICE = (
    "this looks like a hex board, whose order must be named: pass --hex (in Python, hex=) "
    "top-left-first as for 2048verse, or top-left-last as for nneonneo/2048-ai"
)

_DIGITS = string.digits + string.ascii_lowercase
_INTEGER = re.compile(r"0x([0-9a-f_]{1,80})(?:u?l{0,2}|n|u64)")


class HexBoard(NamedTuple):
    groups: list[str]  # Its digits, as they were spaced
    prose: list[Token]

    @property
    def cannot_be_tiles(self) -> bool:
        return any(
            not group.isdigit() or (len(group) > 2 and (group[0] == "0" or not is_tile(group)))
            for group in self.groups
        )

    def values(self, order: Order, shape: Shape) -> list[list[int]]:
        rows = shape.fold(list(_in_order("".join(self.groups), order)))
        return [[(1 << _DIGITS.index(digit)) & ~1 for digit in row] for row in rows]


def check_order(order: object) -> None:
    if order is not None and order not in ORDERS:
        error = ValueError if isinstance(order, str) else TypeError
        raise error(f"hex must be {' or '.join(map(repr, ORDERS))}, not {inputs.quote(order)}")


def find(tokens: list[Token], shape: Shape) -> HexBoard | None:
    """The one hex board in a text: an integer, a line of digits, or a line for each row."""
    runs = [
        (list(run), is_hex)
        for line in split(tokens, Kind.NEWLINE)
        for is_hex, run in groupby(
            line, lambda token: bool(_groups_of([token], shape)) or token.kind is Kind.DELIMITER
        )
    ]
    digits = [_groups_of(run, shape) if is_hex else [] for run, is_hex in runs]
    lengths = [len("".join(groups)) for groups in digits]
    chosen = [at for at, length in enumerate(lengths) if length in shape.cell_counts]
    if len(chosen) > 1:
        return None
    for width in range(2, 9):
        rows = [at for at, length in enumerate(lengths) if length == width]
        if not chosen and shape.fits(width, len(rows)) and width * len(rows) in shape.cell_counts:
            chosen = rows
    groups = [group for at in chosen for group in digits[at]]
    if len(set(map(len, groups))) != 1:
        return None
    prose = [token for at, (run, _) in enumerate(runs) if at not in chosen for token in run]
    return HexBoard(groups, prose)


def _groups_of(tokens: list[Token], shape: Shape) -> list[str]:
    groups = []
    for token in tokens:
        if integer := _INTEGER.fullmatch(token.text):  # A program prints no leading zeros.
            groups.append(integer[1].replace("_", "").zfill(max(16, min(shape.cell_counts))))
        elif re.fullmatch("[0-9a-u]+(?:[_ ,][0-9a-u]+)*", token.text) and not _is_word(token):
            groups += re.split("[_ ,]", token.text)
    return groups


def _is_word(token: Token) -> bool:
    """Ranks above h are rare, and among words they are most letters."""
    is_lettered = token.text.isalpha() and 3 * sum(each > "h" for each in token.text) >= len(
        token.text
    )
    return is_lettered or token.kind is Kind.FIELD


def write(values: Iterable[int], order: Order) -> str:
    return _in_order("".join(_DIGITS[max(value.bit_length() - 1, 0)] for value in values), order)


def _in_order(digits: str, order: Order) -> str:
    return digits if order == "top-left-first" else digits[::-1]
