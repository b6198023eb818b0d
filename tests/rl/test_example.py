import os
import re
import sys

from tests.helpers import ROOT, run_python


def test_the_td_example_learns_and_gains_by_searching():
    script = ROOT / "examples/learn_2048_td.py"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), *sys.path])}
    sizes = "--moves", 500_000, "--games", 50, "--searched", 8
    finished = run_python(script, *sizes, env=environment, check=True)
    scores = re.findall(r"mean score (\d+)", finished.stdout.replace(",", ""))
    before, after, searched = map(int, scores)
    assert after > 1.5 * before
    assert searched > 1.2 * after
