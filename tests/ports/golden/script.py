"""The games behind the golden hash. Run as a module, it pins the hash of Python's transcript."""

import hashlib
from pathlib import Path

from tests.helpers import STANDARD_BOARDS
from tests.ports.golden.transcribe import transcribe

PINNED = Path(__file__).with_name("golden.sha256")

# Fixed moves, some of them refused, then undos and the default hint.
OPENINGS = {"2048": "0123332u210uuhhhh", "drop": "0128u18220uhhhh"}

# Shallow hints take a game far for little work, with the default hint at intervals. The second
# game is long enough for 5x5 to make tiles that need more than four bits.
COMPACT_STEPS = ("j" * 99 + "h") * 30
TRAINED_STEPS = ("i" * 490 + "j" * 9 + "h") * 70


def script() -> str:
    lines = []
    for board in STANDARD_BOARDS:
        games = [
            (0, "compact", COMPACT_STEPS),
            (482137, "compact", COMPACT_STEPS),
            (2**32 - 1, f"{board}.dmev", TRAINED_STEPS),
        ]
        # The last undo is from a finished game, unless the steps ran out first.
        lines += [
            f"{board} {seed} {evaluator} {OPENINGS[board.game]}{steps}uh\n"
            for seed, evaluator, steps in games
        ]
    return "".join(lines)


def digest(transcript: str) -> str:
    return hashlib.sha256(transcript.encode()).hexdigest()


if __name__ == "__main__":
    pinned = digest(transcribe(script()))
    PINNED.write_text(pinned + "\n")
    print(pinned)
