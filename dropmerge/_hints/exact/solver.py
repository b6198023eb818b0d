"""Solves a puzzle from given afterstates, by leading csrc/solve through the layers.

Only three layers are in memory at a time. The others wait in a file, where each is written as it is
listed and overwritten as it is valued. A call into C handles one layer, so Ctrl-C is felt soon.
"""

import io
import itertools
import mmap
import tempfile
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path
from typing import IO, NamedTuple

from dropmerge._core.engine import ENGINE, CData, ffi, lend, lib
from dropmerge._hints.exact.puzzle import EMPTY, Layer, Puzzle

WORD_SIZE = 8

# Handing fewer boards to another thread takes longer than working on them.
_LEAST_BOARDS_A_THREAD = 4096
# Progress counts thousandths. Listing takes about this many of them, and valuing the rest.
_WHOLE, _LISTING = 1000, 350

LayerSource = Callable[[int], Layer]
Progress = Callable[[int, int], object]


class Solved(NamedTuple):
    layers: dict[int, memoryview]  # the words of each total's afterstates
    state_count: int

    def layer(self, total: int) -> Layer:
        return Layer.over(self.layers[total]) if total in self.layers else EMPTY


def solve(
    puzzle: Puzzle,
    roots: Iterable[bytes],
    *,
    known: LayerSource = lambda _: EMPTY,
    least: float = 0,
    folder: Path | None = None,
    threads: int = 1,
    progress: Progress | None = None,
) -> Solved:
    """Value the afterstates ``roots``, and all that follow from them and are not ``known``.

    Those worth less than ``least`` are left out of the result. The layers are kept in a nameless
    file in ``folder``, or else in memory.
    """
    with (
        tempfile.TemporaryFile(dir=folder) if folder else io.BytesIO() as file,
        ThreadPoolExecutor(threads) as pool,
    ):
        sweep = _Sweep(puzzle, _Steps(puzzle, pool, threads), file, known)
        for total in sweep.list_upwards(roots):
            if progress:
                progress(round(_LISTING * _share_up_to(puzzle, total)), _WHOLE)
        for share_left in sweep.value_downwards(least):
            if progress:
                progress(_WHOLE - round((_WHOLE - _LISTING) * share_left), _WHOLE)
        content = _content_of(file)
    places = sweep.places.items()
    layers = {total: content[at : at + size * WORD_SIZE] for total, (at, size) in places if size}
    return Solved(layers, sweep.state_count)


def _share_up_to(puzzle: Puzzle, total: int) -> float:
    counts = puzzle.boards_by_total
    return sum(count for each, count in counts.items() if each <= total) / sum(counts.values())


def _content_of(file: IO[bytes]) -> memoryview:
    """It outlives the file."""
    if isinstance(file, io.BytesIO):
        return memoryview(file.getvalue())
    size = file.seek(0, io.SEEK_END)
    return memoryview(mmap.mmap(file.fileno(), size, access=mmap.ACCESS_READ) if size else b"")


class _Valued(NamedTuple):
    layer: Layer
    values: CData


class _Sweep:
    """The way up through the layers, and down again."""

    def __init__(
        self, puzzle: Puzzle, steps: "_Steps", file: IO[bytes], known: LayerSource
    ) -> None:
        self._puzzle, self._steps, self._file, self._known = puzzle, steps, file, known
        self.places: dict[int, tuple[int, int]] = {}  # each layer's offset in the file, and size
        self.state_count = 0

    def list_upwards(self, roots: Iterable[bytes]) -> Iterator[int]:
        """Yields each total once it is listed."""
        coding, steps, waiting = self._puzzle.coding, self._steps, self._words_by_total(roots)
        total, less_2, less_4 = min(waiting, default=0), EMPTY, EMPTY
        while (waiting or less_2.size or less_4.size) and total <= coding.puzzle.last_total:
            steps.begin_layer(total)
            positions, _ = steps.spawn(less_2, less_4)
            given = ffi.new("uint64_t[]", waiting.pop(total, []))
            words, size = steps.move(positions, Layer(given, len(given)))
            afters = Layer(
                words, lib.dm_layer_drop_known(coding, (words, size), self._known(total))
            )
            self._write(total, self._file.tell(), afters)
            self.state_count += positions.size
            yield total
            total, less_2, less_4 = total + 2, afters, less_2

    def value_downwards(self, least: float) -> Iterator[float]:
        """Yields the share of the afterstates that is left after each layer."""
        steps, totals, end = self._steps, sorted(self.places, reverse=True), self._file.tell()
        below = itertools.chain(map(self._read, totals), itertools.repeat(_Valued(EMPTY, ffi.NULL)))
        afters, less_2 = next(below), next(below)
        for total, less_4 in zip(totals, below, strict=False):
            steps.begin_layer(total)
            positions, position_set = steps.spawn(less_2.layer, less_4.layer)
            values = steps.value_moves(positions, afters, self._known(total))
            steps.value_spawns(less_2, 1, (position_set, values))
            steps.value_spawns(less_4, 2, (position_set, values))
            kept = lib.dm_layer_store(afters.layer, afters.values, least)
            offset, _ = self.places[total]
            self._write(total, offset, afters.layer._replace(size=kept))
            yield offset / end
            afters, less_2 = less_2, less_4

    def _words_by_total(self, roots: Iterable[bytes]) -> dict[int, list[int]]:
        puzzle = self._puzzle
        words: dict[int, list[int]] = {}
        for root in roots:
            total = puzzle.total_of(root)
            if puzzle.find(self._known(total), root) is None:
                words.setdefault(total, []).append(lib.dm_coding_word(puzzle.coding, root))
        return words

    def _write(self, total: int, offset: int, layer: Layer) -> None:
        self._file.seek(offset)
        self._file.write(ffi.buffer(layer.words, layer.size * WORD_SIZE))
        self.places[total] = offset, layer.size

    def _read(self, total: int) -> _Valued:
        offset, size = self.places[total]
        words = _unset("uint64_t[]", size)
        self._file.seek(offset)
        self._file.readinto(ffi.buffer(words))  # type: ignore[attr-defined]
        return _Valued(Layer(words, size), ffi.new("double[]", size))


