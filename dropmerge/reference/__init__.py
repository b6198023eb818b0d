"""The rules of both games and a plain expectimax, in Python written for reading.

Nothing here calls the C engine, and the tests hold the two to the same behaviour. The classes have
the engine's names for the rules, but no hint and no saves, and they check their input less.
"""

from dropmerge.reference._draws import draw, pick
from dropmerge.reference._drop_merge import DropMerge
from dropmerge.reference._expectimax import expectimax
from dropmerge.reference._game2048 import Game2048

__all__ = ["DropMerge", "Game2048", "draw", "expectimax", "pick"]
