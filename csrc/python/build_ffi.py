"""Describes the extension module ``dropmerge._native`` to cffi. setup.py builds it."""

import re
import sys
from pathlib import Path

from cffi import FFI

# setuptools runs this from the project's root, and wants paths relative to it.
CSRC = Path("csrc")

# cffi reads the public header, the binding, and any other header down to this comment.
CFFI_END = "/* Not for cffi"

# cffi wraps each call in these two macros. Redefined, they let dm_py_ functions keep the GIL
# (see binding.h); the compiler folds the test on the wrapper's name away.
KEEP_GIL = """
#undef Py_BEGIN_ALLOW_THREADS
#undef Py_END_ALLOW_THREADS
#define KEEPS_GIL (strncmp(__func__, "_cffi_f_dm_py_", 14) == 0)
#define Py_BEGIN_ALLOW_THREADS { PyThreadState *_save = KEEPS_GIL ? NULL : PyEval_SaveThread();
#define Py_END_ALLOW_THREADS if (_save) PyEval_RestoreThread(_save); }
"""

# Fused multiply-adds would round differently on different processors, and so change hints.
FLAGS = (
    ["/std:c11", "/O2", "/fp:strict"]
    if sys.platform == "win32"
    else ["-std=c11", "-O3", "-g0", "-ffp-contract=off", "-fvisibility=hidden"]
)


def read(path: str) -> str:
    return Path(path).read_text(encoding="utf-8")


def declarations(header: str) -> str:
    """A header without what cffi cannot parse: the preprocessor's lines and C++ guards."""
    text = read(header).partition(CFFI_END)[0]
    text = re.sub(r"#ifdef __cplusplus.*?#endif", "", text, flags=re.DOTALL)
    return re.sub(r"^#.*|\bDM_API ", "", text, flags=re.MULTILINE)


def files(pattern: str) -> list[str]:
    return sorted(path.as_posix() for path in CSRC.glob(f"**/{pattern}"))


HEADERS = ["csrc/include/dropmerge.h", "csrc/python/binding.h"]
HEADERS += [header for header in files("*.h") if CFFI_END in read(header)]

ffi = FFI()
ffi.cdef("\n".join(map(declarations, HEADERS)))
ffi.set_source(
    "dropmerge._native",
    "".join(f'#include "{header}"\n' for header in HEADERS) + KEEP_GIL,
    sources=files("*.c"),
    depends=files("*.h"),
    include_dirs=["."],
    define_macros=[("Py_LIMITED_API", "0x030A0000")],
    extra_compile_args=FLAGS,
    py_limited_api=True,
)