_unset = ffi.new_allocator(should_clear_after_alloc=False)


class _Steps:
    """The steps of csrc/solve/solve.h on the current total, each shared among the threads."""

    def __init__(self, puzzle: Puzzle, pool: Executor, threads: int) -> None:
        self._solver = lend(lib.dm_solver_size(puzzle.coding))
        lib.dm_solver_init(self._solver, ENGINE, puzzle.coding)
        self._pool, self._threads, self._chunks = pool, threads, 0

    def begin_layer(self, total: int) -> None:
        self._chunks = lib.dm_solver_begin_layer(self._solver, total)
        if self._chunks < 0:
            raise ValueError(f"too many boards total {total} for the solver to number them")

    def spawn(self, less_2: Layer, less_4: Layer) -> tuple[Layer, CData]:
        """The positions that follow these afterstates, as a list and as a set."""

        def mark(marks: CData, part: int, parts: int) -> None:
            lib.dm_solver_mark_spawns(self._solver, _slice(less_2, part, parts)[1], 1, marks)
            lib.dm_solver_mark_spawns(self._solver, _slice(less_4, part, parts)[1], 2, marks)

        positions, count = self._collect(mark, less_2.size + less_4.size)
        return self._list(positions, count), positions

    def move(self, positions: Layer, given: Layer) -> Layer:
        """The afterstates of the positions, together with the given ones."""

        def mark(marks: CData, part: int, parts: int) -> None:
            lib.dm_solver_mark_moves(self._solver, _slice(positions, part, parts)[1], marks)
            lib.dm_solver_mark(self._solver, _slice(given, part, parts)[1], marks)

        return self._list(*self._collect(mark, positions.size))

    def value_moves(self, positions: Layer, afters: _Valued, known: Layer) -> CData:
        def mark(marks: CData, part: int, parts: int) -> None:
            lib.dm_solver_mark(self._solver, _slice(afters.layer, part, parts)[1], marks)

        after_set, _ = self._collect(mark, afters.layer.size)
        valued, values = (after_set, afters.values), _unset("double[]", positions.size)

        def value(part: int, parts: int) -> None:
            first, some = _slice(positions, part, parts)
            lib.dm_solver_value_moves(self._solver, some, valued, known, values + first)

        self._share(value, self._parts_for(positions.size))
        return values

    def value_spawns(self, afters: _Valued, rank: int, positions: tuple[CData, CData]) -> None:
        def value(part: int, parts: int) -> None:
            first, some = _slice(afters.layer, part, parts)
            lib.dm_solver_value_spawns(self._solver, some, rank, positions, afters.values + first)

        self._share(value, self._parts_for(afters.layer.size))

    def _collect(self, mark: Callable[[CData, int, int], None], boards: int) -> tuple[CData, int]:
        parts = self._parts_for(boards)
        marks = ffi.new("uint32_t[]", parts * self._chunks)
        self._share(lambda part, _: mark(marks + part * self._chunks, part, parts), parts)
        members = _unset("dm_chunk[]", self._chunks)
        return members, lib.dm_solver_collect(self._solver, marks, parts, members)

    def _list(self, members: CData, count: int) -> Layer:
        words = _unset("uint64_t[]", count)
        self._share(
            lambda part, parts: lib.dm_solver_list(self._solver, members, part, parts, words),
            self._parts_for(count),
        )
        return Layer(words, count)

    def _parts_for(self, boards: int) -> int:
        return min(self._threads, boards // _LEAST_BOARDS_A_THREAD + 1)

    def _share(self, work: Callable[[int, int], object], parts: int) -> None:
        others = [self._pool.submit(work, part, parts) for part in range(1, parts)]
        work(0, parts)
        for other in others:
            other.result()


def _slice(layer: Layer, part: int, parts: int) -> tuple[int, Layer]:
    """Where one of several parts of a layer begins, and that part."""
    first, end = layer.size * part // parts, layer.size * (part + 1) // parts
    return first, Layer(layer.words + first if first else layer.words, end - first)
