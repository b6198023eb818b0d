"""A review in words, for the terminal and for the page."""

import textwrap

from dropmerge._analysis.review.result import Findings, ReviewedMove
from dropmerge._base.rules import full_name
from dropmerge._base.words import amount, counted, move_in_words
from dropmerge._games.drop_merge import DropMerge
from dropmerge._games.game_2048 import Game2048

MOVE_COLUMNS = ("move", "played", "best", "value", "loss", "luck", "")


def heading(review: Findings) -> str:
    game = review.game
    name = full_name(game.rules)
    if game._start.day and game.is_as_dealt:
        return f"{name}, the daily game of {game._start.day}"
    return name if review.hint_game is None else f"{name}, game {game.seed}"


def summary(review: Findings) -> list[tuple[str, str]]:
    blunders = counted(sum(move.is_blunder for move in review.moves), "blunder")
    lines = [
        ("result", _result(review.game, "not over")),
        ("accuracy", f"{review.accuracy:.1%} of the choices lost nothing; {blunders}"),
        ("total loss", f"{amount(review.total_loss)} {review.unit}"),
        ("total luck", f"{amount(review.total_luck, signed=True)} {review.unit}"),
    ]
    if review.hint_game:
        lines.append(("the hint", _result(review.hint_game, "still going")))
    return lines


def _result(game: Game2048 | DropMerge, unfinished: str) -> str:
    text = f"score {game.score:,} in {counted(game.move_count, 'move')}, best tile {game.max_tile}"
    return text if game.is_over else f"{text}, {unfinished}"


def verdict(review: Findings) -> str:
    loss, luck = review.total_loss, review.total_luck
    if not review.moves:
        return "There are no moves to review: the game holds only a position."
    if not loss:
        return f"No choice lost anything, and the tiles were {'unkind' if luck < 0 else 'kind'}."
    if luck < 0:
        larger, smaller = ("tiles", "choices") if -luck > loss else ("choices", "tiles")
        return f"The {larger} cost more than the {smaller} did."
    return f"The tiles gave back {'more' if luck > loss else 'less'} than the choices cost."


def fault(move: ReviewedMove, unit: str) -> str:
    return (
        f"Move {move.number:,}{', a blunder' if move.is_blunder else ''}: "
        f"{move_in_words(move.played)} lost {amount(move.loss)} of {amount(move.value)} {unit}; "
        f"{move_in_words(move.best)} was best"
    )


def cells(move: ReviewedMove) -> tuple[str, ...]:
    """A row under MOVE_COLUMNS."""
    return (
        f"{move.number:,}",
        move_in_words(move.played),
        move_in_words(move.best),
        amount(move.value),
        amount(move.loss),
        amount(move.luck, signed=True),
        "blunder" if move.is_blunder else "",
    )


def report(review: Findings) -> str:
    parts = [
        heading(review),
        "\n".join(f"{label:<12}{text}" for label, text in summary(review)),
        verdict(review),
    ]
    for move in review.worst:
        parts += [fault(move, review.unit), textwrap.indent(str(move.position), "    ")]
    return "\n\n".join(parts)
