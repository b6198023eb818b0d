"""Drop Merge solved for a target, and kept in the cache folder. docs/solving.md has the format."""

import functools
import mmap
import os
import struct
import threading
import warnings
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from dropmerge._base import files, inputs
from dropmerge._base.rules import DropRules, full_name
from dropmerge._base.types import Move
from dropmerge._core.engine import CData, check, ffi, lend, lib
from dropmerge._hints.exact import cache

_MAGIC = b"DMDX"
_VERSION = 1
_HEAD = struct.Struct("<4sI4B")  # magic, version, and the puzzle
_CHECKSUM = struct.Struct("<I")


class Puzzle:
    """What a solution depends on: the board, the Discards at the start, and the target."""

    def __init__(self, columns: int, rows: int, discards: int, target: int) -> None:
        self.rules, self.target = DropRules(columns, rows, discards=discards), target
        fields = columns, rows, discards, target.bit_length() - 1
        self.head = _HEAD.pack(_MAGIC, _VERSION, *fields)
        self.core = ffi.new("dm_drop_puzzle *", fields)
        self.cost = lib.dm_drop_solve_cost(self.core)

    @property
    def path(self) -> Path:
        rules = self.rules
        discards = "" if rules.discards == 1 else f"-discards-{rules.discards}"
        return (
            cache.folder() / f"drop-{rules.columns}x{rules.rows}{discards}-to-{self.target}.exact"
        )

    @property
    def command(self) -> str:
        rules = self.rules
        discards = "" if rules.discards == 1 else f" --discards {rules.discards}"
        size = f"{rules.columns}x{rules.rows}"
        return f"dropmerge solve drop --size {size}{discards} --target {self.target}"

    def check_memory(self) -> None:
        """Windows does not say how much there is, but refuses at once to lend too much."""
        most = 1 << 40
        if hasattr(os, "sysconf"):
            most = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        if self.cost.solver_bytes + self.cost.table_bytes > most:
            raise self.too_large()

    def too_large(self) -> ValueError:
        gigabytes = (self.cost.solver_bytes + self.cost.table_bytes) / 1e9
        amount = f"{gigabytes:,.1f}" if gigabytes < 1e6 else f"{gigabytes:.0e}"
        return ValueError(
            f"{full_name(self.rules)} is too large to solve for {self.target} here: it has "
            f"{self.cost.states:.0e} states, and needs about {amount} GB of memory. Try fewer "
            "columns or rows, or a smaller target"
        )

    def new_solver(self) -> CData:
        solver = lend(int(self.cost.solver_bytes))
        lib.dm_drop_solver_init(solver, self.core)
        return solver


_puzzle_of = functools.lru_cache(Puzzle)


class Table:
    """A solution on disk, mapped into memory and checked."""

    def __init__(self, puzzle: Puzzle, path: Path) -> None:
        def refusal(fault: str) -> cache.TableError:
            return cache.TableError(f"{str(path)!r} {fault}; '{puzzle.command}' replaces it")

        damaged = refusal("is damaged: it is cut short, or its checksum does not match")
        with path.open("rb") as file:
            if len(head := file.read(_HEAD.size)) < _HEAD.size:
                raise damaged
            content = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        magic, version, *_ = _HEAD.unpack(head)
        if magic != _MAGIC:
            raise refusal("is not a solution of Drop Merge")
        if version > _VERSION:
            raise refusal("was written by a later release of dropmerge")
        if head != puzzle.head:
            raise refusal("holds the solution of other rules or another target")
        body, checksum = content[_HEAD.size : -_CHECKSUM.size], content[-_CHECKSUM.size :]
        if len(body) != puzzle.cost.table_bytes or checksum != _checksum(head, body):
            raise damaged
        self._chances = ffi.from_buffer("int16_t[]", body)
        # The solver remembers the boards that it last worked out, which the next move mostly needs.
        self._solver = puzzle.new_solver()
        self._lock = threading.Lock()

    def opening_chance(self) -> float:
        with self._lock:
            chance: float = lib.dm_drop_opening_chance(self._solver, self._chances)
        return chance

    def move_chances(self, position: Any) -> dict[Move, float]:
        chances = ffi.new("double[]", lib.DM_MAX_MOVES)
        core = ffi.from_buffer("dm_position *", position._packed)
        with self._lock:
            check(lib.dm_drop_move_chances(self._solver, self._chances, core, chances))
        return {
            move: chances[inputs.drop_code(move, position.columns)] for move in position.legal_moves
        }


def solve(
    rules: DropRules, target: int, progress: Callable[[int, int], object] | None
) -> tuple[Path, int, float]:
    """The file, its states and the opening's chance. A sound file that is already there is kept."""
    puzzle = _puzzle_of(rules.columns, rules.rows, rules.discards, target)
    try:
        table = _open(puzzle)
    except cache.TableError as error:
        warnings.warn(str(error), stacklevel=3)
        table = None
    if table is None:
        _write(puzzle, progress)
        table = Table(puzzle, puzzle.path)
    return puzzle.path, round(puzzle.cost.states), table.opening_chance()


def _write(puzzle: Puzzle, progress: Callable[[int, int], object] | None) -> None:
    puzzle.check_memory()
    size = int(puzzle.cost.table_bytes)
    cache.prepare(puzzle.path, size)
    try:
        solver, chances = puzzle.new_solver(), lend(size)
    except (MemoryError, OSError):
        raise puzzle.too_large() from None
    done = 0
    while work := lib.dm_drop_solve_some(solver, chances):
        done += work
        if progress:
            progress(done, round(puzzle.cost.work))
    close_tables()
    body = memoryview(ffi.buffer(chances, size))
    files.write(puzzle.path, puzzle.head, body, _checksum(puzzle.head, body))


def _checksum(head: bytes, body: memoryview) -> bytes:
    return _CHECKSUM.pack(zlib.crc32(body, zlib.crc32(head)))


def move_chances(position: Any, target: int) -> dict[Move, float]:
    """From any solution of this board and target that starts with Discards enough."""
    board = position.columns, position.rows
    biggest = max(position.max_tile.bit_length() - 1, 0)
    earned = lib.dm_drop_most_discards(_puzzle_of(*board, 0, target).core, biggest)
    fewest = max(position.discards_left - earned, 0)
    wanted = max(position.rules.discards, fewest)
    for discards in (wanted, *range(fewest, inputs.MAX_DISCARDS + 1)):
        if table := _open(_puzzle_of(*board, discards, target)):
            return table.move_chances(position)
    puzzle = _puzzle_of(*board, wanted, target)
    puzzle.check_memory()
    raise cache.NotSolvedError(
        f"{full_name(puzzle.rules)} is not solved for {target} yet: run '{puzzle.command}' once, "
        f"to write {str(puzzle.path)!r}"
    )


@cache.letting_go_of_refused_files()
def _open(puzzle: Puzzle) -> Table | None:
    """The table in the cache folder, opened anew only if the file has changed."""
    version = cache.version_of(path := puzzle.path)
    return None if version is None else _open_version(puzzle, path, version)


@functools.lru_cache(maxsize=2)
def _open_version(puzzle: Puzzle, path: Path, _version: cache.Version) -> Table:
    return Table(puzzle, path)


def close_tables() -> None:
    """Windows cannot replace a file while it is mapped."""
    _open_version.cache_clear()
