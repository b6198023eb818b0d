"""The base classes of games and positions: from the optional extension, or else through cffi.

Both behave alike. ``DROPMERGE_SPEEDUPS=0`` in the environment leaves the extension out.
"""

import contextlib
import os
from typing import TYPE_CHECKING

from dropmerge._core import plain

__all__ = ["HAS_SPEEDUPS", "chosen"]

if TYPE_CHECKING:
    from dropmerge._core import plain as chosen
else:
    chosen = plain
    if os.environ.get("DROPMERGE_SPEEDUPS") != "0":
        with contextlib.suppress(ImportError):
            import dropmerge._core._speedups as chosen

HAS_SPEEDUPS = chosen is not plain
