"""Real keys, clicks and touches play the game that Python plays."""

import pytest
from playwright.sync_api import expect

from dropmerge import DISCARD, Direction, DropMerge, Game2048
from tests.helpers import STANDARD_BOARDS, play_randomly
from tests.ports.page.player import PHONE, shelved

UP, RIGHT, DOWN, LEFT = Direction
SWIPES = {UP: (0, -90), RIGHT: (90, 10), DOWN: (-15, 90), LEFT: (-90, 0)}


@pytest.mark.parametrize("board", STANDARD_BOARDS, ids=str)
def test_fast_typing_loses_no_key(visit, board):
    player = visit(f"?game={board.game}&size={board.columns}x{board.rows}&seed=482137")
    game = board.new(482137)
    player.play(game, *play_randomly(board.new(482137), 25).history)
    player.sees(game)


def test_2048_by_letters_the_pad_and_the_mouse(visit):
    player, game = visit("?game=2048&size=4&seed=482137"), Game2048(seed=482137)
    player.press("w", "d", "S", "a", "Control+s", "a", "z")
    for move in (UP, RIGHT, DOWN, LEFT, LEFT):
        game.play(move)
    game.undo()
    player.sees(game)
    for move in Direction:
        player["#pad"].get_by_label(move.name.title()).click(force=True)
        game.play(move)
    player.sees(game)
    for move, (across, down) in SWIPES.items():
        x, y = player.middle("#board")
        player.page.mouse.move(x, y)
        player.page.mouse.down()
        player.page.mouse.move(x + across, y + down, steps=4)
        player.page.mouse.up()
        game.play(move)
    player.sees(game)


def test_2048_by_touch(visit):
    player, game = visit("?seed=482137", PHONE), Game2048(seed=482137)
    player.swipe(6, 6)
    for move, distance in SWIPES.items():
        player.swipe(*distance)
        game.play(move)
    player.button("Undo").tap()
    game.undo()
    player.button("Right").tap()
    game.play(RIGHT)
    player.sees(game)


def test_a_tap_straight_after_a_swipe_counts(visit):
    player, game = visit("?seed=482137", PHONE), Game2048(seed=482137)
    right = player.middle("#pad [data-move=right]")
    player.swipe(-125, 0)
    player.page.touchscreen.tap(*right)
    assert game.play(LEFT)
    assert game.play(RIGHT)
    player.sees(game)


def test_drop_merge_by_letters_aim_and_clicks(visit):
    player, game = visit("?game=drop&size=5x7&seed=7"), DropMerge(5, 7, seed=7)
    player.press(*"asdfg", "ArrowRight", "ArrowLeft", "ArrowDown", "ArrowLeft", "Enter", "x", "x")
    expect(player["#message"]).to_have_text("No Discard is left.")
    player.button("Column 1").click()
    player.press("Enter", "z")
    for move in (0, 1, 2, 3, 4, 3, 2, DISCARD, 0, 0):
        game.play(move)
    game.undo()
    player.sees(game)


def test_drop_merge_by_touch(visit):
    player, game = visit("?game=drop&seed=7", PHONE), DropMerge(seed=7)
    for column in (0, 3, 3, 1):
        player.button(f"Column {column + 1}").tap()
        game.play(column)
    player.button("Discard").tap()
    game.play(DISCARD)
    player.sees(game)


def test_a_full_column_says_so_and_refuses(visit):
    game = DropMerge.from_stacks([[64, 32, 16, 8, 4], [], []], 2, 4, rows=5, seed=1)
    player = visit(stored=shelved("drop-3x5", game))
    expect(player.button("Column 1")).to_contain_text("Full")
    player.press("1")
    expect(player["#message"]).to_contain_text("Column 1 is full")
    player.sees(game)


def test_a_chain_merges_one_tile_after_another(visit):
    game = DropMerge.from_stacks([[32, 16, 8, 4, 2], [], [], []], 2, 4, seed=1)
    player = visit(stored=shelved("drop-4x6", game))
    player.page.evaluate("""() => {
      window.columns = new Set();
      const tiles = document.getElementById("tiles");
      const note = () => columns.add([...tiles.children].map((tile) => tile.textContent).join(" "));
      new MutationObserver(note).observe(tiles, { childList: true });
    }""")
    player.play(game, 0)
    player.sees(game)
    stages = [max(map(int, each.split())) for each in player.page.evaluate("[...columns]")]
    counts = [len(each.split()) for each in player.page.evaluate("[...columns]")]
    assert (counts, stages[-1]) == ([6, 5, 4, 3, 2, 1], 64)
    expect(player["#message"]).to_contain_text("You earned a Discard")


def test_the_target_is_announced_and_play_goes_on(visit):
    game = Game2048.from_board([[256, 256, 0], [0, 0, 0], [0, 0, 0]], seed=1)
    player = visit(stored=shelved("2048-3x3", game))
    player.play(game, LEFT)
    expect(player["#message"]).to_contain_text("You made 512 and won")
    player.play(game, DOWN)
    player.sees(game)


def test_a_new_game_asks_before_it_ends_one_in_progress(visit):
    player, game = visit("?seed=5"), Game2048(seed=5)
    player.play(game, LEFT, DOWN)
    for refusal in ("Escape", "Enter"):
        player.press("n", "ArrowUp", refusal)
        expect(player["#board"]).to_be_focused()
        player.sees(game)
    player.press("n", "y")
    expect(player["#moves"]).to_have_text("0")
    expect(player["#number"]).not_to_have_text("#5")


def test_a_typed_game_number(visit):
    player = visit("?game=drop")
    player.button("Number").click()
    player.page.keyboard.type("4294967296\n")
    expect(player["#typed-fault"]).to_contain_text("“4294967296” is not a game number")
    player["#typed"].fill(" #482,137 ")
    player.press("Enter")
    player.sees(DropMerge(seed=482137))


def test_the_end_card_offers_undo_replay_and_a_new_game(visit):
    ended = play_randomly(Game2048(3, seed=9))
    game = Game2048(3, seed=9)
    for move in ended.history[:-1]:
        game.play(move)
    player = visit(stored=shelved("2048-3x3", game))
    player.play(game, ended.history[-1])
    expect(player["#end"]).to_contain_text(f"{game.score} points in {game.move_count} moves")
    expect(player["#end"]).to_be_focused()
    player.button("Undo").click()
    expect(player["#end"]).to_be_hidden()
    game.undo()
    player.play(game, ended.history[-1])
    player.button("Replay this game").click()
    player.sees(Game2048(3, seed=9))
    expect(player["#best"]).to_have_text(str(ended.score))


def test_the_help_has_the_rules_of_the_game_at_hand(visit):
    player = visit("?game=drop&seed=7")
    player.press("?", "1")
    expect(player["#help"].get_by_text("throws Now away")).to_be_visible()
    expect(player["#help"].get_by_text("Slide every tile")).to_be_hidden()
    player.press("Escape")
    player.sees(DropMerge(seed=7))
