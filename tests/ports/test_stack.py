"""The deepest searches fit in the stack that the header asks for."""

import re

from tests.helpers import ROOT
from tests.ports.tools import EVALUATORS, built, run


def test_the_header_states_enough_stack():
    header = (ROOT / "csrc/include/dropmerge.h").read_text()
    stated = 1000 * int(re.search(r"give it (\d+) KB", header)[1])
    used = int(run(built("build/ports/native/stack"), EVALUATORS / "drop-3x5.dmev").stdout)
    assert 4000 < used < stated
