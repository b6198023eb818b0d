"""Reads the seed and the options of ``reset``. Nothing changes until all of them have passed."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from dropmerge._base import inputs
from dropmerge._base.inputs import quote
from dropmerge._base.rules import Rules2048, board_name
from dropmerge._core.engine import lib
from dropmerge._games.game import Game
from dropmerge._games.position import DropPosition, Position2048
from dropmerge.rl._batch import Batch
from dropmerge.rl._observations import Flags, Ranks, first_fault, observe, read_ranks, shape_of

START_OPTIONS = ("position", "observation")

_HAS_POSITION = (Game, Position2048, DropPosition)


def read_options(options: object, known: Sequence[str]) -> Mapping[str, object]:
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise TypeError(f"options must be a dict, not {quote(options)}")
    for name in options:
        if name not in known:
            raise ValueError(f"{quote(name)} is not an option of reset: use {_either(known)}")
    return options


def _either(names: Sequence[str]) -> str:
    return f"{', '.join(map(repr, names[:-1]))} or {names[-1]!r}"


def read_seed(seed: object) -> int | None:
    return None if seed is None else inputs.integer_in("seed", seed, 0)


def consecutive(first: int, count: int) -> NDArray[np.uint32]:
    return np.arange(count, dtype=np.uint32) + np.uint32(first & inputs.MAX_SEED)


def read_seed_list(seeds: Iterable[object], count: int) -> tuple[Flags, NDArray[np.uint32]]:
    """Which games have a seed, and their numbers."""
    given = [read_seed(seed) for seed in seeds]
    if len(given) != count:
        raise ValueError(f"a list of seeds needs one for each of {count} games, not {len(given)}")
    return (
        np.array([seed is not None for seed in given]),
        np.array([(seed or 0) & inputs.MAX_SEED for seed in given], np.uint32),
    )


def read_reset_mask(mask: object, count: int) -> Flags:
    chosen = np.asarray(mask)
    if chosen.dtype != np.bool_:
        raise TypeError(f"reset_mask must be an array of bools, not {quote(mask)}")
    if chosen.shape != (count,):
        raise ValueError(f"reset_mask must have shape ({count},), not {chosen.shape}")
    return np.ascontiguousarray(chosen)


def read_starts(batch: Batch, options: Mapping[str, object], chosen: Flags) -> Ranks | None:
    """An observation for each game to start from, if one is given. Only the chosen are checked."""
    given = [name for name in START_OPTIONS if options.get(name) is not None]
    if not given:
        return None
    if len(given) > 1:
        raise ValueError(f"reset takes {_either(given)}, not both")
    name = given[0]
    starts = (_observe_positions if name == "position" else _read_ranks)(batch, options[name])
    if len(starts) not in (1, batch.count):
        each = f", or one for each of {batch.count} games" if batch.count > 1 else ""
        raise ValueError(f"reset needs one {name}{each}, not {len(starts)}")
    if len(starts) == 1:
        _check_starts(batch, starts, name, None)
        return np.repeat(starts, batch.count, axis=0)
    _check_starts(batch, starts[chosen], name, np.flatnonzero(chosen))
    return starts


def _observe_positions(batch: Batch, given: object) -> Ranks:
    positions = list(given) if isinstance(given, Sequence | np.ndarray) else [given]
    rules = batch.rules
    starts = np.empty((len(positions), *shape_of(rules)), np.uint8)
    for position, start in zip(positions, starts, strict=True):
        if not isinstance(position, _HAS_POSITION):
            is_2048 = isinstance(rules, Rules2048)
            maker = "Game2048.from_board" if is_2048 else "DropMerge.from_stacks"
            raise TypeError(
                f"position must be a game or a game's position, such as {maker}(...), "
                f"not {quote(given if len(starts) == 1 else position)}"
            )
        its_board = board_name(position._variant.rules)
        if its_board != board_name(rules):
            raise ValueError(
                f"the position is of {its_board}, but this environment plays {board_name(rules)}"
            )
        observe(rules, position._packed, start)
    return starts


def _read_ranks(batch: Batch, given: object) -> Ranks:
    ranks, shape = read_ranks(batch.rules, given), shape_of(batch.rules)
    if ranks.ndim > len(shape) + 1:
        raise ValueError(f"an observation has shape {shape}, not {ranks.shape}")
    return ranks.reshape(-1, *shape)


def _check_starts(batch: Batch, starts: Ranks, name: str, games: NDArray[np.intp] | None) -> None:
    status, culprit = first_fault(batch.rules, starts, as_starts=True)
    if status == lib.DM_OK:
        return
    which = f"the {name}" if games is None else f"{name} {games[culprit]}"
    if status == lib.DM_REFUSED:
        raise ValueError(f"an episode cannot start from {which}: it has no legal move")
    needs = "it must total less than 2^31"
    if not isinstance(batch.rules, Rules2048):
        needs += f", and have Now, Next, at most {inputs.MAX_DISCARDS} Discards and no gaps"
    raise ValueError(f"an episode cannot start from {which}: {needs}")
