"""Users' files: read within a limit and in any usual encoding, and written whole or not at all."""

import contextlib
import errno
import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeAlias

from dropmerge._base import inputs, locks

FileName: TypeAlias = "str | os.PathLike[str]"

_CHUNK = 1 << 16
_ENCODINGS = [
    "cp1252",
    *("utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
]


class Limit(NamedTuple):
    """The most bytes that one kind of input may have."""

    what: str
    size: int

    def check(self, size: int) -> None:
        if size > self.size:
            most = f"{self.size >> 20} MiB" if self.size >> 20 else f"{self.size >> 10} KiB"
            raise ValueError(f"too large: {self.what} is at most {most}")


SAVE_LIMIT = Limit("a save or a replay", 64 << 20)
BOARD_LIMIT = Limit("a typed board", 64 << 10)


def name_of(path: object) -> str:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"a file is named by a str or a Path, not {inputs.quote(path)}")
    return os.fsdecode(path)


@contextlib.contextmanager
def blaming(source: str) -> Iterator[None]:
    """Put a file's quoted name before the message of any ValueError."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{source}: {error}") from None


def read(name: str, limit: Limit) -> bytes:
    with open(name, "rb") as file:  # noqa: PTH123 (Path("") would name the current folder)
        limit.check(os.fstat(file.fileno()).st_size)
        return read_stream(file, limit)


def read_stream(stream: BinaryIO, limit: Limit) -> bytes:
    """Stops at the limit, as a pipe or a device tells no size and may never end."""
    chunks, size = [], 0
    while chunk := stream.read(_CHUNK):
        size += len(chunk)
        limit.check(size)
        chunks.append(chunk)
    return b"".join(chunks)


def text_of(data: object, limit: Limit) -> str:
    """Text without its byte order mark, from a str or from UTF-8, -16, -32 or Windows-1252."""
    if not isinstance(data, str | bytes | bytearray):
        raise TypeError(f"{limit.what} must be a str or bytes, not {inputs.quote(data)}")
    limit.check(len(data))
    text = data if isinstance(data, str) else _decode(data)
    if "\0" in text:
        raise ValueError("this is binary data, not text")
    return text.lstrip("\ufeff")


def _decode(data: bytes | bytearray) -> str:
    import chardet  # Only here, as it takes longer to import than this whole package.

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, no_match_encoding="utf-8")
    return data.decode(encoding["encoding"] or "utf-8", errors="replace")


def unwrapped(text: str) -> str:
    """Without the white space that mail and editors put into a long line."""
    for space in " \t\r\n":
        text = text.replace(space, "")
    return text


def write(path: FileName, *chunks: bytes | memoryview, sole_writer: bool = False) -> None:
    """Replace a file in one step, so that a kill or a full disk leaves the old one whole.

    Writers may race, as each has its own draft. A ``sole_writer`` reuses one name instead, so that
    kills do not pile up drafts of a large file, unless another is writing under that name.
    """
    name = name_of(path)
    with _named(name), contextlib.ExitStack() as held:
        old = _status_for_writing(name)
        if old and not stat.S_ISREG(old.st_mode):  # A device or a pipe must not be replaced.
            with Path(name).open("wb") as file:
                file.writelines(chunks)
            return
        target = Path(name).resolve()  # A link stays a link.
        draft = _draft_beside(target)
        if sole_writer and held.enter_context(locks.claim(usual := Path(f"{target}.part"))):
            draft = usual
            draft.unlink(missing_ok=True)
        try:
            with draft.open("xb") as file:
                if old:
                    with contextlib.suppress(OSError):  # Some file systems have no modes.
                        draft.chmod(stat.S_IMODE(old.st_mode))
                file.writelines(chunks)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        except BaseException:
            with contextlib.suppress(OSError):
                draft.unlink()
            raise


def check_writable(path: FileName) -> None:
    """Raise now what ``write`` is sure to raise later, before the work that would be lost."""
    name = name_of(path)
    with _named(name):
        old = _status_for_writing(name)
        if not old or stat.S_ISREG(old.st_mode):
            trial = _draft_beside(Path(name).resolve())
            trial.touch(exist_ok=False)
            trial.unlink()


def _draft_beside(target: Path) -> Path:
    return target.with_name(f".dropmerge-{os.urandom(6).hex()}.part")


def _status_for_writing(name: str) -> os.stat_result | None:
    try:
        status = Path(name).stat()
    except FileNotFoundError:
        if name.endswith(("/", os.sep)):
            raise
        return None
    if stat.S_ISDIR(status.st_mode):
        raise _failure(errno.EISDIR)
    if not os.access(name, os.W_OK):  # Replacing would get round a file's write protection.
        raise _failure(errno.EACCES)
    return status


def _failure(code: int) -> OSError:
    return OSError(code, os.strerror(code))


@contextlib.contextmanager
def _named(name: str) -> Iterator[None]:
    """An OSError names the file that the user asked for, not the draft."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None
