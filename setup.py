"""Only what pyproject.toml cannot say: the two extension modules, and how they are compiled."""

import os
import shlex
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# Fused multiply-adds would round differently on different processors, and so change hints.
GNU_FLAGS = ["-std=c11", "-O3", "-g0", "-ffp-contract=off", "-fvisibility=hidden"]
MSVC_FLAGS = ["/std:c11", "/O2", "/fp:strict"]


class BuildOnAllCores(build_ext):
    """setuptools compiles the files of one extension in turn, and the engine has dozens."""

    def build_extensions(self) -> None:
        is_msvc = self.compiler.compiler_type == "msvc"
        if is_msvc and not self.compiler.initialized:
            self.compiler.initialize()  # or each thread would
        # Ours overrule CFLAGS, where many systems put -O2. DROPMERGE_CFLAGS overrules ours.
        flags = MSVC_FLAGS if is_msvc else GNU_FLAGS
        for extension in self.extensions:
            extension.extra_compile_args = flags + shlex.split(os.getenv("DROPMERGE_CFLAGS", ""))
        compile_in_turn = self.compiler.compile

        def compile_at_once(sources: list[str], **options: Any) -> list[str]:
            with ThreadPoolExecutor(self.parallel or os.cpu_count()) as pool:
                compiled = pool.map(lambda source: compile_in_turn([source], **options), sources)
                return [file for (file,) in compiled]

        self.compiler.compile = compile_at_once
        super().build_extensions()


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
    cmdclass={"build_ext": BuildOnAllCores},
    cffi_modules=["csrc/python/build_ffi.py:ffi"],
    ext_modules=[SPEEDUPS] if HAS_GIL else [],
    options={"bdist_wheel": {"py_limited_api": "cp310"}} if HAS_GIL else {},
)
