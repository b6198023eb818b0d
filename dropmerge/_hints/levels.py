"""Levels for values that the core's search did not make, such as a solution's."""

from typing import Any, Final

from dropmerge._base.types import Hint, MoveValues
from dropmerge._core import packing
from dropmerge._core.engine import ENGINE, ffi, lib

TOP_LEVEL: Final[int] = lib.DM_TOP_LEVEL


def as_level(position: Any, hint: Hint, level: int) -> Hint:
    """What a player of this level makes of the hint's values. Any level takes a sure win."""
    if level == TOP_LEVEL or (hint.unit == "chance" and _makes_larger_tile(position, hint)):
        return hint
    return blurred(
        position, hint, lib.dm_level_of(packing.c_rules(position.rules), level).blindness
    )


def _makes_larger_tile(position: Any, hint: Hint) -> bool:
    after, _ = position.afterstate(hint.move)
    return hint.values[hint.move] == 1 and after.max_tile > position.max_tile


def blurred(position: Any, hint: Hint, blindness: float) -> Hint:
    """The hint of a player who misses this share of the gap between the best move and the worst."""
    moves = packing.moves_by_code(position.rules)
    codes = {move: moves.index(move) for move in hint.values}
    core = ffi.new("dm_hint *", {"move": codes[hint.move]})
    for move, code in codes.items():
        core.legal_moves |= 1 << code
        core.values[code], core.risks[code] = hint.values[move], hint.risk[move]
    packed = ffi.from_buffer("dm_position *", position._packed)
    lib.dm_blur_hint(ENGINE, packing.c_rules(position.rules), packed, blindness, core)
    best = hint.values[hint.move]
    values = {
        move: best if core.values[code] == core.values[core.move] else hint.values[move]
        for move, code in codes.items()
    }
    return hint._replace(move=moves[core.move], values=MoveValues(values))
