"""Builds the sdist into dist/, and from it a wheel for each platform that is named.

The build is the ordinary one of setup.py, with Zig as its compiler. `make wheels` runs this, once
it has fetched each platform's Python headers.
"""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
DIST = ROOT / "dist"
NOT_SOURCES = shutil.ignore_patterns(
    *(".git", ".venv", ".hypothesis", ".*_cache", "__pycache__", "*.egg-info", "*.so"),
    *("build", "dist", "node_modules"),
)


class Platform(NamedTuple):
    """The target and the tag must name the same oldest system."""

    target: str
    tag: str
    compile_flags: str = ""
    link_flags: str = ""


# Zig keeps frame pointers, which costs x86-64 one of its few registers.
X86_64 = "-fomit-frame-pointer"
# On macOS a module finds Python's functions in the process that loads it.
MACOS = "-undefined dynamic_lookup"
# The linker also writes an import library, by default beside the module, and so into the wheel.
WINDOWS = "-lpython3 -Wl,--out-implib,unused.lib"

PLATFORMS = {
    "linux-64": Platform("x86_64-linux-gnu.2.17", "manylinux_2_17_x86_64", X86_64),
    "linux-aarch64": Platform("aarch64-linux-gnu.2.17", "manylinux_2_17_aarch64"),
    # Python's headers tell that Windows has 64 bits only when MSVC reads them.
    "win-64": Platform("x86_64-windows-gnu", "win_amd64", f"{X86_64} -DMS_WIN64", WINDOWS),
    "osx-arm64": Platform("aarch64-macos.11.0", "macosx_11_0_arm64", link_flags=MACOS),
    "osx-64": Platform("x86_64-macos.11.0", "macosx_11_0_x86_64", link_flags=MACOS),
}


def run_module(*arguments: object, **variables: str) -> None:
    command = [sys.executable, "-m", *map(str, arguments)]
    subprocess.run(command, env=os.environ | variables, check=True)


def cleared_folder(name: str) -> Path:
    folder = ROOT / "build" / "wheels" / name
    shutil.rmtree(folder, ignore_errors=True)
    return folder


def build_sdist() -> Path:
    """From a copy, as setuptools writes beside the sources, where other checks may be reading."""
    source = shutil.copytree(ROOT, cleared_folder("sdist"), ignore=NOT_SOURCES)
    run_module("build", "--quiet", "--no-isolation", "--sdist", "--outdir", DIST, source)
    (sdist,) = DIST.glob("*.tar.gz")
    return sdist


def compiler_variables(name: str) -> dict[str, str]:
    """These replace all that the running Python would have setuptools use."""
    platform, python = PLATFORMS[name], ROOT / "build" / "headers" / name
    (header,) = python.glob("include/**/Python.h")
    compiler = shlex.join([sys.executable, "-m", "ziglang", "cc", "-target", platform.target])
    libraries = shlex.join(f"-L{folder}" for folder in python.glob("libs"))
    return {
        "_PYTHON_HOST_PLATFORM": platform.tag,
        "CC": compiler,
        "CFLAGS": f"-DNDEBUG {platform.compile_flags} {shlex.quote(f'-I{header.parent}')}",
        "CPPFLAGS": "",
        "LDSHARED": f"{compiler} -shared",
        "LDFLAGS": f"-O2 -s {libraries} {platform.link_flags}",
    }


def build_wheel(sdist: Path, name: str) -> None:
    folder = cleared_folder(name)
    shutil.unpack_archive(sdist, folder)
    (source,) = folder.iterdir()
    # Zig's cache takes a new copy of a file for a changed file, so it is given the originals.
    shutil.rmtree(source / "csrc")
    (source / "csrc").symlink_to(ROOT / "csrc")
    tag = f"--config-setting=--build-option=--plat-name={PLATFORMS[name].tag}"
    options = ["--quiet", "--no-isolation", "--wheel", tag]
    run_module("build", *options, source, **compiler_variables(name))
    (wheel,) = source.glob("dist/*.whl")
    shutil.copy(wheel, DIST)


if __name__ == "__main__":
    sdist = build_sdist()
    for name in sys.argv[1:]:
        build_wheel(sdist, name)
