"""Options that several subcommands take, and what they turn into.

Only the spelling is checked here. The library knows which sizes, seeds and limits are allowed.
"""

import argparse
import functools
import math
import os
import re
from collections.abc import Callable
from typing import Any

from dropmerge import DropMerge, Game2048

_GAME_NAMES = {"2048": "2048", "drop": "drop", "dropmerge": "drop", "drop-merge": "drop"}
_HINT_OPTIONS = ("depth", "nodes", "time", "threads", "evaluator")


def add_game(parser: argparse.ArgumentParser, *, optional: bool = False) -> None:
    """Add GAME, as ``"2048"`` or ``"drop"`` (None if left out), and --size."""
    parser.add_argument(
        "game", metavar="GAME", type=game_name, nargs="?" if optional else None, help="2048 or drop"
    )
    parser.add_argument(
        "--size",
        type=board_size,
        help="3, 4 or 5 for 2048 (default: 4); columns by rows for Drop Merge (default: 4x6)",
    )


def add_seed(
    parser: argparse.ArgumentParser, help: str = "the game's number (default: a random one)"
) -> None:
    parser.add_argument("--seed", type=whole_number, metavar="N", help=help)


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="report as JSON")


def add_hint_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that ``hint_options`` reads."""
    group = parser.add_argument_group(
        "the hint", "With no limit it does a fixed amount of work. Of several, the first ends it."
    )
    group.add_argument("--depth", type=count, metavar="N", help="look N moves ahead")
    group.add_argument("--nodes", type=count, metavar="N", help="search about N positions a move")
    group.add_argument("--time", type=seconds, metavar="SECONDS", help="think this long a move")
    group.add_argument("--threads", type=count, metavar="N", help="search on N threads")
    group.add_argument(
        "--evaluator", metavar="NAME", help="trained, compact, exact (3x3), or an evaluator's file"
    )


def hint_options(args: argparse.Namespace) -> dict[str, Any]:
    """The keyword arguments for ``hint`` that the user gave."""
    return {name: value for name in _HINT_OPTIONS if (value := getattr(args, name)) is not None}


def game_factory(game: str, size: tuple[int, ...] | None) -> Callable[..., Game2048 | DropMerge]:
    """A picklable function from ``seed=`` to a new game, given GAME and --size."""
    if size is None:
        return Game2048 if game == "2048" else DropMerge
    typed = "x".join(map(str, size))
    if game == "2048":
        if size[0] != size[-1]:
            raise ValueError(f"--size {typed}: a 2048 board is square, such as 4 or 4x4")
        return functools.partial(Game2048, size=size[0])
    if len(size) != 2:
        raise ValueError(f"--size {typed}: Drop Merge takes columns by rows, such as 4x6")
    return functools.partial(DropMerge, columns=size[0], rows=size[1])


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def game_name(text: str) -> str:
    if text.lower() not in _GAME_NAMES:
        raise argparse.ArgumentTypeError(f"{text!r} is not a game: choose 2048 or drop")
    return _GAME_NAMES[text.lower()]


def board_size(text: str) -> tuple[int, ...]:
    """``"4"`` gives ``(4,)`` and ``"4x6"`` gives ``(4, 6)``."""
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX×]\s*(\d{1,9})\s*)?", text)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 4, 4x4 or 4x6")
    return tuple(int(side) for side in match.groups() if side)


def whole_number(text: str) -> int:
    """An integer, which may have its thousands marked as our own reports mark them."""
    grouped = re.fullmatch(r"\d{1,3}(,\d{3})+", text.strip())
    try:
        return int(text.replace(",", "") if grouped else text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number") from None


def count(text: str) -> int:
    number = whole_number(text)
    if number < 1:
        raise argparse.ArgumentTypeError(f"must be 1 or more, not {text!r}")
    return number


def seconds(text: str) -> float:
    try:
        duration = float(text)
    except ValueError:
        duration = math.nan
    if not 0 < duration < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
    return duration
