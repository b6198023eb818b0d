import os
import select
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest

from dropmerge import DropMerge, DropRules, Game2048, Rules2048, evaluate, load
from dropmerge._analysis.measure import play_out
from dropmerge._apps.cli import workers

GREEDY = ["--depth", 1, "--evaluator", "compact"]


def greedy(position):
    return position.hint(depth=1, evaluator="compact").move


def played_out(game):
    while not game.is_over:
        game.play(greedy(game))
    return game


def untimed(report):
    games = [game | {"seconds": None} for game in report["games"]]
    return report | {"seconds": None, "games": games}


def test_one_game_shows_its_final_board_score_and_moves(cli):
    game = played_out(Game2048(size=3, seed=5))
    finished = cli("autoplay", "2048", "--size", 3, "--seed", 5, *GREEDY)
    assert (finished.status, finished.err) == (0, "")
    assert finished.out.startswith("2048 3x3, game 5\n")
    assert str(game) in finished.out
    assert f"{game.score:,}" in finished.out
    assert f"{game.move_count:,} moves" in finished.out
    assert finished.out.endswith(" hints a second\n")


def test_one_game_as_json_has_the_games_own_names(cli):
    game = played_out(DropMerge(columns=3, rows=5, seed=5))
    report = cli("autoplay", "drop", "--size", "3x5", "--seed", 5, "--json", *GREEDY).json
    names = [
        "columns",
        "rows",
        "seed",
        "score",
        "max_tile",
        "move_count",
        "now",
        "next",
        "discards_left",
        "is_over",
    ]
    assert {name: report[name] for name in names} == {name: getattr(game, name) for name in names}
    assert tuple(map(tuple, report["stacks"])) == game.stacks
    assert (report["game"], report["mean_score"], len(report["games"])) == ("drop", game.score, 1)


def test_without_a_seed_the_report_names_a_game_that_replays(cli):
    report = cli("autoplay", "2048", "--size", 3, "--json", *GREEDY).json
    assert played_out(Game2048(size=3, seed=report["seed"])).score == report["score"]


def test_many_games_give_the_statistics_of_evaluate(cli):
    expected = evaluate(greedy, DropMerge, range(40, 48), until=128)
    command = ["autoplay", "drop", "--seed", 40, "--games", 8, "--until", 128, "--jobs", 1, *GREEDY]
    assert str(expected) in cli(*command).out
    report = cli(*command, "--json").json
    assert [game["score"] for game in report["games"]] == [game.score for game in expected.games]
    assert report["mean_interval"] == list(expected.mean_interval)
    assert report["median_score"] == expected.median_score
    assert report["reached"] == {str(tile): share for tile, share in expected.reached.items()}


def test_jobs_change_no_result(cli):
    command = ["autoplay", "2048", "--size", 3, "--seed", 1, "--games", 6, "--nodes", 200, "--json"]
    command += ["--evaluator", "compact"]
    assert untimed(cli(*command, "--jobs", 2).json) == untimed(cli(*command, "--jobs", 1).json)


@pytest.mark.parametrize(
    ("game", "size", "title"),
    [
        ("2048", "5x5", "2048 5x5"),
        ("DROP", "2X3", "Drop Merge 2x3"),
        ("drop-merge", "8 × 2", "Drop Merge 8x2"),
    ],
)
def test_games_sizes_and_numbers_are_read_as_people_type_them(cli, game, size, title):
    finished = cli("autoplay", game, "--size", size, "--seed", "1,000,000", "--until", 8, *GREEDY)
    assert finished.out.startswith(f"{title}, game 1000000\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "GAME"),
        ("chess", "'chess' is not a game"),
        ("2048 --size 9", "9"),
        ("2048 --size 4x9", "rows must be from 2 to 8, not 9"),
        ("2048 --fours 101", "fours must be from 0 to 100"),
        ("2048 --discards 2", "--discards is a rule of Drop Merge"),
        ("drop --fours 20", "--fours is a rule of 2048"),
        ("drop --win-at 1000", "--win-at must be a power of two"),
        ("drop --undos many", "'many' is not a whole number"),
        ("2048 --size big", "'big' is not a size"),
        ("drop --size 4", "columns by rows"),
        ("drop --size 4x9", "9"),
        ("2048 --seed -1", "-1"),
        ("2048 --seed 4294967296", "4294967296"),
        ("2048 --seed 1.5", "'1.5' is not a whole number"),
        ("2048 --seed 4294967295 --games 2", "would pass the last number"),
        ("2048 --games 0", "1 or more"),
        ("2048 --games 99999999999", "only 4294967296"),
        ("2048 --jobs 0", "1 or more"),
        ("2048 --until 1000", "1000"),
        ("2048 --depth 0", "1 or more"),
        ("2048 --time nan", "'nan' is not a number of seconds"),
        ("2048 --evaluator no-such-file.dmev", "no-such-file.dmev"),
        ("2048 --evaluator no-such-file.dmev --games 4", "no-such-file.dmev"),
    ],
)
def test_bad_input_is_one_line_that_names_the_cause(cli, arguments, cause):
    assert cause in cli("autoplay", *arguments.split()).error


