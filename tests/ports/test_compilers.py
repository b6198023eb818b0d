"""All of the C, the trainer and the binding too, compiles without GCC and without warnings."""

import platform
import sys
import sysconfig

import pytest

from tests.helpers import ROOT
from tests.ports.tools import run

SOURCES = sorted(path.relative_to(ROOT) for path in ROOT.glob("csrc/**/*.c"))
ENGINE = [source for source in SOURCES if source.parent.name != "speedups"]
PYTHON = ["-isystem", sysconfig.get_path("include"), "-DPy_LIMITED_API=0x030A0000"]
WARNINGS = ["-std=c11", "-Wall", "-Wextra", "-Wconversion", "-Werror"]


def test_tinycc_compiles_it_and_needs_no_built_in(tmp_path):
    assert "__GNUC__" not in run("tcc", "-dM", "-E", "-", input="").stdout
    run("tcc", "-Itests/ports/c/tinycc", *PYTHON, "-r", *SOURCES, "-o", tmp_path / "all.o")
    needed = run("nm", "--undefined-only", "--just-symbols", tmp_path / "all.o").stdout.split()
    assert "memcpy" in needed
    assert [name for name in needed if name.startswith(("dm_", "__builtin", "__atomic"))] == []


def test_its_plain_form_is_iso_c_with_no_arrays_of_variable_length():
    """TinyCC takes some of GNU's syntax and those arrays, which MSVC does not."""
    run("gcc", *WARNINGS, "-Wpedantic", "-Wvla", "-DDM_PLAIN_C", "-fsyntax-only", *ENGINE)


@pytest.mark.skipif(platform.machine() != "x86_64", reason="needs x86's intrinsics")
def test_the_branches_for_msvc_compile():
    like_msvc = ["-Itests/ports/c/like-msvc", "-include", "intrin.h", "-D_POSIX_C_SOURCE=200809L"]
    options = ["-Wpedantic", "-Wvla", "-Wno-unknown-pragmas", "-march=skylake-avx512"]
    run("gcc", *WARNINGS, *like_msvc, *options, "-fsyntax-only", *ENGINE)


@pytest.mark.parametrize("target", ["aarch64-macos", "x86_64-macos", "x86_64-windows-gnu"])
def test_clang_has_no_warning_for(target, tmp_path):
    """Clang warns before it optimises, so this stops there. `make wheels` does the rest."""
    compiler = [sys.executable, "-m", "ziglang", "cc", "-target", target]
    unoptimised = ["-O1", "-g0", "-c", "-emit-llvm", "-Xclang", "-disable-llvm-passes"]
    for source in ENGINE:
        run(*compiler, *WARNINGS, *unoptimised, "-DDM_EXPORT", source, "-o", tmp_path / "source.bc")
