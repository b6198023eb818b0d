"""Import time and memory, each measured in a fresh interpreter, and the evaluators' sizes."""

import sys
import textwrap

import pytest

from tests.helpers import ROOT, STANDARD_BOARDS, run_python

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads memory from /proc")

# Resident memory also counts what C allocates, which tracemalloc cannot see.
PRELUDE = """
from dropmerge import DropMerge, Game2048

def resident(field="VmRSS:"):
    with open("/proc/self/status") as status:
        return 1024 * next(int(line.split()[1]) for line in status if line.startswith(field))
"""

NEW_GAMES = {"2048": "Game2048(size=5, seed=1)", "Drop Merge": "DropMerge(5, 7, seed=1)"}


def measure(script, prelude=PRELUDE):
    return float(run_python("-c", prelude + textwrap.dedent(script), check=True).stdout)


def test_import_time(target):
    script = """
        import time
        started = time.perf_counter()
        from dropmerge import DropMerge, Game2048
        print(time.perf_counter() - started)
    """
    seconds = min(measure(script, prelude="") for _ in range(7))
    target("import the games", 1000 * seconds, at_most=50, unit=" ms")


@needs_linux
@pytest.mark.parametrize("name", NEW_GAMES)
def test_memory_of_a_new_game(target, name):
    size = measure(f"""
        games = [None] * 50_000
        before = resident()
        for index in range(len(games)):
            games[index] = {NEW_GAMES[name]}
        print((resident() - before) / len(games))
    """)
    target(f"a new game of {name}", size, at_most=1000, unit=" bytes")


@needs_linux
@pytest.mark.parametrize("name", NEW_GAMES)
def test_memory_of_a_move(target, name):
    size = measure(f"""
        model = {NEW_GAMES[name]}
        while not model.is_over and model.move_count < 2000:
            model.play(model.hint(depth=2, evaluator="compact").move)
        moves = model.history
        games = [{NEW_GAMES[name]} for _ in range(1_000_000 // len(moves))]
        before = resident()
        for game in games:
            for move in moves:
                game.play(move)
        print((resident() - before) / (len(games) * len(moves)))
    """)
    target(f"each move of {name}", size, at_most=2, unit=" bytes")


@needs_linux
@pytest.mark.parametrize("name", NEW_GAMES)
def test_memory_of_the_compact_hint(target, name):
    size = measure(f"""
        game = {NEW_GAMES[name]}
        before = resident()
        while not game.is_over and game.move_count < 300:
            game.play(game.hint(evaluator="compact").move)
        print(resident("VmHWM:") - before)
    """)
    target(f"compact hints in {name}, at the peak", size / 1e6, at_most=16, unit=" MB")


@needs_linux
@pytest.mark.parametrize("board", STANDARD_BOARDS, ids=str)
def test_memory_with_an_evaluator(target, board):
    size = measure(f"""
        game = {board.source}
        while not game.is_over and game.move_count < 300:
            game.play(game.hint().move)
        game.hint(time=0.5)  # long enough for the largest cache
        print(resident("VmHWM:"))
    """)
    target(f"a process that hints on {board}, at the peak", size / 1e6, at_most=200, unit=" MB")


@needs_linux
def test_memory_of_default_hints_on_4x4(target):
    size = measure("""
        game = Game2048(seed=1)
        while not game.is_over and game.move_count < 3000:
            game.play(game.hint().move)
        print(resident("VmHWM:"))
    """)
    target("a process of default hints on 4x4, at the peak", size / 1e6, at_most=50, unit=" MB")


@pytest.mark.parametrize(("board", "megabytes"), [("2048-3x3", 2), ("2048-4x4", 6)])
def test_size_of_an_evaluator(target, board, megabytes):
    size = (ROOT / "dropmerge" / "evaluators" / f"{board}.dmev").stat().st_size
    target(f"{board}.dmev", size / 1e6, at_most=megabytes, unit=" MB")
