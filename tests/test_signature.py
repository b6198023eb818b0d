"""A number for what the hint answers on each board, so a speed-up can prove it changed nothing.

They are the same on every machine and code path. A change that is meant to change hints records
new ones: ``python -m tests.test_signature --record``.
"""

import json
import os
import sys
import zlib

from tests.helpers import DATA, ROOT, STANDARD_BOARDS, play_randomly, run_python

RECORDED = DATA / "hint_signatures.json"


def signature(board, evaluator):
    answers = []
    game = play_randomly(board.new(1), 10)
    for limits in [{}, {"depth": 3}, {"nodes": 5000}] * 4:
        hint = game.hint(evaluator=evaluator, **limits)
        game.play(hint.move)
        figures = [*hint.values.values(), *hint.risk.values()]
        answers.append((game.score, hint.depth, hint.nodes, figures))
    return f"{zlib.crc32(repr(answers).encode()):08x}"


def signatures():
    return {
        f"{board} {evaluator or 'default'}": signature(board, evaluator)
        for board in STANDARD_BOARDS
        for evaluator in ("compact", None)
    }


def test_the_hint_signatures():
    assert signatures() == json.loads(RECORDED.read_text())


def test_the_portable_path_has_the_same_signatures():
    environment = os.environ | {"DROPMERGE_PORTABLE": "1"}
    finished = run_python("-m", "tests.test_signature", env=environment, cwd=ROOT, check=True)
    assert json.loads(finished.stdout) == signatures()


if __name__ == "__main__":
    text = json.dumps(signatures(), indent=2)
    print(text)
    if sys.argv[1:] == ["--record"]:
        RECORDED.write_text(text + "\n")
