"""The page on each size of screen, by keyboard alone, to a screen reader and with no motion."""

import pytest
from playwright.sync_api import expect

from dropmerge import Direction, DropMerge, Game2048
from tests.helpers import ROOT, STANDARD_BOARDS
from tests.ports.page.player import DESKTOP, PHONE, shelved

AXE = ROOT / "web/node_modules/axe-core/axe.min.js"

SCREENS = {
    "desktop": DESKTOP,
    "phone": PHONE,
    "small phone": PHONE | {"viewport": {"width": 320, "height": 568}},
    "phone on its side": PHONE | {"viewport": {"width": 667, "height": 375}},
}

OUT_OF_PLACE = """() => [...document.querySelectorAll("#app button, #board, #app dd, .tile span")]
  .filter((element) => {
    const { left, top, right, bottom, width } = element.getBoundingClientRect();
    const isOutside = left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
    return width && (isOutside || (element.id !== "board" && element.scrollWidth > width + 1));
  })
  .map((element) => element.outerHTML)"""


@pytest.mark.parametrize("screen", SCREENS)
def test_every_board_fits_the_screen(visit, screen):
    largest = [[2**rank for rank in range(row, row + 5)] for row in (1, 7, 12, 17, 22)]
    largest[0][0] = 0
    stored = shelved("2048-5x5", Game2048.from_board(largest, seed=2**32 - 1, score=999_999_999))
    player = visit(screen=SCREENS[screen], stored=stored, reduced_motion="reduce")
    for board in STANDARD_BOARDS:
        player[f"[data-game='{board.game}']"].click()
        player[f"[data-board='{board}']"].click()
        assert player.page.evaluate(OUT_OF_PLACE) == []
        assert player.page.evaluate("innerWidth") == SCREENS[screen]["viewport"]["width"]


@pytest.mark.parametrize("game", ["2048", "drop"])
def test_axe_finds_no_fault(visit, game):
    player = visit(f"?game={game}&seed=1", reduced_motion="reduce")
    player.page.evaluate(AXE.read_text(encoding="utf-8"))
    player.press("ArrowLeft", "ArrowDown")
    for key in ("b", "n", "?"):
        player.press(key)
        faults = player.page.evaluate("axe.run().then((results) => results.violations)")
        assert [(fault["id"], fault["nodes"][0]["html"]) for fault in faults] == []
        player.press("Escape")


def test_the_tab_key_reaches_every_control(visit):
    player = visit("?game=drop&seed=1")
    reached = set()
    for _ in range(25):
        player.press("Tab")
        reached.add(player.page.evaluate("document.activeElement.outerHTML"))
    assert (
        set(player["#app button:visible"].evaluate_all("(all) => all.map((b) => b.outerHTML)"))
        < reached
    )
    game = DropMerge(seed=1)
    for key in ("Enter", "Space"):
        player.button("Column 3").press(key)
        game.play(2)
    player.sees(game)


def test_a_screen_reader_hears_each_move_and_can_read_the_board(visit):
    game = Game2048.from_board([[2, 2, 0], [0, 0, 0], [0, 0, 8]], seed=1)
    player = visit(stored=shelved("2048-3x3", game))
    player.press("b")
    expect(player["[aria-live]"]).to_contain_text("Row 1: 2, 2, empty.")
    player.play(game, Direction.LEFT)
    (row, column), value = game.last_turn.new_tile
    said = f"Slid left. Made 4. New {value} in row {row + 1}, column {column + 1}."
    expect(player["[aria-live]"]).to_have_text(said)
    cells = [str(tile or "empty") for tiles in game.board for tile in tiles]
    expect(player.page.get_by_role("cell")).to_have_text(cells)


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_tiles_move_only_for_those_who_want_motion(visit, motion, moves):
    player = visit("?game=drop&seed=1", reduced_motion=motion)
    player.page.evaluate("""addEventListener("keydown", () => {
      window.moving ||= document.getAnimations().length > 0;
    })""")
    game = DropMerge(seed=1)
    player.play(game, 0, 0, 3)
    player.sees(game)
    assert player.page.evaluate("moving") is moves
