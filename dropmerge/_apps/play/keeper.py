"""Saves on a thread of its own, so that a slow, locked or read-only disk never holds up a key."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import platformdirs

import dropmerge
from dropmerge._apps.play.boards import Board, Game, counts_for_best
from dropmerge._apps.play.store import Records, Store, StoreError

DATA_VARIABLE = "DROPMERGE_DATA_DIR"

_LAST_BOARD = "last board"
_LAST_PLAYED = "last played"  # A save, which outlasts the new game that takes its board


def data_folder() -> Path:
    folder = os.environ.get(DATA_VARIABLE) or platformdirs.user_data_dir("dropmerge", False)
    return Path(folder).expanduser()


class Keeper:
    """What could not be written stays in memory, and goes out with the next write."""

    def __init__(self, folder: Path) -> None:
        self._store = Store(folder)
        self._writer = ThreadPoolExecutor(1, "keeper")
        self._lock = threading.Lock()  # For the next two
        self._unwritten = Records()
        self._write_is_queued = False
        self._known = Records()
        self._has_read = False
        self._unread: set[str] = set()
        self._unreadable_game = ""
        self.failure = ""
        """Why the last write failed, or nothing if it did not."""
        self.refresh()

    @property
    def notice(self) -> str:
        """What was set aside, if anything."""
        if self._store.set_aside:
            return f"The saved games were damaged, and are set aside as {self._store.set_aside}."
        return self._unreadable_game

    def refresh(self) -> None:
        """Take in what other terminals have saved."""
        self._writer.submit(self._read).result()

    def last_board(self) -> Board | None:
        return Board.from_key(self._known.settings.get(_LAST_BOARD, ""))

    def last_played(self) -> Game | None:
        """The last game in which a move was made. An earlier release noted only its board."""
        if _LAST_PLAYED in self._known.settings:
            return dropmerge.loads(self._known.settings[_LAST_PLAYED])
        game = (board := self.last_board()) and self.load(board)
        return game if game and game.move_count else None

    def practice_boards(self) -> list[Board]:
        boards = (Board.from_key(key) for key in self._known.games if key.endswith("practice"))
        return [board for board in boards if board]

    def best_score(self, board: Board, day: str = "") -> int:
        return self._known.best_scores.get((board.key, day), 0)

    def load(self, board: Board) -> Game | None:
        if board.key not in self._known.games:
            return None
        try:
            game = dropmerge.loads(self._known.games[board.key])
            if Board.of(game, practice=board.practice) != board:
                raise ValueError("it is of another board")
        except ValueError as error:
            self._unread.add(board.key)
            self._unreadable_game = (
                f"The saved {board.title} game cannot be read, and is kept aside: {error}."
            )
            return None
        return game

    def save(self, game: Game, day: str = "", *, practice: bool = False) -> None:
        board, save = Board.of(game, practice=practice), game.dumps()
        key = board.key
        if not self._has_read and key not in self._known.games:
            self._unread.add(key)
        best_scores = (
            {(key, day): game.score} if game.score and counts_for_best(game, board) else {}
        )
        settings = {_LAST_PLAYED: save} if game.move_count else {}
        self._send(Records({key: save}, best_scores, settings, unread=self._unread & {key}))
        self._unread.discard(key)

    def remember(self, board: Board) -> None:
        self._send(Records(settings={_LAST_BOARD: board.key}))

    def close(self) -> None:
        self._writer.submit(self._write)
        self._writer.shutdown()

    def _send(self, change: Records) -> None:
        self._known.update(change)
        with self._lock:
            self._unwritten.update(change)
            if not self._write_is_queued:
                self._write_is_queued = True
                self._writer.submit(self._write)

    def _read(self) -> None:
        try:
            self._known.update(self._store.read())
        except StoreError:
            return  # The next write meets the same trouble, and reports it.
        self._has_read = True
        self._known.update(self._unwritten)

    def _write(self) -> None:
        with self._lock:
            change, self._unwritten = self._unwritten, Records()
            self._write_is_queued = False
        if change == Records():
            return
        try:
            self._store.write(change)
            self.failure = ""
        except StoreError as error:
            self.failure = f"Cannot save to {self._store.path}: {error}."
            with self._lock:
                change.update(self._unwritten)
                self._unwritten = change
