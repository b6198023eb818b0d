"""Prints a position with its hint."""

import string

from dropmerge import DropMerge, Game2048, Hint
from dropmerge._apps.cli import output
from dropmerge._base.tables import table
from dropmerge._base.words import amount, move_as_typed, move_in_words, percent
from dropmerge._core import packing

COLUMN_LETTERS = string.ascii_lowercase


def show(game: Game2048 | DropMerge, hint: Hint | None, *, as_json: bool, labelled: bool) -> None:
    """``labelled`` names the rows and columns, for a user who will type a cell."""
    if as_json:
        output.print_json(_fields(game, hint))
        return
    print(output.board_name(game), end="\n\n")
    console = output.console()
    if console.is_terminal and not labelled:
        console.print(game.position.picture(mark=hint.move if hint else None))
    else:
        print(_labelled(game) if labelled or isinstance(game, DropMerge) else game)
    print()
    print(_in_words(hint) if hint else "The game is over: no move is left.")


def _fields(game: Game2048 | DropMerge, hint: Hint | None) -> dict[str, object]:
    fields = output.board_fields(game) | output.position_fields(game)
    if hint is None:
        return fields | dict.fromkeys(Hint._fields) | {"values": {}, "risk": {}}
    name = move_as_typed
    return fields | {
        **hint._asdict(),
        "move": name(hint.move),
        "values": {name(move): value for move, value in hint.values.items()},
        "risk": {name(move): risk for move, risk in hint.risk.items()},
    }


def _labelled(game: Game2048 | DropMerge) -> str:
    rows = [[str(value or ".") for value in row] for row in packing.grid_of(game._packed)]
    width = len(str(game.max_tile))
    if isinstance(game, DropMerge):
        ruler = [["-" * width] * game.columns, [str(x) for x in range(game.columns)]]
        lines = (" ".join(cell.rjust(width) for cell in row) for row in ruler)
        return "\n".join([str(game), *lines])
    names = [" ", *(str(y) for y in range(1, game.rows + 1))]
    named = zip(names, [list(COLUMN_LETTERS[: game.columns]), *rows], strict=True)
    return "\n".join(
        f"{name}  {' '.join(cell.rjust(width) for cell in row)}" for name, row in named
    )


def _in_words(hint: Hint) -> str:
    best = hint.values[hint.move]
    rows = [("move", f"value ({hint.unit})", "loss", "risk")]
    for move in sorted(hint.values, key=hint.values.__getitem__, reverse=True):
        value, risk = hint.values[move], percent(hint.risk[move], 1)
        rows.append((move_in_words(move), amount(value), amount(best - value), risk))
    return (
        f"best move: {move_in_words(hint.move)}\n\n{table(rows)}\n\n"
        f"Risk is the chance that the game ends in the lines searched, up to {hint.depth} deep."
    )
