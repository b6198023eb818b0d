"""Solves 2048 on 3x3 from given afterstates, by leading csrc/solve through the layers.

Each call into C handles one layer and takes milliseconds, so Ctrl-C is felt at once.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from dropmerge._core.engine import ENGINE, CData, ffi, lend, lib
from dropmerge._core.packing import VALUES

CELLS = 9


class Layer(NamedTuple):
    """Boards whose tiles have one total. It passes for a ``dm_layer``."""

    words: CData
    size: int


EMPTY = Layer(ffi.NULL, 0)


class Solution(NamedTuple):
    layers: dict[int, Layer]  # of afterstates, by their total
    state_count: int

    def layer(self, total: int) -> Layer:
        return self.layers.get(total, EMPTY)


LayerSource = Callable[[int], Layer]
Progress = Callable[[int], object]


def total_of(ranks: bytes) -> int:
    return sum(map(VALUES.__getitem__, ranks))


def find(source: LayerSource, ranks: bytes) -> float | None:
    """The points still to come after an afterstate, if the source holds it."""
    value: float = lib.dm_py_solve_find(source(total_of(ranks)), lib.dm_py_solve_word(ranks))
    return None if value < 0 else value


def solve(
    roots: Iterable[bytes],
    known: LayerSource = lambda _: EMPTY,
    *,
    listed: Progress = lambda _: None,
    valued: Progress = lambda _: None,
) -> Solution:
    """Value the afterstates ``roots``, nine ranks each, and all that follow and are not ``known``.

    ``listed`` and then ``valued`` are told of each batch of positions that gets so far.
    """
    solver = lend(lib.dm_solver_size())
    lib.dm_solver_init(solver, ENGINE)
    layers, state_counts = _list_upwards(solver, roots, known, listed)
    _value_downwards(solver, layers, state_counts, known, valued)
    filled = {total: layer for total, layer in layers.items() if layer.size}
    return Solution(filled, sum(state_counts.values()))


def _list_upwards(
    solver: CData, roots: Iterable[bytes], known: LayerSource, progress: Progress
) -> tuple[dict[int, Layer], dict[int, int]]:
    """The afterstates of each total, and its number of positions."""
    waiting: dict[int, set[int]] = {}
    for ranks in roots:
        waiting.setdefault(total_of(ranks), set()).add(lib.dm_py_solve_word(ranks))
    layers, state_counts = {}, {}
    total, less_2, less_4 = min(waiting), EMPTY, EMPTY
    while waiting or less_2.size or less_4.size:
        positions = _collect(lib.dm_solve_spawn, less_2, less_4, guess=less_2.size + less_4.size)
        afters = _collect(lib.dm_solve_move, solver, positions, guess=positions.size)
        if total in waiting:
            words = list(waiting.pop(total).union(afters.words[0 : afters.size]))
            afters = Layer(ffi.new("uint64_t[]", words), len(words))
        in_order = ffi.new("uint64_t[]", afters.size)
        layers[total] = Layer(in_order, lib.dm_solve_sort_new(afters, known(total), in_order))
        state_counts[total] = positions.size
        progress(positions.size)
        total, less_2, less_4 = total + 2, layers[total], less_2
    return layers, state_counts


def _collect(step: Callable[..., int], *sources: object, guess: int) -> Layer:
    """The boards that a step lists, in as much room as it turns out to need."""
    while True:
        room = Layer(ffi.new("uint64_t[]", 3 * guess + 16), 3 * guess + 16)
        if (count := step(*sources, room)) >= 0:
            return Layer(room.words, count)
        guess = room.size


def _value_downwards(
    solver: CData,
    layers: dict[int, Layer],
    state_counts: dict[int, int],
    known: LayerSource,
    progress: Progress,
) -> None:
    plus_2 = plus_4 = (_hash_table(0), _hash_table(0), EMPTY)  # Each is a dm_valued_layer.
    for total, afters in reversed(layers.items()):
        values = _hash_table(afters.size)
        lib.dm_solve_value(solver, afters, values, plus_2, plus_4)
        plus_2, plus_4 = (_hash_table(state_counts[total]), values, known(total)), plus_2
        progress(state_counts[total])


def _hash_table(count: int) -> tuple[CData, int]:
    capacity = 3 * count + 1
    return ffi.new("dm_valued[]", capacity), capacity
