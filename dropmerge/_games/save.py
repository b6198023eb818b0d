"""Our own save format, which docs/saves.md defines."""

import datetime
import json
from typing import Any

from dropmerge._base import inputs
from dropmerge._base.documents import Document, damage_in
from dropmerge._core import packing
from dropmerge._core.packing import COLUMNS, DISCARDS, NEXT, NOW, ROWS, VALUES
from dropmerge._formats import moves
from dropmerge._games.drop_merge import DropMerge
from dropmerge._games.game import Game
from dropmerge._games.game_2048 import Game2048

FORMAT = "dropmerge"
VERSION = 1


def write(game: Game[Any]) -> str:
    game = game.copy()  # Taken in one step, whatever other threads do.
    packed, start = game._packed, game._start
    fields: dict[str, object] = {"format": FORMAT, "version": VERSION}
    if packing.is_2048(packed):
        fields |= {"game": "2048", "size": packed[ROWS]}
    else:
        fields |= {"game": "drop", "columns": packed[COLUMNS], "rows": packed[ROWS]}
    fields["seed"] = start.seed
    if start.day:
        fields["day"] = start.day.isoformat()
    if start.packed:
        fields["start"] = {"score": start.score, **_shown(start.packed)}
    fields |= {"score": game.score, **_shown(packed), "undos_left": game.undos_left}
    fields["moves"] = moves.write(game)
    lines = (f'  "{key}": {json.dumps(value)}' for key, value in fields.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _shown(packed: bytes) -> dict[str, object]:
    if packing.is_2048(packed):
        return {"board": [list(row) for row in packing.grid_of(packed)]}
    return {
        "stacks": [list(stack) for stack in packing.stacks_of(packed)],
        "now": VALUES[packed[NOW]],
        "next": VALUES[packed[NEXT]],
        "discards_left": packed[DISCARDS],
    }


def recognises(document: Document) -> bool:
    return document.get("format") == FORMAT or document.keys() >= {"seed", "moves", "undos_left"}


def read(document: Document) -> Game2048 | DropMerge:
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise ValueError(
            f"the save has format version {version}, from a newer release of dropmerge; this one "
            f"reads up to version {VERSION}, so upgrade to open it"
        )
    with damage_in("the save"):
        if document.take("format", str) != FORMAT:
            raise ValueError(f'"format" must be "{FORMAT}", not {inputs.quote(document["format"])}')
        inputs.integer_in('"version"', document.take("version", int), 1)
        game = _begin(document)
        moves.replay(game, document.take("moves", str))
        for key, reached in {"score": game.score, **_shown(game._packed)}.items():
            if (stored := document.take(key, type(reached))) != reached:
                raise ValueError(
                    f'"{key}" is {inputs.quote(stored)}, but the moves lead to {reached}'
                )
        undos = document.take("undos_left", int)
        game._set_undos(inputs.integer_in('"undos_left"', undos, 0, game.undos_left))
    return game


def _begin(document: Document) -> Game2048 | DropMerge:
    name, seed = document.take("game", str), document.take("seed", int)
    game: Game2048 | DropMerge
    if name == "2048":
        game = Game2048(document.take("size", int), seed)
    elif name == "drop":
        game = DropMerge(document.take("columns", int), document.take("rows", int), seed)
    else:
        raise ValueError(f'"game" must be "2048" or "drop", not {inputs.quote(name)}')
    if document.get("start") is not None:
        game = _begin_at(game, document.take("start", dict))
    if document.get("day") is not None:
        game = _daily(game, document.take("day", str))
    return game


def _begin_at(like: Game2048 | DropMerge, start: Document) -> Game2048 | DropMerge:
    game: Game2048 | DropMerge
    try:
        score = start.take("score", int)
        if isinstance(like, Game2048):
            game = Game2048.from_board(start.take("board", list), seed=like.seed, score=score)
        else:
            game = DropMerge.from_stacks(
                start.take("stacks", list),
                start.take("now", int),
                start.take("next", int),
                rows=like.rows,
                discards=start.take("discards_left", int),
                seed=like.seed,
                score=score,
            )
    except (TypeError, ValueError) as error:
        raise ValueError(f'in "start", {error}') from None
    found, named = (packing.board_name(*each._packed[:NOW]) for each in (game, like))
    if found != named:
        raise ValueError(f'"start" is a position of {found}, but the game is {named}')
    return game


def _daily(like: Game2048 | DropMerge, text: str) -> DropMerge:
    if not isinstance(like, DropMerge) or like._start.packed:
        raise ValueError('only a game of Drop Merge with no "start" has a "day"')
    try:
        day = datetime.date.fromisoformat(text)
    except ValueError:
        raise ValueError(
            f'"day" must be a date such as 2026-01-31, not {inputs.quote(text)}'
        ) from None
    game = DropMerge.daily(like.columns, like.rows, day)
    if game.seed != like.seed:
        raise ValueError(f'"seed" is {like.seed}, but the daily game of {day} is {game.seed}')
    return game
