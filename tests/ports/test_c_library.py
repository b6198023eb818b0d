"""The C library as a C programmer meets it: through CMake, with no Python."""

import os
import re
import subprocess

import pytest

from dropmerge import Game2048
from tests.helpers import ROOT
from tests.ports.tools import installed_library, run

HEADER = (ROOT / "csrc/include/dropmerge.h").read_text()


def symbols(library, *options):
    listed = run("nm", "--portability", *options, installed_library() / "lib" / library).stdout
    return {line.split()[0] for line in listed.splitlines() if not line.endswith(":")}


def build_with_cmake(source, folder, *options):
    run("cmake", "-S", source, "-B", folder, *options)
    run("cmake", "--build", folder, "--parallel", 2)
    return folder


def test_the_shared_library_exports_the_headers_functions_and_no_more():
    declared = set(re.findall(r"^DM_API .*?\b(dm_\w+)\(", HEADER, re.MULTILINE))
    assert symbols("libdropmerge.so", "--dynamic", "--defined-only") == declared


def test_every_name_in_the_static_library_starts_with_dm():
    defined = symbols("libdropmerge.a", "--extern-only", "--defined-only")
    assert "dm_game_play" in defined
    assert {name for name in defined if not name.startswith("dm_")} == set()


def test_the_library_cannot_allocate_as_it_calls_only_memcpy_and_memset():
    called = symbols("libdropmerge.a", "--undefined-only")
    from_outside = called - symbols("libdropmerge.a", "--defined-only")
    from_the_compiler = {"_GLOBAL_OFFSET_TABLE_", "__stack_chk_fail", "__stack_chk_guard"}
    assert from_outside - from_the_compiler <= {"memcpy", "memset", "__memcpy_chk", "__memset_chk"}


def test_the_library_has_no_mutable_globals():
    sections = run("size", "-A", installed_library() / "lib/libdropmerge.a").stdout
    sizes = re.findall(r"^\.t?(?:bss|data(?!\.rel\.ro))\S* +(\d+)", sections, re.MULTILINE)
    assert set(sizes) == {"0"}


def test_the_header_has_the_packages_version():
    version = ".".join(re.findall(r"#define DM_VERSION_\w+ (\d+)", HEADER))
    assert f'\nversion = "{version}"\n' in (ROOT / "pyproject.toml").read_text()


def test_the_c_tests_pass_under_sanitizers_in_a_project_that_adds_the_subdirectory():
    folder = build_with_cmake("tests/ports/host", ROOT / "build/ports/host")
    run("ctest", "--test-dir", folder, "--parallel", 2, "--output-on-failure", "--no-tests=error")


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    prefix = f"-DCMAKE_PREFIX_PATH={installed_library()}"
    return build_with_cmake("examples/c", tmp_path_factory.mktemp("example"), prefix)


def printed_by_python(evaluator):
    game = Game2048(size=3, seed=482137)
    while hint := game.hint(evaluator=evaluator):
        game.play(hint.move)
    rows = ["".join(f"{tile:5}" for tile in row) for row in game.board]
    return [*rows, f"score {game.score} after {game.move_count} moves"]


@pytest.mark.parametrize("program", ["autoplay", "autoplay_shared"])
def test_the_example_plays_the_game_that_python_plays(example, program):
    assert run(example / program).stdout.splitlines() == printed_by_python("compact")


def test_the_example_builds_with_the_flags_from_pkg_config(tmp_path):
    libraries = installed_library() / "lib"
    paths = {"PKG_CONFIG_PATH": str(libraries / "pkgconfig"), "LD_LIBRARY_PATH": str(libraries)}
    found = os.environ | paths
    flags = run("pkg-config", "--cflags", "--libs", "dropmerge >= 0.1", env=found).stdout.split()
    run("cc", "examples/c/autoplay.c", *flags, "-o", tmp_path / "autoplay")
    printed = run(tmp_path / "autoplay", env=found).stdout
    assert printed.splitlines() == printed_by_python("compact")


def test_the_example_plays_with_an_installed_evaluator(example):
    file = installed_library() / "share/dropmerge/evaluators/2048-3x3.dmev"
    assert run(example / "autoplay", file).stdout.splitlines() == printed_by_python("trained")


def test_the_example_says_when_a_file_is_no_evaluator(example):
    command = [example / "autoplay", ROOT / "README.md"]
    finished = subprocess.run(command, capture_output=True, text=True)
    assert finished.returncode == 1
    assert finished.stderr == "autoplay: the bytes are in another format\n"


def test_the_manuals_c_lines_compile(tmp_path):
    manual = (ROOT / "docs/embedding.md").read_text(encoding="utf-8")
    lines = re.search(r"^```c\n(.*?)^```", manual, re.M | re.S)[1]
    function = f"void play(dm_engine *engine, dm_game *game, dm_search *search) {{\n{lines}}}\n"
    (tmp_path / "manual.c").write_text(f"#include <dropmerge.h>\n{function}")
    run(
        "cc",
        "-std=c11",
        "-Wall",
        "-Werror",
        "-fsyntax-only",
        "-Icsrc/include",
        tmp_path / "manual.c",
    )
