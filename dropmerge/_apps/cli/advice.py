"""Prints a position with its hint."""

import string
from typing import Any

from dropmerge import DropMerge, Game2048, Hint
from dropmerge._apps.cli import output
from dropmerge._base import hint_table
from dropmerge._base.tables import table
from dropmerge._base.words import ORDINALS, move_as_typed, move_in_words
from dropmerge._core import packing
from dropmerge._hints.advice import Advice, advise, as_asked
from dropmerge._hints.levels import TOP_LEVEL

COLUMN_LETTERS = string.ascii_lowercase


def ask(
    game: Game2048 | DropMerge, hint_options: dict[str, Any], *, as_json: bool
) -> Advice | None:
    """A program, or a user who names an evaluator or a target, gets just what was asked for."""
    is_exact = as_json or "evaluator" in hint_options or "target" in hint_options
    return (as_asked if is_exact else advise)(game.position, **hint_options)


def show(
    game: Game2048 | DropMerge, advice: Advice | None, *, as_json: bool, labelled: bool
) -> None:
    """``labelled`` names the rows and columns, for a user who will type a cell."""
    hint = advice.hint if advice else None
    if as_json:
        output.print_json(_fields(game, hint))
        return
    print(output.board_name(game), end="\n\n")
    console = output.console()
    if console.is_terminal and not labelled:
        console.print(game.position.picture(mark=hint.move if hint else None))
    else:
        print(
            _labelled(game, for_typing=labelled)
            if labelled or isinstance(game, DropMerge)
            else game
        )
    print()
    print(_in_words(advice, labelled) if advice else "The game is over: no move is left.")


def _fields(game: Game2048 | DropMerge, hint: Hint | None) -> dict[str, object]:
    fields = output.board_fields(game) | output.position_fields(game)
    if hint is None:
        return fields | dict.fromkeys(Hint._fields) | {"values": {}, "risk": {}, "reasons": {}}
    name = move_as_typed
    return fields | {
        **hint._asdict(),
        "move": name(hint.move),
        "values": {name(move): value for move, value in hint.values.items()},
        "risk": {name(move): risk for move, risk in hint.risk.items()},
        "reasons": {name(move): game.position.explain(move) for move in hint.values},
    }


def _labelled(game: Game2048 | DropMerge, *, for_typing: bool) -> str:
    rows = [[str(value or ".") for value in row] for row in packing.grid_of(game._packed)]
    width = len(str(game.max_tile))
    if isinstance(game, DropMerge):
        names = [str(x) if for_typing else ORDINALS[x] for x in range(game.columns)]
        width = max(width, *map(len, names))
        ruler = [["-" * width] * game.columns, names]
        lines = (" ".join(cell.rjust(width) for cell in row) for row in rows + ruler)
        return "\n".join([str(game).splitlines()[0], *lines])
    names = [" ", *(str(y) for y in range(1, game.rows + 1))]
    named = zip(names, [list(COLUMN_LETTERS[: game.columns]), *rows], strict=True)
    return "\n".join(
        f"{name}  {' '.join(cell.rjust(width) for cell in row)}" for name, row in named
    )


def _in_words(advice: Advice, for_typing: bool) -> str:
    hint = advice.hint
    rows = hint_table.rows_of(hint, advice.position.explain)
    move = move_in_words(hint.move)
    if for_typing and move != move_as_typed(hint.move):
        move += f", typed as {move_as_typed(hint.move)}"
    heading = f"best move: {move}"
    summary = [advice.reason, advice.chance_in_words, advice.alike_in_words]
    chances = f"A chance is that of reaching {advice.target}, if the hint plays on."
    if advice.level not in (None, TOP_LEVEL):
        heading, summary = f"level {advice.level} plays: {move}", [advice.reason]
        chances = f"A chance is a rough one of {advice.target}, if level {TOP_LEVEL} takes over."
    legend = [chances] * bool(advice.target) + hint_table.legend(hint)
    parts = [
        f"{heading}\n{' '.join(filter(None, summary))}",
        table(rows, flush_left=(0, len(rows[0]) - 1)),
        "\n".join(legend),
    ]
    return "\n\n".join(parts)
