"""Times two builds of the package side by side, each in a process that imports from its folder."""

import contextlib
import os
import subprocess
import sys

from tests.helpers import ROOT

ROUNDS = 15


def importing_from(folder):
    variables = {"PYTHONPATH": str(folder), "PYTHONDONTWRITEBYTECODE": ""}
    return {"cwd": folder, "env": os.environ | variables}


@contextlib.contextmanager
def laps(folder, *arguments):
    command = [sys.executable, ROOT / "bench" / "laps.py", *map(str, arguments)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes, **importing_from(folder)) as process:

        def lap():
            print(file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield lap


def compare_times(target, what, ours, theirs, *, at_most):
    """They take turns, so that a busy spell of the machine slows both alike."""
    our_best, their_best = map(min, zip(*((ours(), theirs()) for _ in range(ROUNDS)), strict=True))
    detail = f"{1000 * our_best:.1f} ms against {1000 * their_best:.1f} ms"
    target(what, our_best / their_best, at_most=at_most, unit="×", detail=detail)
