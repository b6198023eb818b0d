"""Each wheel that can run here does: on Linux x86-64, on Arm under QEMU, on Windows under Wine."""

import json

import pytest

from tests.wheels.systems import SYSTEMS

GOLDEN = "tests/ports/test_golden.py::test_python_gives_the_pinned_hash"
GOLDEN_HASHES = [GOLDEN, f"{GOLDEN}_under_house_rules"]

# Where systems differ: the binding, threads, files and processes.
QUICK_TESTS = [
    "tests/cli/test_frame.py",
    "tests/formats/test_saves.py",
    "tests/test_binding.py",
    "tests/test_files.py",
    "tests/test_released_pickles.py",
    "tests/test_threads.py",
]

# Types do not differ between wheels, and mypy refuses libraries that are on PYTHONPATH.
ALL_TESTS = ["--ignore=tests/test_types.py"]

# On Windows, Dask waits to read its clock twice within one tick, and Wine's ticks are too short.
NOT_UNDER_WINE = "tests/test_evaluate.py::test_a_dask_cluster_gives_the_serial_results"

pytestmark = pytest.mark.timeout(7200)


@pytest.fixture(scope="module", params=SYSTEMS)
def system(request, tmp_path_factory):
    group = "test" if request.config.option.all_tests else "test-engine"
    with SYSTEMS[request.param](tmp_path_factory.mktemp("wheel"), [f"--group={group}"]) as ready:
        yield ready


def untimed(fields):
    return {name: value for name, value in fields.items() if name != "seconds"}


def test_it_has_its_optional_module(system):
    module = system.python("-c", "from dropmerge._core import _speedups; print(_speedups.__file__)")
    assert system.folder.name in module


def test_it_gives_the_golden_hashes(system):
    assert "2 passed" in system.python("-m", "pytest", "--timeout=1200", *GOLDEN_HASHES)


def test_it_plays_in_worker_processes_as_this_checkout_does(system, cli):
    command = ["autoplay", "drop", "--seed=1", "--until=256", "--games=4", "--jobs=2", "--json"]
    theirs = json.loads(system.python("-m", "dropmerge", *command), object_hook=untimed)
    assert theirs == json.loads(cli(*command).out, object_hook=untimed)


def test_it_passes_the_packages_tests(system, request):
    tests = ALL_TESTS if request.config.option.all_tests else QUICK_TESTS
    if system.command[0] == "wine":
        tests = [*tests, f"--deselect={NOT_UNDER_WINE}"]
    print(system.python("-m", "pytest", "--quiet", "--timeout=1200", *tests))
