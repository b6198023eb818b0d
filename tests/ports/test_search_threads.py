"""A search that threads share has no data race, and gives the values that one thread does."""

import platform

import pytest

from tests.ports.tools import EVALUATORS, built, run

SEARCHES = {
    "2048 4x4, compact": (1, 4, 4, 4, "compact"),
    "2048 3x3, trained": (1, 3, 3, 6, EVALUATORS / "2048-3x3.dmev"),
    "2048 3x4, the plain path": (1, 3, 4, 5, "compact"),
    "Drop Merge, compact": (2, 4, 6, 6, "compact"),
    "Drop Merge, trained": (2, 4, 6, 4, EVALUATORS / "drop-4x6.dmev"),
}


@pytest.mark.parametrize("name", SEARCHES)
def test_1_2_and_8_threads_agree_under_thread_sanitizer(name):
    # The sanitizer needs its own layout of memory, which recent kernels' randomness breaks.
    fixed_addresses = ["setarch", platform.machine(), "--addr-no-randomize"]
    finished = run(*fixed_addresses, built("build/ports/races/threads"), *SEARCHES[name])
    assert finished.stderr == ""
    assert int(finished.stdout) > 1000, "the helpers took no real share of the search"
