import io
import json
import re
import sys

import pytest

from dropmerge import Direction, DropMerge, Game2048, load, read_position
from dropmerge._hints.advice import advise
from tests.helpers import play_randomly

GREEDY = ["--depth", 1, "--evaluator", "compact"]
TYPED = "2 4 . / . 8 . / . . 2"
BOARD = [[2, 4, 0], [0, 8, 0], [0, 0, 2]]
DROP = "now 4, next 2, stacks 8 4 / 2 / ."


@pytest.fixture
def type_in(monkeypatch):
    def feed(text, encoding="utf-8"):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode(encoding))))

    return feed


@pytest.fixture
def follow(cli, type_in):
    """The reports and the complaints that these entries bring."""

    def run(board, *entries, options=()):
        type_in("".join(f"{entry}\n" for entry in entries))
        finished = cli("hint", "--board", board, "--follow", "--json", *GREEDY, *options)
        assert finished.status == 0
        return [json.loads(line) for line in finished.out.splitlines()], finished.err.splitlines()

    return run


def test_it_shows_the_board_the_best_move_and_every_move(cli):
    game = Game2048.from_board(BOARD)
    out = cli("hint", "--board", TYPED).out
    assert str(game) in out
    move = advise(game.position).hint.move
    assert f"best move: {move.name.lower()}\n{game.position.explain(move)}" in out
    rows = [line.split() for line in out.splitlines() if "  It " in line]
    assert sorted(row[0] for row in rows) == ["down", "left", "right", "up"]


def test_json_holds_the_librarys_hint(cli, board, tmp_path):
    game = play_randomly(board.new(seed=1), 10)
    game.save(tmp_path / "save")
    report, hint = cli("hint", tmp_path / "save", "--json", "--depth", 2).json, game.hint(depth=2)
    names = {move: getattr(move, "name", str(move)).lower() for move in hint.values}
    assert report["move"] == names[hint.move]
    assert report["values"] == {names[move]: value for move, value in hint.values.items()}
    assert report["risk"] == {names[move]: risk for move, risk in hint.risk.items()}
    assert (report["unit"], report["depth"], report["nodes"]) == (hint.unit, 2, hint.nodes)


def test_a_typed_board_comes_from_a_file_or_standard_input(cli, type_in, tmp_path):
    (tmp_path / "board.txt").write_text(TYPED, encoding="utf-16")
    type_in(TYPED, "utf-8-sig")
    for source in [tmp_path / "board.txt"], ["-"], ["--ranks", "--board", "1 2 0 0 3 0 0 0 1"]:
        assert cli("hint", *source, "--json").json["board"] == BOARD
    hexed = cli("hint", "--board", "100030021", "--hex", "top-left-last", "--json")
    assert hexed.json["board"] == BOARD


def test_a_title_that_begins_as_an_older_replay_does_is_a_title(cli):
    assert cli("hint", "--board", f"replay: {TYPED}", "--json").json["board"] == BOARD


def test_size_admits_another_board(cli):
    report = cli("hint", "--board", "2 . . 4 / . . 8 2", "--size", "4x2", "--json").json
    assert (report["columns"], report["rows"], report["board"][1]) == (4, 2, [0, 0, 8, 2])


def test_drop_merge_shows_its_column_numbers(cli):
    out = cli("hint", "--board", DROP).out
    assert "  8   2   .\n--- --- ---\n1st 2nd 3rd\n" in out
    assert read_position(out.split("\n\n")[1]) == read_position(DROP)
    assert "\ndiscard " in out


@pytest.mark.parametrize(("stack", "target"), [("256 128", 512), ("512 128", 1024)])
def test_it_aims_at_the_games_target_and_then_at_the_next_tile(cli, stack, target):
    board = f"now 4, next 2, stacks {stack} / 2 / ."
    hint = read_position(board).hint(target=target)
    assert f"Chance of {target}: {hint.values[hint.move]:.0%}." in cli("hint", "--board", board).out


@pytest.mark.parametrize("options", [["--evaluator", "trained"], ["--size", "3x4"]])
def test_a_named_evaluator_or_one_with_no_chances_gives_the_plain_hint(cli, options):
    out = cli("hint", "--board", DROP, *options).out
    assert "A value is" in out
    assert "Chance of" not in out


def test_it_says_when_moves_are_as_good(cli):
    out = cli("hint", "--board", "now 4, next 2, stacks 256 2 / . / .").out
    assert re.search(r"The (2nd|3rd) column (is|and .* are) as good", out)


def test_only_a_move_that_also_wins_at_once_is_as_good_as_a_win(cli):
    out = cli("hint", "--board", "1024 1024 . . / 2 4 . . / . . . . / . . . .").out
    assert re.search(r"Chance of 2048: 100%\. (Left|Right) is as good\.", out)


def test_moves_are_not_called_as_good_because_all_their_chances_are_slim(cli):
    board = "now 4, next 2, no discards, stacks 2 8 2 / 8 2 4 2 4 / 8 2 8 2 8 4 / 2 4 2 4 2 4"
    out = cli("hint", "--board", board).out
    assert "Chance of 2048: <1%." in out
    assert "Any move" not in out


