"""Positions that people type or paste. docs/own-board.md gives the rules."""

import math
import re
from collections.abc import Iterable

from dropmerge._base import files, inputs
from dropmerge._core import packing
from dropmerge._core.packing import Grid
from dropmerge._formats import cells, grids, hex_boards, typed_drop
from dropmerge._formats.grids import Rows
from dropmerge._formats.hex_boards import Order
from dropmerge._games.position import DropPosition, Position2048

_MAX_RANK = inputs.MAX_TILE.bit_length() - 1
_MAX_NUMBERS = 2000
_RANKS_ADVICE = " (for ranks such as 11 = 2048, pass --ranks, or in Python ranks=True)"


def read_board(text: str | bytes, *, ranks: bool = False, hex: Order | None = None) -> Grid:
    """The rows of a typed 2048 board, as tile values with 0 for empty.

    Numbers are values, unless ``ranks`` says that 11 is 2048, or ``hex`` names the order of a hex
    board: ``"top-left-first"`` or ``"top-left-last"``. Raises ValueError rather than guess.

    >>> read_board("2 . . / . 4 . / - - 1,024")
    ((2, 0, 0), (0, 4, 0), (0, 0, 1024))
    """
    position = read_position(text, ranks=ranks, hex=hex)
    if not isinstance(position, Position2048):
        raise ValueError("this is a position of Drop Merge, which read_position reads")
    return position.board


def read_position(
    text: str | bytes, *, ranks: bool = False, hex: Order | None = None
) -> Position2048 | DropPosition:
    """A typed position of either game: Drop Merge if it has a hand, else as ``read_board``.

    >>> read_position("now 4, next 2, stacks [[8, 4], [], [2], []]").stacks
    ((8, 4), (), (2,), ())
    """
    _check_options(ranks, hex)
    text = cells.plain(files.text_of(text, files.BOARD_LIMIT))
    if not text:
        raise ValueError("there is no board here: it is empty")
    if len(re.findall("[0-9]+", text)) > _MAX_NUMBERS:
        raise ValueError(f"this holds over {_MAX_NUMBERS:,} numbers, too many for one board")
    signs = typed_drop.fields_in(text)
    if len(signs) < 2:
        try:
            board = hex_boards.read(text, hex) if hex else _board(text, ranks)
            return Position2048(packing.pack_board(board))
        except ValueError:
            if not signs:
                raise
    if ranks or hex:
        raise ValueError("ranks and hex are for 2048; a Drop Merge position is typed in values")
    return DropPosition(typed_drop.read(text))


def write_board(
    board: Iterable[Iterable[int]], *, ranks: bool = False, hex: Order | None = None
) -> str:
    """Rows of tile values as the text that ``read_board`` reads with the same options.

    >>> write_board([[2, 0, 0], [0, 4, 0], [0, 0, 1024]], hex="top-left-last")
    'a00020001'
    """
    _check_options(ranks, hex)
    packed = packing.pack_board(board)
    size = packed[packing.ROWS]
    flat = packed[packing.RANKS :][: size * size]
    if hex:
        return hex_boards.write(flat, hex)
    if not ranks:
        return packing.text_of(packed)
    width = len(str(max(flat)))
    rows = (flat[at : at + size] for at in range(0, len(flat), size))
    return "\n".join(" ".join(f"{rank:>{width}}" for rank in row) for row in rows)


def _check_options(ranks: object, hex: object) -> None:
    if not isinstance(ranks, bool):
        raise TypeError(f"ranks must be True or False, not {inputs.quote(ranks)}")
    hex_boards.check_order(hex)
    if ranks and hex:
        raise ValueError("a hex board is in ranks already: pass ranks or hex, not both")


def _board(text: str, ranks: bool) -> list[list[int]]:
    table = grids.Table(text, inputs.SIZES_2048[0])
    readings = [_folded(rows) for rows in table.readings()]
    for rows in readings:
        if len(rows) in inputs.SIZES_2048 and all(len(row) == len(rows) for row in rows):
            return [
                [_value(f"row {y}, column {x}", cell, ranks) for x, cell in enumerate(row, 1)]
                for y, row in enumerate(rows, 1)
            ]
    rows = readings[0]
    if hex_boards.digits_in(text) and (len(rows) < 2 or not _holds_only_tiles(rows)):
        raise ValueError(hex_boards.ADVICE)
    if slip := table.slip():
        raise ValueError(slip)
    if not any(cells.is_number(cell) for row in rows for cell in row):
        raise ValueError(f"{inputs.quote(text.strip())} is not a board: it has no row of tiles")
    grids.check_even(rows)
    shape = f"{len(rows)} row{'s' * (len(rows) != 1)} of {len(rows[0])}"
    if any(cells.BLANK in row for row in rows):
        shape += ", counting blank fields; write 0 or . for each empty cell"
    elif len(rows) > len(rows[0]) > 2:
        shape += "; Drop Merge needs a hand, such as 'now 4, next 2'"
    raise ValueError(f"a 2048 board is 3x3, 4x4 or 5x5, but this has {shape}")


def _folded(rows: Rows) -> Rows:
    """One long row or column of cells is the board in reading order."""
    if len(rows) == 1 or all(len(row) == 1 for row in rows):
        flat = tuple(cell for row in rows for cell in row)
        size = math.isqrt(len(flat))
        if size in inputs.SIZES_2048 and size * size == len(flat):
            return [flat[at : at + size] for at in range(0, len(flat), size)]
    return rows


def _holds_only_tiles(rows: Rows) -> bool:
    numbers = [cells.number_of(cell) for row in rows for cell in row]
    return len(numbers) > 2 * len(rows) and all(number in packing.VALUES for number in numbers)


def _value(place: str, cell: str, ranks: bool) -> int:
    if not ranks:
        return cells.tile_of(place, cell, _RANKS_ADVICE)
    rank = cells.number_of(cell)
    if not isinstance(rank, int) or rank > _MAX_RANK:
        raise ValueError(f"{place}: {cell} is not a rank, which is from 0 (empty) to {_MAX_RANK}")
    return packing.VALUES[rank]
