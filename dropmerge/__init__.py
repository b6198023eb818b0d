"""2048 and Drop Merge: a fast engine and a strong hint.

>>> game = Game2048(size=3, seed=482137)
>>> while not game.is_over:
...     _ = game.play(game.hint().move)
"""

import importlib
from typing import TYPE_CHECKING

from dropmerge._base.types import DISCARD, Direction, Hint, Merge, Slide, Tile, Turn
from dropmerge._games.drop_merge import DropMerge
from dropmerge._games.game_2048 import Game2048
from dropmerge._games.position import Afterstate2048, DropAfterstate, DropPosition, Position2048

if TYPE_CHECKING:
    from dropmerge._analysis.measure import Evaluation, GameResult, evaluate
    from dropmerge._analysis.review import Review, ReviewedMove, review
    from dropmerge._formats.loading import load, loads
    from dropmerge._formats.typed import read_board, read_position, write_board
    from dropmerge._pictures import Picture

__all__ = [
    "DISCARD",
    "Afterstate2048",
    "Direction",
    "DropAfterstate",
    "DropMerge",
    "DropPosition",
    "Evaluation",
    "Game2048",
    "GameResult",
    "Hint",
    "Merge",
    "Picture",
    "Position2048",
    "Review",
    "ReviewedMove",
    "Slide",
    "Tile",
    "Turn",
    "evaluate",
    "load",
    "loads",
    "read_board",
    "read_position",
    "review",
    "write_board",
]

# Imported on first use, which keeps ``import dropmerge`` quick.
_LAZY = {
    "Evaluation": "_analysis.measure",
    "GameResult": "_analysis.measure",
    "Picture": "_pictures",
    "Review": "_analysis.review",
    "ReviewedMove": "_analysis.review",
    "evaluate": "_analysis.measure",
    "load": "_formats.loading",
    "loads": "_formats.loading",
    "read_board": "_formats.typed",
    "read_position": "_formats.typed",
    "review": "_analysis.review",
    "write_board": "_formats.typed",
}

if not TYPE_CHECKING:  # Or a type checker would accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_LAZY[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
