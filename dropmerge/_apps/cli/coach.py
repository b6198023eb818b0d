"""``hint --follow``: keeps step with a game that is played elsewhere, and advises on each move."""

import re
import sys
from collections.abc import Callable
from typing import Any

from dropmerge import DISCARD, Direction, DropMerge, Game2048
from dropmerge._apps.cli import advice, options, output, sources
from dropmerge._base import files, inputs
from dropmerge._base.types import Move
from dropmerge._base.words import move_in_words
from dropmerge._formats.typed import cells, tokens

AnyGame = Game2048 | DropMerge

_HELP_2048 = """Play the move, then type the new tile:
  b3        a 2 came in column b, row 3
  b3 4      a 4 came there
  left b3   you played left instead"""
_HELP_DROP = """Play the move, then type the new Next:
  8         an 8 came
  2 8       you played column 2 instead, counting from 0
  discard 8 you discarded instead"""
_HELP_BOTH = """  undo      take back your last entry
  board ... type the whole position afresh
  quit"""

_DIRECTIONS = "|".join(direction.name.lower() for direction in Direction)
_SPAWN = re.compile(
    rf"(?:(?P<move>{_DIRECTIONS}|[urdl]) )?(?:(?P<before>\d+) (?:at |in |on )?)?"
    r"(?P<column>[a-z]) ?(?P<row>\d)(?: (?P<after>\d+))?",
    re.ASCII,
)
_DEAL = re.compile(rf"(?:(?:column )?(?P<move>\d|{DISCARD}|x) )?(?P<tile>\S+)", re.ASCII)


def follow(
    game: AnyGame,
    read: Callable[[str], AnyGame],
    hint_options: dict[str, Any],
    *,
    save: str | None,
    as_json: bool,
) -> None:
    coached = Coached(game)
    given = advice.ask(game, hint_options, as_json=as_json)
    advice.show(game, given, as_json=as_json, labelled=True)
    if not as_json:
        print(f"\n{_help(game)}")
    while (entry := _ask()) not in ("quit", "q", "exit"):
        try:
            if entry in ("", "help", "?"):
                print(_help(coached.game), file=sys.stderr)
                continue
            done = coached.obey(entry, given.hint.move if given else None, read)
        except ValueError as error:
            print(output.printable(str(error)), file=sys.stderr)
            continue
        given = advice.ask(
            coached.game, options.playing_on(coached.game, hint_options), as_json=as_json
        )
        if not as_json:
            print(f"\n{done}\n")
        advice.show(coached.game, given, as_json=as_json, labelled=True)
        if save is not None:
            _save(coached.game, save)


def _help(game: AnyGame) -> str:
    return f"{_HELP_2048 if isinstance(game, Game2048) else _HELP_DROP}\n{_HELP_BOTH}"


def _ask() -> str:
    """The next entry in lower case. The end of the input counts as ``quit``."""
    sys.stdout.flush()
    if sys.stdin and sys.stdin.isatty():
        print("\n> ", end="", file=sys.stderr, flush=True)
    line = sources.next_line(files.BOARD_LIMIT)
    return line.decode("utf-8-sig", errors="replace").strip().lower() if line else "quit"


def _words_of(entry: str) -> list[str]:
    """Commas part words, but not the thousands of a tile."""
    word = rf"(?:{cells.NUMBER})(?![^\s,])|[^\s,]+"
    return [each.replace(" ", "") for each in re.findall(word, tokens.plain(entry))]


def _save(game: AnyGame, path: str) -> None:
    """A full disk must not end the game: the next move tries again."""
    try:
        game.save(path)
    except OSError as error:
        print(output.printable(f"not saved: {path}: {error.strerror}"), file=sys.stderr)


class Coached:
    """A game in which any entry can be taken back, as a slip in typing is no Undo of the rules."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self._first = game.copy()
        self._entries: list[Callable[[], object]] = []

    def obey(self, entry: str, advised: Move | None, read: Callable[[str], AnyGame]) -> str:
        """Carry out an entry and say what was understood, or raise ValueError."""
        if entry in ("undo", "back"):
            return self._take_back()
        if entry.startswith("board"):
            return self._retype(read(entry.removeprefix("board").lstrip(": ")))
        if advised is None:
            raise ValueError("the game is over: type undo, board or quit")
        if isinstance(self.game, Game2048):
            return self._spawn(self.game, " ".join(entry.replace(",", " ").split()), advised)
        return self._deal(" ".join(_words_of(entry)), advised)

    def _take_back(self) -> str:
        if not self._entries:
            raise ValueError("there is no entry to take back; 'board ...' replaces the position")
        self._entries.pop()
        self.game = self._first.copy()
        for again in self._entries:
            again()
        return "Taken back."

    def _retype(self, game: AnyGame) -> str:
        if game.rules != self.game.rules:
            now, typed = output.board_name(self.game), output.board_name(game)
            raise ValueError(f"that is a position of {typed}, but this game is {now}")
        self._enter(lambda: setattr(self, "game", game.copy()))
        return "The game starts afresh from this position."

    def _spawn(self, game: Game2048, entry: str, advised: Move) -> str:
        match = _SPAWN.fullmatch(entry)
        if not match or (match["before"] and match["after"]):
            raise ValueError(f"{inputs.quote(entry)} is not a new tile such as 'b3' or 'b3 4'")
        named = (each for each in Direction if each.name.lower().startswith(match["move"] or "?"))
        move = next(named, advised)
        cell, value = match["column"] + match["row"], match["before"] or match["after"] or "2"
        row, column = int(match["row"]) - 1, advice.COLUMN_LETTERS.index(match["column"])
        if not (0 <= row < game.rows and column < game.columns):
            last = f"{advice.COLUMN_LETTERS[game.columns - 1]}{game.rows}"
            raise ValueError(f"{cell} is not a cell: they run from a1, at the top left, to {last}")
        if value not in ("2", "4"):
            raise ValueError(f"a new tile is a 2 or a 4, not {value[:20]}")
        if self._afterstate(move).board[row][column]:
            raise ValueError(
                f"{cell} is not empty after {move_in_words(move)}; if you played another move, "
                f"type it before the cell"
            )
        self._play(move, (row, column, int(value)))
        return f"Played {move_in_words(move)}, and a {value} came at {cell}."

    def _deal(self, entry: str, advised: Move) -> str:
        match = _DEAL.fullmatch(entry)
        if not match or not cells.number_of(match["tile"]):
            raise ValueError(f"{inputs.quote(entry)} is not a new Next such as '8', or '2 8'")
        named = match["move"]
        move = advised if named is None else int(named) if named.isdigit() else DISCARD
        tile = cells.tile_of("the new Next", match["tile"])
        self._afterstate(move)
        self._play(move, tile)
        return f"Played {move_in_words(move)}, and the new Next is {tile}."

    def _afterstate(self, move: Move) -> Any:
        if (moved := self.game.position.afterstate(move)) is None:
            raise ValueError(f"{move_in_words(move)} cannot be played in this position")
        return moved[0]

    def _play(self, move: Move, tile: Any) -> None:
        self._enter(lambda: self.game.play(move, tile))

    def _enter(self, step: Callable[[], object]) -> None:
        step()
        self._entries.append(step)
