"""The example that writes its own search. tests/ports runs those that need other tools."""

import re

import pytest

from tests.helpers import ROOT, run_python


# Random play scores about 1,100 in 2048 and 400 in Drop Merge.
@pytest.mark.parametrize(("game", "at_least"), [("2048", 4000), ("drop", 1000)])
def test_the_bot_plays_a_whole_game_far_better_than_chance(game, at_least):
    printed = run_python(ROOT / "examples" / "bot.py", game, check=True).stdout
    assert int(re.search(r"score (\d+) after \d+ moves\n$", printed)[1]) >= at_least
