"""The rules of 2048."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from dropmerge._base.types import Direction, Merge, Slide, Tile, Turn
from dropmerge.reference._draws import SPAWN_STREAM, draw, pick
from dropmerge.reference._game import OPENING_DRAWS, Game, check_tile, choose_seed

Board = tuple[tuple[int, ...], ...]
Cell = tuple[int, int]

TARGETS = {3: 512, 4: 2048, 5: 2048}
SPAWN_ODDS = {2: 0.9, 4: 0.1}
UNDO_STEPS = 24


def lines(size: int, direction: Direction) -> list[list[Cell]]:
    """The lines that tiles slide along, each starting at the wall that they slide to."""
    outwards = list(range(size))
    if direction in (Direction.RIGHT, Direction.DOWN):
        outwards.reverse()
    if direction in (Direction.LEFT, Direction.RIGHT):
        return [[(row, column) for column in outwards] for row in range(size)]
    return [[(row, column) for row in outwards] for column in range(size)]


def slide(board: Board, direction: Direction) -> tuple[Board, list[Slide], list[Merge]]:
    """Slide every tile toward one wall. Equal neighbours merge once, starting at that wall."""
    result = [[0] * len(board) for _ in board]
    slides: list[Slide] = []
    merges: list[Merge] = []
    for line in lines(len(board), direction):
        tiles = [((row, column), board[row][column]) for row, column in line if board[row][column]]
        for row, column in line:
            pair = len(tiles) > 1 and tiles[0][1] == tiles[1][1]
            arriving, tiles = (tiles[:2], tiles[2:]) if pair else (tiles[:1], tiles[1:])
            for source, value in arriving:
                result[row][column] += value
                if source != (row, column):
                    slides.append(Slide(source, (row, column), value))
            if pair:
                merges.append(Merge((row, column), result[row][column]))
    return tuple(map(tuple, result)), slides, merges


def empty_cells(board: Board) -> list[Cell]:
    """In reading order: top row first, left to right."""
    sides = range(len(board))
    return [(row, column) for row in sides for column in sides if not board[row][column]]


def draw_spawn(board: Board, seed: int, n: int) -> tuple[int, int, int]:
    a, b = draw(seed, SPAWN_STREAM, n)
    cells = empty_cells(board)
    row, column = cells[pick(a, len(cells))]
    return row, column, 4 if pick(b, 10) == 0 else 2


def place(board: Board, row: int, column: int, value: int) -> Board:
    if (row, column) not in empty_cells(board) or value not in SPAWN_ODDS:
        raise ValueError(f"a spawn is a 2 or a 4 in an empty cell, not {(row, column, value)}")
    rows = [list(values) for values in board]
    rows[row][column] = value
    return tuple(map(tuple, rows))


def as_direction(move: int | str) -> Direction:
    if isinstance(move, str) and move.upper() in Direction.__members__:
        return Direction[move.upper()]
    return Direction(move)  # type: ignore[arg-type]  # Any other string raises ValueError.


@dataclass(frozen=True)
class Afterstate:
    """A board that has slid, before its spawn."""

    board: Board

    def outcomes(self) -> tuple[tuple[Position, float], ...]:
        cells = empty_cells(self.board)
        return tuple(
            (Position(place(self.board, row, column, value)), odds / len(cells))
            for row, column in cells
            for value, odds in SPAWN_ODDS.items()
        )


@dataclass(frozen=True)
class Position:
    """What a player sees."""

    board: Board

    def afterstate(self, move: int | str) -> tuple[Afterstate, int] | None:
        """The state before chance and the move's points, or None if the move changes nothing."""
        board, _, merges = slide(self.board, as_direction(move))
        if board == self.board:
            return None
        return Afterstate(board), sum(merge.value for merge in merges)

    @cached_property
    def legal_moves(self) -> tuple[Direction, ...]:
        return tuple(direction for direction in Direction if self.afterstate(direction))

    @property
    def is_over(self) -> bool:
        return not self.legal_moves

    @property
    def is_won(self) -> bool:
        return self.max_tile >= self.target

    @property
    def max_tile(self) -> int:
        return max(map(max, self.board))

    @property
    def size(self) -> int:
        return len(self.board)

    @property
    def target(self) -> int:
        return TARGETS[self.size]


class Game2048(Game[Position]):
    """A numbered game of 2048."""

    def __init__(self, size: int = 4, seed: int | None = None) -> None:
        if size not in TARGETS:
            raise ValueError(f"size is 3, 4 or 5, not {size}")
        seed = choose_seed(seed)
        board = ((0,) * size,) * size
        for n in range(OPENING_DRAWS):
            board = place(board, *draw_spawn(board, seed, n))
        self._begin(Position(board), seed, score=0)

    @classmethod
    def from_board(
        cls, board: Sequence[Sequence[int]], *, seed: int | None = None, score: int = 0
    ) -> Game2048:
        rows = tuple(tuple(check_tile(value) if value else 0 for value in row) for row in board)
        if any(len(row) != len(rows) for row in rows) or not any(map(any, rows)):
            raise ValueError(f"a board is square and holds a tile, unlike {rows}")
        game = cls(len(rows), seed)
        game._begin(Position(rows), game.seed, score)
        return game

    def play(self, move: int | str, spawn: tuple[int, int, int] | None = None) -> bool:
        direction = as_direction(move)
        board, slides, merges = slide(self.board, direction)
        if board == self.board:
            return False
        if spawn is None:
            spawn = draw_spawn(board, self.seed, self._next_draw)
        row, column, value = map(int, spawn)
        turn = Turn(
            move=direction,
            points=sum(merge.value for merge in merges),
            slides=tuple(slides),
            merges=tuple(merges),
            new_tile=Tile((row, column), value),
            earned_discard=False,
        )
        self._advance(Position(place(board, row, column, value)), turn)
        self.undos_left = min(self.undos_left + 1, UNDO_STEPS)
        return True

    def _undos_at_start(self) -> int:
        return 0
