"""A problem of 2048 that can be solved exactly: a whole game, or an endgame between walls."""

import functools
from collections import Counter
from collections.abc import Mapping
from dataclasses import astuple, dataclass
from typing import NamedTuple

from dropmerge._base import inputs
from dropmerge._base.rules import Rules2048
from dropmerge._core.engine import CData, ffi, lib

MAX_CELLS = lib.DM_PUZZLE_CELLS

# Play reaches at most about this share of the boards that differ by more than a mirror: 19% on 2x4,
# 16% on 3x3, and 3% to 12% in endgames with ten free cells.
_SHARE_REACHED = 0.2
# The solver numbers a layer's boards in 32 bits, and leaves some of the numbers unused.
_MOST_BOARDS_OF_A_TOTAL = 3 << 30


class Layer(NamedTuple):
    """Boards whose free tiles have one total. It passes for a ``dm_layer``."""

    words: CData
    size: int

    @classmethod
    def over(cls, buffer: memoryview) -> "Layer":
        words = ffi.from_buffer("uint64_t[]", buffer)
        return cls(words, len(words))


EMPTY = Layer(ffi.NULL, 0)


@dataclass(frozen=True)
class Puzzle:
    """The fields are those of ``dm_puzzle``. A board is ``bytes``: a rank for each cell."""

    columns: int
    rows: int
    fours: int = 10
    goal_rank: int = 0  # 0 plays for score
    walls: int = 0  # a bit for each cell, in reading order
    goal_cells: int = 0  # 0 for anywhere
    last_total: int = 0  # 0 for as far as play goes

    @classmethod
    def of_game(cls, rules: Rules2048, target: int | None) -> "Puzzle":
        return cls(rules.columns, rules.rows, rules.fours, target.bit_length() - 1 if target else 0)

    @classmethod
    def drawn(
        cls, picture: str, *, goal: int | None = None, last_total: int = 0, fours: int = 10
    ) -> tuple["Puzzle", bytes]:
        """An endgame, and the afterstate that it starts from.

        ``W`` is a wall and ``.`` an empty cell. The goal counts in the cells with a ``*``.

        >>> puzzle, start = Puzzle.drawn("W W 4 / W 2* . / . . .", goal=32)
        >>> bin(puzzle.walls), bin(puzzle.goal_cells), list(start)
        ('0b1011', '0b10000', [0, 0, 2, 0, 1, 0, 0, 0, 0])
        """
        rows = [row.split() for row in picture.split("/")]
        if len(set(map(len, rows))) > 1:
            raise ValueError(f"the rows of {picture!r} differ in length")
        cells = [cell for row in rows for cell in row]
        walls = sum(1 << index for index, cell in enumerate(cells) if cell == "W")
        goal_cells = sum(1 << index for index, cell in enumerate(cells) if cell.endswith("*"))
        tiles = (cell.removesuffix("*") for cell in cells)
        start = bytes(0 if tile in "W." else inputs.rank_of("a cell", int(tile)) for tile in tiles)
        goal_rank = inputs.rank_of("goal", goal) if goal else 0
        return cls(len(rows[0]), len(rows), fours, goal_rank, walls, goal_cells, last_total), start

    @functools.cached_property
    def coding(self) -> CData:
        coding = ffi.new("dm_coding *")
        is_small = self.columns * self.rows <= MAX_CELLS
        if not is_small or not lib.dm_coding_init(coding, ffi.new("dm_puzzle *", astuple(self))):
            raise ValueError(f"{self} is unsound, or has too many boards to solve")
        return coding

    def openings(self) -> Mapping[bytes, float]:
        """A game opens as if an empty board took two spawns: the boards after one, with odds."""
        cells = self.columns * self.rows
        free_cells = [cell for cell in range(cells) if not self.walls >> cell & 1]
        return {
            bytes(rank * (cell == filled) for cell in range(cells)): percent / 100 / len(free_cells)
            for filled in free_cells
            for rank, percent in [(1, 100 - self.fours), (2, self.fours)]
            if percent
        }

    def total_of(self, board: bytes) -> int:
        total: int = lib.dm_coding_total(self.coding, board)
        return total

    def find(self, layer: Layer, after: bytes) -> float | None:
        """An afterstate's value, if the layer of its total holds it or it needs none."""
        value: float = lib.dm_layer_value(self.coding, layer, after)
        return None if value < 0 else value

    @functools.cached_property
    def boards_by_total(self) -> Mapping[int, int]:
        """How many boards there are, reachable or not, with the tiles that play can make."""
        coding = self.coding
        tiles = [0, *(1 << rank for rank in range(1, min(coding.radix, coding.cell_count + 2)))]
        last_total = min(coding.puzzle.last_total, 4 << coding.cell_count)
        counts = Counter({0: 1})
        for _ in range(coding.cell_count):
            fewer_cells, counts = counts, Counter()
            for total, count in fewer_cells.items():
                counts.update({total + tile: count for tile in tiles if total + tile <= last_total})
        return counts

    def estimate_afterstates(self) -> int:
        """Raises ValueError if the solver cannot take the puzzle."""
        if max(self.boards_by_total.values()) > _MOST_BOARDS_OF_A_TOTAL:
            raise ValueError(f"{self} has too many boards to solve")
        images: int = self.coding.image_count
        return round(_SHARE_REACHED * sum(self.boards_by_total.values()) / images)
