"""Fixtures for timing beside a peer, and the table of targets that ends a run."""

import operator
import time
from pathlib import Path

import pytest

from bench import nneonneo

ROUNDS = 15
FIGURES = pytest.StashKey[list]()


def pytest_addoption(parser):
    parser.addoption("--nneonneo", type=Path, help="bin/2048.so of a built nneonneo/2048-ai")
    parser.addoption("--release", type=Path, help="a folder that holds the first release, built")
    parser.addoption("--pufferlib", type=Path, help="the built binding of PufferLib's ocean/g2048")


def pytest_configure(config):
    config.stash[FIGURES] = []
    config.option.benchmark_columns = ["min", "median", "rounds"]


@pytest.fixture
def nneonneo_library(request):
    if (path := request.config.option.nneonneo) is None:
        pytest.skip("build nneonneo/2048-ai elsewhere, and pass its bin/2048.so as --nneonneo=FILE")
    return nneonneo.load(path)


@pytest.fixture
def race(benchmark):
    """``race(ours, theirs)`` gives the best rate of each. Both return the work that they did.

    They take turns, so that a busy spell of the machine slows both alike.
    """

    def run(ours, theirs, rounds=ROUNDS):
        rates = {ours: [], theirs: []}

        def lap(runner):
            started = time.perf_counter()
            work = runner()
            rates[runner].append(work / (time.perf_counter() - started))

        benchmark.pedantic(lambda: lap(ours), setup=lambda: lap(theirs), rounds=rounds)
        return max(rates[ours]), max(rates[theirs])

    return run


@pytest.fixture
def target(request):
    """``target("what", figure, at_least=10, unit="×")`` records a figure, and fails on a miss."""

    def check(what, figure, *, at_least=None, at_most=None, unit="", detail=""):
        sign, holds, bound = (
            ("≥", operator.ge, at_least) if at_most is None else ("≤", operator.le, at_most)
        )
        met = holds(figure, bound)
        shown = f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"
        row = (
            what,
            f"{shown}{unit}",
            f"{sign} {bound:,}{unit}",
            "met" if met else "MISSED",
            detail,
        )
        request.config.stash[FIGURES].append(row)
        if not met:
            pytest.fail(f"{what}: {row[1]}, but the target is {row[2]}", pytrace=False)

    return check


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter, config):
    if not config.stash[FIGURES]:
        return
    rows = [("what", "figure", "target", "", ""), *config.stash[FIGURES]]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    terminalreporter.section("targets")
    for row in rows:
        line = "  ".join(map(str.ljust, row, widths)).rstrip()
        terminalreporter.line(line, red="MISSED" in row)
