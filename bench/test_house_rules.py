"""The default hint on boards of 2048 that have no tuned code or trained evaluator."""

from functools import partial

import pytest

from dropmerge import Game2048, Rules2048, evaluate

BOARDS = [(columns, rows) for columns in range(2, 9) for rows in range(columns, 9)]
PLAIN_BOARDS = [board for board in BOARDS if board not in {(3, 3), (4, 4), (5, 5)}]

# A whole game on a large board would take days.
LAST_TILE = 2048


def best_move(position):
    return position.hint().move


def play(board, games, until):
    new_game = partial(Game2048, rules=Rules2048(*board))
    return evaluate(best_move, new_game, range(1_000_000, 1_000_000 + games), until=until)


def test_time_of_the_hint(target):
    times = {}
    for board in PLAIN_BOARDS:
        played = play(board, 1, LAST_TILE)
        times[board] = 1000 * played.seconds / played.move_count
    slowest = max(times, key=times.get)
    detail = "on {}x{}, the slowest of {} boards".format(*slowest, len(times))
    target("default hint on a plain board", times[slowest], at_most=2, unit=" ms", detail=detail)


@pytest.mark.timeout(1800)
@pytest.mark.parametrize(("board", "tile"), [((4, 5), 8192), ((6, 6), 16384)], ids=["4x5", "6x6"])
def test_play_of_the_hint(target, board, tile):
    played = play(board, 100, tile)
    share = sum(game.max_tile >= tile for game in played.games) / len(played.games)
    what = "default hint on {}x{} reaches {}".format(*board, tile)
    target(what, 100 * share, at_least=95, unit="%", detail="of 100 games")
