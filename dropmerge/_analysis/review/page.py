"""A review as one HTML page, with no script and nothing to fetch."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import accumulate

from dropmerge._analysis.review import chart, words
from dropmerge._analysis.review.result import Findings
from dropmerge._analysis.review.standing import CASUAL_LEVEL
from dropmerge._base import palette
from dropmerge._pictures import picture_of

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
figcaption p {{ margin: .25rem 0; }}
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
        parts += [*_charts(review), *_key_moves(review), *_every_move(review)]
    parts += ["<h2>The last position</h2>", review.game.picture().svg, "</body>\n</html>\n"]
    return "\n".join(filter(None, parts))


def for_notebook(review: Findings) -> str:
    """In a frame, as the page's style sheet would restyle the whole notebook."""
    # In such a frame a bare fragment would lead to the notebook's own address.
    markup = write(review, None).replace('href="#', 'href="about:srcdoc#')
    return (
        f'<iframe sandbox title="{escape(words.heading(review))}" width="100%" height="640" '
        f'style="border: 0" srcdoc="{escape(markup)}"></iframe>'
    )


def _note(markup: str) -> str:
    return f'<p class="note">{markup}</p>'


def _charts(review: Findings) -> Iterator[str]:
    moves, unit = review.moves, escape(review.unit)
    keys = {move.number for move in review.key_moves}
    marks = [
        chart.Mark(
            move.number, words.fault(move), f"move-{move.number}" if move.number in keys else None
        )
        for move in moves
        if move.is_blunder or move.number in keys
    ]
    if review.lead:
        yield "<h2>How you played</h2>"
        yield _note(
            f"Your lead over a player of level {CASUAL_LEVEL} in the same positions, in {unit}. It "
            "rises while you choose better. Dots are blunders and the key moves."
        )
        yield chart.draw("Your lead after each move", [chart.Line("value", review.lead)], marks)
    yield "<h2>Choices against tiles</h2>"
    yield _note(
        f'Running totals in {unit}: what the <b class="loss">choices</b> lost, and what the '
        f'<b class="luck">tiles</b> gave or took. {escape(words.unit_note(review))}'
    )
    yield chart.draw(
        "Running totals of loss and of luck",
        [
            chart.Line("loss", list(accumulate(-move.loss for move in moves))),
            chart.Line("luck", list(accumulate(move.luck for move in moves))),
        ],
    )


def _key_moves(review: Findings) -> Iterator[str]:
    if review.key_moves:
        yield "<h2>The key moves</h2>"
        yield _note("The hollow arrow is the move played, and the filled one the best.")
        yield '<div class="boards">'
        for move in review.key_moves:
            picture = picture_of(move.position, False, move.best, played=move.played)
            choices = (
                f"<p><b>{label}:</b> {escape(text)}</p>" for label, text in words.choices(move)
            )
            yield (
                f'<figure id="move-{move.number}">{picture.svg}<figcaption>'
                f"{escape(words.fault(move))}.{''.join(choices)}</figcaption></figure>"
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
