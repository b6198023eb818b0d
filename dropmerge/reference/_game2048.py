"""The rules of 2048."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from dropmerge._base.rules import DEFAULT_SIZE, Rules2048, choose_2048
from dropmerge._base.types import Direction, Merge, Slide, Tile, Turn
from dropmerge.reference._draws import SPAWN_STREAM, draw, pick
from dropmerge.reference._game import OPENING_DRAWS, Game, State, check_tile, choose_seed

Board = tuple[tuple[int, ...], ...]
Cell = tuple[int, int]

SPAWNS = (2, 4)


def lines(board: Board, direction: Direction) -> list[list[Cell]]:
    """The lines that tiles slide along, each starting at the wall that they slide to."""
    rows, columns = range(len(board)), range(len(board[0]))
    if direction in (Direction.LEFT, Direction.RIGHT):
        found = [[(row, column) for column in columns] for row in rows]
    else:
        found = [[(row, column) for row in rows] for column in columns]
    if direction in (Direction.RIGHT, Direction.DOWN):
        return [line[::-1] for line in found]
    return found


def slide(board: Board, direction: Direction) -> tuple[Board, list[Slide], list[Merge]]:
    """Slide every tile toward one wall. Equal neighbours merge once, starting at that wall."""
    result = [[0] * len(row) for row in board]
    slides: list[Slide] = []
    merges: list[Merge] = []
    for line in lines(board, direction):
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
    rows, columns = range(len(board)), range(len(board[0]))
    return [(row, column) for row in rows for column in columns if not board[row][column]]


def draw_spawn(board: Board, fours: int, seed: int, n: int) -> tuple[int, int, int]:
    a, b = draw(seed, SPAWN_STREAM, n)
    cells = empty_cells(board)
    row, column = cells[pick(a, len(cells))]
    return row, column, 4 if pick(b, 100) < fours else 2


def place(board: Board, row: int, column: int, value: int) -> Board:
    if (row, column) not in empty_cells(board) or value not in SPAWNS:
        raise ValueError(f"a spawn is a 2 or a 4 in an empty cell, not {(row, column, value)}")
    rows = [list(values) for values in board]
    rows[row][column] = value
    return tuple(map(tuple, rows))


def as_direction(move: int | str) -> Direction:
    if isinstance(move, str) and move.upper() in Direction.__members__:
        return Direction[move.upper()]
    return Direction(move)  # type: ignore[arg-type]  # Any other string raises ValueError.


def as_board(values: Sequence[Sequence[int]], rules: Rules2048) -> Board:
    board = tuple(tuple(check_tile(value) if value else 0 for value in row) for row in values)
    if [len(row) for row in board] != [rules.columns] * rules.rows:
        raise ValueError(f"{board} is not {rules.rows} rows of {rules.columns} cells")
    return board


@dataclass(frozen=True)
class Tiles(State):
    board: Board
    rules: Rules2048

    def _standard_rules(self) -> Rules2048:
        return Rules2048(self.columns, self.rows)

    @property
    def columns(self) -> int:
        return len(self.board[0])

    @property
    def rows(self) -> int:
        return len(self.board)


class Afterstate(Tiles):
    """A board that has slid, before its spawn."""

    def outcomes(self) -> tuple[tuple[Position, float], ...]:
        cells = empty_cells(self.board)
        percentages = {2: 100 - self.rules.fours, 4: self.rules.fours}
        return tuple(
            (Position(place(self.board, row, column, value), self.rules), share / 100 / len(cells))
            for row, column in cells
            for value, share in percentages.items()
            if share
        )


class Position(Tiles):
    """What a player sees."""

    def afterstate(self, move: int | str) -> tuple[Afterstate, int] | None:
        """The state before chance and the move's points, or None if the move changes nothing."""
        board, _, merges = slide(self.board, as_direction(move))
        if board == self.board:
            return None
        return Afterstate(board, self.rules), sum(merge.value for merge in merges)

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
        if self.columns != self.rows:
            raise AttributeError("a board that is not square has no size")
        return self.rows

    @property
    def target(self) -> int:
        return self.rules.target


class Game2048(Game[Position]):
    """A numbered game of 2048."""

    def __init__(
        self, size: int = DEFAULT_SIZE, seed: int | None = None, *, rules: Rules2048 | None = None
    ) -> None:
        rules, seed = choose_2048(size, rules), choose_seed(seed)
        board = ((0,) * rules.columns,) * rules.rows
        for n in range(OPENING_DRAWS):
            board = place(board, *draw_spawn(board, rules.fours, seed, n))
        self._begin(Position(board, rules), seed, score=0, opening=True)

    @classmethod
    def from_board(
        cls,
        board: Sequence[Sequence[int]],
        *,
        seed: int | None = None,
        score: int = 0,
        rules: Rules2048 | None = None,
    ) -> Game2048:
        rules = rules or Rules2048(columns=max(map(len, board), default=0), rows=len(board))
        game = cls(seed=seed, rules=rules)
        game._begin(Position(as_board(board, rules), rules), game.seed, score)
        return game

    def edit(self, *, board: Sequence[Sequence[int]]) -> None:
        self._edit(Position(as_board(board, self.rules), self.rules))

    def play(self, move: int | str, spawn: tuple[int, int, int] | None = None) -> bool:
        direction = as_direction(move)
        board, slides, merges = slide(self.board, direction)
        if board == self.board:
            return False
        drawn = draw_spawn(board, self.rules.fours, self.seed, self._next_draw)
        row, column, value = drawn if spawn is None else map(int, spawn)
        turn = Turn(
            move=direction,
            points=sum(merge.value for merge in merges),
            slides=tuple(slides),
            merges=tuple(merges),
            new_tile=Tile((row, column), value),
            earned_discard=False,
        )
        position = Position(place(board, row, column, value), self.rules)
        self._advance(position, turn, dealt=spawn is None)
        return True
