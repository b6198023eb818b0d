"""A tap never hits what has only just appeared under the finger."""

import time

import pytest

from dropmerge import Direction, DropMerge, Game2048
from tests.helpers import play_randomly
from tests.ports.page.player import DESKTOP, PHONE, before_its_end, shelved

# The page's time runs this much slower, so that a busy machine's taps are still quick ones.
SLOWDOWN = 4
SLOW_MOTION = f"""{{
  const later = setTimeout;
  setTimeout = (call, delay) => later(call, delay * {SLOWDOWN});
  const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
  const get = function () {{ return stamp.call(this) / {SLOWDOWN}; }};
  Object.defineProperty(Event.prototype, "timeStamp", {{ get }});
}}"""


def double_tap(player, name):
    point = player.find_button(name)
    player.gesture([point], [point])


def test_tapping_on_after_the_last_move_leaves_the_end_card(visit):
    ended = play_randomly(Game2048(3, seed=9))
    game = before_its_end(ended)
    player = visit(screen=PHONE, stored=shelved("2048-3x3", game), script=SLOW_MOTION)
    pad = {move: player.find_button(move.name.title()) for move in Direction}
    player.gesture([pad[ended.history[-1]]])
    stop = time.monotonic() + 1.7 * SLOWDOWN
    while time.monotonic() < stop:
        player.gesture([pad[Direction.RIGHT]], [pad[Direction.LEFT]])
        time.sleep(0.1)
    player["#end"].is_shown()
    player.sees(ended)
    player.click("Replay this game")
    player.sees(Game2048(3, seed=9))


def test_a_double_tap_on_replay_replays(visit):
    ended = play_randomly(Game2048(3, seed=9))
    player = visit(screen=PHONE, stored=shelved("2048-3x3", ended), script=SLOW_MOTION)
    # Its right end is over "New game".
    x, y = player.find_button("Replay this game")
    player.gesture([(x + 45, y)], [(x + 45, y)])
    player.sees(Game2048(3, seed=9))


def test_a_double_tap_on_play_leaves_the_question_open(visit):
    game = play_randomly(Game2048(seed=1), 5)
    player = visit(screen=PHONE, stored=shelved("2048-4x4", game), script=SLOW_MOTION)
    player.press("n")
    start = player.find_button("Start")
    player.press("Escape")
    player.click("Number")
    player.press("7")
    x, y = player.find_button("Play")
    player.gesture([(x, y - 15)], [(x, max(start[1], y - 50))])
    player["#confirm"].is_shown()
    player.sees(game)


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["mouse", "finger"])
def test_a_double_tap_on_keep_playing_drops_no_tile(visit, screen):
    game = play_randomly(DropMerge(seed=1), 5)
    player = visit(screen=screen, stored=shelved("drop-4x6", game), script=SLOW_MOTION)
    player.press("n")
    double_tap(player, "Keep playing")
    player["#confirm"].is_shown(False)
    player.sees(game)


def test_a_double_click_opens_the_help_and_the_daily_once(visit):
    player = visit("?game=drop", script=SLOW_MOTION)
    double_tap(player, "Daily")
    player["#number-name"].says("Daily")
    double_tap(player, "Help")
    player["#help"].is_shown()


def test_a_double_tap_on_undo_undoes_twice(visit):
    game = play_randomly(Game2048(seed=1), 5)
    player = visit(screen=PHONE, stored=shelved("2048-4x4", game), script=SLOW_MOTION)
    double_tap(player, "Undo")
    game.undo()
    game.undo()
    player.sees(game)
