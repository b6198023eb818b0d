"""Runs other programs for the checks and benchmarks of the ports."""

import functools
import subprocess
from pathlib import Path

from tests.helpers import ROOT

EVALUATORS = ROOT / "dropmerge" / "evaluators"


def run(*command: object, **options: object) -> subprocess.CompletedProcess[str]:
    """A command that must succeed. If it does not, the error shows what it printed."""
    words = [str(word) for word in command]
    finished = subprocess.run(words, capture_output=True, text=True, **{"cwd": ROOT, **options})
    if finished.returncode:
        printed = finished.stdout[-4000:] + finished.stderr[-4000:]
        raise AssertionError(f"{' '.join(words)} exited with {finished.returncode}:\n{printed}")
    return finished


@functools.cache
def built(target: str) -> Path:
    """Has make bring a file up to date."""
    run("make", target)
    return ROOT / target


def built_site() -> Path:
    built("web")
    return ROOT / "build" / "web"


def installed_library() -> Path:
    """The prefix into which CMake has installed the C library."""
    return built("build/ports/installed/include/dropmerge.h").parent.parent
