"""The solver of 2048 on any board, beside a plain recursion over the engine's positions.

bench/test_solve.py checks the figures of the large puzzles.
"""

import functools
import itertools

import pytest

from dropmerge import Game2048, Rules2048
from dropmerge._core import engine
from dropmerge._hints.exact import solver, table
from dropmerge._hints.exact.puzzle import Puzzle

SMALL_PUZZLES = [
    (". . / 2 .", {}),
    (". . / 2 .", {"fours": 0}),
    (". . / 4 .", {"fours": 100}),
    (". . / 2 .", {"goal": 4}),
    (". . . / 2 . .", {"goal": 16, "fours": 35}),
    (". . / . . / . 2", {"last_total": 30}),
    ("W W . / W .* . / W . 2", {"goal": 16}),  # a goal tile may stand elsewhere, and grow
    ("W 2 2 / 4 W 4 / 2 . W", {}),  # runs that end at a wall on both sides
    ("W W W 4 / W W W 2* / W W .* . / W W . 2", {"goal": 16, "last_total": 40}),
    ("W W W . / W W .* . / . . . . / . . . 2", {"goal": 4, "last_total": 10}),  # eleven free cells
    ("2 4 2 4 2 4 2 . / 4 2 4 2 4 2 4 2", {"goal": 8}),  # the longest runs
    ("2 4 2 4 / 4 2 4 2 / 2 4 2 4 / 4 2 . .", {"goal": 8}),  # the most cells
    ("2 8 2 8 2 / 8 4 8 4 8 / 2 8 2 . .", {"goal": 16}),
]


class PlainSolver:
    """Walls are large tiles that all differ."""

    def __init__(self, puzzle):
        self.puzzle = puzzle
        self.rules = Rules2048(puzzle.columns, puzzle.rows, fours=puzzle.fours)
        self.walls = [cell for cell in range(16) if puzzle.walls >> cell & 1]
        self.values = {}

    def position_of(self, ranks):
        tiles = [
            2 ** (12 + cell) if cell in self.walls else rank and 2**rank
            for cell, rank in enumerate(ranks)
        ]
        rows = [
            tiles[at:][: self.puzzle.columns] for at in range(0, len(tiles), self.puzzle.columns)
        ]
        return Game2048.from_board(rows, rules=self.rules).position

    def is_won(self, ranks):
        cells = [cell for cell in range(len(ranks)) if (self.puzzle.goal_cells or -1) >> cell & 1]
        return 0 < self.puzzle.goal_rank <= max(ranks[cell] for cell in cells)

    def of_afterstate(self, ranks):
        if ranks not in self.values:
            empties = [at for at, rank in enumerate(ranks) if not rank and at not in self.walls]
            odds = {1: 1 - self.puzzle.fours / 100, 2: self.puzzle.fours / 100}
            self.values[ranks] = self.is_won(ranks) or sum(
                share
                / len(empties)
                * self.of_position(bytes([*ranks[:at], rank, *ranks[at + 1 :]]))
                for at in empties
                for rank, share in odds.items()
                if share
            )
        return self.values[ranks]

    @functools.cache  # noqa: B019
    def of_position(self, ranks):
        if 0 < self.puzzle.last_total < sum(2**rank for rank in ranks if rank):
            return 0
        position, best = self.position_of(ranks), float(self.is_won(ranks))
        for move in () if best else position.legal_moves:
            after, points = position.afterstate(move)
            tiles = list(itertools.chain(*after.board))
            if all(tiles[cell] == 2 ** (12 + cell) for cell in self.walls):
                free = bytes(max(tile.bit_length() - 1, 0) if tile < 4096 else 0 for tile in tiles)
                best = max(
                    best, self.of_afterstate(free) + (0 if self.puzzle.goal_rank else points)
                )
        return best


def find(puzzle, solved, after):
    return puzzle.find(solved.layer(puzzle.total_of(after)), after)


def content(solved):
    return solved.state_count, {total: bytes(words) for total, words in solved.layers.items()}


@pytest.mark.parametrize(("picture", "settings"), SMALL_PUZZLES)
def test_every_afterstate_has_the_plain_value(picture, settings):
    puzzle, start = Puzzle.drawn(picture, **settings)
    solved, plain = solver.solve(puzzle, [start]), PlainSolver(puzzle)
    assert plain.of_afterstate(start) > 0
    found = {after: find(puzzle, solved, after) for after in plain.values}
    assert found == pytest.approx(
        {k: float(v) for k, v in plain.values.items()}, abs=1e-6, rel=1e-6
    )
    open_ones = [after for after in plain.values if not plain.is_won(after)]
    words = {engine.lib.dm_coding_word(puzzle.coding, after) for after in open_ones}
    assert sum(map(len, solved.layers.values())) == solver.WORD_SIZE * len(words)


@pytest.mark.parametrize(
    ("columns", "rows", "states"), [(2, 2, 110), (2, 3, 21_752), (3, 2, 21_752)]
)
def test_the_states_of_the_smallest_boards(columns, rows, states):
    puzzle = Puzzle(columns, rows)
    assert solver.solve(puzzle, puzzle.openings()).state_count == states


@pytest.fixture(scope="module")
def solved():
    return solver.solve(TestElevenFreeCells.PUZZLE, [TestElevenFreeCells.START])


class TestElevenFreeCells:
    PUZZLE, START = Puzzle.drawn("W W W . / W W .* . / . . . . / . . . 2", goal=16, last_total=44)

    def test_threads_and_the_disk_change_no_byte(self, solved, tmp_path):
        assert max(map(len, solved.layers.values())) > 3 * 4096 * solver.WORD_SIZE
        again = solver.solve(self.PUZZLE, [self.START], threads=3, folder=tmp_path)
        assert content(again) == content(solved)
        del again  # On Windows the file has a name for as long as it is mapped.
        assert list(tmp_path.iterdir()) == []

    def test_the_portable_path_changes_no_byte(self, solved, monkeypatch):
        monkeypatch.setattr(solver, "ENGINE", engine.new_engine(portable=True))
        assert content(solver.solve(self.PUZZLE, [self.START])) == content(solved)

    def test_hopeless_afterstates_can_be_left_out(self, solved):
        pruned = solver.solve(self.PUZZLE, [self.START], least=0.01)
        assert find(self.PUZZLE, pruned, self.START) == find(self.PUZZLE, solved, self.START) > 0.5
        assert max(pruned.layers) < max(solved.layers)

    def test_a_file_keeps_the_puzzle(self, solved, tmp_path):
        table.write(tmp_path / "endgame", self.PUZZLE, solved)
        opened = table.Table(tmp_path / "endgame")
        assert opened.puzzle == self.PUZZLE
        assert opened.find(self.START) == find(self.PUZZLE, solved, self.START)


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle(4, 4),
        Puzzle(5, 4, goal_rank=2),
        Puzzle(1, 4),
        Puzzle(2, 2, fours=101),
        Puzzle(2, 2, walls=0b0111),
        Puzzle(2, 2, walls=1 << 4),
        Puzzle(2, 2, goal_cells=1),
        Puzzle(2, 2, goal_rank=3, walls=1, goal_cells=1),
    ],
    ids=str,
)
def test_an_unsound_or_huge_puzzle_is_refused(puzzle):
    with pytest.raises(ValueError, match="unsound, or has too many boards"):
        solver.solve(puzzle, puzzle.openings())
