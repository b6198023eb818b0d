"""The folder that keeps solutions of either game, and what can be wrong with one."""

import contextlib
import errno
import os
import shutil
import stat
import traceback
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from dropmerge._base import files

CACHE_VARIABLE = "DROPMERGE_CACHE_DIR"

Version = tuple[int, int, int]


class TableError(ValueError):
    """The file is there, and solving again is the cure."""


class NotSolvedError(FileNotFoundError, ValueError):
    """A missing file to some callers, and a wrong ``evaluator`` to others."""


@contextlib.contextmanager
def letting_go_of_refused_files() -> Iterator[None]:
    """An error keeps the variables of the calls that it left, and with them the mapped file.

    Windows could then not replace that file, which is just what the error asks for.
    """
    try:
        yield
    except TableError as error:
        traceback.clear_frames(error.__traceback__)
        raise


def folder() -> Path:
    name = os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("dropmerge", False)
    return Path(os.path.expanduser(name))  # noqa: PTH111 (it may raise)


def version_of(path: Path) -> Version | None:
    """What changes when the file is replaced, or None if there is no file."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    if not stat.S_ISREG(status.st_mode):
        raise ValueError(f"{str(path)!r} is not a regular file; remove it and solve again")
    return status.st_ino, status.st_size, status.st_mtime_ns


def prepare(path: Path, size: int) -> None:
    """Make the file's folder, and raise before the work if so many bytes cannot be kept there."""
    path.parent.mkdir(parents=True, exist_ok=True)
    files.check_writable(path)
    if size > (free := shutil.disk_usage(path.parent).free):
        cause = f"solving needs about {size / 1e9:,.1f} GB here, and {free / 1e9:,.1f} GB are free"
        advice = f"{CACHE_VARIABLE} names another folder"
        raise OSError(errno.ENOSPC, f"{cause}; {advice}", str(path.parent))
