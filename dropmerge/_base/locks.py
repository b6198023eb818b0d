"""Keeps two writers, in one process or in several, off one file."""

import contextlib
import errno
import os
import sys
from collections.abc import Iterator
from pathlib import Path

if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextlib.contextmanager
def claim(path: Path) -> Iterator[bool]:
    """Gives False if another holds the claim on this file, which need not exist.

    The system holds the lock, so it ends with its process, even on a kill. It is on a file beside
    this one, as this one is replaced whenever it is written.
    """
    if path.exists() and not path.is_file():  # A device or a pipe serves any number of writers.
        yield True
        return
    target = path.resolve()
    marker = target.with_name(f".{target.name[:100]}.dropmerge-lock")
    while True:
        with marker.open("ab") as file:
            if not _take(file.fileno()):
                break
            if not _is_at(marker, file.fileno()):  # Its last holder has just removed it.
                continue
            try:
                yield True
            finally:
                if sys.platform == "win32":  # There only a file that nobody has open can go.
                    file.close()
                with contextlib.suppress(OSError):
                    marker.unlink()
            return
    yield False


def _take(descriptor: int) -> bool:
    try:
        _lock(descriptor)
    except OSError as error:  # Any other error is from a file system that has no locks.
        return error.errno not in (errno.EACCES, errno.EAGAIN)
    return True


def _is_at(path: Path, descriptor: int) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(descriptor))
    except FileNotFoundError:
        return False
