"""The page on each size of screen, by keyboard alone, to a screen reader and with no motion."""

import datetime

import pytest

from dropmerge import Direction, DropMerge, Game2048
from tests.helpers import ROOT, STANDARD_BOARDS, play_randomly
from tests.ports.page.browsers import only_in
from tests.ports.page.player import DESKTOP, PHONE, Screen, eventually, shelved

AXE = ROOT / "web/node_modules/axe-core/axe.min.js"

SMALL_PHONE = Screen(320, 568)
SCREENS = {
    "desktop": DESKTOP,
    "phone": PHONE,
    "small phone": SMALL_PHONE,
    "phone on its side": Screen(667, 375),
}

OUT_OF_PLACE = """(mayScroll) => [
  ...document.querySelectorAll("#app button, #board, #app dd, .tile span"),
].filter((element) => {
    const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
    const isBelow = !mayScroll && bottom > innerHeight + 1;
    const isOutside = left < 0 || top + scrollY < 0 || right > innerWidth + 1 || isBelow;
    const isCut = element.id !== "board" && element.scrollWidth > width + 1;
    const isTooSmall = element.matches("button") && Math.min(width, height) < 43.9;
    return width && (isOutside || isCut || isTooSmall);
  })
  .map((element) => element.outerHTML)"""

COVERED_BY_THE_ARROW = """(move) => {
  const arrow = document.getElementById("arrow");
  arrow.dataset.move = move;
  const a = arrow.getBoundingClientRect();
  const covered = [...document.querySelectorAll("#cells i")].filter((cell) => {
    const b = cell.getBoundingClientRect();
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  });
  const isOnScreen = a.left >= 0 && a.top >= 0 && a.right <= innerWidth;
  return { covered: covered.length, isOnScreen, middle: [a.x + a.width / 2, a.y + a.height / 2] };
}"""


def fullest_storage():
    """The longest figures and tiles, and a past daily, which adds a button."""
    largest = [[2**rank for rank in range(row, row + 5)] for row in (1, 7, 12, 17, 22)]
    largest[0][0] = 0
    daily = play_randomly(DropMerge.daily(5, 7, datetime.date(2020, 1, 1)), 5)
    game = Game2048.from_board(largest, seed=2**32 - 1, score=999_999_999)
    return shelved("drop-5x7:2020-01-01", daily) | shelved("2048-5x5", game)


def misfits(player, *, may_scroll=False):
    """On every board, what is off the screen, cut short, or too small for a finger."""
    found = []
    for board in STANDARD_BOARDS:
        player[f"[data-game='{board.game}']"].each("it.click()")
        player[f"[data-board='{board}']"].each("it.click()")
        player["#sizes [aria-pressed=true]"].has("it.dataset.board", str(board))
        found += player.run(OUT_OF_PLACE, may_scroll)
    return found


@pytest.mark.parametrize("screen", SCREENS)
def test_every_board_fits_the_screen_with_buttons_of_44_pixels(visit, screen):
    player = visit(screen=SCREENS[screen], stored=fullest_storage())
    assert misfits(player) == []
    if SCREENS[screen].has_touch:  # A phone zooms out of a page that is too wide.
        assert player.run("() => innerWidth") == SCREENS[screen].width


@only_in("chromium")
@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_text_follows_the_browsers_font_size(visit, screen):
    player = visit(screen=screen, stored=fullest_storage())
    texts = player["#app button, #app dt, #message"]
    size = "parseFloat(getComputedStyle(it).fontSize)"
    usual = texts.each(size)
    player.devtools("Page.setFontSizes", fontSizes={"standard": 24})
    try:
        larger = player.reload()[texts.selector].each(size)
        assert min(new / old for new, old in zip(larger, usual, strict=True)) > 1.25
        assert misfits(player, may_scroll=True) == []
        assert player.run("() => innerWidth") == screen.width
    finally:
        player.devtools("Page.setFontSizes", fontSizes={"standard": 16})