def read_until(terminal, wanted):
    seen = b""
    while wanted not in seen:
        assert select.select([terminal], [], [], 60)[0], seen
        seen += os.read(terminal, 4096)
    return seen


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("arguments", "display"), [([], b" moves"), (["--games", "4", "--jobs", "2"], b"0/4")]
)
def test_a_terminal_shows_progress_and_ctrl_c_ends_an_endless_run(arguments, display):
    ours, theirs = os.openpty()
    command = ["autoplay", "2048", "--size", "5", "--time", "0.05", "--evaluator", "compact"]
    with subprocess.Popen(
        [sys.executable, "-m", "dropmerge", *command, *arguments],
        stdout=theirs,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "80"},
        start_new_session=True,
    ) as process:
        try:
            read_until(ours, display)
            read_until(ours, display)
            os.killpg(process.pid, signal.SIGINT)
            assert b"Traceback" not in read_until(ours, b"dropmerge: interrupted")
            assert process.wait(60) == 130
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def test_save_keeps_the_game_that_was_played(cli, tmp_path):
    assert cli("autoplay", "drop", "--seed", 5, *GREEDY, "--save", tmp_path / "game").status == 0
    assert load(tmp_path / "game") == played_out(DropMerge(seed=5))


def test_save_keeps_an_interrupted_game(cli, tmp_path, monkeypatch):
    def play_one_move(player, game, until):
        game.play(player(game.position))
        raise KeyboardInterrupt

    monkeypatch.setattr("dropmerge._apps.cli.autoplay.play_out", play_one_move)
    assert cli("autoplay", "drop", "--save", tmp_path / "game").status == 130
    assert load(tmp_path / "game").move_count == 1


def test_a_save_that_cannot_be_made_is_refused_before_play(cli, tmp_path):
    assert "absent" in cli("autoplay", "drop", "--save", tmp_path / "absent" / "game").error
    assert "one game" in cli("autoplay", "drop", "--games", 2, "--save", tmp_path / "game").error


def test_house_rules_reach_the_game_the_report_and_the_save(cli, tmp_path):
    rules = Rules2048(2, 4, fours=25, undos=3, target=16)
    command = ["autoplay", "2048", "--size", "2x4", "--seed", 5, *GREEDY]
    command += ["--fours", "25%", "--undos", 3, "--win-at", 16]
    assert cli(*command).out.startswith("2048 2x4 (3 Undos, won at 16, 25% fours), game 5")
    report = cli(*command, "--json", "--save", tmp_path / "game").json
    assert (report["columns"], report["rows"], report["is_won"]) == (2, 4, True)
    assert report["rules"] == {"undos": 3, "target": 16, "fours": 25}
    assert load(tmp_path / "game") == played_out(Game2048(rules=rules, seed=5))


def test_workers_play_by_the_house_rules(cli):
    command = ["autoplay", "drop", "--size", "2x2", "--discards", 9, "--undos", "unlimited"]
    report = cli(*command, "--seed", 1, "--games", 2, "--jobs", 2, "--json", *GREEDY).json
    games = [played_out(DropMerge(rules=DropRules(2, 2, discards=9), seed=seed)) for seed in (1, 2)]
    assert [game["score"] for game in report["games"]] == [game.score for game in games]
    assert report["rules"]["undos"] is None


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_save_keeps_a_game_that_is_told_to_end_twice(cli, tmp_path, monkeypatch, name):
    number, save = signal.Signals[name], DropMerge.save

    def play_one_move(player, game, until):
        game.play(player(game.position))
        signal.raise_signal(number)
        pytest.fail("the signal did not end the game")

    monkeypatch.setattr("dropmerge._apps.cli.autoplay.play_out", play_one_move)
    monkeypatch.setattr(DropMerge, "save", lambda *a: signal.raise_signal(number) or save(*a))
    before = signal.signal(number, unheard := lambda *_: None)
    try:
        assert cli("autoplay", "drop", "--save", tmp_path / "game").status == 130
    finally:
        assert signal.signal(number, before) is unheard
    assert load(tmp_path / "game").move_count == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_under_nohup_a_closing_terminal_ends_nothing(cli, monkeypatch):
    def hang_up_and_play(*arguments):
        signal.raise_signal(signal.SIGHUP)
        return play_out(*arguments)

    monkeypatch.setattr("dropmerge._apps.cli.autoplay.play_out", hang_up_and_play)
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        assert cli("autoplay", "drop", *GREEDY).status == 0
    finally:
        signal.signal(signal.SIGHUP, before)


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    with workers.Workers(1):  # Whatever a pool imports is imported for the real platform.
        pass
    counts = []
    monkeypatch.setattr(ProcessPoolExecutor, "__init__", lambda _, n, *a, **k: counts.append(n))
    monkeypatch.setattr(sys, "platform", "win32")
    workers.Workers(128)
    assert counts == [61]
