"""The core's learner for one board."""

from dropmerge._base.rules import Rules, board_and_odds, full_name
from dropmerge._core import packing
from dropmerge._core.engine import ENGINE, CData, ffi, lend, lib
from dropmerge._training.teachers import Teachers


class Learner:
    def __init__(self, rules: Rules) -> None:
        self.rules = board_and_odds(rules)
        self.start(lib.dm_newest_network(packing.c_rules(self.rules)))

    def start(self, network: int) -> None:
        """Forget all, and learn the network that evaluator files know by this number."""
        self.network = network
        self._header = ffi.new("dm_evaluator_header *")
        core = packing.c_rules(self.rules)
        if lib.dm_evaluator_header_init(self._header, core, network) != lib.DM_OK:
            raise ValueError(
                f"no network can be trained for {full_name(self.rules)}: in 2048 they are made "
                "for 3x3, 4x4 and 5x5, and the compact evaluator serves every other board"
            )
        self.board = bytes([core.game, core.columns, core.rows])  # As a checkpoint stores it
        self._size = lib.dm_learner_size(self._header)
        self._memory = lend(self._size)
        lib.dm_learner_init(self._header, self._memory)

    @property
    def state(self) -> memoryview:
        """All that has been learnt, to be read or overwritten while no thread learns."""
        return memoryview(ffi.buffer(self._memory, self._size))

    @property
    def learns_from_teachers(self) -> bool:
        return bool(lib.dm_learns_from_teachers(self._header))

    def new_actor(self, teachers: Teachers | None = None) -> CData:
        """The caller keeps ``teachers`` for as long as the actor."""
        actor = lend(lib.dm_actor_size(self._header))
        if teachers:
            lib.dm_actor_teach(self._header, actor, teachers.core)
        return actor

    def learn(self, actor: CData, key: int, moves: int, progress: float) -> CData:
        """Play and learn without the GIL, and return the ``dm_play_stats``."""
        stats = ffi.new("dm_play_stats *")
        lib.dm_learn(ENGINE, self._header, self._memory, actor, key % 2**32, moves, progress, stats)
        return stats

    def evaluator_file(self, command: str) -> bytes:
        weights = ffi.new("int16_t[]", self._header.weight_count)
        lib.dm_learner_export(self._header, self._memory, weights)
        text = command.encode(errors="replace")
        length = lib.dm_evaluator_write(self._header, weights, text, len(text), ffi.NULL, 0)
        file = ffi.new("char[]", length)
        lib.dm_evaluator_write(self._header, weights, text, len(text), file, length)
        return bytes(ffi.buffer(file))
