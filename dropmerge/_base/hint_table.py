"""A hint as a short table, in text and in HTML."""

from collections.abc import Callable
from html import escape
from typing import Any

from dropmerge._base.tables import table
from dropmerge._base.words import amount, meaning_of, move_in_words, percent


def rows_of(hint: Any, reason_for: Callable[[Any], str] | None = None) -> list[list[str]]:
    """A heading, and the moves with the hint's own first. Risk is shown only if there is any."""
    is_chance, is_risky = hint.unit == "chance", any(hint.risk.values())
    rows = [["move", "chance" if is_chance else f"value ({hint.unit})", *["risk"] * is_risky]]
    for move in sorted(hint.values, key=lambda move: (move != hint.move, -hint.values[move])):
        value = percent(hint.values[move], 1) if is_chance else amount(hint.values[move])
        risk = [percent(hint.risk[move], 1)] if is_risky else []
        rows.append(
            [move_in_words(move), value, *risk, *([reason_for(move)] if reason_for else [])]
        )
    rows[0] += ["what it does"] * bool(reason_for)
    return rows


def legend(hint: Any) -> list[str]:
    lines = [] if hint.unit == "chance" else [f"A value is {meaning_of(hint.unit)}."]
    if any(hint.risk.values()):
        lines.append(
            f"Risk is the chance that the game ends in the lines searched, {hint.depth} deep."
        )
    return lines


def as_text(hint: Any) -> str:
    return "\n".join(
        [f"best move: {move_in_words(hint.move)}", table(rows_of(hint)), *legend(hint)]
    )


def as_html(hint: Any) -> str:
    def line(tag: str, cells: list[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    heading, *rows = rows_of(hint)
    return (
        f"<p>Best move: <b>{move_in_words(hint.move)}</b></p>"
        f"<table>{line('th', heading)}{''.join(line('td', row) for row in rows)}</table>"
        + "".join(f"<p><small>{escape(text)}</small></p>" for text in legend(hint))
    )
