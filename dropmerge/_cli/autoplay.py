"""Let the hint play. One game shows its board; several give statistics of the scores and tiles."""

import argparse
import contextlib
import dataclasses
import functools
import multiprocessing
import os
import random
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from typing import Any

from dropmerge import DropMerge, Game2048
from dropmerge._cli import options, output
from dropmerge._evaluate import (
    SEED_COUNT,
    Evaluation,
    GameResult,
    Player,
    check_until,
    evaluate,
    play_out,
)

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
    options.add_json(parser)
    options.add_hint_options(parser)


def run(args: argparse.Namespace) -> None:
    new_game = options.game_factory(args.game, args.size)
    seeds = _seeds(args.seed, args.games)
    until = check_until(args.until)
    hint_options = options.hint_options(args)
    player = functools.partial(_follow_hint, hint_options)

    game = new_game(seed=seeds[0])
    # A bad evaluator fails here, before any display or worker; a good one loads off the clock.
    game.hint(depth=1, evaluator=args.evaluator)

    if len(seeds) == 1:
        with contextlib.nullcontext() if args.json else _live_board(game):
            result = play_out(player, game, until)
        _report_game(game, result, as_json=args.json)
    else:
        jobs = args.jobs or max(1, options.usable_cores() // (args.threads or 1))
        evaluation = _play_many(player, new_game, seeds, until, jobs)
        _report_games(game, evaluation, as_json=args.json)


def _follow_hint(hint_options: dict[str, Any], position: Any) -> Any:
    return position.hint(**hint_options).move


def _seeds(first: int | None, games: int) -> range:
    if games > SEED_COUNT:
        raise ValueError(f"--games {games}: there are only {SEED_COUNT} game numbers")
    if first is None:
        first = random.randrange(SEED_COUNT - games + 1)
    if first < SEED_COUNT < first + games:
        raise ValueError(f"{games} games from {first} would pass the last number, {SEED_COUNT - 1}")
    return range(first, first + games)


def _play_many(
    player: Player, new_game: Callable[..., Any], seeds: range, until: int | None, jobs: int
) -> Evaluation:
    with _workers(min(jobs, len(seeds))) as executor, output.progress_bar() as bar:
        task = bar.add_task("games", total=len(seeds))
        return evaluate(
            player,
            new_game,
            seeds,
            until=until,
            executor=executor,
            progress=lambda _: bar.advance(task),
        )


@contextlib.contextmanager
def _workers(count: int) -> Iterator[Executor | None]:
    """Processes, since threads would spend a shallow hint's time waiting for the GIL."""
    if count == 1:
        yield None
        return
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(count, context, initializer=_start_worker) as executor:
        try:
            yield executor
        except BaseException:
            # The pool would wait for the games in progress, which can take hours.
            for worker in context.active_children():
                worker.terminate()
            raise


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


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
