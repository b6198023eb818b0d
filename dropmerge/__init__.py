"""2048 and Drop Merge: a fast engine and a strong hint.

>>> game = Game2048(size=3, seed=482137)
>>> while not game.is_over:
...     _ = game.play(game.hint().move)
"""

import importlib
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from dropmerge._analysis.measure import Evaluation, GameResult, evaluate
    from dropmerge._analysis.review import Review, ReviewedMove, review
    from dropmerge._base.rules import DropRules, Rules2048
    from dropmerge._base.types import DISCARD, Direction, Hint, Merge, MoveValues, Slide, Tile, Turn
    from dropmerge._formats.loading import load, loads
    from dropmerge._formats.typed import read_board, read_position, write_board
    from dropmerge._games.drop_merge import DropMerge
    from dropmerge._games.game_2048 import Game2048
    from dropmerge._games.position import Afterstate2048, DropAfterstate, DropPosition, Position2048
    from dropmerge._hints.evaluators import Evaluator
    from dropmerge._hints.exact import Solution, solve
    from dropmerge._pictures import Picture
    from dropmerge._training.session import CurvePoint, Training, train

__all__ = [
    "DISCARD",
    "Afterstate2048",
    "CurvePoint",
    "Direction",
    "DropAfterstate",
    "DropMerge",
    "DropPosition",
    "DropRules",
    "Evaluation",
    "Evaluator",
    "Game2048",
    "GameResult",
    "Hint",
    "Merge",
    "MoveValues",
    "Picture",
    "Position2048",
    "Review",
    "ReviewedMove",
    "Rules2048",
    "Slide",
    "Solution",
    "Tile",
    "Training",
    "Turn",
    "evaluate",
    "load",
    "loads",
    "read_board",
    "read_position",
    "review",
    "solve",
    "train",
    "write_board",
]

# Each name is imported on first use. That keeps the import quick, and lets ``dropmerge.reference``
# work where no C has been built.
_LAZY = {
    "Afterstate2048": "_games.position",
    "CurvePoint": "_training.session",
    "DISCARD": "_base.types",
    "Direction": "_base.types",
    "DropAfterstate": "_games.position",
    "DropMerge": "_games.drop_merge",
    "DropPosition": "_games.position",
    "DropRules": "_base.rules",
    "Evaluation": "_analysis.measure",
    "Evaluator": "_hints.evaluators",
    "Game2048": "_games.game_2048",
    "GameResult": "_analysis.measure",
    "Hint": "_base.types",
    "Merge": "_base.types",
    "MoveValues": "_base.types",
    "Picture": "_pictures",
    "Position2048": "_games.position",
    "Review": "_analysis.review",
    "ReviewedMove": "_analysis.review",
    "Rules2048": "_base.rules",
    "Slide": "_base.types",
    "Solution": "_hints.exact",
    "Tile": "_base.types",
    "Training": "_training.session",
    "Turn": "_base.types",
    "evaluate": "_analysis.measure",
    "load": "_formats.loading",
    "loads": "_formats.loading",
    "read_board": "_formats.typed",
    "read_position": "_formats.typed",
    "review": "_analysis.review",
    "solve": "_hints.exact",
    "train": "_training.session",
    "write_board": "_formats.typed",
}

if not TYPE_CHECKING:  # Or a type checker would accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = getattr(importlib.import_module(f"{__name__}.{_LAZY[name]}"), name)
        globals()[name] = value
        return value

    def __dir__() -> list[str]:
        return __all__
