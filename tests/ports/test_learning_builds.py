"""The batch and the trainer do the same, to the bit, as plain C and on Arm."""

import numpy as np
import pytest

from dropmerge._core.engine import ENGINE, check, ffi, lend, lib
from tests.ports.tools import built, run

MOVES = 1500

# The game, the columns, the rows and the network.
LEARNERS = [
    (lib.DM_2048, 3, 3, 1),
    (lib.DM_2048, 3, 3, 3),
    (lib.DM_DROP_MERGE, 2, 3, 1),
    (lib.DM_DROP_MERGE, 2, 3, 2),
]


@pytest.fixture(params=["plain", "tinycc", "aarch64"])
def program(request):
    emulator = ["qemu-aarch64"] if request.param == "aarch64" else []
    return [*emulator, built(f"build/ports/{request.param}/learning")]


def trained_in_python(game, columns, rows, network):
    rules, header = ffi.new("dm_rules *"), ffi.new("dm_evaluator_header *")
    check(lib.dm_rules_init(rules, ffi.sizeof("dm_rules"), game, columns, rows))
    check(lib.dm_evaluator_header_init(header, rules, network))
    size, stats = lib.dm_learner_size(header), ffi.new("dm_play_stats *")
    learner, actor = lend(size), lend(lib.dm_actor_size(header))
    lib.dm_learner_init(header, learner)
    for key, progress in (1, 0.125), (2, 0.5):
        lib.dm_learn(ENGINE, header, learner, actor, key, MOVES, progress, stats)
    return [stats.games, np.frombuffer(ffi.buffer(learner, size), np.uint32).sum(dtype=np.uint64)]


def test_a_batch_plays_as_single_games_do(program):
    assert run(*program, "batch").stderr == ""


@pytest.mark.parametrize("learner", LEARNERS, ids=str)
def test_training_learns_what_it_does_in_python(program, learner):
    games, total = map(int, run(*program, *learner, MOVES).stdout.split())
    assert games > 0
    assert [games, total] == trained_in_python(*learner)
