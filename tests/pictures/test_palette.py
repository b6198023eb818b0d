"""Every tile is legible, and stands out from its neighbours."""

import itertools
import math

import pytest
from rich.color import Color, ColorSystem

from dropmerge._base import palette
from tests.helpers import run_python

VALUES = [2**rank for rank in range(1, 41)]


def in_256_colours(colour):
    return tuple(Color.parse(colour).downgrade(ColorSystem.EIGHT_BIT).get_truecolor())


on_each_terminal = pytest.mark.parametrize("seen", [palette.rgb, in_256_colours])


def contrast(*colours):
    """The ratio that WCAG 2 defines."""

    def linear(part):
        part /= 255
        return part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4

    darker, lighter = sorted(
        0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
        for red, green, blue in colours
    )
    return (lighter + 0.05) / (darker + 0.05)


@on_each_terminal
def test_every_ink_is_legible_on_its_fill(seen):
    words = [palette.TEXT, palette.MUTED, palette.HINT, palette.WARNING]
    tiles = [*palette.TILES, *map(palette.lit, VALUES)]
    pairs = [*tiles, *itertools.product([palette.BOARD, palette.EMPTY], words)]
    assert [pair for pair in pairs if contrast(*map(seen, pair)) < 4.5] == []


@on_each_terminal
def test_a_tile_differs_from_its_double_and_from_an_empty_cell(seen):
    fills = [palette.colours(value).fill for value in VALUES]
    assert len(set(fills)) == len(VALUES)
    pairs = [*itertools.pairwise(fills), *itertools.product([palette.EMPTY], fills)]
    assert [pair for pair in pairs if math.dist(*map(seen, pair)) < 40] == []


def test_a_label_that_does_not_fit_becomes_a_power():
    assert [palette.label(value, 4) for value in (0, 8192, 16384)] == ["", "8192", "2^14"]
    assert max(len(palette.label(value, 4)) for value in VALUES) == 4


def test_svg_needs_no_other_package():
    script = "import sys, dropmerge; dropmerge.DropMerge()._repr_svg_(); print(*sys.modules)"
    assert not {"rich", "textual"} & set(run_python("-c", script, check=True).stdout.split())
