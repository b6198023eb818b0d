"""Tell skill from luck in a saved game: what each choice cost, and what each new tile gave."""

import argparse
import contextlib
from pathlib import Path

from dropmerge import DropMerge, Game2048, Review, ReviewedMove, loads, review
from dropmerge._analysis.review import words
from dropmerge._apps.cli import options, output, sources
from dropmerge._apps.play.keeper import Keeper, data_folder
from dropmerge._apps.play.store import FILE_NAME
from dropmerge._base import files
from dropmerge._base.tables import table
from dropmerge._base.words import move_as_typed


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="a save or a 2048verse replay; - reads standard input "
        "(default: the last game played in the terminal)",
    )
    parser.add_argument("--html", metavar="PAGE", help="also write a page with charts of the game")
    parser.add_argument("--moves", action="store_true", help="list every move")
    options.add_json(parser)
    options.add_hint_options(parser, levels=False)


def run(args: argparse.Namespace) -> None:
    game = _last_played() if args.file is None else _game_in(args.file)
    is_in_file = args.file not in (None, sources.STANDARD_INPUT)
    if args.html is not None:
        files.check_writable(args.html)
        if is_in_file and Path(args.html).exists() and Path(args.html).samefile(args.file):
            raise ValueError(f"--html {args.html}: the page would replace the game itself")

    with output.progress_bar() as bar:
        task = bar.add_task("reviewing", total=None)
        result = review(
            game,
            **options.hint_options(args),
            progress=lambda done, total: bar.update(task, completed=done, total=total),
        )

    if args.html is not None:
        title = output.printable(Path(args.file).name) if is_in_file else None
        files.write(args.html, result.html(title=title).encode())
    if args.json:
        output.print_json(_fields(result))
        return
    if args.moves:
        rows = [words.MOVE_COLUMNS, *map(words.cells, result.moves)]
        print(table(rows, flush_left=(0, 1, 2, 6)), words.unit_note(result), sep="\n", end="\n\n")
    print(result)


def _game_in(name: str) -> Game2048 | DropMerge:
    with files.blaming(sources.name_in_errors(name)):
        game = loads(sources.read(name))
        if not game.move_count:
            raise ValueError("it holds a position and no moves; 'dropmerge hint' advises on that")
    return game


def _last_played() -> Game2048 | DropMerge:
    folder, game, notice = data_folder(), None, ""
    if (folder / FILE_NAME).exists():
        with contextlib.closing(Keeper(folder)) as keeper, files.blaming("the last game played"):
            game, notice = keeper.last_played(), keeper.notice
    if game is None:
        raise ValueError(notice or f"no game played in {folder} can be reviewed: name a FILE")
    return game


def _fields(result: Review) -> dict[str, object]:
    game, hint_game = result.game, result.hint_game
    outcome = ("score", "move_count", "max_tile", "is_over")
    return {
        **output.board_fields(game),
        **{name: getattr(game, name) for name in ("seed", *outcome)},
        **{
            name: getattr(result, name)
            for name in ("unit", "level", "accuracy", "total_loss", "total_luck")
        },
        "hint_game": hint_game and {name: getattr(hint_game, name) for name in outcome},
        "worst": [_move_in_full(move) for move in result.worst],
        "key_moves": [_move_in_full(move) for move in result.key_moves],
        "lead": result.lead,
        "moves": [_move_fields(move) for move in result.moves],
    }


def _move_in_full(move: ReviewedMove) -> dict[str, object]:
    return _move_fields(move) | {"position": output.position_fields(move.position)}


def _move_fields(move: ReviewedMove) -> dict[str, object]:
    fields = move._asdict() | {"grade": move.grade}
    del fields["position"]
    return fields | {name: move_as_typed(fields[name]) for name in ("played", "best")}
