"""Only what pyproject.toml cannot say: the extension modules, and the README for an index."""

import os
import re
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


class BuildExtensions(build_ext):
    def get_ext_filename(self, fullname: str) -> str:
        """A name that every Python of the wheel's platform imports.

        setuptools asks the running Python, which may be cross-compiling. And from 3.15 on it adds
        the processor to the name, where older Pythons do not look for it.
        """
        suffix = ".pyd" if sysconfig.get_platform().startswith("win") else ".abi3.so"
        return re.sub(r"\.abi3(-[\w-]+)?\.so$", suffix, super().get_ext_filename(fullname))

    def build_extensions(self) -> None:
        """On all cores. setuptools compiles an extension's files in turn, and ours has dozens."""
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


def readme_for_an_index(url: str) -> str:
    """An index has no files beside the README, so a relative link would lead nowhere.

    With the URL of the source tree each leads there. With none, each names its file in the sdist.
    """

    def replace(link: re.Match[str]) -> str:
        is_picture, words, path = link.groups()
        if not url:
            return f"{words} (`{path.partition('#')[0]}`)"
        # Without this query, GitHub answers with a page about the picture.
        return f"{is_picture}[{words}]({url.rstrip('/')}/{path}{'?raw=true' if is_picture else ''})"

    readme = Path("README.md").read_text(encoding="utf-8")
    readme = re.sub(r"(!?)\[([^][]+)\]\((?!\w+:|#)([^()\s]+)\)", replace, readme)
    return readme if url else f"{readme}\nThe files named here are in the source distribution.\n"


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
    long_description=readme_for_an_index(os.getenv("DROPMERGE_URL", "")),
    long_description_content_type="text/markdown",
    cmdclass={"build_ext": BuildExtensions},
    cffi_modules=["csrc/python/build_ffi.py:ffi"],
    ext_modules=[SPEEDUPS] if HAS_GIL else [],
    options={"bdist_wheel": {"py_limited_api": "cp310"}} if HAS_GIL else {},
)