def test_the_hints_arrow_is_on_its_wall_and_covers_no_tile(visit):
    player = visit("?size=5", SMALL_PHONE)
    x, y = player["#board"].middle
    for move, way in {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}.items():
        arrow = player.run(COVERED_BY_THE_ARROW, move)
        assert (arrow["covered"], arrow["isOnScreen"]) == (0, True)
        across, down = arrow["middle"][0] - x, arrow["middle"][1] - y
        reach = max(abs(across), abs(down))
        assert (round(across / reach), round(down / reach)) == way


def test_a_long_press_selects_no_text(visit):
    selectable = "getComputedStyle(it).webkitUserSelect ?? getComputedStyle(it).userSelect"
    visit(screen=PHONE)["#stage, #undo"].has(selectable, "none", "none")


@pytest.mark.parametrize("game", ["2048", "drop"])
def test_axe_finds_no_fault(visit, game):
    player = visit(f"?game={game}&seed=1")
    player.driver.execute_script(AXE.read_text(encoding="utf-8"))
    player.press("ArrowLeft", "ArrowDown")
    for key in ("b", "n", "?"):
        player.press(key)
        eventually(lambda: player.run("() => !document.getAnimations().length"), bool, "stillness")
        faults = player.run("() => window.axe.run().then((results) => results.violations)")
        assert [(fault["id"], fault["nodes"][0]["html"]) for fault in faults] == []
        player.press("Escape")


def test_the_tab_key_reaches_every_control(visit):
    player = visit("?game=drop&seed=1")
    unreached = set(player["#app button"].each("it.offsetWidth ? it.outerHTML : ''")) - {""}
    player["[data-game='2048']"].each("it.focus()")
    for _ in range(len(unreached) + 1):
        unreached.discard(player.run("() => document.activeElement.outerHTML"))
        if unreached:
            player.press("Tab")
    assert unreached == set()
    game = DropMerge(seed=1)
    for key in ("Enter", "Space"):
        player["#columns [data-move='2']"].each("it.focus()")
        player.press(key)
        game.play(2)
    player.sees(game)


def test_a_screen_reader_hears_each_move_and_can_read_the_board(visit):
    game = Game2048.from_board([[2, 2, 0], [0, 0, 0], [0, 0, 8]], seed=1)
    player = visit(stored=shelved("2048-3x3", game))
    player.press("b")
    player["[aria-live]"].says("Row 1: 2, 2, empty.")
    player.play(game, Direction.LEFT)
    (row, column), value = game.last_turn.new_tile
    said = f"Slid left. Made 4. New {value} in row {row + 1}, column {column + 1}."
    player["[aria-live]"].reads(said)
    player["td"].reads(*[tile or "empty" for tiles in game.board for tile in tiles])


@pytest.mark.parametrize(
    ("key", "region", "words"),
    [("b", "#spoken", "Row 1"), ("z", "#message", "There is no move to undo")],
)
def test_a_screen_reader_is_told_again_when_the_same_words_repeat(visit, key, region, words):
    """It speaks only when a live region's text changes."""
    player, heard = visit("?seed=1"), []
    for _ in range(3):
        player.press(key)
        player[region].says(words)
        heard += player[region].each("it.textContent")
    assert heard[0] != heard[1] != heard[2]
    assert len({text.strip() for text in heard}) == 1


@only_in("chromium")
@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_tiles_move_only_for_those_who_want_motion(visit, motion, moves):
    player = visit("?game=drop&seed=1")
    preference = {"name": "prefers-reduced-motion", "value": motion}
    player.devtools("Emulation.setEmulatedMedia", features=[preference])
    try:
        player.reload().run("""() => addEventListener("keydown", () => {
          window.moving ||= document.getAnimations().length > 0;
        })""")
        game = DropMerge(seed=1)
        player.play(game, 0, 0, 3)
        player.sees(game)
        assert player.run("() => moving") is moves
    finally:
        player.devtools("Emulation.setEmulatedMedia", features=[])
