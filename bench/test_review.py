"""How long a review takes, and whether what it says is true."""

import itertools
import math
import random
import statistics
import time

import pytest

from dropmerge import DropMerge, Game2048, review
from dropmerge._hints import search
from tests.helpers import STANDARD_BOARDS, play_randomly

FIRST_SEED = 1_000_000


def played(game, slips, moves=math.inf, **options):
    """By the hint, but for a share of random moves."""
    rng = random.Random(game.seed)
    while not game.is_over and game.move_count < moves:
        slip = rng.random() < slips
        game.play(rng.choice(game.legal_moves) if slip else game.hint(**options).move)
    return game


def is_costly(move, values):
    return values[move] < 0.9 * max(values.values())


def unnumbered(game):
    """With no game of the hint's to play beside it."""
    return game.copy(seed=game.seed)


@pytest.mark.parametrize(
    ("name", "new_game"),
    [
        ("2048 4x4", lambda seed: Game2048(4, seed)),
        ("2048 5x5", lambda seed: Game2048(5, seed)),
        ("Drop Merge 8x8", lambda seed: DropMerge(8, 8, seed)),
    ],
)
def test_time_for_a_thousand_moves(target, name, new_game):
    games = (played(new_game(seed), 0.01, 1000, depth=2, evaluator="compact") for seed in range(99))
    game = next(game for game in games if game.move_count == 1000)
    started = time.perf_counter()
    review(game).html()
    target(f"review of 1,000 moves, {name}", time.perf_counter() - started, at_most=5, unit=" s")


@pytest.mark.parametrize("board", STANDARD_BOARDS, ids=str)
def test_a_planted_blunder_is_the_worst_move(target, board):
    """Play is weaker than the review's own, and once takes the worst move where that matters."""
    found = 0
    for seed in range(FIRST_SEED, FIRST_SEED + 20):
        game = played(unnumbered(board.new(seed)), 0, 40, depth=2)
        while not game.is_over:
            values = game.hint(depth=2).values
            poorest = min(values, key=values.get)
            # A shallow search often wrongs a fair move, so a full one must agree.
            if is_costly(poorest, values) and is_costly(
                poorest, search.search(game.position, depth=4, prune=False).values
            ):
                game.play(poorest)
                break
            game.play(max(values, key=values.get))
        planted = game.move_count
        worst = review(played(game, 0, planted + 40, depth=2), nodes=2000).worst
        found += worst[0].number == planted
    target(f"planted blunder found, {board}", 5 * found, at_least=90, unit="%")


@pytest.mark.parametrize("board", STANDARD_BOARDS, ids=str)
def test_luck_averages_zero(target, board):
    seeds = range(FIRST_SEED, FIRST_SEED + 200)
    games = (play_randomly(unnumbered(board.new(seed)), 100, seed=seed) for seed in seeds)
    lucks = [review(game, depth=1).total_luck for game in games]
    error = statistics.stdev(lucks) / math.sqrt(len(lucks))
    figure = abs(statistics.mean(lucks)) / error
    target(f"mean luck in standard errors, {board}", figure, at_most=3)


def test_blunders_on_3x3_lose_by_the_exact_solution(target):
    try:
        Game2048(3).hint(evaluator="exact")
    except FileNotFoundError:
        pytest.skip("run 'dropmerge solve' first")
    players = [(1, "compact"), (0.1, "trained"), (0, "compact"), (0.005, "exact")]
    called = real = 0
    for slips, evaluator in players:
        for seed in range(FIRST_SEED, FIRST_SEED + 30):
            game = played(unnumbered(Game2048(3, seed)), slips, depth=1, evaluator=evaluator)
            for move in review(game).moves:
                if move.is_blunder:
                    values = move.position.hint(evaluator="exact").values
                    called += 1
                    real += values[move.played] < 0.99 * max(values.values())
    what = "3x3 blunders that lose 1% or more, exactly"
    target(what, 100 * real / called, at_least=90, unit="%", detail=f"{real} of {called}")


@pytest.mark.parametrize("board", STANDARD_BOARDS, ids=str)
def test_a_games_level_is_that_of_its_player(target, board):
    errors = []
    for level in range(1, 11):
        seeds = range(FIRST_SEED, FIRST_SEED + 5)
        games = (played(unnumbered(board.new(seed)), 0, 400, level=level) for seed in seeds)
        errors.append(abs(statistics.median(review(game).level for game in games) - level))
    target(f"median level's largest error, {board}", max(errors), at_most=1)


def greediest(game):
    return max(game.legal_moves, key=lambda move: game.position.afterstate(move)[1])


def two_moves_ahead(game):
    """The most points and free cells after this move and the next, whatever tile comes."""

    def worth(move):
        after, points = game.position.afterstate(move)
        then = after.outcomes()[0][0]
        tiles = sum(map(bool, sum(getattr(after, "stacks", None) or after.board, ())))
        follow_ups = (then.afterstate(each)[1] for each in then.legal_moves)
        return points + max(follow_ups, default=-math.inf) - 8 * tiles

    return max(
        (move for move in game.legal_moves if move != "discard"), key=worth, default="discard"
    )


@pytest.mark.parametrize("new_game", [Game2048, DropMerge])
def test_other_bots_get_levels_in_the_order_of_their_scores(target, new_game):
    results = []
    for bot in (
        lambda game: random.Random(game.move_count).choice(game.legal_moves),
        greediest,
        two_moves_ahead,
    ):
        games = [unnumbered(new_game(seed=seed)) for seed in range(FIRST_SEED, FIRST_SEED + 9)]
        for game in games:
            while not game.is_over:
                game.play(bot(game))
        score = statistics.median(game.score for game in games)
        results.append((score, statistics.median(review(game).level for game in games)))
    levels = [level for _, level in sorted(results)]
    gain = min(higher - lower for lower, higher in itertools.pairwise(levels))
    target(f"least gain in level, {new_game.__name__}", gain, at_least=0.001, detail=str(results))


def test_mistakes_on_3x3_lose_something_by_the_exact_solution(target):
    try:
        Game2048(3).hint(evaluator="exact")
    except FileNotFoundError:
        pytest.skip("run 'dropmerge solve' first")
    losses = []
    for level, seed in itertools.product([1, 3, 5, 7, 9], range(FIRST_SEED, FIRST_SEED + 10)):
        for move in review(played(unnumbered(Game2048(3, seed)), 0, level=level)).moves:
            if move.grade in ("mistake", "blunder"):
                values = move.position.hint(evaluator="exact").values
                losses.append(max(values.values()) - values[move.played])
    harmless = sum(loss < 1e-6 for loss in losses)
    what, detail = "3x3 mistakes and blunders that lose nothing", f"{harmless} of {len(losses)}"
    target(what, 100 * harmless / len(losses), at_most=5, unit="%", detail=detail)
