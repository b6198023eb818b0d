"""Worker processes that end at once, and in silence, when the command is interrupted."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any

# A pool on Windows waits on all its workers at once, and refuses more than it can wait on.
_MOST_ON_WINDOWS = 61


class Workers(ProcessPoolExecutor):
    """An executor for a ``with`` block. An exception in the block kills the work in progress."""

    def __init__(self, count: int) -> None:
        if sys.platform == "win32":
            count = min(count, _MOST_ON_WINDOWS)
        super().__init__(count, multiprocessing.get_context("spawn"), initializer=_start_worker)

    def submit(self, *args: Any, **kwargs: Any) -> Future[Any]:
        # Workers start here, and inherit the mask: Ctrl-C cannot break into their imports.
        with _interrupts_held():
            future = super().submit(*args, **kwargs)
        # Before Python 3.12, a pool that is killed prints a traceback if it holds a cancelled task.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        if error_type is not None:
            for worker in multiprocessing.active_children():
                worker.terminate()
        self.shutdown()


@contextlib.contextmanager
def _interrupts_held() -> Iterator[None]:
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
