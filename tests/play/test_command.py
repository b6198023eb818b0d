"""``dropmerge play`` itself: its arguments, and the real program on a pseudoterminal."""

import ast
import contextlib
import datetime
import re
import signal
import sys

import pytest

import dropmerge
from dropmerge import DropMerge
from dropmerge._apps.play.boards import Board
from dropmerge._apps.play.keeper import Keeper
from tests.helpers import ROOT
from tests.play.pseudoterminal import Program

LEAVES_THE_SCREEN = b"\x1b[?1049l"


def saved(folder):
    with contextlib.closing(Keeper(folder)) as keeper:
        return (board := keeper.last_board()) and keeper.load(board)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "needs a terminal"),
        (["2048", "--daily"], "--daily is for Drop Merge"),
        (["--daily", "--seed", 1], "not allowed with"),
        (["--size", 9], "9"),
        (["drop", "--size", 4], "columns by rows"),
        (["--daily", "--undos", 9], "a daily has the standard rules"),
        (["--size", "4x5", "--fours", 50], "--fours is a rule of 2048"),
        (["drpo"], "'drpo' is not a game"),
        (["--board", "2 4"], "1 row of 2"),
        (["--board", "2 . . / . . . / . . 2", "--daily"], "--daily deals"),
        (["drop", "--board", "2 . . / . . . / . . 2"], "not allowed with"),
        (["--ranks"], "typed position"),
        (["--seed", -1], "4294967295"),
    ],
)
def test_what_cannot_be_played_is_refused(cli, arguments, complaint):
    assert complaint in cli("play", *arguments).error


def test_without_textual_it_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "textual", None)
    assert "pip install" in cli("play").error


def test_a_killed_game_resumes(tmp_path):
    with Program(tmp_path, "--size", "3x5", "--seed", "7") as program:
        program.shows("Drop Merge 3×5")
        program.type("as\x1b[C\rx")
        program.shows("Moves 4")
        for _ in range(600):
            if (game := saved(tmp_path)) and game.move_count == 4:
                break
            program.rest(0.05)
    assert program.process.returncode == -signal.SIGKILL
    assert (game.seed, game.history) == (7, (0, 1, 2, "discard"))
    with Program(tmp_path) as program:
        program.shows("Moves 4")
        program.type("aq")
        assert program.exit_status() == 0
    assert saved(tmp_path).history == (0, 1, 2, "discard", 0)


def test_a_terminated_game_is_saved_and_gives_the_terminal_back(tmp_path):
    before = datetime.date.today()
    with Program(tmp_path, "--daily") as program:
        program.shows("Daily of")
        program.type("a")
        program.shows("Moves 1")
        program.process.terminate()
        assert program.exit_status() == 128 + signal.SIGTERM
        assert LEAVES_THE_SCREEN in program.output
    game = saved(tmp_path)
    assert Board.of(game) == Board("drop", 4, 6, daily=True)
    assert game.seed in {DropMerge.daily(day=day).seed for day in (before, datetime.date.today())}


@pytest.mark.parametrize(("value", "has_colours"), [("1", False), ("", True)])
def test_no_color_counts_unless_it_is_empty(tmp_path, value, has_colours):
    with Program(tmp_path, NO_COLOR=value) as program:
        program.shows("Quit")
        codes = re.findall(rb"\x1b\[([\d;]*)m", program.output)
    assert any(re.search(rb"\b([349][0-8]|10[0-7])\b", code) for code in codes) == has_colours


def test_a_game_that_could_not_be_saved_is_reported_on_leaving(tmp_path):
    (tmp_path / "file").touch()
    with Program(tmp_path / "file" / "data", "drop") as program:
        program.shows("Cannot save")
        program.type("a\x03")
        assert program.exit_status() == 0
        assert b"dropmerge: Cannot save" in program.output.split(LEAVES_THE_SCREEN)[-1]


def test_the_game_is_built_on_public_names():
    """Besides those it shares only how to draw and word things, and two small helpers."""
    shared_names = (
        "_base.inputs.printable",
        "_base.palette",
        "_base.rules.house_rules",
        "_base.types.Move",
        "_games.rewind.before_move",
        "_pictures.picture_of",
    )
    allowed = {f"dropmerge.{name}" for name in (*dropmerge.__all__, *shared_names)}
    used = set()
    for path in ROOT.glob("dropmerge/_apps/play/*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                used |= {f"{node.module}.{alias.name}" for alias in node.names}
            elif isinstance(node, ast.Attribute) and node.attr.startswith("_"):
                used.add(ast.unparse(node))
    shared = (
        "dropmerge._apps.play.",
        "dropmerge._pictures.canvas.",
        "dropmerge._base.words.",
        "dropmerge._hints.advice.",
    )
    library = {name for name in used if name.startswith("dropmerge.")}
    assert {name for name in library if not name.startswith(shared)} <= allowed
    assert [name for name in used if re.search(r"(game|position|turn|hint)\._", name)] == []
