"""A review as one HTML page, with no script and nothing to fetch."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import accumulate

from dropmerge._analysis.review import chart, words
from dropmerge._analysis.review.result import Findings
from dropmerge._base import palette

_STYLE = f"""
:root {{ color-scheme: dark; }}
body {{ background: {palette.BOARD}; color: {palette.TEXT}; font: 16px/1.5 system-ui, sans-serif;
  max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }}
h1 {{ margin-bottom: 0; overflow-wrap: anywhere; }}
h2, summary {{ font-size: 1.15rem; font-weight: bold; margin: 2rem 0 .25rem; }}
summary {{ cursor: pointer; }}
.note, dt, th {{ color: {palette.MUTED}; }}
.note {{ margin: 0 0 .75rem; }}
dl {{ display: grid; grid-template-columns: max-content 1fr; gap: .25rem 1.5rem; }}
dd, figure {{ margin: 0; }}
.boards {{ display: flex; flex-wrap: wrap; gap: 1rem; }}
figure {{ flex: 0 1 19rem; }}
figure svg {{ max-width: 100%; height: auto; }}
figure:target {{ outline: 2px solid {palette.WARNING}; }}
.chart {{ width: 100%; font-size: 13px; fill: {palette.MUTED}; }}
.chart circle {{ fill: {palette.WARNING}; }}
.grid {{ stroke: {palette.EMPTY}; }}
.axis {{ stroke: {palette.MUTED}; }}
polyline {{ fill: none; stroke: currentColor; stroke-width: 1.5; stroke-linejoin: round; }}
.value {{ color: {palette.TEXT}; }}
.luck {{ color: {palette.colours(512).fill}; }}
.loss, .blunder {{ color: {palette.WARNING}; }}
details {{ overflow-x: auto; }}
table {{ border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap; }}
th, td {{ padding: 0 .75rem; text-align: right; }}
"""


def write(review: Findings, title: str | None) -> str:
    heading = words.heading(review)
    name = escape(title or heading)
    facts = (f"<dt>{label}</dt><dd>{escape(text)}</dd>" for label, text in words.summary(review))
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">",
        f"<title>Review of {name}</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
        f"<h1>Review of {name}</h1>",
        _note(escape(heading)) if title else "",
        f"<p>{escape(words.verdict(review))}</p>\n<dl>{''.join(facts)}</dl>",
    ]
    if review.moves:
        parts += [*_charts(review), *_worst(review), *_every_move(review)]
    parts += ["<h2>The last position</h2>", review.game.picture().svg, "</body>\n</html>\n"]
    return "\n".join(filter(None, parts))


def _note(markup: str) -> str:
    return f'<p class="note">{markup}</p>'


def _charts(review: Findings) -> Iterator[str]:
    moves, unit = review.moves, escape(review.unit)
    worst = {move.number for move in review.worst}
    marks = [
        chart.Mark(
            move.number,
            words.fault(move, review.unit),
            f"move-{move.number}" if move.number in worst else None,
        )
        for move in moves
        if move.is_blunder or move.number in worst
    ]
    yield "<h2>How the game stood</h2>"
    yield _note(f"The value before each move, in {unit}. Dots are blunders and the worst moves.")
    yield chart.draw(
        "The value before each move", [chart.Line("value", [move.value for move in moves])], marks
    )
    yield "<h2>Choices against tiles</h2>"
    yield _note(
        f'Running totals in {unit}: what the <b class="loss">choices</b> lost, and what the '
        '<b class="luck">tiles</b> gave or took.'
    )
    yield chart.draw(
        "Running totals of loss and of luck",
        [
            chart.Line("loss", list(accumulate(-move.loss for move in moves))),
            chart.Line("luck", list(accumulate(move.luck for move in moves))),
        ],
    )


def _worst(review: Findings) -> Iterator[str]:
    if review.worst:
        yield "<h2>The worst moves</h2>"
        yield _note("The arrow marks the best move.")
        yield '<div class="boards">'
        for move in review.worst:
            yield (
                f'<figure id="move-{move.number}">{move.position.picture(mark=move.best).svg}'
                f"<figcaption>{escape(words.fault(move, review.unit))}</figcaption></figure>"
            )
        yield "</div>"


def _every_move(review: Findings) -> Iterator[str]:
    yield f"<details><summary>Every move</summary><table>\n<tr>{_cells('th', words.MOVE_COLUMNS)}"
    for move in review.moves:
        start = '<tr class="blunder">' if move.is_blunder else "<tr>"
        yield start + _cells("td", words.cells(move))
    yield "</table></details>"


def _cells(tag: str, texts: Iterable[str]) -> str:
    """With no end tags, which HTML allows, a long game's page is half the size."""
    return "".join(f"<{tag}>{escape(text)}" for text in texts)
