"""Let the hint play. One game shows its board; several give statistics of the scores and tiles."""

import argparse
import contextlib
import dataclasses
import functools
import random
from collections.abc import Callable
from typing import Any

from dropmerge import DropMerge, Game2048
from dropmerge._analysis.measure import (
    Evaluation,
    GameResult,
    Player,
    check_until,
    evaluate,
    play_out,
)
from dropmerge._apps.cli import options, output, signals
from dropmerge._apps.cli.workers import Workers
from dropmerge._base import files
from dropmerge._base.inputs import MAX_SEED

_FRAMES_A_SECOND = 20
_STATISTICS = ("mean_score", "mean_interval", "median_score", "median_interval", "reached")


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_game(parser)
    options.add_seed(parser, help="the first game's number (default: a random one)")
    parser.add_argument(
        "--games",
        type=options.count,
        default=1,
        metavar="N",
        help="play N games with consecutive numbers (default: 1)",
    )
    parser.add_argument(
        "--jobs",
        type=options.count,
        metavar="N",
        help="play N games at a time, with the same results (default: use every core)",
    )
    parser.add_argument(
        "--until", type=options.whole_number, metavar="TILE", help="stop a game at this tile"
    )
    parser.add_argument("--save", metavar="FILE", help="save the game, also if it is interrupted")
    options.add_json(parser)
    options.add_rules(parser)
    options.add_hint_options(parser, target=True)


def run(args: argparse.Namespace) -> None:
    new_game = options.game_factory(options.rules_of(args.game, args))
    seeds = _seeds(args.seed, args.games)
    until = check_until(args.until)
    if args.save is not None:
        if len(seeds) > 1:
            raise ValueError("--save keeps one game: leave out --games, and choose it with --seed")
        files.check_writable(args.save)
    hint_options = options.hint_options(args)
    player = functools.partial(_follow_hint, hint_options)

    game = new_game(seed=seeds[0])
    # Bad options fail here, before any display or worker, and the evaluator loads off the clock.
    game.hint(depth=1, threads=args.threads or 1, evaluator=args.evaluator, target=args.target)

    if len(seeds) == 1:
        with signals.on_ending():
            try:
                with contextlib.nullcontext() if args.json else _live_board(game):
                    result = play_out(player, game, until)
                _report_game(game, result, as_json=args.json)
            finally:
                if args.save is not None:
                    game.save(args.save)
    else:
        jobs = args.jobs or max(1, options.usable_cores() // (args.threads or 1))
        evaluation = _play_many(player, new_game, seeds, until, jobs)
        _report_games(game, evaluation, as_json=args.json)


def _follow_hint(hint_options: dict[str, Any], position: Any) -> Any:
    return options.hint_playing_on(position, hint_options).move


def _seeds(first: int | None, games: int) -> range:
    last_start = MAX_SEED - games + 1
    if last_start < 0:
        raise ValueError(f"--games {games}: there are only {MAX_SEED + 1} game numbers")
    if first is None:
        first = random.randint(0, last_start)
    if last_start < first <= MAX_SEED:
        raise ValueError(f"{games} games from {first} would pass the last number, {MAX_SEED}")
    return range(first, first + games)


def _play_many(
    player: Player, new_game: Callable[..., Any], seeds: range, until: int | None, jobs: int
) -> Evaluation:
    # Processes, since threads would spend a shallow hint's time waiting for the GIL.
    workers = Workers(min(jobs, len(seeds))) if jobs > 1 else contextlib.nullcontext()
    with workers as executor, output.progress_bar() as bar:
        task = bar.add_task("games", total=len(seeds))
        return evaluate(
            player,
            new_game,
            seeds,
            until=until,
            executor=executor,
            progress=lambda _: bar.advance(task),
        )


def _live_board(game: Game2048 | DropMerge) -> contextlib.AbstractContextManager[object]:
    """Redraw the game while it is played, if a person is watching."""
    from rich.live import Live

    console = output.console()
    if not console.is_terminal:
        return contextlib.nullcontext()
    return Live(
        get_renderable=lambda: _draw(game.copy()),
        console=console,
        refresh_per_second=_FRAMES_A_SECOND,
        transient=True,
    )


def _draw(game: Game2048 | DropMerge) -> str:
    return (
        f"{output.board_name(game)}, game {game.seed}\n\n{game}\n\n"
        f"score {game.score:,} in {game.move_count:,} moves"
    )


def _report_game(game: Game2048 | DropMerge, result: GameResult, *, as_json: bool) -> None:
    if as_json:
        # A script reads the same keys whatever --games is; one game adds its final position.
        report = _fields(game, Evaluation((result,)))
        output.print_json(report | dataclasses.asdict(result) | output.position_fields(game))
    else:
        print(f"{_draw(game)}, {_hint_rate(result):,.0f} hints a second")


def _report_games(first: Game2048 | DropMerge, evaluation: Evaluation, *, as_json: bool) -> None:
    if as_json:
        output.print_json(_fields(first, evaluation))
    else:
        print(f"{output.board_name(first)}, games {first.seed} to {evaluation.games[-1].seed}\n")
        print(evaluation)
        print(f"\n{evaluation.move_count:,} moves, {_hint_rate(evaluation):,.0f} hints a second")


def _fields(first: Game2048 | DropMerge, evaluation: Evaluation) -> dict[str, object]:
    return {
        **output.board_fields(first),
        "seed": first.seed,
        **{name: getattr(evaluation, name) for name in (*_STATISTICS, "move_count", "seconds")},
        "games": [dataclasses.asdict(result) for result in evaluation.games],
    }


def _hint_rate(played: GameResult | Evaluation) -> float:
    return played.move_count / played.seconds if played.seconds else 0.0
