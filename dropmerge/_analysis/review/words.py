"""A review in words, for the terminal and for the page."""

import textwrap
from collections import Counter

from dropmerge._analysis.review.result import Findings, ReviewedMove
from dropmerge._base.rules import full_name
from dropmerge._base.words import amount, counted, meaning_of, move_in_words, percent
from dropmerge._games.drop_merge import DropMerge
from dropmerge._games.game_2048 import Game2048

MOVE_COLUMNS = ("move", "played", "best", "value", "loss", "luck", "grade")


def heading(review: Findings) -> str:
    game = review.game
    name = full_name(game.rules)
    if game._start.day and game.is_as_dealt:
        return f"{name}, the daily game of {game._start.day}"
    return name if review.hint_game is None else f"{name}, game {game.seed}"


def summary(review: Findings) -> list[tuple[str, str]]:
    lines = [("result", _result(review.game, "not over"))]
    if review.level is not None:
        lines.append(("level", f"{review.level:.1f} of 10, where 1 is a beginner and 10 the hint"))
    if review.moves:
        lines.append(("moves", grade_counts(review)))
    if review.hint_game:
        lines.append(("the hint", _result(review.hint_game, "still going")))
    return lines


def grade_counts(review: Findings) -> str:
    counts = Counter(move.grade for move in review.moves)
    slips = [
        f"{counts['inaccuracy']:,} {'inaccuracy' if counts['inaccuracy'] == 1 else 'inaccuracies'}",
        counted(counts["mistake"], "mistake"),
        counted(counts["blunder"], "blunder"),
    ]
    return ", ".join([f"{counts['best']:,} best", f"{counts['good']:,} good", *slips])


def unit_note(review: Findings) -> str:
    return f"A position's value is {meaning_of(review.unit)}."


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


def fault(move: ReviewedMove) -> str:
    grade = {"inaccuracy": ", an inaccuracy", "mistake": ", a mistake", "blunder": ", a blunder"}
    share = percent(move.loss / move.value, 1)
    return f"Move {move.number:,}{grade.get(move.grade, '')}: it gave up {share} of the value"


def choices(move: ReviewedMove) -> list[tuple[str, str]]:
    """The played move and the best one, each with what it does."""
    played, best = map(move.position.explain, (move.played, move.best))
    if played == best:  # The rules' facts do not tell them apart, but the search does.
        played += f" Its value is {amount(move.value - move.loss)}."
        best += f" Its value is {amount(move.value)}."
    return [
        ("played", f"{move_in_words(move.played)}. {played}"),
        ("best", f"{move_in_words(move.best)}. {best}"),
    ]


def cells(move: ReviewedMove) -> tuple[str, ...]:
    """A row under MOVE_COLUMNS."""
    return (
        f"{move.number:,}",
        move_in_words(move.played),
        move_in_words(move.best),
        amount(move.value),
        amount(move.loss),
        amount(move.luck, signed=True),
        move.grade,
    )


def report(review: Findings) -> str:
    parts = [
        heading(review),
        "\n".join(f"{label:<12}{text}" for label, text in summary(review)),
        verdict(review),
    ]
    for move in review.key_moves:
        lines = [f"{label:<8}{text}" for label, text in choices(move)]
        parts += [fault(move), textwrap.indent("\n".join([str(move.position), "", *lines]), "    ")]
    return "\n\n".join(parts + [unit_note(review)] * bool(review.key_moves))
