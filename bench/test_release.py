"""This checkout beside the first release, which it may not fall behind by more than 5%."""

import pytest

from bench.builds import compare_times, importing_from, laps
from tests.helpers import ROOT, STANDARD_BOARDS, run_python

RELEASE = "e6dcec6"


@pytest.fixture(scope="module")
def release(request):
    """A folder from which the release imports. Unless one is given, it is built from git."""
    if request.config.option.release:
        return request.config.option.release.resolve()
    folder = ROOT / "build" / f"release-{RELEASE}"
    if not folder.exists():
        source = f"git+{ROOT.as_uri()}@{RELEASE}"
        run_python("-m", "pip", "install", "--no-deps", "--target", folder, source, check=True)
    return folder


def compare(target, what, ours, theirs):
    compare_times(target, f"{what}, against the release", ours, theirs, at_most=1.05)


@pytest.mark.parametrize("board", STANDARD_BOARDS, ids=str)
@pytest.mark.parametrize("work", ["play", "hint", "step"])
def test_time(target, release, work, board):
    arguments = work, *board, release / "dropmerge" / "evaluators" / f"{board}.dmev"
    with laps(ROOT, *arguments) as ours, laps(release, *arguments) as theirs:
        compare(target, f"time of {work} on {board}", ours, theirs)


def test_import_time(target, release, tmp_path):
    """Of the games, as ``import dropmerge`` alone now loads nothing."""
    script = (
        "import time; started = time.process_time(); from dropmerge import DropMerge, Game2048;"
        "print(time.process_time() - started)"
    )

    def seconds(folder):
        options = ["-X", f"pycache_prefix={tmp_path}", "-c", script]
        return float(run_python(*options, check=True, **importing_from(folder)).stdout)

    compare(target, "time of the import", lambda: seconds(ROOT), lambda: seconds(release))
