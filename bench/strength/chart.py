"""The chart of score on 4x4 against time per hint and against size, beside the peers."""

from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

from bench.strength import rows
from bench.strength.results import Result, Results

# The README of macroxue/2048-ai (commit fee3359), for 1,000 games on a 2.3 GHz Xeon: for each size
# of its tables in megabytes, the moves a second and the mean score at depths 3 to 8.
MACROXUE = {
    18_000: [
        (6461, 493_058),
        (1864, 625_898),
        (594, 660_650),
        (196, 690_621),
        (60, 693_519),
        (17, 711_769),
    ],
    3_000: [
        (5000, 417_381),
        (1500, 527_424),
        (500, 589_718),
        (150, 617_404),
        (50, 635_361),
        (15, 647_347),
    ],
}
# Its author's answer at stackoverflow.com/a/22498940: the median of 100 games.
NNEONNEO_MEDIAN = 387_222

_OURS = {
    "trained": ("#d9480f", rows.WHOLE_GAMES.name),
    "compact": ("#e8a33d", "equal-time/2048-4x4"),
}
_MEASURED = "measured mean with its 95% interval"
# Text stays text, and the same results give the same bytes.
_STYLE = {"svg.fonttype": "none", "svg.hashsalt": "", "font.size": 10}


def draw(results: Results, path: Path) -> None:
    with plt.rc_context(_STYLE):
        figure, (by_time, by_size) = plt.subplots(
            1, 2, figsize=(9, 5.6), layout="constrained", sharey=True, width_ratios=[3, 2]
        )
        _draw_ours(by_time, by_size, results)
        _draw_peers(by_time, by_size, results)
        by_time.set(xlabel="time per hint (ms)", ylabel="score on 4×4", ylim=(0, None))
        by_size.set(xlabel="size on disk (MB), of players under 1 ms", xlim=(0.5, 50_000))
        by_time.yaxis.set_major_formatter("{x:,.0f}")
        for axes in (by_time, by_size):
            axes.set_xscale("log")
            axes.xaxis.set_major_formatter("{x:,g}")
            axes.grid(alpha=0.25)
            axes.spines[["top", "right"]].set_visible(False)
        figure.legend(loc="outside lower center", frameon=False)
        figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)
        plt.close(figure)


def _point(result: Result) -> tuple[float, float, float]:
    played = result.evaluation
    _, high = played.mean_interval or (0, played.mean_score)
    return result.timing.mean_ms, played.mean_score, high - played.mean_score


def _draw_size(axes: Axes, result: Result, marker: str, colour: str) -> None:
    milliseconds, score, margin = _point(result)
    if result.file_bytes and milliseconds < 1:
        axes.errorbar(result.file_bytes / 1e6, score, margin, fmt=marker, color=colour, capsize=3)


def _draw_ours(by_time: Axes, by_size: Axes, results: Results) -> None:
    for evaluator, (colour, longest) in _OURS.items():
        names = [longest, *(row.name for row in rows.CURVE if row.evaluator == evaluator)]
        points = {name: _point(results[name]) for name in names if name in results}
        if points:
            times, scores, margins = zip(*sorted(points.values()), strict=True)
            label = f"dropmerge, {evaluator} ({_MEASURED})"
            by_time.errorbar(times, scores, margins, fmt="o-", color=colour, capsize=3, label=label)
        if evaluator == "trained" and longest in points:
            place = points[longest][:2]
            by_time.annotate("default", place, (-42, 2), textcoords="offset points", color=colour)
            _draw_size(by_size, results[longest], "o", colour)


def _draw_peers(by_time: Axes, by_size: Axes, results: Results) -> None:
    for (megabytes, points), colour in zip(MACROXUE.items(), ["#495057", "#adb5bd"], strict=True):
        times, scores = [1000 / rate for rate, _ in points], [score for _, score in points]
        label = f"macroxue/2048-ai, {megabytes // 1000} GB of tables (published mean and time)"
        by_time.plot(times, scores, "s--", color=colour, markersize=4, label=label)
        best_in_time = max(score for rate, score in points if rate > 1000)
        by_size.plot(megabytes, best_in_time, "s", color=colour, markersize=4)
    if played := results.get(rows.MACROXUE.name):
        label = f"macroxue/2048-ai at depth {played.options['depth']} ({_MEASURED})"
        by_time.errorbar(*_point(played), fmt="s", color="#2b8a3e", capsize=3, label=label)
        _draw_size(by_size, played, "s", "#2b8a3e")
    if timed := results.get(rows.NNEONNEO.name):
        label = "nneonneo/2048-ai (published median, measured time)"
        by_time.plot(timed.peer_ms, NNEONNEO_MEDIAN, "D", color="#1971c2", label=label)
