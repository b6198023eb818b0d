"""Describes the extension module ``dropmerge._core._native`` to cffi. setup.py builds it."""

import re
from pathlib import Path

from cffi import FFI

# What Python can call, each header after those that it needs. cffi reads them whole, so they hold
# plain declarations. setuptools runs this from the project's root, and wants relative paths.
HEADERS = [
    "csrc/include/dropmerge.h",
    "csrc/python/binding.h",
    "csrc/batch/batch.h",
    "csrc/batch/hints.h",
    "csrc/batch/observation.h",
    "csrc/evaluate/evaluator.h",
    "csrc/solve/drop.h",
    "csrc/solve/puzzle.h",
    "csrc/search/levels.h",
    "csrc/solve/solve.h",
    "csrc/train/play_stats.h",
    "csrc/train/teachers.h",
    "csrc/train/train.h",
]


def declarations(header: str) -> str:
    """A header without what cffi cannot parse: the preprocessor's lines and C++ guards."""
    text = Path(header).read_text(encoding="utf-8")
    text = re.sub(r"#ifdef __cplusplus.*?#endif", "", text, flags=re.DOTALL)
    return re.sub(r"^#.*|\bDM_API ", "", text, flags=re.MULTILINE)


def engine_files(pattern: str) -> list[str]:
    paths = Path("csrc").rglob(pattern)
    return sorted(path.as_posix() for path in paths if path.parent.name != "speedups")


ffi = FFI()
ffi.cdef("\n".join(map(declarations, HEADERS)))
ffi.cdef('extern "Python" bool dm_py_evaluate(void *, const uint8_t *, size_t, float *);')
ffi.set_source(
    "dropmerge._core._native",
    "".join(f'#include "{header}"\n' for header in HEADERS),
    sources=engine_files("*.c"),
    depends=engine_files("*.h"),
    include_dirs=["."],
)
