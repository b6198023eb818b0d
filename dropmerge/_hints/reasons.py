"""``explain``: the core's sentence on what a move does."""

from typing import Any

from dropmerge._base import inputs
from dropmerge._base.rules import Rules2048
from dropmerge._core import packing
from dropmerge._core.engine import ENGINE, check, ffi, lib


def explain(position: Any, move: object) -> str:
    rules = position.rules
    is_2048 = isinstance(rules, Rules2048)
    code = inputs.direction_code(move) if is_2048 else inputs.drop_code(move, rules.columns)
    text = ffi.new("char[]", lib.DM_MAX_EXPLANATION)
    packed = ffi.from_buffer("dm_position *", position._packed)
    status = lib.dm_explain(ENGINE, packing.c_rules(rules), packed, code, text, len(text))
    if status == lib.DM_REFUSED:
        raise ValueError(f"{inputs.quote(move)} cannot be played in this position")
    check(status)
    return str(ffi.string(text), "ascii")
