"""Plays a script through the Python package, as transcribe.c and ../module/transcribe.js do.

A script has a line for each game: its board, its number, an evaluator's file or ``compact``, and
its steps. A digit is a move as the C header numbers it, ``u`` is undo, and ``h``, ``i`` and
``j`` play the hint: the default one, depth 1 and depth 2. The transcript has a line for each step,
with all that a player could see, and one for each hint, with the very bits of its values.

House rules follow the board, as in ``2048-3x4,25,-1,9``: the 4s or the Discards, the Undos (-1 for
no limit) and the target's rank. Two steps are edits: ``x`` removes the first tile in reading order,
and ``m`` mirrors the board, and in Drop Merge swaps the hand and sets two Discards. ``k`` keeps the
game as a save or as stored bytes, and opens it again.
"""

import re
import struct
from collections.abc import Iterator
from itertools import chain

from dropmerge import DISCARD, DropMerge, DropRules, Game2048, Hint, Rules2048, Turn, loads
from tests.ports.tools import EVALUATORS

DISCARD_NUMBER = 8

Game = Game2048 | DropMerge


def transcribe(script: str) -> str:
    games = (play(*line.split()) for line in script.splitlines())
    return "".join(" ".join(map(str, words)) + "\n" for words in chain.from_iterable(games))


def play(board: str, seed: str, name: str, steps: str) -> Iterator[Iterator[object]]:
    game = new_game(board, int(seed))
    evaluator = name if name == "compact" else EVALUATORS / name
    yield game_words(game)
    for step in steps:
        if step == "u":
            game.undo()
        elif step == "x":
            hammer(game)
        elif step == "m":
            mirror(game)
        elif step == "k":
            game = loads(game.dumps())
            yield iter(["kept", int(game.is_as_dealt)])
        elif step.isdigit():
            game.play(DISCARD if int(step) == DISCARD_NUMBER else int(step))
        elif hint := game.hint(evaluator=evaluator, depth="hij".index(step) or None):
            yield hint_words(hint)
            game.play(hint.move)
        else:
            continue
        yield game_words(game)


def new_game(board: str, seed: int) -> Game:
    columns, rows, *house = map(int, re.split("[x,]", board[5:]))
    is_2048 = board.startswith("2048")
    settings = {}
    if house:
        own, undos, target_rank = house
        settings = {"undos": None if undos < 0 else undos, "target": 2**target_rank}
        settings["fours" if is_2048 else "discards"] = own
    if is_2048:
        return Game2048(seed=seed, rules=Rules2048(columns, rows, **settings))
    return DropMerge(seed=seed, rules=DropRules(columns, rows, **settings))


def hammer(game: Game) -> None:
    if isinstance(game, DropMerge):
        stacks = [list(stack) for stack in game.stacks]
        del max(stacks, key=len)[-1:]
        game.edit(stacks=stacks)
    elif game.max_tile:
        board = [list(row) for row in game.board]
        row = next(filter(any, board))
        row[row.index(next(filter(None, row)))] = 0
        game.edit(board=board)


def mirror(game: Game) -> None:
    if isinstance(game, DropMerge):
        game.edit(stacks=game.stacks[::-1], now=game.next, next=game.now, discards=2)
    else:
        game.edit(board=[row[::-1] for row in game.board])


def number(move: int | str) -> int:
    return DISCARD_NUMBER if move == DISCARD else int(move)


def game_words(game: Game) -> Iterator[object]:
    yield from (game.move_count, game.score, game.undos_left)
    yield sum(1 << number(move) for move in game.legal_moves)
    if isinstance(game, DropMerge):
        yield from ("hand", game.now, game.next, game.discards_left, "tiles")
        stacks = game.stacks
        for height in reversed(range(game.rows)):
            yield from (stack[height] if height < len(stack) else 0 for stack in stacks)
    else:
        yield from chain(["tiles"], *game.board)
    if turn := game.last_turn:
        yield from turn_words(turn)


def turn_words(turn: Turn) -> Iterator[object]:
    yield from ("turn", number(turn.move), turn.points, int(turn.earned_discard))
    for slide in turn.slides:
        yield from (*slide.source, *slide.target, slide.value)
    for cell, value in (*turn.merges, turn.new_tile):
        yield from (*(cell or (-1, -1)), value)


def hint_words(hint: Hint) -> Iterator[object]:
    yield from ("hint", number(hint.move), hint.depth, hint.nodes, hint.unit)
    for move, value in hint.values.items():
        yield from struct.unpack("<II", struct.pack("<ff", value, hint.risk[move]))
