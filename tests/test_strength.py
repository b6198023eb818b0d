"""The harness behind ``make strength``, whose figures the docs quote."""

import sys

import pytest

if sys.platform == "win32":
    pytest.skip("the harness locks its file with fcntl", allow_module_level=True)

from bench.strength import __main__ as strength
from bench.strength import report, results, rows, starts
from bench.strength.results import Result, Timing
from dropmerge import Game2048, evaluate


def result_of(*ends):
    timing = Timing()
    timing.record(0.0005, 0.0005)
    return Result("", {}, dict(enumerate(ends)), timing)


def verdicts(stored):
    return {line.what: line.met for lines in report.tables(stored).values() for line in lines}


def test_a_row_stores_the_reserved_games_and_resumes(tmp_path):
    name, path = "curve/2048-4x4/compact-depth-2", tmp_path / "results.json"
    arguments = [name, "--jobs", "1", "--results", str(path), "--games"]
    assert strength.main([*arguments, "1"]) == strength.main([*arguments, "2", "--resume"]) == 0
    stored = results.read(path)[name]
    expected = evaluate(
        lambda position: position.hint(depth=2, evaluator="compact").move,
        Game2048,
        range(1_000_000, 1_000_002),
    )
    assert (stored.evaluation, stored.timing.hints) == (expected, expected.move_count)


def test_a_row_is_held_to_its_targets():
    stored = {"trained/drop-4x6": result_of(*[(1, 2048, 1)] * 7, *[(1, 4096, 1)] * 3)}
    met = verdicts(stored)
    assert (met["reaches 2048"], met["reaches 4096"], met["mean hint"]) == (True, False, True)


@pytest.mark.parametrize(("compact_score", "met"), [(9, True), (10, False)])
def test_trained_must_beat_compact_on_the_same_games(compact_score, met):
    stored = {
        "trained/drop-3x5": result_of((10, 2, 1), (1000, 2, 1)),
        "equal-time/drop-3x5": result_of((compact_score, 2, 1)),
    }
    assert verdicts(stored)["lead in score"] is met


def test_the_99th_percentile():
    timing = Timing()
    for milliseconds in range(1, 201):
        timing.record(milliseconds / 1000, 0)
    assert timing.mean_ms == pytest.approx(100.5)
    assert 198 <= timing.p99_ms <= 198 * 1.05


def test_the_interval_of_a_share():
    assert report.share_interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert report.share_interval(1, 20) == pytest.approx((0.8389, 1), abs=1e-4)


@pytest.mark.parametrize("row", rows.PLAY_ON[::2], ids=lambda row: row.name)
def test_a_start_is_playable_and_follows_from_its_number(row):
    first, again, other = (
        starts.STARTS[row.start](rows.BOARDS[row.board](seed=seed)) for seed in (1, 1, 2)
    )
    assert first == again != other
    assert (first.is_over, first.move_count) == (False, 0)
