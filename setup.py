"""Only what pyproject.toml cannot say: the two extension modules."""

import sysconfig
from pathlib import Path

from setuptools import Extension, setup

# The package works without this, through cffi alone, so a failure to compile it is no error.
SPEEDUPS = Extension(
    "dropmerge._core._speedups",
    sources=sorted(path.as_posix() for path in Path("csrc/python/speedups").glob("*.c")),
    depends=sorted(path.as_posix() for path in Path("csrc/python").rglob("*.h")),
    define_macros=[("Py_LIMITED_API", "0x030A0000")],
    py_limited_api=True,
    optional=True,
)

# Free-threaded Python has no stable ABI, and the speedups count on the GIL.
HAS_GIL = not sysconfig.get_config_var("Py_GIL_DISABLED")

setup(
    cffi_modules=["csrc/python/build_ffi.py:ffi"],
    ext_modules=[SPEEDUPS] if HAS_GIL else [],
    options={"bdist_wheel": {"py_limited_api": "cp310"}} if HAS_GIL else {},
)
