"""macroxue/2048-ai, run as a program that was built elsewhere.

It keeps its tables in its own folder, and makes them on its first run, which takes minutes. It
deals its own tiles, so its games are not ours of the same number.
"""

import contextlib
import hashlib
import itertools
import math
import re
import subprocess
from collections.abc import Generator
from pathlib import Path

from bench.strength.results import End, Timing

_DEPTHS = range(2, 9)
# A new process reads its tables in, and solves again what it did not save. That is not timed.
_GAMES_TO_WARM_UP = 3
_GAMES_FOR_A_TIME = 3
_RESULT = re.compile(r"score (\d+) max (\d+) sum \d+")
_SPEED = re.compile(r"game# \d+ moves (\d+) seconds \S+ moves/s (\S+)")


def fingerprint(program: Path) -> str:
    return hashlib.sha256(program.read_bytes()).hexdigest()[:12]


def table_bytes(program: Path) -> int:
    """Its small build, ``2048``, and its large one, ``2048b``, share one of their two tables."""
    names = ["tuple_moves.10a", "tuple_moves.11b" if program.name == "2048b" else "tuple_moves.11a"]
    return sum(path.stat().st_size for path in map(program.with_name, names) if path.exists())


def make_tables(program: Path) -> None:
    """It saves only what its first run has needed, so that run must be a long game."""
    if table_bytes(program):
        return
    command = [program.resolve(), "-d4", "1"]
    finished = subprocess.run(command, cwd=program.parent, capture_output=True, text=True)
    if finished.returncode:
        raise ValueError(f"{program} ended with status {finished.returncode}: {finished.stderr}")


def games(program: Path, depth: int, first_seed: int) -> Generator[tuple[End, Timing], None, None]:
    """Games of rising numbers, from one process, with the time that it gives for each."""
    command = [program.resolve(), f"-d{depth}", "-i1000000", str(first_seed - _GAMES_TO_WARM_UP)]
    with subprocess.Popen(command, cwd=program.parent, stdout=subprocess.PIPE, text=True) as peer:
        try:
            played, result = 0, None
            for line in peer.stdout or ():
                if result and (speed := _SPEED.match(line)):
                    moves, played = int(speed[1]), played + 1
                    if played > _GAMES_TO_WARM_UP:
                        end = End(int(result[1]), int(result[2]), moves)
                        yield end, Timing(moves, moves / float(speed[2]))
                result = _RESULT.match(line)
        finally:
            peer.kill()
    raise ValueError(f"{program} ended, and printed no more games' results")


def depth_nearest(program: Path, milliseconds: float) -> int:
    """By the quickest of a few games. A depth takes some times as long as the last."""
    times = {}
    for depth in _DEPTHS:
        with contextlib.closing(games(program, depth, _GAMES_TO_WARM_UP + 1)) as played:
            sample = itertools.islice(played, _GAMES_FOR_A_TIME)
            times[depth] = min(timing.mean_ms for _, timing in sample)
        if times[depth] > milliseconds / 2:
            break
    return min(times, key=lambda depth: abs(math.log(times[depth] / milliseconds)))
