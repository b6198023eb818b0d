"""Random 4x4 games inside C, beside the same loop on the move tables of nneonneo/2048-ai."""

import ctypes
import os
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pytest

from dropmerge import Rules2048
from dropmerge._core.engine import ffi, lib
from dropmerge.rl._batch import Batch

GAMES = 20_000
ABREAST = 256


class Totals(ctypes.Structure):
    _fields_ = (("moves", ctypes.c_uint64), ("games", ctypes.c_uint64))


@pytest.fixture
def playouts(nneonneo_library, tmp_path):
    here, library = Path(__file__).parent, tmp_path / "playouts.so"
    sources = [here / "playouts.c", here.parent / "csrc" / "rules" / "shuffles.c"]
    compiler = shlex.split(os.environ.get("CC", "cc"))
    subprocess.run([*compiler, "-O3", "-shared", "-fPIC", *sources, "-o", library], check=True)
    built = ctypes.CDLL(os.fspath(library))
    for name in ("ours", "ours_abreast", "peers", "peers_abreast"):
        getattr(built, f"play_{name}").restype = Totals
    built.set_up(nneonneo_library.execute_move)
    return built


@pytest.fixture
def compare(race, target):
    def run(what, ours, theirs):
        our_length, their_length = (t.moves / t.games for t in (ours(GAMES), theirs(GAMES)))
        assert our_length == pytest.approx(their_length, rel=0.02)
        rates = race(lambda: ours(GAMES).moves, lambda: theirs(GAMES).moves)
        detail = "{:.0f}M against {:.0f}M moves/s".format(*(rate / 1e6 for rate in rates))
        target(what, rates[0] / rates[1], at_least=1.5, unit="×", detail=detail)

    return run


@pytest.mark.xfail(reason="each vector step waits for the one before it", strict=False)
def test_one_game_at_a_time(playouts, compare):
    compare("play-outs in C against nneonneo, singly", playouts.play_ours, playouts.play_peers)


def test_many_games_abreast(playouts, compare):
    batch = Batch(Rules2048(), ABREAST, max_refusals=0, max_steps=0, autoreset=True)
    everyone = np.ones(ABREAST, bool)
    batch.number(everyone, np.arange(ABREAST, dtype=np.uint32))
    batch.restart(everyone)
    pointers = [
        ctypes.c_void_p(int(ffi.cast("uintptr_t", pointer)))
        for pointer in (batch.core, ffi.addressof(lib, "dm_batch_step"))
    ]
    compare(
        f"play-outs in C against nneonneo, {ABREAST} abreast",
        lambda games: playouts.play_ours_abreast(games, *pointers),
        playouts.play_peers_abreast,
    )
