"""The solver gives the same solution, to the bit, as plain C and on Arm."""

from dataclasses import astuple

import pytest

from dropmerge._hints.exact import solver
from dropmerge._hints.exact.puzzle import Puzzle
from tests.ports.tools import built, run

PUZZLES = [
    (". . . / . . . / . . 2", {"last_total": 40, "fours": 25}),
    ("W W W . / W W .* . / . . . . / . . . 2", {"goal": 16, "last_total": 24}),
    (". . . . . / . . . . 2", {"goal": 8}),
]


@pytest.mark.parametrize(("picture", "settings"), PUZZLES)
@pytest.mark.parametrize("build", ["plain", "tinycc", "aarch64"])
def test_every_word_is_pythons(build, picture, settings):
    emulator = ["qemu-aarch64"] if build == "aarch64" else []
    puzzle, start = Puzzle.drawn(picture, **settings)
    layers = solver.solve(puzzle, [start]).layers.values()
    expected = [word for layer in layers for word in layer.cast("Q")]
    printed = run(*emulator, built(f"build/ports/{build}/solve"), *astuple(puzzle)).stdout
    assert len(expected) > 1000
    assert list(map(int, printed.split())) == expected
