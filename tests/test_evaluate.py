import functools
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from dropmerge import DropMerge, Evaluation, Game2048, GameResult, evaluate, reference
from tests.helpers import top_row

SMALL = functools.partial(Game2048, size=3)


def first_move(position):
    return position.legal_moves[0]


def results(*ends):
    return Evaluation(
        tuple(GameResult(seed, *end, move_count=10, seconds=0.5) for seed, end in enumerate(ends))
    )


def test_each_result_is_that_of_the_numbered_game(board):
    evaluation = evaluate(first_move, board.new, [9, 3, 9])
    assert [result.seed for result in evaluation.games] == [9, 3, 9]
    for result in evaluation.games:
        game = board.new(result.seed)
        while not game.is_over:
            game.play(game.legal_moves[0])
        assert (result.score, result.max_tile) == (game.score, game.max_tile)
        assert result.move_count == game.move_count
        assert result.seconds > 0


def test_the_default_is_100_games_of_2048_from_number_one_million():
    expected = evaluate(first_move, Game2048, np.arange(1_000_000, 1_000_100))
    assert evaluate(first_move) == expected


def test_the_reference_gives_the_same_results():
    assert evaluate(first_move, reference.DropMerge, range(3)) == evaluate(
        first_move, DropMerge, range(3)
    )


def test_a_games_copy_plays_rollouts_from_its_position():
    start = Game2048.from_board(top_row([512, 0, 0]), score=1000)
    games = evaluate(first_move, start.copy, range(5)).games
    assert all(game.max_tile == 512 and game.score > 1000 for game in games)
    assert start.move_count == 0


def test_until_stops_a_game_at_that_tile():
    assert evaluate(first_move, seeds=range(5), until=16).reached == dict.fromkeys([2, 4, 8, 16], 1)


def test_the_statistics():
    evaluation = results((100, 16), (200, 64), (600, 64), (300, 256))
    assert (evaluation.mean_score, evaluation.median_score) == (300, 250)
    assert evaluation.mean_interval == pytest.approx((-43.7, 643.7), abs=0.1)
    assert evaluation.median_interval is None
    assert evaluation.reached == {
        2: 1,
        4: 1,
        8: 1,
        16: 1,
        32: 0.75,
        64: 0.75,
        128: 0.25,
        256: 0.25,
    }
    assert (evaluation.move_count, evaluation.seconds) == (40, 2)
    assert str(evaluation).splitlines() == [
        "games              4",
        "mean score       300  95% confidence: 0 to 644",
        "median score     250",
        "reached 16    100.0%",
        "reached 32     75.0%",
        "reached 64     75.0%",
        "reached 128    25.0%",
        "reached 256    25.0%",
    ]


def test_the_report_rounds_no_share_to_all_or_none():
    report = str(results((0, 2), *[(0, 4)] * 3000, (0, 8)))
    assert [line.split()[-1] for line in report.splitlines()[3:]] == ["100.0%", ">99.9%", "<0.1%"]


def test_an_executor_changes_no_result_and_progress_hears_of_each_game():
    seeds, heard = range(1500), []

    def progress(result):
        heard.append((result.seed, threading.current_thread()))

    with ThreadPoolExecutor(3) as executor:
        parallel = evaluate(first_move, SMALL, seeds, until=8, executor=executor, progress=progress)
    assert parallel == evaluate(first_move, SMALL, seeds, until=8)
    assert sorted(heard) == [(seed, threading.current_thread()) for seed in seeds]


def test_a_dask_cluster_gives_the_serial_results():
    from distributed import Client, LocalCluster

    def player(position):
        return position.hint(depth=1, evaluator="compact").move

    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,
    ):
        for game in SMALL, functools.partial(DropMerge, columns=3, rows=5):
            on_cluster = evaluate(player, game, range(8), executor=client.get_executor())
            assert on_cluster == evaluate(player, game, range(8))


def test_a_refused_move_is_named_with_its_game():
    with pytest.raises(ValueError, match=r"game 5, move \d+: the player chose 'left'"):
        evaluate(lambda position: "left", seeds=[5])


def test_a_failure_cancels_the_games_that_wait():
    started, release = [], threading.Event()

    def game(seed):
        started.append(seed)
        if seed == 0:
            raise ZeroDivisionError
        release.wait()
        return SMALL(seed=seed)

    with ThreadPoolExecutor(1) as executor:
        with pytest.raises(ZeroDivisionError):
            evaluate(first_move, game, range(100), executor=executor)
        release.set()
    assert started in ([0], [0, 1])


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"player": "hint"}, TypeError, "player .* 'hint'"),
        ({"game": "2048"}, TypeError, "game .* '2048'"),
        ({"seeds": 100}, TypeError, r"range\(100\), not 100"),
        ({"seeds": [1, 2.0]}, TypeError, "seed .* 2.0"),
        ({"seeds": []}, ValueError, "at least one"),
        ({"seeds": [1, -1]}, ValueError, "not -1"),
        ({"seeds": range(2**32 + 1)}, ValueError, "not 4294967296"),
        ({"until": 1000}, ValueError, "until: 1000 is not a tile"),
        ({"until": "2048"}, TypeError, "until .* '2048'"),
        ({"executor": 4}, TypeError, "executor .* 4"),
        ({"progress": True}, TypeError, "progress .* True"),
    ],
)
def test_bad_arguments_are_refused_before_any_game(arguments, error, message):
    def player(position):
        pytest.fail("a game was begun")

    with pytest.raises(error, match=message):
        evaluate(**{"player": player, **arguments})
