"""Tell skill from luck in a saved game: what each choice cost, and what each new tile gave."""

import argparse
from pathlib import Path

from dropmerge import Review, ReviewedMove, loads, review
from dropmerge._analysis.review import words
from dropmerge._apps.cli import options, output, sources
from dropmerge._base import files
from dropmerge._base.tables import table


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a save or a 2048verse replay; - reads standard input"
    )
    parser.add_argument("--html", metavar="PAGE", help="also write a page with charts of the game")
    parser.add_argument("--moves", action="store_true", help="list every move")
    options.add_json(parser)
    options.add_hint_options(parser, levels=False)


def run(args: argparse.Namespace) -> None:
    piped = args.file == sources.STANDARD_INPUT
    with files.blaming(sources.name_in_errors(args.file)):
        game = loads(sources.read(args.file))
        if not game.move_count:
            raise ValueError("it holds a position and no moves; 'dropmerge hint' advises on that")
    if args.html is not None:
        files.check_writable(args.html)
        if not piped and Path(args.html).exists() and Path(args.html).samefile(args.file):
            raise ValueError(f"--html {args.html}: the page would replace the game itself")

    with output.progress_bar() as bar:
        task = bar.add_task("reviewing", total=None)
        result = review(
            game,
            **options.hint_options(args),
            progress=lambda done, total: bar.update(task, completed=done, total=total),
        )

    if args.html is not None:
        title = None if piped else output.printable(Path(args.file).name)
        files.write(args.html, result.html(title=title).encode())
    if args.json:
        output.print_json(_fields(result))
        return
    if args.moves:
        print(table([words.MOVE_COLUMNS, *map(words.cells, result.moves)]), end="\n\n")
    print(result)


def _fields(result: Review) -> dict[str, object]:
    game, hint_game = result.game, result.hint_game
    outcome = ("score", "move_count", "max_tile", "is_over")
    return {
        **output.board_fields(game),
        **{name: getattr(game, name) for name in ("seed", *outcome)},
        **{
            name: getattr(result, name) for name in ("unit", "accuracy", "total_loss", "total_luck")
        },
        "hint_game": hint_game and {name: getattr(hint_game, name) for name in outcome},
        "worst": [
            _move_fields(move) | {"position": output.position_fields(move.position)}
            for move in result.worst
        ],
        "moves": [_move_fields(move) for move in result.moves],
    }


def _move_fields(move: ReviewedMove) -> dict[str, object]:
    fields = move._asdict()
    del fields["position"]
    return fields | {name: output.move_name(fields[name]) for name in ("played", "best")}
