"""Writes the game on the screen to a file of its own."""

import itertools
from pathlib import Path

from dropmerge._apps.play.boards import Board, Game


def write(game: Game, folder: Path) -> Path:
    """Names the file after the game and its move, and never replaces another. Raises OSError."""
    board, text = Board.of(game), game.dumps().encode()
    stem = f"{board.game}-{board.columns}x{board.rows}-game-{game.seed}-move-{game.move_count}"
    names = itertools.chain([stem], (f"{stem}-{copy}" for copy in itertools.count(2)))
    paths = (folder / f"{name}.json" for name in names)
    path = next(path for path in paths if not path.exists() or _holds(path, text))
    game.save(path)
    return path


def _holds(path: Path, text: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(text) and path.read_bytes() == text
