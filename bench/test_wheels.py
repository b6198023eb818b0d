"""The wheels that `make wheels` left in dist/: their size, and their speed beside this build."""

import platform
import shutil
import sys

import pytest

from bench.builds import compare_times, laps
from tests.helpers import ROOT, STANDARD_BOARDS

WHEELS = sorted(ROOT.glob("dist/*.whl"))

pytestmark = pytest.mark.skipif(not WHEELS, reason="run `make wheels` first")


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("times the wheel for Linux")
    (wheel,) = ROOT.glob(f"dist/*manylinux*_{platform.machine()}.whl")
    folder = tmp_path_factory.mktemp("wheel")
    shutil.unpack_archive(wheel, folder, "zip")
    return folder


def test_size(target):
    largest = max(WHEELS, key=lambda wheel: wheel.stat().st_size)
    size = largest.stat().st_size / 1e6
    target("the largest wheel", size, at_most=20, unit=" MB", detail=largest.name)


@pytest.mark.parametrize("board", STANDARD_BOARDS, ids=str)
@pytest.mark.parametrize("work", ["hint", "step"])
def test_time(target, unpacked, work, board):
    arguments = work, *board, ROOT / "dropmerge" / "evaluators" / f"{board}.dmev"
    with laps(unpacked, *arguments) as wheel, laps(ROOT, *arguments) as local:
        what = f"time of the wheel's {work} on {board}, against a local build"
        compare_times(target, what, wheel, local, at_most=1.1)
