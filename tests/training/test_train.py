"""``dropmerge train`` learns, on any board, and says what it did."""

import os
import statistics

import pytest

from dropmerge import DropMerge, Game2048, Rules2048, evaluate
from tests.helpers import EVERY_DROP_BOARD, Board, run_python


def mean_score(board, evaluator):
    def greedy(position):
        return position.hint(depth=1, evaluator=evaluator).move

    return statistics.mean(game.score for game in evaluate(greedy, board.new, range(40)).games)


@pytest.mark.parametrize(
    ("board", "moves", "threads"),
    [
        (Board("drop", 3, 4), 150_000, 1),
        (Board("drop", 3, 4), 150_000, 2),
        (Board("drop", 8, 3), 100_000, 1),
        (Board("2048", 3, 3), 60_000, 2),
    ],
    ids=str,
)
def test_training_makes_a_far_better_player(train, out, board, moves, threads):
    size = f"{board.columns}x{board.rows}"
    assert train(size, 1, game=board.game).status == 0
    untrained = mean_score(board, out)
    report = train(size, moves, "--threads", threads, "--json", game=board.game).json
    assert mean_score(board, out) > 2 * untrained
    assert report["curve"][-1]["mean_score"] > report["curve"][1]["mean_score"]


def test_every_drop_merge_board_can_be_trained(train, out, checkpoint):
    for board in EVERY_DROP_BOARD:
        assert train(f"{board.columns}x{board.rows}", 300).status == 0
        checkpoint.unlink()
        hint = board.new(1).hint(depth=2, evaluator=out)
        assert hint.unit == "points"
        assert all(0 < value < 2**24 for value in hint.values.values())
        chances = board.new(1).hint(depth=2, evaluator=out, target=64).values
        assert all(0 < chance <= 1 for chance in chances.values())


@pytest.mark.parametrize(("game", "size"), [("drop", "3x3"), ("2048", "3")])
def test_one_thread_trains_the_same_file_on_every_code_path(train, out, game, size):
    train(size, 20_000, game=game)
    vectorised = out.read_bytes()
    arguments = ["--size", size, "--moves", 20_000, "--threads", 1, "--out", out, "--fresh"]
    environment = os.environ | {"DROPMERGE_PORTABLE": "1"}
    out.unlink()
    run_python("-m", "dropmerge", "train", game, *arguments, env=environment, check=True)
    assert out.read_bytes() == vectorised


def test_the_report_is_a_learning_curve(train, out):
    finished = train("2x3", 4000)
    lines = finished.out.splitlines()
    assert (finished.status, finished.err) == (0, "")
    assert lines[0] == "Drop Merge 2x3"
    assert [line.split()[0] for line in lines[3:23]] == [f"{n:,}" for n in range(200, 4001, 200)]
    assert f"wrote {out} ({out.stat().st_size:,} bytes)" in lines


def test_the_report_as_json(train, out, checkpoint):
    report = train("2x3", 4000, "--json").json
    assert (report["out"], report["checkpoint"]) == (str(out), str(checkpoint))
    assert (report["moves"], report["resumed_at"]) == (4000, 0)
    assert report["bytes"] == out.stat().st_size
    assert set(report["curve"][-1]) == {"moves", "seconds", "games", "mean_score", "reached"}


def test_the_file_records_its_command_without_the_users_folder(train, out):
    train("2x3", 100)
    command = b"dropmerge train drop --size 2x3 --moves 100 --threads 1 --out mine.dmev"
    assert command + b"\n# 100 moves" in out.read_bytes()


def test_a_budget_of_minutes(train, out):
    assert train("2x2", None, "--minutes", 0.001, "--json").json["seconds"] >= 0.06
    assert DropMerge(2, 2).hint(evaluator=out).unit == "points"


def test_a_2048_file_is_for_2048(train, out):
    train("3", 100, game="2048")
    assert Game2048(3).hint(evaluator=out).unit == "points"
    with pytest.raises(ValueError, match="trained for 2048 3x3, not Drop Merge 3x3"):
        DropMerge(3, 3).hint(evaluator=out)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("drop", "--out"),
        ("drop --size 9x2 --out a", "9"),
        ("drop --moves 0 --out a", "1 or more"),
        ("drop --minutes nan --out a", "'nan' is not a number of minutes"),
        ("drop --moves 5 --minutes 5 --out a", "not allowed with"),
        ("drop --threads 100000 --out a", "the most is"),
        ("drop --out a/", "not a file's name"),
        ("drop --out .", "directory"),
        ("drop --out missing/a", f"missing{os.sep}a"),
        ("drop --out a --checkpoint missing/b", f"missing{os.sep}b"),
        ("drop --out a --checkpoint ./a", "give two files"),
    ],
)
def test_bad_input_is_refused_before_training(cli, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in cli("train", *arguments.split()).error
    assert list(tmp_path.iterdir()) == []


def test_a_file_and_its_checkpoint_hold_for_the_odds_that_they_were_trained_with(train, out):
    assert train("3", 2000, "--fours", 50, game="2048").status == 0
    assert b"--size 3x3 --fours 50 --moves" in out.read_bytes()
    assert Game2048(rules=Rules2048(3, 3, fours=50, undos=0, target=8)).hint(evaluator=out)
    with pytest.raises(ValueError, match=r"trained for 2048 3x3 \(50% fours\), not 2048 3x3$"):
        Game2048(3).hint(evaluator=out)
    assert "is for 2048 3x3 (50% fours), not 2048 3x3;" in train("3", 4000, game="2048").error
    assert "no network can be trained for 2048 4x5" in train("4x5", 1, game="2048").error