def test_a_finished_game_has_no_move(cli):
    over = ["hint", "--board", "2 4 2 / 4 2 4 / 2 4 2"]
    assert "The game is over" in cli(*over).out
    report = cli(*over, "--json").json
    assert (report["move"], report["values"], report["is_over"]) == (None, {}, True)
    assert report.keys() == cli("hint", "--board", TYPED, "--json").json.keys()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "FILE --board"),
        (["absent\x1b[2J.json"], "absent\\x1b[2J.json"),
        (["--board", "2 4 8 / 0 48 0 / 0 0 0"], "row 2, column 2: 48"),
        (["--board", "0102304156000a87"], "--hex"),
        (["--board", "2 4 8 / 0 \x1b]0;x 0 / 0 0 0"], "row 2"),
        (["--board", '{"format": "dropmerge"}'], "damaged"),
        (["--board", "0 0 0 / 0 0 0 / 0 0 0"], "the board is empty"),
        (["--board", json.dumps({"turns": [{"tiles": [2]}] * 500})], "another program's record"),
        (["--board", "0 " * 40_000], "64 KiB"),
        (["--board", TYPED, "--save", "game.json"], "--follow"),
        (["--board", TYPED, "--follow", "--save", "absent/game.json"], "absent/game.json"),
        (["--board", DROP, "--evaluator", "exact"], "2048 3x3"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, cause):
    assert cause in cli("hint", *arguments).error


def test_following_plays_the_advised_move_with_the_typed_tile(follow):
    game = Game2048.from_board(BOARD)
    move = game.hint(depth=1, evaluator="compact").move
    rows = game.position.afterstate(move)[0].board
    y, x = next((y, x) for y in range(3) for x in range(3) if not rows[y][x])
    game.play(move, spawn=(y, x, 4))
    reports, complaints = follow(TYPED, f"{'abc'[x]}{y + 1} 4")
    assert (reports[-1]["board"], complaints) == ([list(row) for row in game.board], [])


@pytest.mark.parametrize("entry", ["left c2 4", "L, C2, 4", "left 4 at c2", "\ufeffleft c 2 4\r"])
def test_following_takes_another_move(follow, entry):
    assert follow(TYPED, entry)[0][-1]["board"] == [[2, 4, 0], [8, 0, 4], [2, 0, 0]]


def test_a_slip_changes_nothing_and_is_explained(follow):
    slips = ["left a1", "left d1", "left c2 8", "what", "undo", "board 2 2", "board " + DROP]
    reports, complaints = follow(TYPED, *slips, "quit", "left c2")
    causes = ["not empty", "a1, at the top left, to c3", "2 or a 4", "such as 'b3'", "no entry"]
    causes += ["1 row of 2", "this game is 2048 3x3"]
    assert len(reports) == 1
    assert [cause in line for cause, line in zip(causes, complaints, strict=True)] == [True] * 7


def test_any_entry_can_be_taken_back(follow):
    entries = ["0 8", "discard 2", "board " + DROP.replace("2 /", "16 /"), "2 4", "column 1 2"]
    reports, complaints = follow(DROP, *entries, *["undo"] * 5)
    assert (reports[1]["stacks"], reports[1]["next"]) == ([[16], [2], []], 8)
    assert reports[5]["stacks"] == [[8, 4], [16, 2], [4]]
    assert (reports, complaints) == (reports[::-1], [])


def test_a_mistake_that_ends_the_game_can_be_corrected(follow):
    reports, complaints = follow("2 4 8 / 16 32 64 / . 8 16", "left c3", "c3", "undo")
    assert [report["is_over"] for report in reports] == [False, True, False]
    assert "the game is over" in complaints[0]


def test_a_followed_game_is_saved(follow, tmp_path):
    follow(TYPED, "left c2", "up c3", "undo", "down c1 4", options=["--save", tmp_path / "game"])
    assert load(tmp_path / "game").history == (Direction.LEFT, Direction.DOWN)


def test_repeating_the_command_leaves_the_saved_game_until_an_entry(follow, tmp_path):
    follow(TYPED, "left c2", options=["--save", tmp_path / "game"])
    follow(TYPED, "a slip", "quit", options=["--save", tmp_path / "game"])
    assert load(tmp_path / "game").history == (Direction.LEFT,)


def test_a_board_and_its_moves_can_share_standard_input(cli, type_in):
    type_in(f"\n{DropMerge(seed=1)}\n\n3 16\n")
    out = cli("hint", "-", "--follow").out
    assert "Played the 4th column, and the new Next is 16." in out


def test_a_levels_move_is_not_called_the_best(cli):
    out = cli("hint", "--board", TYPED, "--level", 1).out
    assert f"level 1 plays: {Game2048.from_board(BOARD).hint(level=1).move.name.lower()}" in out
    assert not re.search("best move|as good|if the hint plays on", out)


def test_a_player_who_follows_is_told_the_columns_number(cli, type_in):
    type_in("")
    out = cli("hint", "--board", "now 4, next 2, stacks 2 / 2 / 8 4", "--follow").out
    assert "best move: the 3rd column, typed as 2" in out
