"""Real keys, clicks and touches play the game that Python plays."""

import time

import pytest

from dropmerge import DISCARD, Direction, DropMerge, Game2048
from tests.helpers import STANDARD_BOARDS, play_randomly
from tests.ports.page.browsers import in_one_browser, only_in
from tests.ports.page.player import DESKTOP, PHONE, shelved

UP, RIGHT, DOWN, LEFT = Direction
SWIPES = {UP: (0, -90), RIGHT: (90, 10), DOWN: (-15, 90), LEFT: (-90, 0)}
SCREENS = pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["mouse", "finger"])


@in_one_browser
@pytest.mark.parametrize("board", STANDARD_BOARDS, ids=str)
def test_fast_typing_loses_no_key(visit, board):
    player = visit(f"?game={board.game}&size={board.columns}x{board.rows}&seed=482137")
    game = board.new(482137)
    player.play(game, *play_randomly(board.new(482137), 25).history)
    player.sees(game)


def test_2048_by_letters(visit):
    player, game = visit("?game=2048&size=4&seed=482137"), Game2048(seed=482137)
    player.press("w", "d", "S", "a", "Control+a", "a", "z")
    for move in (UP, RIGHT, DOWN, LEFT, LEFT):
        game.play(move)
    game.undo()
    player.sees(game)


@SCREENS
def test_2048_by_swipes_and_the_pad(visit, screen):
    player, game = visit("?seed=482137", screen), Game2048(seed=482137)
    player.swipe(6, 6)
    for move, distance in SWIPES.items():
        player.swipe(*distance)
        game.play(move)
    player.click("Undo")
    game.undo()
    player.sees(game)
    player.gesture(*[[player.find_button(move.name.title())] for move in Direction])
    for move in Direction:
        game.play(move)
    player.sees(game)


@only_in("chromium")
def test_a_tap_straight_after_a_swipe_counts(visit):
    player, game = visit("?seed=482137", PHONE), Game2048(seed=482137)
    right, (x, y), began = player.find_button("Right"), player["#board"].middle, time.time()
    # Each touch carries its own time, so the swipe is a fling however busy the machine.
    for step, kind in enumerate(["touchStart", *["touchMove"] * 5, "touchEnd"]):
        points = [] if kind == "touchEnd" else [{"x": x - 25 * step, "y": y}]
        touch = {"type": kind, "touchPoints": points, "timestamp": began + step / 125}
        player.devtools("Input.dispatchTouchEvent", **touch)
    player.gesture([right])
    assert game.play(LEFT)
    assert game.play(RIGHT)
    player.sees(game)


def test_drop_merge_by_letters_aim_and_clicks(visit):
    player, game = visit("?game=drop&size=5x7&seed=7"), DropMerge(5, 7, seed=7)
    player.press(*"asdfg", "ArrowRight", "ArrowLeft", "ArrowDown", "ArrowLeft", "Enter", "x", "x")
    player["#message"].reads("No Discard is left.")
    player.click("Column 1")
    player.press("Enter", "z")
    for move in (0, 1, 2, 3, 4, 3, 2, DISCARD, 0, 0):
        game.play(move)
    game.undo()
    player.sees(game)


@SCREENS
def test_drop_merge_by_quick_taps(visit, screen):
    player, game = visit("?game=drop&seed=7", screen), DropMerge(seed=7)
    names = ["Column 1", "Column 4", "Column 4", "Column 2", "Discard"]
    player.gesture(*[[player.find_button(name)] for name in names])
    for move in (0, 3, 3, 1, DISCARD):
        game.play(move)
    player.sees(game)


@only_in("chromium")
@pytest.mark.parametrize("key", ["z", "Enter"])
def test_a_held_key_undoes_one_move(visit, key):
    game = play_randomly(Game2048(seed=1), 10)
    player = visit(stored=shelved("2048-4x4", game))
    player["#undo"].each("it.focus()")
    text = "\r" if key == "Enter" else key
    for repeat in (False, True, True, True):
        player.devtools(
            "Input.dispatchKeyEvent", type="keyDown", key=key, text=text, autoRepeat=repeat
        )
    game.undo()
    player.sees(game)


