"""A game of the core, with its start and its log. Each call on it is atomic."""

import datetime
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar

from dropmerge._base.rules import Rules
from dropmerge._base.types import Cell, MaybeNone, Merge, Move, Slide, Tile, Turn
from dropmerge._core import log, packing
from dropmerge._core.bases import chosen
from dropmerge._core.engine import CData, check, ffi, lib
from dropmerge._core.packing import VALUES
from dropmerge._core.variant import Variant

P = TypeVar("P")

_SLIDES = ffi.typeof(f"dm_slide[{lib.DM_MAX_SLIDES}]")
_MERGES = ffi.typeof(f"dm_tile[{lib.DM_MAX_MERGES}]")


class Start(NamedTuple):
    """How a game began, apart from its number."""

    packed: bytes | None = None  # None for the opening that the seed deals
    score: int = 0
    day: datetime.date | None = None


OPENING = Start()


def daily_seed(rules: Rules, day: datetime.date) -> int:
    seed = ffi.new("uint32_t *")
    check(lib.dm_daily_seed(rules.columns, rules.rows, day.year, day.month, day.day, seed))
    return int(seed[0])


class LoggedGame(chosen.Game[P]):
    # In one class: apart, Python 3.10 would refuse a class that derives from two subclasses.
    __slots__ = ("__weakref__", "_start")
    _start: Start

    def _begin(self, variant: Variant, seed: int, start: Start = OPENING) -> None:
        position = start.packed or ffi.NULL
        status = lib.dm_py_game_start(
            self._adopt(variant), variant.core, seed, position, start.score
        )
        if status:
            raise ValueError(
                "a game cannot start from this position: it must total less than 2^31, with a "
                "score below 2^53"
            )
        self._start = start

    def _become(self, model: "LoggedGame[Any]") -> None:
        self._copy_core(model)
        self._start = model._start

    def _snapshot(self) -> "LoggedGame[P]":
        """A copy that no other thread can change, and that runs no code of a subclass."""
        still: LoggedGame[P] = LoggedGame()
        still._become(self)
        return still

    def _field(self, field: int) -> int:
        value: int = lib.dm_py_game_field(self._core_handle, field)
        return value

    @property
    def undos_left(self) -> int:
        """The Undos not yet spent; with no limit on them, the steps that can be taken back now."""
        return self._field(lib.DM_PY_UNDOS_LEFT)

    @property
    def _undo_steps(self) -> int:
        """How many times in a row ``undo`` would succeed."""
        return self._field(lib.DM_PY_UNDO_STEPS)

    @property
    def is_as_dealt(self) -> bool:
        """Whether it began at its number's opening, and no edit or tile given by hand stands."""
        return bool(self._field(lib.DM_PY_IS_AS_DEALT))

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves that stand, without undone ones."""
        return tuple(map(self._moves_by_code.__getitem__, log.move_codes(self._log())))

    @property
    def last_turn(self) -> Turn | MaybeNone:
        """What the last move did: enough to animate it. None at the start, and after an edit."""
        slides, merges = ffi.new(_SLIDES), ffi.new(_MERGES)
        turn = ffi.new("dm_turn_report *")
        turn.size = ffi.sizeof("dm_turn_report")
        turn.slides, turn.slide_capacity = slides, len(slides)
        turn.merges, turn.merge_capacity = merges, len(merges)
        if lib.dm_py_game_last_turn(self._core_handle, turn) != lib.DM_OK:
            return None
        new_cell = _cell(turn.new_tile.cell)
        return Turn(
            self._moves_by_code[turn.move],
            turn.points,
            tuple(
                Slide(_cell(slide.source), _cell(slide.target), VALUES[slide.rank])
                for slide in slides[0 : turn.slide_count]
            ),
            tuple(
                Merge(_cell(merge.cell), VALUES[merge.rank])
                for merge in merges[0 : turn.merge_count]
            ),
            Tile(None if new_cell == (-1, -1) else new_cell, VALUES[turn.new_tile.rank]),
            turn.earned_discard,
        )

    def restart(self) -> None:
        """Go back to the start of this same game, with all its Undos and none of its edits."""
        lib.dm_py_game_restart(self._core_handle)

    @property
    def _moves_by_code(self) -> tuple[Move, ...]:
        return packing.moves_by_code(self._variant.rules)

    def _log(self) -> bytes:
        room = 0
        while True:  # Another thread may lengthen the log between two calls.
            buffer = ffi.new("char[]", room)
            if (length := lib.dm_py_game_log(self._core_handle, buffer, room)) <= room:
                return bytes(ffi.unpack(buffer, length))
            room = length

    def _take_step(self, step: bytes) -> int:
        """Play one step of a log, and return the ``dm_status``."""
        status: int = lib.dm_py_game_step(self._core_handle, step, len(step))
        if status == lib.DM_ERROR_MEMORY:
            raise MemoryError
        return status

    def _edit(self, packed: bytes) -> bool:
        """False if the position is the present one, which makes no step."""
        status = self._take_step(log.edit_step(packed))
        if status == lib.DM_REFUSED:
            return False
        check(status)
        return True

    def _replay(self, steps: bytes) -> int:
        """Play a log. Returns how many of its bytes stand: all, unless a step fails."""
        played: int = lib.dm_py_game_replay(self._core_handle, steps, len(steps))
        return played

    def _limit_undos(self, undos_left: int, undo_steps: int) -> None:
        lib.dm_py_game_limit_undos(self._core_handle, undos_left, undo_steps)

    def _steps(self) -> Iterator[tuple[P, Move | None, P]]:
        """Each move, or None for an edit, between the positions before and after it."""
        replay = self._snapshot()
        steps = replay._log()
        replay.restart()
        for step in log.steps_of(steps):
            before = replay.position
            replay._take_step(step)
            move = None if step[0] == log.EDIT else self._moves_by_code[step[0]]
            yield before, move, replay.position


def _cell(cell: CData) -> Cell:
    return cell.row, cell.column
