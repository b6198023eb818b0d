"""Every tile is legible, and stands out from its neighbours."""

import itertools
import math

import pytest
from rich.color import Color, ColorSystem

from dropmerge import _palette
from tests.helpers import run_python

VALUES = [2**rank for rank in range(1, 41)]


def in_256_colours(colour):
    return tuple(Color.parse(colour).downgrade(ColorSystem.EIGHT_BIT).get_truecolor())


on_each_terminal = pytest.mark.parametrize("seen", [_palette.rgb, in_256_colours])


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
    words = [_palette.TEXT, _palette.MUTED, _palette.HINT, _palette.WARNING]
    tiles = [*_palette.TILES, *map(_palette.lit, VALUES)]
    pairs = [*tiles, *itertools.product([_palette.BOARD, _palette.EMPTY], words)]
    assert [pair for pair in pairs if contrast(*map(seen, pair)) < 4.5] == []


@on_each_terminal
def test_a_tile_differs_from_its_double_and_from_an_empty_cell(seen):
    fills = [_palette.colours(value).fill for value in VALUES]
    assert len(set(fills)) == len(VALUES)
    pairs = [*itertools.pairwise(fills), *itertools.product([_palette.EMPTY], fills)]
    assert [pair for pair in pairs if math.dist(*map(seen, pair)) < 40] == []


def test_a_label_that_does_not_fit_becomes_a_power():
    assert [_palette.label(value, 4) for value in (0, 8192, 16384)] == ["", "8192", "2^14"]
    assert max(len(_palette.label(value, 4)) for value in VALUES) == 4


def test_svg_needs_no_other_package():
    script = "import sys, dropmerge; dropmerge.DropMerge()._repr_svg_(); print(*sys.modules)"
    assert not {"rich", "textual"} & set(run_python("-c", script, check=True).stdout.split())
