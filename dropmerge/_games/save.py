"""Our own save format, which docs/saves.md defines."""

import datetime
import json
from typing import Any

from dropmerge._base import documents, inputs
from dropmerge._base.documents import Document, damage_in
from dropmerge._base.rules import (
    UNDO_STEPS,
    DropRules,
    Rules,
    Rules2048,
    board_fields,
    board_name,
    house_rules,
    settings_of,
)
from dropmerge._core import log, packing
from dropmerge._core.logged_game import OPENING, LoggedGame, Start, daily_seed
from dropmerge._core.packing import DISCARDS, NEXT, NOW, VALUES
from dropmerge._games import moves
from dropmerge._games.position import variant_of

FORMAT = "dropmerge"
VERSION = 2

_VERSION_1_SIZES = range(3, 6)


def write(game: LoggedGame[Any]) -> str:
    """``game`` must be one that no other thread plays."""
    rules, start, steps = game._variant.rules, game._start, game._log()
    version = 1 if _fits_version_1(rules, start, steps) else VERSION
    fields: dict[str, object] = {"format": FORMAT, "version": version, **board_fields(rules)}
    if version > 1:
        fields["rules"] = settings_of(rules)
    fields["seed"] = game.seed
    if start.day:
        fields["day"] = start.day.isoformat()
    if start.packed:
        fields["start"] = {"score": start.score, **_shown(start.packed)}
    fields |= {"score": game.score, **_shown(game._packed), "undos_left": game.undos_left}
    if _has_more_undos_than_steps(rules):
        fields["undo_steps"] = game._undo_steps
    fields["moves"] = moves.write(rules, steps)
    lines = (f'  "{key}": {json.dumps(value)}' for key, value in fields.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _fits_version_1(rules: Rules, start: Start, steps: bytes) -> bool:
    """Such a game is written as version 1, so that the first release can open it."""
    if house_rules(rules) or log.EDIT in steps:
        return False
    if isinstance(rules, Rules2048):
        return rules.columns == rules.rows and rules.rows in _VERSION_1_SIZES
    return not start.packed or start.packed[DISCARDS] <= inputs.MAX_DISCARDS


def _has_more_undos_than_steps(rules: Rules) -> bool:
    """Only then does ``undos_left`` not tell how far back undo reaches."""
    return (rules.undos or 0) > UNDO_STEPS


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


def read_text(text: str) -> LoggedGame[Any]:
    return read(documents.parse(text.strip()) or Document())


def read(document: Document) -> LoggedGame[Any]:
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise ValueError(
            f"the save has format version {version}, from a newer release of dropmerge; this one "
            f"reads up to version {VERSION}, so upgrade to open it"
        )
    with damage_in("the save"):
        if document.take("format", str) != FORMAT:
            raise ValueError(f'"format" must be "{FORMAT}", not {inputs.quote(document["format"])}')
        version = inputs.integer_in('"version"', document.take("version", int), 1)
        rules = _read_rules(document, version)
        seed = inputs.game_number(document.take("seed", int))
        game: LoggedGame[Any] = LoggedGame()
        game._begin(variant_of(rules), seed, _read_start(document, rules, seed))
        moves.replay(game, document.take("moves", str), with_edits=version > 1)
        for key, reached in {"score": game.score, **_shown(game._packed)}.items():
            if (stored := document.take(key, type(reached))) != reached:
                raise ValueError(
                    f'"{key}" is {inputs.quote(stored)}, but the moves lead to {reached}'
                )
        undos = _count(document, "undos_left", game.undos_left)
        steps = UNDO_STEPS
        if _has_more_undos_than_steps(rules):
            steps = _count(document, "undo_steps", min(undos, game._undo_steps))
        game._limit_undos(undos, steps)
    return game


def _count(document: Document, key: str, most: int) -> int:
    return inputs.integer_in(f'"{key}"', document.take(key, int), 0, most)


def _read_rules(document: Document, version: int) -> Rules:
    name = document.take("game", str)
    if name not in ("2048", "drop"):
        raise ValueError(f'"game" must be "2048" or "drop", not {inputs.quote(name)}')
    if name == "2048" and (version == 1 or "columns" not in document):
        sides = _VERSION_1_SIZES if version == 1 else inputs.SIDES
        columns = rows = inputs.side("size", document.take("size", int), sides)
    else:
        columns, rows = document.take("columns", int), document.take("rows", int)
    kind: Any = Rules2048 if name == "2048" else DropRules
    settings = document.take("rules", dict) if version > 1 and "rules" in document else {}
    # Unlike any other unknown key, an unknown rule could change what the moves mean.
    for setting in settings.keys() - settings_of(kind()).keys():
        raise ValueError(f'"rules" holds {inputs.quote(setting)}, which is no rule of this game')
    rules: Rules = kind(columns, rows, **settings)
    return rules


def _read_start(document: Document, rules: Rules, seed: int) -> Start:
    start = OPENING
    if document.get("start") is not None:
        start = _read_position(document.take("start", dict), rules)
    if document.get("day") is None:
        return start
    text = document.take("day", str)
    if isinstance(rules, Rules2048) or start.packed or house_rules(rules):
        raise ValueError('only a game of Drop Merge with no "start" and standard rules has a "day"')
    try:
        day = datetime.date.fromisoformat(text)
    except ValueError:
        raise ValueError(
            f'"day" must be a date such as 2026-01-31, not {inputs.quote(text)}'
        ) from None
    if (daily := daily_seed(rules, day)) != seed:
        raise ValueError(f'"seed" is {seed}, but the daily game of {day} is {daily}')
    return Start(day=day)


def _read_position(start: Document, rules: Rules) -> Start:
    try:
        score = inputs.integer_in("score", start.take("score", int), 0, inputs.MAX_SCORE)
        if isinstance(rules, Rules2048):
            packed = packing.pack_board(start.take("board", list))
        else:
            hand = start.take("now", int), start.take("next", int)
            packed = packing.pack_stacks(start.take("stacks", list), *hand, rules.rows, 0)
            packed = packing.with_earned_discards(packed, start.take("discards_left", int))
    except (TypeError, ValueError) as error:
        raise ValueError(f'in "start", {error}') from None
    found, named = board_name(packing.standard_rules_of(packed)), board_name(rules)
    if found != named:
        raise ValueError(f'"start" is a position of {found}, but the game is {named}')
    return Start(packed, score)
