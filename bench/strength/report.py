"""Turns results into figures with 95% confidence intervals, and those into Markdown tables."""

import math
import re
import statistics
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bench.strength import rows
from bench.strength.results import Result
from bench.strength.rows import Row
from dropmerge._analysis.intervals import mean_interval

Results = dict[str, Result]
Interval = tuple[float, float] | None

SCORE, MAX_TILE, MOVES = range(3)


class Line(NamedTuple):
    row: Row
    games: int
    what: str
    figure: str
    interval: str = ""
    target: str = ""
    met: bool | None = None


def tables(results: Results) -> dict[str, list[Line]]:
    """The lines under each heading, for the rows that have results."""

    def lines(describe: Callable[[Row, Results], Iterator[Line]], *group: Row) -> list[Line]:
        return [line for row in group if row.name in results for line in describe(row, results)]

    sections = {
        "The default hint": lines(_own_figures, *rows.TRAINED),
        "The compact evaluator": lines(_own_figures, *rows.COMPACT),
        "Trained against compact, at equal time": lines(_equal_time, *rows.EQUAL_TIME),
        "Against perfect play": lines(_optimum, rows.OPTIMUM),
        "Playing on from unfamiliar positions": lines(_play_on, *rows.PLAY_ON),
        "Less and more time": lines(_curve, *rows.CURVE),
        "Beside nneonneo/2048-ai": lines(_nneonneo, rows.NNEONNEO),
    }
    return {heading: section for heading, section in sections.items() if section}


def markdown(sections: dict[str, list[Line]]) -> str:
    parts = []
    for heading, lines in sections.items():
        cells = [["board", "games", "what", "figure", "95% interval", "target"]]
        for before, line in zip([None, *lines], lines, strict=False):
            short = f" of {line.row.games:,}" if line.games < line.row.games else ""
            batch = [_board_name(line.row.board), f"{line.games:,}{short}"]
            batch = ["", ""] if before and before.row == line.row else batch
            target = line.target + {None: "", True: ", met", False: ", **missed**"}[line.met]
            cells.append([*batch, line.what, line.figure, line.interval, target])
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        cells.insert(1, ["-" * width for width in widths])
        table = "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)
        parts.append(f"### {heading}\n\n{table}\n")
    return "\n".join(parts)


def _board_name(board: str) -> str:
    return board.replace("drop", "Drop Merge").replace("-", " ").replace("x", "×")


def _line(
    row: Row,
    games: int,
    what: str,
    style: str,
    figure: float,
    interval: Interval = None,
    target: tuple[str, float | None] = ("", None),
) -> Line:
    sign, bound = target
    span = " to ".join(map(style.format, interval or ()))
    if bound is None:
        return Line(row, games, what, style.format(figure), span)
    met = {"≥": figure >= bound, ">": figure > bound, "≤": figure <= bound}[sign]
    shown = re.sub(r"^\+|\.0+\b", "", style.format(bound))
    return Line(row, games, what, style.format(figure), span, f"{sign} {shown}", met)


def _mean(samples: Sequence[float]) -> tuple[float, Interval]:
    return statistics.fmean(samples), mean_interval(samples)


def share_interval(share: float, games: int) -> tuple[float, float]:
    """Wilson's interval, which stays sound at 0% and 100%."""
    pull = statistics.NormalDist().inv_cdf(0.975) ** 2 / games
    margin = math.sqrt(pull * share * (1 - share) + pull**2 / 4)
    return max(share + pull / 2 - margin, 0) / (1 + pull), (share + pull / 2 + margin) / (1 + pull)


