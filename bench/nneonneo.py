"""nneonneo/2048-ai, loaded from a library that was built elsewhere, and timed beside our hint."""

import contextlib
import ctypes
import itertools
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dropmerge import Game2048, Position2048

_LARGEST_TILE = 32768


def load(path: Path) -> ctypes.CDLL:
    peer = ctypes.CDLL(os.fspath(path.resolve()))
    peer.init_tables()
    peer.find_best_move.argtypes = [ctypes.c_uint64]
    return peer


def early_to_late(count: int, **hint_options: Any) -> list[Position2048]:
    """Positions at even steps through one of our games, for as long as the peer can hold it."""
    game, positions = Game2048(seed=1_000_000), []
    while not game.is_over and game.max_tile <= _LARGEST_TILE:
        positions.append(game.position)
        game.play(game.hint(**hint_options).move)
    return [positions[(2 * step + 1) * len(positions) // (2 * count)] for step in range(count)]


def time_hints(
    peer: ctypes.CDLL, positions: list[Position2048], **hint_options: Any
) -> tuple[float, float]:
    """The mean processor seconds of our hint and of the peer's.

    Ours go first, one after another: in play no other program's search comes between two hints.
    """
    boards = [_nibbles(position) for position in positions]
    started = time.thread_time()
    for position in positions:
        position.hint(**hint_options)
    ours = time.thread_time() - started
    with _silenced():
        started = time.thread_time()
        moves = [peer.find_best_move(board) for board in boards]
        theirs = time.thread_time() - started
    if min(moves) < 0:
        raise ValueError("the peer found no move in a position that has one")
    return ours / len(positions), theirs / len(positions)


def _nibbles(position: Position2048) -> int:
    tiles = itertools.chain(*position.board)
    return sum((tile.bit_length() - 1) << 4 * cell for cell, tile in enumerate(tiles) if tile)


@contextlib.contextmanager
def _silenced() -> Iterator[None]:
    """The peer prints every board that it searches."""
    output = os.dup(1)
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 1)
    try:
        yield
    finally:
        ctypes.CDLL(None).fflush(None)
        os.dup2(output, 1)
        os.close(output)
