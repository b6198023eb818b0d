"""The core's learner for one board."""

from dropmerge._core.engine import ENGINE, CData, ffi, lend, lib


class Learner:
    """``board`` is the game, the columns and the rows, as a packed position starts."""

    def __init__(self, board: bytes) -> None:
        self.board = board
        self._header = ffi.new("dm_evaluator_header *")
        rules = ffi.new("dm_rules *")
        lib.dm_rules_init(rules, ffi.sizeof("dm_rules"), *board)
        lib.dm_evaluator_header_init(self._header, rules, 1)
        self._size = lib.dm_learner_size(self._header)
        self._memory = lend(self._size)
        lib.dm_learner_init(self._header, self._memory)

    @property
    def state(self) -> memoryview:
        """All that has been learnt, to be read or overwritten while no thread learns."""
        return memoryview(ffi.buffer(self._memory, self._size))

    def new_lane(self) -> CData:
        return lend(lib.dm_actor_size(self._header))

    def learn(self, lane: CData, key: int, moves: int, progress: float) -> CData:
        """Play and learn without the GIL, and return the ``dm_play_stats``."""
        lesson = ffi.new("dm_play_stats *")
        lib.dm_learn(ENGINE, self._header, self._memory, lane, key % 2**32, moves, progress, lesson)
        return lesson

    def evaluator_file(self, command: str) -> bytes:
        weights = ffi.new("int16_t[]", self._header.weight_count)
        lib.dm_learner_export(self._header, self._memory, weights)
        text = command.encode(errors="replace")
        length = lib.dm_evaluator_write(self._header, weights, text, len(text), ffi.NULL, 0)
        file = ffi.new("char[]", length)
        lib.dm_evaluator_write(self._header, weights, text, len(text), file, length)
        return bytes(ffi.buffer(file))
