"""What a user's type checker makes of the package, and the names that moves answer to."""

import copy
import json
import pickle
import re

import pytest

from dropmerge import DISCARD, Direction, DropMerge, Game2048, Hint
from tests.helpers import ROOT, run_python
from tests.test_docs import PAGES, examples

# mypy must refuse each line that is marked, with that code, and no other.
PROGRAM = """
import threading

import numpy as np
from typing_extensions import assert_type

from dropmerge import DISCARD, Direction, DropMerge, Evaluator, Game2048, Hint, load, train

game, drop = Game2048(), DropMerge()
hint: Hint[Direction] = game.hint(stop=threading.Event())
assert_type(hint.move.name, str)
assert_type(hint.values["left"] + hint.risk[Direction("left")], float)
print([move.name for move in hint.values], max(hint.values, key=hint.values.get).name)
print(game.hint().move.name, game.position.hint().move.name, game.history[0].name)
game.play("left"), game.play(np.int64(3)), drop.play(DISCARD), drop.play(drop.hint().move)
either = load("game.json")
if (advice := either.hint()) is not None:
    either.play(advice.move)
game.hint(evaluator=Evaluator.from_function(lambda ranks: ranks.sum(axis=(1, 2)), game.rules))
drop.hint(evaluator=train(drop.rules, "mine.dmev", moves=100).out)

game.play("lfet")  # arg-type
drop.play("discrad")  # arg-type
game.play(hint)  # arg-type
game.position.afterstate("lfet")  # arg-type
hint.values["lfet"]  # index
game.hint().move.nmae  # union-attr
drop.hint().move.name  # union-attr
game.hint(stop=True)  # arg-type
"""


def as_program(page):
    """A page's code, each line where it stands in the page, without a doctest's output."""
    lines = [""] * len(page.read_text(encoding="utf-8").splitlines())
    for first, code in examples(page):
        for number, line in enumerate(code.splitlines(), first):
            if not code.startswith(">>>"):
                lines[number] = line
            elif line.startswith((">>>", "... ")):
                lines[number] = line[4:]
    return "\n".join(lines)


@pytest.mark.timeout(900)
def test_mypy_passes_the_manuals_examples_and_catches_slips(tmp_path):
    pytest.importorskip("mypy")
    programs = {f"page_{page.stem.replace('-', '_')}": as_program(page) for page in PAGES}
    for name, text in (programs | {"program": PROGRAM}).items():
        (tmp_path / f"{name}.py").write_text(text, encoding="utf-8")
    settings = "--config-file=", "--check-untyped-defs", "--follow-imports=silent"
    cache = f"--cache-dir={ROOT / '.mypy_cache' / 'examples'}"
    report = run_python("-m", "mypy", *settings, cache, *tmp_path.iterdir(), cwd=ROOT).stdout
    found = set(re.findall(r"(\w+)\.py:(\d+): error: .*\[([\w-]+)\]$", report, re.MULTILINE))
    marked = {
        ("program", str(number), line.partition("  # ")[2])
        for number, line in enumerate(PROGRAM.splitlines(), 1)
        if "  # " in line
    }
    assert found == marked, report


def test_a_direction_is_found_by_its_name():
    assert Direction("left") is Direction(" Left") is Direction(3) is Direction.LEFT
    for slip in "lfet", "3", 4, None:
        with pytest.raises(ValueError, match="not a valid Direction"):
            Direction(slip)


def test_a_hints_numbers_are_found_by_a_directions_name():
    game = Game2048.from_board([[0, 0, 2], [0, 0, 0], [0, 0, 0]])
    hints = [game.hint(evaluator="compact", level=level) for level in (None, 3)]
    for hint in *hints, copy.deepcopy(hints[0]), pickle.loads(pickle.dumps(hints[0])):
        for numbers in hint.values, hint.risk:
            assert numbers["left"] == numbers.get("LEFT") == numbers[Direction.LEFT] == numbers[3]
            assert ("left" in numbers, "up" in numbers, numbers.get("up", 7)) == (True, False, 7)
            assert list(json.loads(json.dumps(numbers))) == ["2", "3"]
            with pytest.raises(KeyError, match="up"):
                numbers["up"]


def test_a_directions_name_is_no_column():
    values = DropMerge(seed=1).hint(evaluator="compact").values
    assert ("up" in values, 0 in values, DISCARD in values) == (False, True, True)


@pytest.mark.parametrize("game", [Game2048(seed=1), DropMerge(seed=1)], ids=repr)
def test_playing_a_whole_hint_says_to_use_its_move(game):
    for use in game.play, game.position.afterstate:
        with pytest.raises(TypeError, match=r"use its \.move"):
            use(game.hint(evaluator="compact"))


def test_a_hints_type_may_be_named_with_its_move():
    assert Hint[Direction].__origin__ is Hint