def _own_figures(row: Row, results: Results) -> Iterator[Line]:
    result = results[row.name]
    played, games, timing = result.evaluation, len(result.games), result.timing
    if not row.until:
        mean = played.mean_score, played.mean_interval
        yield _line(row, games, "mean score", "{:,.0f}", *mean, ("≥", row.mean_score))
        yield _line(row, games, "median", "{:,.0f}", played.median_score, played.median_interval)
    for tile in sorted({*row.reach, *_further_tiles(row, played.reached)}):
        share = played.reached.get(tile, 0)
        interval, target = share_interval(share, games), ("≥", row.reach.get(tile))
        yield _line(row, games, f"reaches {tile}", "{:.1%}", share, interval, target)
    yield _line(row, games, "mean hint", "{:.3f} ms", timing.mean_ms, None, ("≤", row.mean_ms))
    yield _line(row, games, "99th percentile", "{:.3f} ms", timing.p99_ms, None, ("≤", row.p99_ms))


def _further_tiles(row: Row, reached: dict[int, float]) -> list[int]:
    """The tiles beyond the row's targets that some game made."""
    return [] if row.until else [tile for tile in reached if tile > max(row.reach)]


def _lead(ours: Result, theirs: Result, measure: Callable[[Sequence[int]], float]) -> list[float]:
    """By how much each game went better, among the game numbers that both have played."""
    both = ours.games.keys() & theirs.games.keys()
    return [measure(ours.games[seed]) - measure(theirs.games[seed]) for seed in both]


def _equal_time(row: Row, results: Results) -> Iterator[Line]:
    compact, trained = results[row.name], results[f"trained/{row.board}"]
    if row.until:  # Games that stop at one tile have much the same score.
        what, style = f"lead in reaching {row.until}", "{:+.1%}"
        leads = _lead(trained, compact, lambda end: end[MAX_TILE] >= row.until)
    else:
        what, style = "lead in score", "{:+,.0f}"
        leads = _lead(trained, compact, lambda end: end[SCORE])
    if leads:
        yield _line(row, len(leads), what, style, *_mean(leads), (">", 0))
        times = f"{trained.timing.mean_ms:.3f} and {compact.timing.mean_ms:.3f} ms"
        yield Line(row, len(leads), "mean hint, trained and compact", times)


def _optimum(row: Row, results: Results) -> Iterator[Line]:
    kept = [1 - loss / rows.BEST_EXPECTED_SCORE for loss in results[row.name].losses]
    yield _line(row, len(kept), "share of the best expected score", "{:.2%}", *_mean(kept))


def _play_on(row: Row, results: Results) -> Iterator[Line]:
    """Where games outlast the test, surviving it is what counts; elsewhere it is points."""
    compact = results.get(row.name.replace("trained", "compact"))
    if row.evaluator != "trained" or compact is None:
        return
    deciding = MOVES if row.board in ("2048-4x4", "2048-5x5") else SCORE
    for index, unit in [(MOVES, "moves"), (SCORE, "points")]:
        if leads := _lead(results[row.name], compact, lambda end, index=index: end[index]):
            base = statistics.fmean(end[index] for end in compact.games.values())
            what = f"{row.start}: lead over compact's {base:,.0f} {unit}"
            target = ("≥", 0 if index == deciding else None)
            yield _line(row, len(leads), what, "{:+,.1f}", *_mean(leads), target)


def _curve(row: Row, results: Results) -> Iterator[Line]:
    result = results[row.name]
    limits = ", ".join(f"{limit}={amount}" for limit, amount in row.limits.items())
    what = f"mean score: {row.evaluator}, `{limits}`, {result.timing.mean_ms:.3f} ms"
    played = result.evaluation
    yield _line(row, len(result.games), what, "{:,.0f}", played.mean_score, played.mean_interval)


def _nneonneo(row: Row, results: Results) -> Iterator[Line]:
    result = results[row.name]
    ours, count = result.timing.mean_ms, result.timing.hints
    what = f"speed on {count} positions: {ours:.3f} against {result.peer_ms:.1f} ms"
    line = _line(row, count, what, "{:.0f}×", result.peer_ms / ours, None, ("≥", 50))
    yield line._replace(row=Row(row.group, row.board, 1), games=1)
