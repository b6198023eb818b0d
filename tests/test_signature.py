"""One number for all that the compact hint answers, so that a speed-up can prove it changed nothing.

It is the same on every machine and code path. A change to the search or to the compact evaluator
that is meant to change hints records a new one: ``python -m tests.test_signature``.
"""

import os
import zlib

from tests.helpers import ROOT, STANDARD_BOARDS, play_randomly, run_python

SIGNATURE = "6796e24a"


def signature():
    answers = []
    for board in STANDARD_BOARDS:
        game = play_randomly(board.new(1), 10)
        for limits in [{}, {"depth": 3}, {"nodes": 5000}] * 4:
            hint = game.hint(evaluator="compact", **limits)
            game.play(hint.move)
            figures = [*hint.values.values(), *hint.risk.values()]
            answers.append((game.score, hint.depth, hint.nodes, figures))
    return f"{zlib.crc32(repr(answers).encode()):08x}"


def test_the_hint_signature():
    assert signature() == SIGNATURE


def test_the_portable_path_has_the_same_signature():
    environment = os.environ | {"DROPMERGE_PORTABLE": "1"}
    finished = run_python("-m", "tests.test_signature", env=environment, cwd=ROOT, check=True)
    assert finished.stdout.strip() == signature()


if __name__ == "__main__":
    print(signature())
