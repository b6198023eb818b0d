"""Options that several subcommands take, and what they turn into.

Only the spelling is checked here. The library knows which sizes, seeds and limits are allowed.
"""

import argparse
import functools
import math
import re
from collections.abc import Callable, Container
from typing import Any

from dropmerge import DropMerge, DropRules, Game2048, Rules2048
from dropmerge._base import inputs
from dropmerge._base.rules import Rules
from dropmerge._base.threads import usable_cores as usable_cores

_GAME_NAMES = {"2048": "2048", "drop": "drop", "dropmerge": "drop", "drop-merge": "drop"}
_RULE_OPTIONS = {"fours": "fours", "undos": "undos", "discards": "discards", "win_at": "target"}
_HINT_OPTIONS = ("depth", "nodes", "time", "threads", "evaluator", "target", "level")


def add_game(parser: argparse.ArgumentParser) -> None:
    """Add GAME, as ``"2048"`` or ``"drop"``, and --size."""
    parser.add_argument("game", metavar="GAME", type=game_name, help="2048 or drop")
    add_size(parser)


def add_size(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--size",
        type=board_size,
        help="columns by rows, from 2x2 to 8x8, or the side of a square 2048 board "
        "(default: 4x4 for 2048, 4x6 for Drop Merge)",
    )


def add_rules(parser: argparse.ArgumentParser, *, only: Container[str] = _RULE_OPTIONS) -> None:
    """Add the house rules that ``rules_of`` reads. One that is left out is not in the arguments."""
    group = parser.add_argument_group("house rules", argument_default=argparse.SUPPRESS)

    def add(name: str, read: Callable[[str], object], metavar: str, help: str) -> None:
        if name in only:
            group.add_argument(f"--{name.replace('_', '-')}", type=read, metavar=metavar, help=help)

    add("fours", _percentage, "PERCENT", "2048: the share of new tiles that are a 4 (default: 10)")
    add(
        "undos",
        _undos,
        "N",
        "Undos a game, or 'unlimited' (default: unlimited in 2048, 3 in Drop Merge)",
    )
    add("discards", whole_number, "N", "Drop Merge: Discards at the start (default: 1)")
    add(
        "win_at",
        whole_number,
        "TILE",
        "the tile that wins (default: one for the board, 2048 on the usual ones)",
    )


def add_seed(
    parser: argparse.ArgumentParser, help: str = "the game's number (default: a random one)"
) -> None:
    parser.add_argument("--seed", type=whole_number, metavar="N", help=help)


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="report as JSON")


def add_hint_options(
    parser: argparse.ArgumentParser, *, levels: bool = True, target: bool = False
) -> None:
    """Add the options that ``hint_options`` reads."""
    group = parser.add_argument_group(
        "the hint", "With no limit it does a fixed amount of work. Of several, the first ends it."
    )
    group.add_argument("--depth", type=count, metavar="N", help="look N moves ahead")
    group.add_argument("--nodes", type=count, metavar="N", help="search about N positions a move")
    group.add_argument("--time", type=seconds, metavar="SECONDS", help="think this long a move")
    if levels:
        group.add_argument(
            "--level", type=count, metavar="N", help="in place of those, play as level 1 to 10 does"
        )
    group.add_argument("--threads", type=count, metavar="N", help="search on N threads")
    group.add_argument(
        "--evaluator", metavar="NAME", help="trained, compact, exact, or an evaluator's file"
    )
    if target:
        group.add_argument(
            "--target", type=whole_number, metavar="TILE", help="play for the chance of this tile"
        )


def hint_options(args: argparse.Namespace) -> dict[str, Any]:
    """The keyword arguments for ``hint`` that the user gave."""
    return {name: value for name in _HINT_OPTIONS if (value := vars(args).get(name)) is not None}


def playing_on(state: Any, hint_options: dict[str, Any]) -> dict[str, Any]:
    """The options for a game or a position: for the whole game, once the target stands."""
    if hint_options.get("target") and state.max_tile >= hint_options["target"]:
        hint_options = hint_options | {"target": None}
        if hint_options.get("evaluator") == "exact":  # It was solved for the target alone.
            hint_options["evaluator"] = None
    return hint_options


def hint_playing_on(state: Any, hint_options: dict[str, Any]) -> Any:
    return state.hint(**playing_on(state, hint_options))


def house_rules(args: argparse.Namespace) -> dict[str, Any]:
    """The keyword arguments for the rules that the user gave."""
    return {rule: getattr(args, name) for name, rule in _RULE_OPTIONS.items() if name in args}


def rules_of(game: str, args: argparse.Namespace) -> Rules:
    """The rules that GAME, --size and any house rules name."""
    size, settings = list(args.size or ()), house_rules(args)
    if game == "2048":
        if "discards" in settings:
            raise ValueError("--discards is a rule of Drop Merge, not of 2048")
        sides = [inputs.side("--size", size[0])] * 2 if len(size) == 1 else size
    else:
        if "fours" in settings:
            raise ValueError("--fours is a rule of 2048, not of Drop Merge")
        if len(size) == 1:
            raise ValueError(f"--size {size[0]}: Drop Merge takes columns by rows, such as 4x6")
        sides = size
    try:
        return (Rules2048 if game == "2048" else DropRules)(*sides, **settings)
    except ValueError as error:  # On the command line, --target is the hint's.
        raise ValueError(re.sub("^target", "--win-at", str(error))) from None


def game_factory(rules: Rules) -> Callable[..., Game2048 | DropMerge]:
    """A picklable function from ``seed=`` to a new game."""
    if isinstance(rules, Rules2048):
        return functools.partial(Game2048, rules=rules)
    return functools.partial(DropMerge, rules=rules)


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


def _percentage(text: str) -> int:
    return whole_number(text.removesuffix("%"))


def _undos(text: str) -> int | None:
    return None if text.lower() in ("unlimited", "none") else whole_number(text)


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
