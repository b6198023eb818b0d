"""Turns the rows' results into the lines of the report."""

import functools
import statistics
from collections.abc import Callable, Iterator

from bench.strength import blocks, lines, rows
from bench.strength.lines import Line
from bench.strength.results import End, Result, Results
from bench.strength.rows import Row
from bench.strength.starts import ENDGAMES

_SCORE, _SHARE, _FINE_SHARE, _TIME = "{:,.0f}", "{:.1%}", "{:.2%}", "{:.3f} ms"
_STARTS = {
    "random": "a random player's board",
    "beginner": "a beginner's board",
    "65536": "a board with a stray 65536",
}


def sections(results: Results) -> dict[str, list[Line]]:
    """The lines under each heading, for the rows that have results."""

    def of(describe: Callable[[Row, Results], Iterator[Line]], *group: Row) -> list[Line]:
        return [line for row in group if row.name in results for line in describe(row, results)]

    everything = {
        "The default hint": of(_own_figures, *rows.TRAINED),
        "Playing for a target": of(_for_a_target, *rows.FOR_A_TARGET),
        "Chances from careless players' boards": [
            *of(_chances_come_true, *rows.CHANCES_COME_TRUE),
            *of(_exact_chances, *rows.EXACT_CHANCES),
        ],
        "Blocks lost": [*_blocks(results), *of(_more_time, rows.MORE_TIME)],
        "Endgames": of(_endgame, *rows.ENDGAME),
        "The early game": of(_early, rows.EARLY),
        "5×5, not stopped": of(_own_figures, rows.UNSTOPPED),
        "Against perfect play": of(_optimum, rows.OPTIMUM),
        "Beside the peers": [*of(_macroxue, rows.MACROXUE), *of(_nneonneo, rows.NNEONNEO)],
        "Less and more time": of(_curve, *rows.CURVE),
        "The compact evaluator": of(_own_figures, *rows.COMPACT),
        "Trained against compact, at equal time": of(_equal_time, *rows.EQUAL_TIME),
        "Playing on from unfamiliar boards": of(_play_on, *rows.PLAY_ON),
    }
    return {heading: section for heading, section in everything.items() if section}


def _own_figures(row: Row, results: Results) -> Iterator[Line]:
    result = results[row.name]
    played, games = result.evaluation, len(result.games)
    line = functools.partial(Line, row, games)
    if not row.until:
        mean = played.mean_score, played.mean_interval
        ends = result.games.values()
        if less_luck := [end.score - end.luck for end in ends if end.luck is not None]:
            yield line("mean score", _SCORE, *mean)
            yield line("the same, less luck", _SCORE, *lines.mean(less_luck), (">", row.mean_score))
        else:
            yield line("mean score", _SCORE, *mean, ("≥", row.mean_score))
        yield line("median", _SCORE, played.median_score, played.median_interval)
    for tile in sorted({*row.reach, *_further_tiles(row, played.reached)}):
        share = lines.share(played.reached.get(tile, 0), games)
        yield line(f"reaches {tile}", _SHARE, *share, ("≥", row.reach.get(tile)))
    timed = functools.partial(line, processor=result.processor, is_estimate=False)
    yield timed("mean hint", _TIME, result.timing.mean_ms, None, ("≤", row.mean_ms))
    yield timed("99th percentile", _TIME, result.timing.p99_ms, None, ("≤", row.p99_ms))


def _further_tiles(row: Row, reached: dict[int, float]) -> list[int]:
    """What some game made beyond the row's targets, or else from the last that every game made."""
    if row.until:
        return []
    least = max(row.reach or [tile for tile, share in reached.items() if share == 1], default=0)
    return [tile for tile in reached if tile >= least]


def _success_less_luck(end: End, tile: int) -> float:
    return (end.max_tile >= tile) - (end.luck or 0)


def _for_a_target(row: Row, results: Results) -> Iterator[Line]:
    result, [(tile, least)] = results[row.name], row.reach.items()
    line = functools.partial(Line, row, len(result.games))
    share = lines.share(result.evaluation.reached.get(tile, 0), len(result.games))
    yield line(f"reaches {tile}", _SHARE, *share)
    less_luck = [_success_less_luck(end, tile) for end in result.games.values()]
    yield line("the same, less luck", _SHARE, *lines.mean(less_luck), ("≥", least))
    timed = functools.partial(line, processor=result.processor, is_estimate=False)
    yield timed("mean hint", _TIME, result.timing.mean_ms, None, ("≤", row.mean_ms))


