"""Games from a file, a typed board or a review: kept apart, and worth no best score."""

import contextlib
import datetime

import pytest

import dropmerge
from dropmerge import DropMerge, Game2048, review
from dropmerge._apps.play import review as review_card
from dropmerge._apps.play.boards import Board
from dropmerge._apps.play.keeper import Keeper
from dropmerge._games.rewind import before_move
from tests.helpers import play_randomly
from tests.play.pseudoterminal import Program


def kept(folder):
    return contextlib.closing(Keeper(folder))


def test_a_file_is_played_on_written_out_and_reviewed(tmp_path, cli, monkeypatch):
    own, given = (play_randomly(DropMerge(seed=seed), moves) for seed, moves in [(1, 3), (2, 9)])
    given.save(tmp_path / "given.json")
    with kept(tmp_path) as keeper:
        keeper.save(own)
    with Program(tmp_path, "given.json", cwd=tmp_path) as program:
        program.shows("Practice")
        program.type("ao")
        program.shows("Wrote")
        program.type("q")
        assert program.exit_status() == 0
        written = tmp_path / "drop-4x6-game-2-move-10.json"
        assert f"wrote {written}" in program.text
    assert dropmerge.load(tmp_path / "given.json") == given
    assert given.play(0)
    assert dropmerge.load(written) == given
    with kept(tmp_path) as keeper:
        assert keeper.load(Board.of(own)) == own
        assert keeper.best_score(Board.of(own)) == own.score < given.score
    monkeypatch.setenv("DROPMERGE_DATA_DIR", str(tmp_path))
    report = cli("review", "--json", "--depth", 1).json
    assert (report["seed"], report["move_count"]) == (2, 10)


def test_a_typed_board_is_played_and_a_folders_name_stays_text(tmp_path):
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "\x1b]0;title\x07"
    with Program(folder, "--board", "512 512 . / . . . / . . .", "--seed", "5") as program:
        program.shows("Cannot save")
        assert b"\x1b]0;title" not in program.output
        assert "Game 5" in program.text
        program.type("a")
        program.shows("1,024")


async def test_practice_resumes_and_asks_before_it_is_replaced(terminal):
    daily = play_randomly(DropMerge.daily(day=datetime.date(2020, 1, 1)), 4)
    async with terminal(practise=daily.copy()) as player:
        await player.press("x")
    async with terminal() as player:
        await player.sees("Practice    Moves 5")
        assert "daily" not in player.screen
    async with terminal(practise=daily) as player:
        await player.sees("Throw away your practice game")
        await player.press("n", "b", "2")
        await player.sees("Best 0")
        await player.press("b")
        await player.sees("practice         in progress")
        await player.press("7")
        await player.sees("Practice    Moves 5")


async def test_the_review_retries_from_the_move_shown(terminal, monkeypatch):
    monkeypatch.setattr(
        review_card, "review", lambda game, **options: review(game, depth=1, **options)
    )
    game = play_randomly(Game2048(3, seed=4), 8)
    async with terminal(game) as player:
        await player.press("v")
        await player.sees("Your lead")
        await player.press("home", "right", "right", "r")
        await player.sees("Practice    Moves 2")
        await player.press(*(move.name.lower() for move in game.history[2:]))
        assert player.game.position == game.position
        await player.press("b", "1")
        await player.sees(f"Best {game.score}")


def test_a_game_is_rewound_through_edits_and_given_tiles():
    game = DropMerge(seed=1)
    game.play(0, deal=64)
    game.edit(discards=5)
    earlier = game.copy()
    play_randomly(game, 40)
    assert before_move(game, 2) == earlier


async def test_writing_never_replaces_another_file_and_says_what_failed(terminal, monkeypatch):
    monkeypatch.chdir(terminal.folder)
    (other := terminal.folder / "2048-4x4-game-1-move-0.json").write_text("mine")
    async with terminal(Game2048(seed=1)) as player:
        await player.press("o", "o")
        assert other.read_text() == "mine"
        assert len(list(terminal.folder.glob("*.json"))) == 2

        def full_disk(*_):
            raise OSError(28, "No space left")

        monkeypatch.setattr(Game2048, "save", full_disk)
        await player.press("o")
        await player.sees("Not written: No space")


@pytest.mark.parametrize("has_database", [False, True])
def test_a_review_with_no_file_needs_a_game_with_moves(tmp_path, cli, monkeypatch, has_database):
    monkeypatch.setenv("DROPMERGE_DATA_DIR", str(tmp_path))
    if has_database:
        with kept(tmp_path) as keeper:
            keeper.save(Game2048(seed=1))
    assert "name a FILE" in cli("review").error
    assert any(tmp_path.iterdir()) == has_database


def test_the_last_game_played_outlasts_a_new_one(tmp_path):
    played = play_randomly(Game2048(seed=1), 5)
    with kept(tmp_path) as keeper:
        keeper.save(played)
        keeper.save(Game2048(seed=2))
    with kept(tmp_path) as keeper:
        assert keeper.last_played() == played
