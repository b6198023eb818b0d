"""The ways in which a command is told to end, other than Ctrl-C."""

import contextlib
import signal
import sys
from collections.abc import Callable, Iterator
from typing import NoReturn

from dropmerge._base import threads

# From a scheduler or ``kill``; and from a terminal that closes, or Ctrl-Break.
if sys.platform == "win32":
    _ENDINGS = signal.SIGTERM, signal.SIGBREAK
else:
    _ENDINGS = signal.SIGTERM, signal.SIGHUP


def _interrupt(_number: int) -> NoReturn:
    raise KeyboardInterrupt


@contextlib.contextmanager
def on_ending(leave: Callable[[int], object] = _interrupt) -> Iterator[None]:
    """Call ``leave`` with the first such signal. By default it saves the work as Ctrl-C does.

    A later signal must not break into the saving, and a closing terminal sends two. One that was
    being ignored, as under ``nohup``, stays ignored.
    """
    has_left = False

    def handle(number: int, _frame: object) -> None:
        nonlocal has_left
        if not has_left:
            has_left = True
            leave(number)

    with contextlib.ExitStack() as stack:
        for number in _ENDINGS if threads.hears_signals() else ():
            if (before := signal.getsignal(number)) not in (signal.SIG_IGN, None):
                signal.signal(number, handle)
                stack.callback(signal.signal, number, before)
        yield
