"""The SQLite file that holds the games in progress and the best scores.

Each read or write opens the file anew, so it does not matter what another terminal, or the user,
did to the file in between.
"""

import contextlib
import os
import sqlite3
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

FILE_NAME = "games.sqlite3"
SCHEMA_VERSION = 1

# A file is recognised by these very words, so any change to them needs a new version.
_TABLES = {
    "CREATE TABLE games (board TEXT PRIMARY KEY, save TEXT CHECK (typeof(save) = 'text'))",
    # `day` is a daily's date, and otherwise ''.
    "CREATE TABLE best_scores (board TEXT NOT NULL, day TEXT NOT NULL, "
    "score INTEGER CHECK (typeof(score) = 'integer'), PRIMARY KEY (board, day))",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT CHECK (typeof(value) = 'text'))",
    "CREATE TABLE unread_games (board TEXT, save TEXT)",
}
_LAST_LIKELY_VERSION = 99  # A higher one is damage, not a later release.
_LOCK_SECONDS = 2.0

T = TypeVar("T")


class StoreError(Exception):
    """The file cannot be used now. The message is for the player."""


class _Damaged(Exception):
    pass


@dataclass
class Records:
    """What the file holds, or a change to it."""

    games: dict[str, str] = field(default_factory=dict)
    best_scores: dict[tuple[str, str], int] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)
    # Boards whose stored game was never shown, and so is kept when a new one takes its place.
    unread: set[str] = field(default_factory=set)

    def update(self, newer: "Records") -> None:
        self.games |= newer.games
        self.settings |= newer.settings
        self.unread |= newer.unread
        for key, score in newer.best_scores.items():
            self.best_scores[key] = max(score, self.best_scores.get(key, 0))


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.set_aside: Path | None = None  # Where a damaged file went

    def read(self) -> Records:
        return self._use(_read)

    def write(self, change: Records) -> None:
        self._use(lambda database: _write(database, change))

    def _use(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            found = self._identity()
            try:
                return self._connect_and(work)
            except _Damaged:
                if self._identity() == found:  # Or another terminal has replaced it already.
                    self._move_aside()
                return self._connect_and(work)
        except OSError as error:
            raise StoreError(error.strerror or str(error)) from error
        except (sqlite3.Error, _Damaged) as error:
            raise StoreError(str(error)) from error

    def _connect_and(self, work: Callable[[sqlite3.Connection], T]) -> T:
        database = sqlite3.connect(self.path, timeout=_LOCK_SECONDS, isolation_level=None)
        database.text_factory = lambda text: text.decode(errors="replace")
        with contextlib.closing(database):
            try:
                _prepare(database)
                return work(database)
            except (sqlite3.OperationalError, sqlite3.IntegrityError) as error:
                database.close()  # Closing another handle of the file would drop its locks.
                if _names_no_known_format(self.path):
                    raise _Damaged(error) from error
                raise  # A lock, a full disk or a lack of rights says nothing against the file.
            except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                raise _Damaged(error) from error

    def _identity(self) -> int | None:
        with contextlib.suppress(FileNotFoundError):
            return self.path.stat().st_ino
        return None

    def _move_aside(self) -> None:
        handle, name = tempfile.mkstemp(".sqlite3", "damaged-", self.path.parent)
        os.close(handle)
        try:
            self.set_aside = self.path.replace(name)
        except FileNotFoundError:  # Another terminal was quicker.
            Path(name).unlink()


def _names_no_known_format(path: Path) -> bool:
    """SQLite takes damage to these bytes for a format of the future, and only declines to work."""
    with path.open("rb") as file:
        header = file.read(48)
    write_version, schema_format = header[18:19], int.from_bytes(header[44:], "big")
    return write_version > b"\2" or schema_format > 4


def _prepare(database: sqlite3.Connection) -> None:
    """Give a new file its tables, and check that an old one is whole and is ours."""
    if _layout(database) == (0, set()):
        database.execute("BEGIN IMMEDIATE")
        if _layout(database) == (0, set()):
            for table in sorted(_TABLES):
                database.execute(table)
            database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
        database.execute("COMMIT")
    version, tables = _layout(database)
    if SCHEMA_VERSION < version <= _LAST_LIKELY_VERSION:
        raise StoreError("it is from a newer dropmerge")
    if version != SCHEMA_VERSION or not tables >= _TABLES:
        raise _Damaged("its tables are not ours")
    if (verdict := database.execute("PRAGMA integrity_check(1)").fetchall()[0][0]) != "ok":
        raise _Damaged(verdict)


def _layout(database: sqlite3.Connection) -> tuple[int, set[str]]:
    """The schema's version and its tables, in one statement so that they agree."""
    rows = database.execute(
        "SELECT user_version, sql FROM pragma_user_version "
        "LEFT JOIN sqlite_master ON type = 'table'"
    ).fetchall()
    return rows[0][0], {table for _, table in rows if table}


def _read(database: sqlite3.Connection) -> Records:
    scores = database.execute("SELECT board, day, score FROM best_scores").fetchall()
    return Records(
        games=dict(database.execute("SELECT board, save FROM games")),
        best_scores={(board, day): score for board, day, score in scores},
        settings=dict(database.execute("SELECT name, value FROM settings")),
    )


def _write(database: sqlite3.Connection, change: Records) -> None:
    database.execute("BEGIN IMMEDIATE")
    database.executemany(
        "INSERT INTO unread_games SELECT board, save FROM games WHERE board = ?",
        [(board,) for board in change.unread],
    )
    database.executemany("REPLACE INTO games VALUES (?, ?)", change.games.items())
    database.executemany("REPLACE INTO settings VALUES (?, ?)", change.settings.items())
    # The comparison is made here, under the lock, so two terminals cannot lower each other's best.
    database.executemany(
        "INSERT INTO best_scores VALUES (?, ?, ?) "
        "ON CONFLICT (board, day) DO UPDATE SET score = max(score, excluded.score)",
        [(*key, score) for key, score in change.best_scores.items()],
    )
    database.execute("COMMIT")
