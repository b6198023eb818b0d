"""The example of house rules, played through its standard input."""

import re
from itertools import pairwise

from dropmerge import Game2048, Rules2048
from tests.helpers import ROOT, run_python


def duel(level, keys):
    script = ROOT / "examples" / "hammer_duel.py"
    return run_python(script, level, 7, input="\n".join(keys), check=True).stdout


def test_careless_moves_lose_to_the_best_level_even_with_the_hammer():
    printed = duel(10, "wasdh" * 2000)
    boards = re.split(r"you \d+, level 10 \d+", printed)[:-1]
    totals = [sum(map(int, re.findall(r"\d+", board))) for board in boards]
    assert sum(later < earlier for earlier, later in pairwise(totals)) == 1
    assert printed.endswith("You lose game 7.\n")


def test_good_moves_beat_a_beginner():
    game = Game2048(seed=7, rules=Rules2048(3, 4, fours=25))
    while not game.is_over and game.max_tile < 512:
        game.play(game.hint().move)
    assert duel(1, ["wdsa"[move] for move in game.history]).endswith("You win game 7.\n")
