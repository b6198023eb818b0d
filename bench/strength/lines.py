"""A figure with its 95% interval and its target, and Markdown tables of such lines."""

import math
import operator
import re
import statistics
import string
from collections.abc import Sequence
from typing import NamedTuple

from bench.strength.rows import Row
from dropmerge._analysis.intervals import mean_interval

MET, NOT_SHOWN, MISSED = "met", "not shown", "MISSED"

Interval = tuple[float, float] | None
Target = tuple[str, float | None]  # such as ("≥", 0.9); a bound of None is no target

_HOLDS = {"≥": operator.ge, ">": operator.gt, "≤": operator.le}


class Line(NamedTuple):
    row: Row
    count: int  # of games, blocks or positions
    what: str
    style: str  # formats a number
    figure: float
    interval: Interval = None
    target: Target = ("", None)
    processor: str | None = None  # of a time
    is_estimate: bool = True  # so it shows nothing without an interval

    @property
    def verdict(self) -> str | None:
        sign, bound = self.target
        if bound is None:
            return None
        if not _HOLDS[sign](self.figure, bound):
            return MISSED
        if self.count < self.row.least_games or (self.is_estimate and not self.interval):
            return NOT_SHOWN
        return MET if all(_HOLDS[sign](end, bound) for end in self.interval or ()) else NOT_SHOWN


def mean(samples: Sequence[float]) -> tuple[float, Interval]:
    return statistics.fmean(samples), mean_interval(samples)


def share(part: float, count: float) -> tuple[float, tuple[float, float]]:
    """A share with Wilson's interval, which stays sound at 0% and 100%."""
    pull = statistics.NormalDist().inv_cdf(0.975) ** 2 / count
    margin = math.sqrt(pull * part * (1 - part) + pull**2 / 4)
    low, high = max(part + pull / 2 - margin, 0), part + pull / 2 + margin
    return part, (low / (1 + pull), high / (1 + pull))


def difference(
    first: tuple[float, tuple[float, float]], second: tuple[float, tuple[float, float]]
) -> tuple[float, Interval]:
    """One share less another, with Newcombe's interval."""
    (one, (one_low, one_high)), (other, (other_low, other_high)) = first, second
    low = one - other - math.hypot(one - one_low, other_high - other)
    return one - other, (low, one - other + math.hypot(one_high - one, other - other_low))


def markdown(sections: dict[str, list[Line]], *, with_targets: bool = False) -> str:
    timed = (line.processor for lines in sections.values() for line in lines if line.processor)
    letters = dict(zip(dict.fromkeys(timed), string.ascii_uppercase, strict=False))
    parts = [
        f"### {heading}\n\n{_table(lines, letters, with_targets)}\n"
        for heading, lines in sections.items()
    ]
    if letters:
        names = "".join(f"- ({letter}) {processor}\n" for processor, letter in letters.items())
        parts.append(f"### Processors\n\n{names}")
    return "\n".join(parts)


def _table(lines: list[Line], letters: dict[str, str], with_targets: bool) -> str:
    cells = [["board", "played", "what", "figure", "95% interval", "target"]]
    batch_before = None
    for line in lines:
        batch = [_board_name(line.row.board), f"{line.count:,}"]
        shown, batch_before = (["", ""] if batch == batch_before else batch), batch
        letter = f" ({letters[line.processor]})" if line.processor else ""
        span = " to ".join(map(line.style.format, line.interval or ()))
        figure = line.style.format(line.figure) + letter
        cells.append([*shown, line.what, figure, span, _target(line)])
    return "\n".join(
        f"| {' | '.join(row)} |" for row in _aligned([r if with_targets else r[:-1] for r in cells])
    )


def _aligned(cells: list[list[str]]) -> list[list[str]]:
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    head, *body = ([*map(str.ljust, row, widths)] for row in cells)
    return [head, ["-" * width for width in widths], *body]


def _target(line: Line) -> str:
    sign, bound = line.target
    if bound is None:
        return ""
    shown = re.sub(r"^\+|\.0+\b", "", line.style.format(bound))
    return f"{sign} {shown}, {line.verdict}"


def _board_name(board: str) -> str:
    return board.replace("drop", "Drop Merge").replace("-", " ").replace("x", "×")
