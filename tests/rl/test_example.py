import os
import re

from tests.helpers import ROOT, run_python


def test_the_td_example_learns():
    script, environment = ROOT / "examples/learn_2048_td.py", os.environ | {"PYTHONPATH": str(ROOT)}
    finished = run_python(script, "--moves", 500_000, "--games", 50, env=environment, check=True)
    scores = re.findall(r"mean score (\d+)", finished.stdout.replace(",", ""))
    before, after = map(int, scores)
    assert after > 1.5 * before
