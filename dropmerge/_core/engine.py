"""The one door to the C core, and the engine that the whole process shares."""

import mmap
import os
from contextlib import suppress
from typing import Any

try:
    from dropmerge._core._native import ffi, lib
except ImportError as error:
    raise ImportError(
        f"dropmerge's C extension did not load ({error}). Build it with 'pip install .' or "
        "'make build' in a clone; that needs a C compiler."
    ) from error

__all__ = ["ENGINE", "CData", "check", "ffi", "lend", "lib", "new_engine"]

CData = Any
"""A cffi object. Its fields and functions exist only at run time."""

# Mapped memory goes back to the system once it is dropped. The C library's heap may keep its own.
_LEAST_MAPPED = 1 << 20


def lend(size: int) -> CData:
    """Zeroed memory for the core, which lasts as long as the result. It passes for any pointer."""
    if size < _LEAST_MAPPED or not hasattr(mmap, "MADV_HUGEPAGE"):
        memory = ffi.new("uint64_t[]", size // 8 + 1)
    else:
        # Tables are read at random, so large pages save a walk of the page table on most reads.
        pages = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
        with suppress(OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)
        memory = ffi.from_buffer(pages)
    # A cast does not keep its source alive, but the destructor's closure does.
    return ffi.gc(ffi.cast("void *", memory), lambda _, owner=memory: None)


def status_text(status: int) -> str:
    return str(ffi.string(lib.dm_status_text(status)), "ascii")


def check(status: int) -> None:
    """Raise unless a call succeeded. Callers check a user's input first, to name what is wrong."""
    if status != lib.DM_OK:
        raise ValueError(status_text(status))


def new_engine(*, portable: bool) -> CData:
    engine = lend(lib.dm_engine_size())
    check(lib.dm_engine_init(engine, lib.dm_engine_size(), lib.DM_PORTABLE if portable else 0))
    return engine


ENGINE = new_engine(portable=os.environ.get("DROPMERGE_PORTABLE", "0") not in ("", "0"))
