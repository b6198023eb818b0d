"""Nothing that was saved is lost."""

import contextlib
import datetime
import functools
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from dropmerge import DISCARD, Direction, DropMerge, Game2048
from dropmerge._apps.play import store
from dropmerge._apps.play.boards import Board
from dropmerge._apps.play.keeper import Keeper
from dropmerge._apps.play.store import FILE_NAME
from tests.helpers import DATA, play_randomly

CLASSIC = Board("2048", 4, 4)


@pytest.fixture
def path(tmp_path):
    return tmp_path / FILE_NAME


@pytest.fixture
def opened(tmp_path):
    return lambda: contextlib.closing(Keeper(tmp_path))


def scoring(score):
    """A game as dealt, as no other counts for a best score. Every score is a multiple of 4."""
    game = Game2048(seed=0)
    while game.score != score:
        if game.score > score or game.is_over:
            game = Game2048(seed=game.seed + 1)
        game.play(game.legal_moves[0])
    return game


def sql(path, statement):
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def test_a_database_of_schema_1_opens_whole(path, opened):
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.executescript((DATA / "games-v1.sql").read_text())
    daily_board = Board("drop", 4, 6, daily=True)
    with opened() as keeper:
        assert keeper.last_board() == daily_board
        classic, daily = keeper.load(CLASSIC), keeper.load(daily_board)
        assert (classic.seed, classic.history) == (482137, (Direction.LEFT, Direction.DOWN))
        assert (daily.day, daily.history) == (datetime.date(2026, 12, 25), (0, 0, DISCARD))
        assert daily.undos_left == 2
        assert keeper.best_score(CLASSIC) == 20_000
        assert keeper.best_score(daily_board, "2026-12-25") == 700
        assert keeper.best_score(Board("drop", 4, 6)) == 0
        keeper.save(scoring(8))
    assert (keeper.notice, keeper.failure) == ("", "")


def test_terminals_that_start_and_save_at_once_lose_no_best_score(opened):
    def play(best):
        with opened() as keeper:
            for score in (best, *range(0, 80, 4)):
                keeper.save(scoring(score))
        return keeper.notice + keeper.failure

    with ThreadPoolExecutor() as threads:
        assert not any(threads.map(play, [100, 400, 300, 200]))
    with opened() as keeper:
        assert keeper.best_score(CLASSIC) == 400


def test_a_terminal_that_knows_only_a_lower_best_leaves_the_higher(opened):
    with opened() as first:
        with opened() as second:
            second.save(scoring(500))
        first.save(scoring(8))
        first.refresh()
        assert first.best_score(CLASSIC) == 500


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"not a database",
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:4096] + bytes(4096) + whole[8192:],
        lambda whole: whole.replace(b"best_scores", b"other_table"),
        lambda whole: whole.replace(b"CREATE TABLE", b"CREATE \xff\xfeBLE"),
        lambda whole: whole.replace(b"value", b"vaLve"),
    ],
    ids=["text", "cut short", "a blank page", "foreign", "a broken schema", "a lost column"],
)
def test_a_damaged_database_is_set_aside_untouched(path, opened, damage):
    for times in (1, 2):
        with opened() as keeper:
            keeper.save(scoring(8))
        path.write_bytes(damaged := damage(path.read_bytes()))
        with opened() as keeper:
            keeper.save(scoring(4))
        aside = list(path.parent.glob("damaged-*"))
        (named,) = (file for file in aside if str(file) in keeper.notice)
        assert (len(aside), named.read_bytes()) == (times, damaged)
        with opened() as keeper:
            assert keeper.load(CLASSIC) == scoring(4)


@pytest.mark.parametrize("value", [0x00, 0x80, 0xFF])
def test_no_damaged_byte_of_the_header_stops_the_saving(path, value):
    first, second = (store.Records({"board": text}) for text in ("first", "second"))
    store.Store(path.parent).write(first)
    whole = path.read_bytes()
    for at in range(100):
        path.write_bytes(damaged := whole[:at] + bytes([value]) + whole[at + 1 :])
        (kept := store.Store(path.parent)).write(second)
        assert kept.read() == second, at
        assert kept.set_aside is None or kept.set_aside.read_bytes() == damaged, at


def test_a_database_of_a_later_release_is_left_alone(path, opened):
    sql(path, "PRAGMA user_version = 2")
    before = path.read_bytes()
    with opened() as keeper:
        keeper.save(scoring(8))
    assert "newer dropmerge" in keeper.failure
    assert path.read_bytes() == before


@pytest.mark.parametrize("save", ["{", DropMerge(seed=1).dumps()], ids=["cut", "misplaced"])
def test_a_game_that_cannot_be_read_is_kept(path, opened, save):
    with opened() as keeper:
        keeper.save(scoring(8))
    sql(path, f"UPDATE games SET save = '{save}'")
    with opened() as keeper:
        assert keeper.load(CLASSIC) is None
        assert "cannot be read" in keeper.notice
        assert keeper.best_score(CLASSIC) == 8
        keeper.save(scoring(12))
        keeper.save(scoring(4))
    assert sql(path, "SELECT save FROM unread_games") == [(save,)]


def test_a_read_only_database_still_gives_its_games(path, opened, monkeypatch):
    game = play_randomly(Game2048(seed=1), 10)
    with opened() as keeper:
        keeper.save(game)
    # File modes would not stop root.
    read_only = functools.partial(sqlite3.connect, f"{path.as_uri()}?mode=ro", uri=True)
    monkeypatch.setattr(sqlite3, "connect", lambda _, **options: read_only(**options))
    with opened() as keeper:
        assert keeper.load(CLASSIC) == game
        keeper.save(scoring(8))
    assert "readonly" in keeper.failure
    assert keeper.notice == ""


def test_a_lock_loses_neither_the_old_game_nor_the_new(path, opened, monkeypatch):
    monkeypatch.setattr(store, "_LOCK_SECONDS", 0.01)
    with opened() as keeper:
        keeper.save(scoring(8))
    other = sqlite3.connect(path, isolation_level=None)
    other.execute("BEGIN EXCLUSIVE")
    with opened() as keeper:
        keeper.save(scoring(16))
        keeper.refresh()
        assert "locked" in keeper.failure
        other.close()
    assert keeper.failure == ""
    assert sql(path, "SELECT save FROM unread_games") == [(scoring(8).dumps(),)]
    assert sql(path, "SELECT save FROM games") == [(scoring(16).dumps(),)]
