"""Games and positions draw themselves as SVG and through rich."""

import io
import re
from xml.etree import ElementTree

import pytest
from rich.console import Console

from dropmerge import DISCARD, DropMerge, Game2048
from dropmerge._base import palette
from tests.helpers import EVERY_DROP_BOARD, climb_to_the_final_tile, play_randomly, tiles


def elements(svg, tag):
    return ElementTree.fromstring(svg).findall(f"{{http://www.w3.org/2000/svg}}{tag}")


def printed(thing, *, encoding="utf-8", width=80, **options):
    file = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    Console(file=file, width=width, _environ={}, **options).print(thing)
    file.seek(0)
    return file.read()


def test_svg_shows_every_tile_in_its_colours(board):
    game = play_randomly(board.new(1), 20)
    svg = game._repr_svg_()
    values = tiles(game) + ([game.now, game.next] if board.game == "drop" else [])
    inks = {ink for _, ink in palette.TILES[1:]}
    labels = [text.text for text in elements(svg, "text") if text.get("fill") in inks]
    assert sorted(map(int, labels)) == sorted(values)
    fills = {rectangle.get("fill") for rectangle in elements(svg, "rect")}
    assert fills >= {palette.colours(value).fill for value in values}
    assert f"score {game.score}" in svg


def test_without_colour_tiles_are_outlined():
    game = DropMerge.from_stacks([[8, 4], [], [2]], now=2, next=16, rows=3)
    assert [line.rstrip() for line in printed(game.picture(mark=2)).splitlines()] == [
        "    Now     Next   Discards",
        " ╭──────╮ ╭──────╮",
        " │   2  │ │  16  │     1",
        " ╰──────╯ ╰──────╯",
        "                     ▼",
        "",
        "       ·      ·      ·",
        "    ╭────╮",
        "    │  4 │    ·      ·",
        "    ├────┤        ╭────╮",
        "    │  8 │    ·   │  2 │",
        "    ╰────╯        ╰────╯",
        "           score 0",
    ]


def test_a_terminal_gets_the_palette_unless_it_wants_no_colour():
    game = Game2048(seed=482137)
    fill = "48;2;{};{};{}".format(*palette.rgb(palette.colours(2).fill))
    terminal = {"force_terminal": True, "color_system": "truecolor"}
    assert fill in printed(game, **terminal)
    plain = printed(game, no_color=True, **terminal)
    assert "48;" not in plain
    assert "╭" in plain


def test_a_legacy_encoding_gets_ascii(board):
    game = play_randomly(board.new(1), 20)
    assert "+----+" in printed(game.picture(hint=True), encoding="ascii")


def test_each_move_has_its_own_mark(board):
    game = board.new(1)
    pictures = [game.picture(), *(game.picture(mark=move) for move in board.moves)]
    arrows = [[path.attrib for path in elements(picture.svg, "path")] for picture in pictures]
    for drawn in (map(str, arrows), map(printed, pictures), map(repr, pictures)):
        assert len(set(drawn)) == len(pictures)


def test_the_hint_is_marked(board):
    game = play_randomly(board.new(1), 10)
    assert game.picture(hint=True).svg == game.picture(mark=game.hint().move).svg
    play_randomly(game)
    assert game.picture(hint=True).svg == game.picture().svg
    assert "game over" in printed(game)


def test_a_picture_does_not_follow_the_game():
    game = Game2048(seed=1)
    picture, svg = game.picture(), game._repr_svg_()
    play_randomly(game, 3)
    assert picture._repr_svg_() == svg != game._repr_svg_()


def test_an_afterstate_hides_its_next_tile():
    after, _ = DropMerge(seed=1).position.afterstate(DISCARD)
    assert "?" in printed(after)
    assert "?" in [text.text for text in elements(after._repr_svg_(), "text")]
    with pytest.raises(ValueError, match="afterstate has no hint"):
        after.picture(hint=True)


def test_the_largest_tile_is_legible():
    game = climb_to_the_final_tile(DropMerge)
    assert "2^40" in [text.text for text in elements(game._repr_svg_(), "text")]
    assert "2^40" in printed(game)
    assert str(2**40) in printed(game, width=200)


def test_no_board_loses_a_tile_in_80_columns():
    for board in EVERY_DROP_BOARD:
        game = play_randomly(board.new(1))
        cells = re.findall(r"│ *(\d+) *│", printed(game))
        assert sorted(map(int, cells)) == sorted([*tiles(game), game.now, game.next])


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"mark": "sideways"}, ValueError, "sideways"),
        ({"hint": "left"}, TypeError, "pass mark="),
        ({"hint": True, "mark": "left"}, ValueError, "not both"),
    ],
)
def test_a_wrong_mark_is_refused(options, error, message):
    with pytest.raises(error, match=message):
        Game2048().picture(**options)