def _chances_come_true(row: Row, results: Results) -> Iterator[Line]:
    """The tenth of the range in which the games strayed furthest from what the hint had said."""
    tenths: dict[int, list[float]] = {}
    for end in results[row.name].games.values():
        if end.target and end.chance is not None:
            surprise = _success_less_luck(end, end.target) - end.chance
            tenths.setdefault(min(int(10 * end.chance), 9), []).append(surprise)
    line = functools.partial(Line, row, len(results[row.name].games))
    everything = [surprise for tenth in tenths.values() for surprise in tenth]
    yield line("success less luck, less the chance given", "{:+.1%}", *lines.mean(everything))
    worst = max(tenths, key=lambda tenth: abs(statistics.fmean(tenths[tenth])))
    bias, interval = lines.mean(tenths[worst])
    target = ("≤", rows.MOST_CHANCE_BIAS) if bias > 0 else ("≥", -rows.MOST_CHANCE_BIAS)
    what = f"in its worst tenth, {10 * worst}% to {10 * worst + 10}%"
    yield line(what, "{:+.1%}", bias, interval, target)


def _exact_chances(row: Row, results: Results) -> Iterator[Line]:
    ends = results[row.name].games.values()
    errors = [abs((end.chance or 0) - end.exact) for end in ends if end.exact is not None]
    what = f"mean error of the chance of {row.limits['target']}, against the exact one"
    yield Line(
        row, len(errors), what, _FINE_SHARE, *lines.mean(errors), ("≤", rows.MOST_CHANCE_ERROR)
    )


def _trials(results: Results, *group: Row) -> list[blocks.Trial]:
    trials = []
    for result in (results[row.name] for row in group if row.name in results):
        for seed, end in result.games.items():
            if end.origin:
                trials.append(blocks.Trial((end.origin[0], end.origin[1]), bool(end.is_lost)))
            elif end.last_block is not None:
                played = range(end.last_block + 1)
                trials += [blocks.Trial((seed, block), block == played[-1]) for block in played]
    return trials


def _blocks(results: Results) -> Iterator[Line]:
    row, trials = rows.BLOCKS[0], _trials(results, rows.WHOLE_GAMES, *rows.BLOCKS)
    kinds = {*(range(k, k + 1) for k in blocks.LARGE_TILE_COUNTS), *rows.MOST_BLOCKS_LOST}
    tallies = {}
    for kind in sorted(kinds, key=lambda kind: (kind[-1], len(kind))):
        if tally := blocks.tally(trials, kind):
            what = f"lost at k {'=' if len(kind) == 1 else '≤'} {kind[-1]}"
            share, most = lines.share(tally.share, tally.worth), rows.MOST_BLOCKS_LOST.get(kind)
            yield Line(row, tally.played, what, _FINE_SHARE, *share, ("≤", most))
            tallies |= {kind[0]: tally} if len(kind) == 1 else {}
    if not tallies:
        return
    line = functools.partial(Line, row, len(trials))
    yield line(
        "the mean score that they imply", _SCORE, *blocks.implied(blocks.mean_score, tallies)
    )
    for tile, least in rows.WHOLE_GAMES.reach.items():
        chance = blocks.implied(functools.partial(blocks.chance_of_tile, tile=tile), tallies)
        yield line(f"the chance of {tile} that they imply", _SHARE, *chance, ("≥", least))


def _more_time(row: Row, results: Results) -> Iterator[Line]:
    kind = [row.large_tiles or 0]
    ours = blocks.tally(_trials(results, row), kind)
    default = blocks.tally(_trials(results, rows.WHOLE_GAMES, *rows.BLOCKS), kind)
    if ours and default:
        line = functools.partial(Line, row, ours.played, processor=results[row.name].processor)
        share = lines.share(ours.share, ours.worth)
        yield line(f"lost at k = {kind[0]} with {_options(row)}", _FINE_SHARE, *share)
        more = lines.difference(share, lines.share(default.share, default.worth))
        yield line("that share, less the default hint's", "{:+.2%}", *more, ("≤", 0))


def _endgame(row: Row, results: Results) -> Iterator[Line]:
    result, endgame = results[row.name], ENDGAMES[row.start]
    formation = {"snake": "a snake", "corner": "a corner block"}[row.start.partition("-")[0]]
    what = f"merges {formation} into {endgame.goal} (published: {endgame.published:.1%})"
    share = lines.share(result.evaluation.reached.get(endgame.goal, 0), len(result.games))
    yield Line(row, len(result.games), what, _SHARE, *share, ("≥", row.reach[endgame.goal]))


