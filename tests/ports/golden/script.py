"""The games behind the golden hashes. Run as a module, it pins those of Python's transcripts."""

import hashlib
from pathlib import Path

from tests.helpers import STANDARD_BOARDS
from tests.ports.golden.transcribe import transcribe

PINNED = Path(__file__).with_name("golden.sha256")
PINNED_HOUSE_RULES = Path(__file__).with_name("house-rules.sha256")

# Fixed moves, some of them refused, then undos and the default hint.
OPENINGS = {"2048": "0123332u210uuhhhh", "drop": "0128u18220uhhhh"}

# Shallow hints take a game far for little work, with the default hint at intervals. The second
# game is long enough for 5x5 to make tiles that need more than four bits.
COMPACT_STEPS = ("j" * 99 + "h") * 30
TRAINED_STEPS = ("i" * 490 + "j" * 9 + "h") * 70

# An oblong board, a tuned board whose 2s are rare, the largest board, and Drop Merge.
HOUSE_RULES = ["2048-3x4,25,30,9", "2048-4x4,90,-1,11", "2048-8x8,0,0,30", "drop-3x6,3,40,8"]
EDITED_STEPS = ("i" * 20 + "xjjmuk" + "i" * 20 + "hmxuuuk") * 12


def house_rules_script() -> str:
    return "".join(
        f"{rules} 482137 compact {OPENINGS[rules[:4]]}kxuk{EDITED_STEPS}{'i' * 400}uhk\n"
        for rules in HOUSE_RULES
    )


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
    for path, games in (PINNED, script()), (PINNED_HOUSE_RULES, house_rules_script()):
        pinned = digest(transcribe(games))
        path.write_text(pinned + "\n")
        print(pinned)
