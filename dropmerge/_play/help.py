"""The help screen's text. Each page fits 80×24."""

from dropmerge import Game2048
from dropmerge._play.boards import Game

_2048 = """\
A move slides every tile toward one wall. Two equal tiles that meet merge
into their double, which is added to your score. Then a 2 or a 4 appears.

Make a {target} tile to win, and play on for a higher score. The game is over
when nothing can move. Undo goes back up to 24 moves.

Arrows, W A S D   slide; or click the pad, or swipe across the board
Z                 undo
"""

_DROP = """\
Drop Now into a column. While it equals the tile beneath, the two merge
into their double, which is added to your score. A full column takes only
a tile equal to its top. You start with one Discard, and earn another for
each new largest tile from 64 up. There are three Undos a game. The game
is over when no column takes Now and no Discard is left.

A S D F G, 1 to 5   drop into that column; or click it
Left, Right         aim; Down, Enter or Space drops
X   discard Now                 Z   undo
T   today's daily, the same for everyone, or back to your own game
"""

_BOTH = """
H   hint                        B   choose the game and the board
N   new game                    #   play a game by its number
R   replay this game            V   review your moves
Q   quit: each board's game is saved after every move"""


def help_text(game: Game) -> str:
    return (_2048.format(target=game.target) if isinstance(game, Game2048) else _DROP) + _BOTH
