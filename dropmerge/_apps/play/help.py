"""The help screen's text. Each page fits 80×24."""

from dropmerge import Game2048
from dropmerge._apps.play.boards import Game

KEYS = r"(?m)(?:^  |(?<=^.{40})(?<=  ))\S+(?: \S+)*(?=  )"
"""Finds the keys in a page: each begins a column, and two spaces end it."""

_2048 = """\
A move slides every tile toward one wall. Two equal tiles that meet merge \
into their double, which is added to your score. Then a 2 or, {fours}% of the time, a 4 \
appears.

Make a {target} tile to win, and play on for a higher score. The game is over \
when nothing can move. {undos}

  Arrows, W A S D  slide; or click the pad, or swipe across the board

"""

_DROP = """\
Drop Now into a column. While it equals the tile beneath, the two merge \
into their double, which is added to your score. A full column takes only \
a tile equal to its top. You start with {discards}, and earn one for \
each new largest tile from 64 up. {undos} A {target} wins. The game \
is over when no column takes Now and no Discard is left.

  A S D F G, 1 to 5   drop into that column; or click it
  Left, Right         aim
  Down, Enter, Space  drop where you aim

  X  discard Now                        T  to today's daily, and back
"""

_BOTH = """\
  Z  undo                               B  choose the game and the board
  H  hint                               #  play a game by its number
  N  new game                           V  review your moves
  R  replay this game                   O  write this game to a file
  Q  quit; every move is saved"""


def help_text(game: Game) -> str:
    count = game.rules.undos
    undos = "Undo goes back up to 24 moves."
    if count is not None:
        undos = f"A game has {_counted(count, 'Undo')}."
    if isinstance(game, Game2048):
        return _2048.format(target=game.target, undos=undos, fours=game.rules.fours) + _BOTH
    discards = _counted(game.rules.discards, "Discard")
    return _DROP.format(target=game.target, undos=undos, discards=discards) + _BOTH


def _counted(count: int, noun: str) -> str:
    return f"one {noun}" if count == 1 else f"{count or 'no'} {noun}s"