def _early(row: Row, results: Results) -> Iterator[Line]:
    """The target is a count in these very games, so it is no estimate."""
    ends = results[row.name].games.values()
    lost = sum(end.max_tile < (row.until or 0) for end in ends)
    line = functools.partial(Line, row, len(ends))
    target = ("≤", rows.MOST_EARLY_LOSSES * max(len(ends) / row.games, 1))
    yield line(f"games that end before {row.until}", _SCORE, lost, None, target, is_estimate=False)
    yield line("their share", _FINE_SHARE, *lines.share(lost / len(ends), len(ends)))


def _leads(ours: Result, theirs: Result, measure: Callable[[End], float]) -> list[float]:
    """By how much each game went better, among the game numbers that both have played."""
    both = sorted(ours.games.keys() & theirs.games.keys())
    return [measure(ours.games[seed]) - measure(theirs.games[seed]) for seed in both]


def _equal_time(row: Row, results: Results) -> Iterator[Line]:
    compact, trained = results[row.name], results.get(f"trained/{row.board}")
    if trained is None or compact.processor not in trained.timings:
        return
    if until := row.until:  # Games that stop at one tile have much the same score.
        what, style = f"lead in reaching {until}", "{:+.1%}"
        leads = _leads(trained, compact, lambda end: end.max_tile >= until)
    else:
        what, style = "lead in score", "{:+,.0f}"
        leads = _leads(trained, compact, lambda end: end.score)
    if leads:
        line = functools.partial(Line, row, len(leads))
        yield line(what, style, *lines.mean(leads), (">", 0))
        for name, result in [("trained", trained), ("compact", compact)]:
            milliseconds = result.timings[compact.processor].mean_ms
            yield line(f"mean hint, {name}", _TIME, milliseconds, processor=compact.processor)


def _optimum(row: Row, results: Results) -> Iterator[Line]:
    losses = [end.loss or 0 for end in results[row.name].games.values()]
    kept = lines.mean([1 - loss / rows.BEST_EXPECTED_SCORE for loss in losses])
    what, target = "share of the best expected score", ("≥", rows.LEAST_SHARE_OF_OPTIMUM)
    yield Line(row, len(losses), what, _FINE_SHARE, *kept, target)


def _play_on(row: Row, results: Results) -> Iterator[Line]:
    """Where games outlast the test, surviving it is what counts; elsewhere it is points."""
    compact = results.get(row.name.replace("trained", "compact"))
    if row.evaluator != "trained" or compact is None:
        return
    is_outlasted = row.board in ("2048-4x4", "2048-5x5")
    measure = (lambda end: end.moves) if is_outlasted else (lambda end: end.score)
    if leads := _leads(results[row.name], compact, measure):
        base = statistics.fmean(map(measure, compact.games.values()))
        does = f"lasts {base:,.0f} moves" if is_outlasted else f"scores {base:,.0f} points"
        what = f"from {_STARTS[row.start]} compact {does}; trained leads by"
        yield Line(row, len(leads), what, "{:+,.1f}", *lines.mean(leads), ("≥", 0))


def _options(row: Row) -> str:
    return "`" + ", ".join(f"{limit}={amount}" for limit, amount in row.limits.items()) + "`"


def _score_and_time(row: Row, result: Result, who: str) -> Iterator[Line]:
    line, played = functools.partial(Line, row, len(result.games)), result.evaluation
    yield line(f"{who}: mean score", _SCORE, played.mean_score, played.mean_interval)
    yield line("its mean time a move", _TIME, result.timing.mean_ms, processor=result.processor)


def _curve(row: Row, results: Results) -> Iterator[Line]:
    yield from _score_and_time(row, results[row.name], f"{row.evaluator}, {_options(row)}")


def _macroxue(row: Row, results: Results) -> Iterator[Line]:
    result = results[row.name]
    yield from _score_and_time(row, result, f"macroxue/2048-ai at depth {result.options['depth']}")
    line, ours = functools.partial(Line, row, len(result.games)), results.get(rows.WHOLE_GAMES.name)
    if ours and result.processor in ours.timings:
        milliseconds = ours.timings[result.processor].mean_ms
        yield line("our mean time a move", _TIME, milliseconds, processor=result.processor)
    yield line("its tables", "{:,.0f} MB", (result.file_bytes or 0) / 1e6)


def _nneonneo(row: Row, results: Results) -> Iterator[Line]:
    result = results[row.name]
    ours, theirs = result.timing.mean_ms, result.peer_ms or 0
    line = functools.partial(Line, row, result.timing.hints, processor=result.processor)
    yield line("nneonneo/2048-ai: mean time on a position", "{:.1f} ms", theirs)
    yield line("ours on the same positions", _TIME, ours)
    target = ("≥", rows.LEAST_SPEED_OVER_NNEONNEO)
    yield line("how many times as fast", "{:.0f}×", theirs / ours, None, target, is_estimate=False)
