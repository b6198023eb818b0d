"""Line charts over the moves of a game, as SVG for the review's page."""

import math
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

_WIDTH, _HEIGHT = 860, 250
_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 840, 12, 222
_MOST_TICKS = 6


class Line(NamedTuple):
    style: str  # a class of the page
    values: Sequence[float]  # one for each move


class Mark(NamedTuple):
    """A dot on the first line."""

    number: int
    label: str
    anchor: str | None


def draw(description: str, lines: Sequence[Line], marks: Sequence[Mark] = ()) -> str:
    count = len(lines[0].values)
    low = min(0, *(min(line.values) for line in lines))
    high = max(0, *(max(line.values) for line in lines))
    step = _round_step(high - low or 1)
    first, last = math.floor(low / step), max(math.ceil(high / step), math.floor(low / step) + 1)

    def x(number: float) -> str:
        return f"{_LEFT + (_RIGHT - _LEFT) * (number - 1) / max(count - 1, 1):.1f}"

    def y(value: float) -> str:
        return f"{_BOTTOM - (_BOTTOM - _TOP) * (value / step - first) / (last - first):.1f}"

    parts = []
    for tick in range(first, last + 1):
        level = y(tick * step)
        parts.append(
            f'<path class="{"grid" if tick else "axis"}" d="M{_LEFT} {level}H{_RIGHT}"/>'
            f'<text x="{_LEFT - 8}" y="{level}" dy="4" text-anchor="end">{tick * step:,.10g}</text>'
        )
    stride = max(round(_round_step(count)), 1)
    for number in sorted({1, *range(stride, count + 1, stride)}):
        parts.append(f'<text x="{x(number)}" y="{_BOTTOM + 20}">{number:,}</text>')
    for line in lines:
        points = " ".join(f"{x(at + 1)},{y(line.values[at])}" for at in _visible(line.values))
        parts.append(f'<polyline class="{line.style}" points="{points}"/>')
    for mark in marks:
        dot = (
            f'<circle cx="{x(mark.number)}" cy="{y(lines[0].values[mark.number - 1])}" '
            f'r="{6 if mark.anchor else 3}"><title>{escape(mark.label)}</title></circle>'
        )
        parts.append(f'<a href="#{mark.anchor}">{dot}</a>' if mark.anchor else dot)
    return (
        f'<svg class="chart" viewBox="0 0 {_WIDTH} {_HEIGHT}" text-anchor="middle">'
        f"<desc>{escape(description)}</desc>{''.join(parts)}</svg>"
    )


def _round_step(span: float) -> float:
    """1, 2 or 5 times a power of ten, which cuts the span into a few parts."""
    power = 10.0 ** math.floor(math.log10(span / _MOST_TICKS))
    return next(each * power for each in (1, 2, 5, 10, 20) if each * power * _MOST_TICKS >= span)


def _visible(values: Sequence[float]) -> Iterator[int]:
    """The lowest and the highest in each pixel's width, so that no spike is lost."""
    stride = math.ceil(len(values) / (_RIGHT - _LEFT))
    for start in range(0, len(values), stride):
        run = range(start, min(start + stride, len(values)))
        yield from sorted({min(run, key=values.__getitem__), max(run, key=values.__getitem__)})
