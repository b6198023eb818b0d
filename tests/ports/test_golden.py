"""The same games and the same hints, to the bit, from every build of the engine."""

import platform
from itertools import zip_longest

import pytest

from tests.helpers import ROOT
from tests.ports.golden.script import PINNED, PINNED_HOUSE_RULES, digest, house_rules_script, script
from tests.ports.golden.transcribe import transcribe
from tests.ports.tools import EVALUATORS, built, built_site, run

on_x86 = pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 build")


@pytest.fixture(scope="module")
def golden():
    return transcribe(script())


@pytest.fixture(scope="module")
def house_rules():
    return transcribe(house_rules_script())


@pytest.fixture
def check(golden, house_rules):
    """Runs a transcriber, and names the first line that is not Python's. Gives its stderr."""

    def compare(*command):
        finished = run(*command, input=script() + house_rules_script(), cwd=EVALUATORS)
        pairs = zip_longest(finished.stdout.splitlines(), (golden + house_rules).splitlines())
        for number, (line, pythons) in enumerate(pairs, 1):
            assert line == pythons, f"line {number} of the transcript"
        return finished.stderr

    return compare


def transcriber(build):
    return built(f"build/ports/{build}/transcribe")


def with_avx2():
    """An emulator, if this processor needs one."""
    has_avx2 = run(transcriber("native"), input="").stderr == "avx2"
    return [] if has_avx2 else ["qemu-x86_64", "-cpu", "max"]


def test_python_gives_the_pinned_hash(golden):
    assert digest(golden) == PINNED.read_text().strip(), (
        "if hints were meant to change, pin the hash again with `make golden`"
    )


def test_python_gives_the_pinned_hash_under_house_rules(house_rules):
    assert digest(house_rules) == PINNED_HOUSE_RULES.read_text().strip()
    assert {"kept 0", "kept 1"} <= set(house_rules.splitlines())


def test_the_games_are_long_and_reach_their_ends(golden):
    states = [line.split() for line in golden.splitlines() if not line.startswith("hint")]
    finished = [words for words in states if words[3] == "0"]
    assert len(states) > 10_000
    assert {"hand" in words for words in finished} == {False, True}


def test_the_portable_path(check):
    assert check(transcriber("native"), "portable") == "portable"


def test_plain_c(check):
    assert check(transcriber("plain")) == "portable"


@on_x86
def test_avx2(check):
    assert check(*with_avx2(), transcriber("native")) == "avx2"


@on_x86
def test_a_processor_without_avx2_takes_the_portable_path(check):
    assert check("qemu-x86_64", "-cpu", "Nehalem", transcriber("native")) == "portable"


@on_x86
def test_the_branches_for_msvc(check):
    assert check(*with_avx2(), transcriber("like-msvc")) == "avx2"


def test_webassembly(check):
    check("node", ROOT / "tests/ports/module/transcribe.js", built_site() / "engine")


def test_aarch64(check):
    check("qemu-aarch64", transcriber("aarch64"))
