"""The engine as cffi binds it. csrc/python/build_ffi.py lists the headers."""

from typing import Any

ffi: Any
lib: Any