@only_in("chromium")
def test_a_held_arrow_keeps_sliding(visit):
    player, game = visit("?seed=482137"), Game2048(seed=482137)
    for repeat in (False, True, True):
        player.devtools(
            "Input.dispatchKeyEvent", type="keyDown", key="ArrowLeft", autoRepeat=repeat
        )
        game.play(LEFT)
    assert game.move_count > 1
    player.sees(game)


def test_a_full_column_says_so_and_refuses(visit):
    game = DropMerge.from_stacks([[64, 32, 16, 8, 4], [], []], 2, 4, rows=5, seed=1)
    player = visit(stored=shelved("drop-3x5", game))
    player["#columns button"].reads("Full", 2, 3)
    player.press("1")
    player["#message"].says("The 1st column is full")
    player.sees(game)


def test_when_only_a_discard_is_left_the_page_says_so(visit):
    full = [64, 32, 16, 8, 4]
    game = DropMerge.from_stacks([full, full, full[:-1]], 4, 2, rows=5, seed=1)
    player = visit(stored=shelved("drop-3x5", game))
    assert "Discard" not in player["#message"].text
    player.play(game, 2)
    assert list(game.legal_moves) == [DISCARD]
    for step in (lambda: None, player.reload, lambda: player.press("1")):
        step()
        player["#message"].reads("No column takes this 2. Discard it to play on.")
        player["#actions .primary"].says("Discard")


def test_a_chain_merges_one_tile_after_another(visit):
    game = DropMerge.from_stacks([[32, 16, 8, 4, 2], [], [], []], 2, 4, seed=1)
    player = visit(stored=shelved("drop-4x6", game))
    player.run("""() => {
      window.seen = new Set();
      const tiles = document.getElementById("tiles");
      const note = () => seen.add([...tiles.children].map((tile) => tile.textContent).join(" "));
      new MutationObserver(note).observe(tiles, { childList: true });
    }""")
    player.play(game, 0)
    player.sees(game)
    stages = [each.split() for each in player.run("() => [...seen]")]
    assert ([len(tiles) for tiles in stages], stages[-1]) == ([6, 5, 4, 3, 2, 1], ["64"])
    player["#message"].says("You earned a Discard")


def test_the_target_is_announced_and_play_goes_on(visit):
    game = Game2048.from_board([[256, 256, 0], [0, 0, 0], [0, 0, 0]], seed=1)
    player = visit(stored=shelved("2048-3x3", game))
    player.play(game, LEFT)
    player["#message"].says("You made 512 and won")
    player.play(game, DOWN)
    player.sees(game)


def test_a_new_game_asks_before_it_ends_one_in_progress(visit):
    player, game = visit("?seed=5"), Game2048(seed=5)
    player.play(game, LEFT, DOWN)
    for refusal in ("Escape", "Enter"):
        player.press("n", "ArrowUp", refusal)
        player["#board"].has_focus()
        player.sees(game)
    player.press("n", "y")
    player["#moves"].reads(0)
    assert player["#number"].text != "#5"


def test_a_typed_game_number(visit):
    player = visit("?game=drop")
    player.click("Number")
    player.press(*"4294967296", "Enter")
    player["#typed-fault"].says("“4294967296” is not a game number")
    player.press("Control+a", *" #482,137 ", "Enter")
    player.sees(DropMerge(seed=482137))


def test_the_help_has_the_rules_of_the_game_at_hand(visit):
    player = visit("?game=drop&seed=7")
    player.press("?", "1")
    (shown,) = player["#help"].each("it.innerText")
    assert "throws Now away" in shown
    assert "Slide every tile" not in shown
    player.press("Escape")
    player.sees(DropMerge(seed=7))
