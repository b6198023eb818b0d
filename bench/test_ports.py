"""The targets of the C library and of WebAssembly. They need tests/ports/install-tools."""

import contextlib
import shutil
import subprocess

import pytest

from tests.helpers import ROOT, STANDARD_BOARDS
from tests.ports.tools import EVALUATORS, built, built_site, run

HINTS = 150

pytestmark = pytest.mark.skipif(
    not (shutil.which("cmake") and shutil.which("node")), reason="run tests/ports/install-tools"
)


def evaluator_argument(board, evaluator):
    return evaluator if evaluator == "compact" else EVALUATORS / f"{board}.dmev"


@contextlib.contextmanager
def laps(command, board, evaluator, answers):
    """Starts a player, and gives a function that has it play the first hints of one game again."""
    kind = 1 if board.game == "2048" else 2
    arguments = [kind, board.columns, board.rows, HINTS, evaluator_argument(board, evaluator)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(map(str, command + arguments), text=True, **pipes) as player:

        def lap():
            print(file=player.stdin, flush=True)
            hints, nodes = map(int, player.stdout.readline().split())
            answers.add((hints, nodes))
            return hints

        yield lap


def test_size_of_the_wasm_file(target):
    size = (built_site() / "engine/dropmerge.wasm").stat().st_size
    target("dropmerge.wasm", size / 1000, at_most=150, unit=" KB")


def test_length_of_the_c_example(target):
    lines = (ROOT / "examples/c/autoplay.c").read_text().splitlines()
    target("the C example", len(lines), at_most=60, unit=" lines")


@pytest.mark.parametrize("evaluator", ["compact", "trained"])
@pytest.mark.parametrize("board", STANDARD_BOARDS, ids=str)
def test_webassembly_against_native(race, target, board, evaluator):
    node = ["node", ROOT / "tests/ports/module/hint-laps.js", built_site() / "engine"]
    answers = set()
    with (
        laps(node, board, evaluator, answers) as ours,
        laps([built("build/ports/native/hint_laps")], board, evaluator, answers) as theirs,
    ):
        wasm, native = race(ours, theirs, rounds=6)
    assert len(answers) == 1, "the two did different work"
    detail = f"{1000 / wasm:.2f} ms against {1000 / native:.2f} ms"
    what = f"{evaluator} hint on {board}, WebAssembly's time over native"
    target(what, native / wasm, at_most=2.5, unit="×", detail=detail)


@pytest.mark.skipif(not shutil.which("valgrind"), reason="needs valgrind")
@pytest.mark.parametrize("board", [STANDARD_BOARDS[1], STANDARD_BOARDS[4]], ids=str)
def test_heap_allocations(target, board):
    def allocations(hints):
        kind = 1 if board.game == "2048" else 2
        player = [built("build/ports/native/hint_laps"), kind, board.columns, board.rows, hints]
        report = run("valgrind", *player, "compact", input="\n").stderr
        return int(report.partition("total heap usage: ")[2].split()[0])

    target(
        f"heap allocations in 20 moves and hints on {board}",
        allocations(20) - allocations(0),
        at_most=0,
    )
