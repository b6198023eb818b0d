"""macroxue/2048-ai, run as a program that was built elsewhere.

It keeps its tables in its own folder, and makes them on its first run, which takes minutes. It
deals its own tiles, so its games are not ours of the same number.
"""

import functools
import hashlib
import math
import re
import resource
import subprocess
from pathlib import Path

from bench.strength.results import End, Timing

_DEPTHS = range(1, 9)
_SUMMARY = re.compile(r"^score (\d+) max (\d+) sum \d+\ngame# \d+ moves (\d+) ", re.MULTILINE)


def fingerprint(program: Path) -> str:
    return hashlib.sha256(program.read_bytes()).hexdigest()[:12]


def table_bytes(program: Path) -> int:
    """Its small build, ``2048``, and its large one, ``2048b``, share one of their two tables."""
    names = ["tuple_moves.10a", "tuple_moves.11b" if program.name == "2048b" else "tuple_moves.11a"]
    return sum(path.stat().st_size for path in map(program.with_name, names) if path.exists())


def make_tables(program: Path) -> None:
    _run(program, "-i0")


def play_game(program: Path, depth: int, seed: int) -> tuple[End, Timing]:
    """The time is the processor's, less what the program takes to start and play no game."""
    printed, seconds = _run(program, f"-d{depth}", str(seed))
    if not (summary := _SUMMARY.search(printed)):
        raise ValueError(f"{program} printed no game's result, but {printed[-200:]!r}")
    end = End(*map(int, summary.groups()))
    return end, Timing(end.moves, max(seconds - _seconds_to_start(program), 0))


def depth_nearest(program: Path, milliseconds: float) -> int:
    """By one game at each depth. A depth takes some times as long as the last, so ratios count."""
    times = {}
    for depth in _DEPTHS:
        times[depth] = max(play_game(program, depth, seed=1)[1].mean_ms, 1e-6)
        if times[depth] > milliseconds:
            break
    return min(times, key=lambda depth: abs(math.log(times[depth] / milliseconds)))


@functools.cache
def _seconds_to_start(program: Path) -> float:
    return _run(program, "-i0")[1]


def _run(program: Path, *arguments: str) -> tuple[str, float]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [program.resolve(), *arguments]
    finished = subprocess.run(command, cwd=program.parent, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if finished.returncode:
        raise ValueError(f"{program} ended with status {finished.returncode}: {finished.stderr}")
    return finished.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
