"""Threads for long calls to the core, during which Python cannot answer Ctrl-C.

They are plain threads, as an executor refuses work once the main thread has ended.
"""

import os
import threading
from collections.abc import Callable, Sequence

MAX_THREADS = 256

_SIGNAL_SECONDS = 0.05  # On Windows, Ctrl-C does not end a wait with no timeout.


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def hears_signals() -> bool:
    return threading.current_thread() is threading.main_thread()


def run_all(
    tasks: Sequence[Callable[[], None]],
    stop: Callable[[], None],
    watch: Callable[[], object] | None = None,
    every: float = _SIGNAL_SECONDS,
) -> None:
    """Run each task on a thread of its own, while this one calls ``watch`` every so many seconds.

    On an exception in any thread, ``stop`` must make the tasks end soon; the exception is raised
    once they have. The first task must be able to do all the work: if the system has no thread to
    give and there is nothing to watch, it runs here, alone.
    """
    errors: list[BaseException] = []
    # A task holds its lock while it runs. ``join`` will not do, as an interrupted one can take a
    # running thread for ended, and an interrupted ``start`` does not say whether it started.
    locks = [threading.Lock() for _ in tasks]
    endings: list[threading.Event] = []
    is_abandoned = False

    def guarded(task: Callable[[], None], lock: "threading.Lock", ended: threading.Event) -> None:
        with lock:
            try:
                if not is_abandoned:
                    task()
            except BaseException as error:
                errors.append(error)
                stop()
        ended.set()

    try:
        for task, lock in zip(tasks, locks, strict=True):
            ended = threading.Event()
            try:
                threading.Thread(target=guarded, args=(task, lock, ended)).start()
            except RuntimeError:
                if watch and not endings:
                    raise
                break
            endings.append(ended)
        if not endings:
            tasks[0]()
        for ended in endings:
            while not ended.wait(every):
                if watch:
                    watch()
    except BaseException:
        is_abandoned = True
        stop()
        for lock in locks:
            lock.acquire()
            lock.release()
        raise
    if errors:
        raise errors[0]
