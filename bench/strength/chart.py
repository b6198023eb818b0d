"""The chart of score against time per hint on 4x4, beside the peers."""

from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

from bench.strength import rows
from bench.strength.results import Result

# The README of macroxue/2048-ai (commit fee3359), for 1,000 games on a 2.3 GHz Xeon: moves a second
# and the mean score. Depths 3 to 8 with the tables of 2022, and 3 to 8 with those of 2019.
MACROXUE = {
    "macroxue/2048-ai, 27 GB of memory (published mean and time)": [
        (6461, 493_058),
        (1864, 625_898),
        (594, 660_650),
        (196, 690_621),
        (60, 693_519),
        (17, 711_769),
    ],
    "macroxue/2048-ai, 5 GB of memory (published mean and time)": [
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

_OURS = {"trained": ("#d9480f", "trained/2048-4x4"), "compact": ("#e8a33d", "equal-time/2048-4x4")}
# Text stays text, and the same results give the same bytes.
_STYLE = {"svg.fonttype": "none", "svg.hashsalt": "", "font.size": 10}


def draw(results: dict[str, Result], path: Path) -> None:
    with plt.rc_context(_STYLE):
        figure, axes = plt.subplots(figsize=(8, 5.6), layout="constrained")
        _draw_ours(axes, results)
        _draw_peers(axes, results)
        axes.set(xscale="log", xlabel="time per hint (ms)", ylabel="score on 4×4", ylim=(0, None))
        axes.xaxis.set_major_formatter("{x:g}")
        axes.yaxis.set_major_formatter("{x:,.0f}")
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
        figure.legend(loc="outside lower center", frameon=False)
        figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)
        plt.close(figure)


def _draw_ours(axes: Axes, results: dict[str, Result]) -> None:
    for evaluator, (colour, longest) in _OURS.items():
        names = [longest, *(row.name for row in rows.CURVE if row.evaluator == evaluator)]
        points = {name: _point(results[name]) for name in names if name in results}
        if points:
            times, scores, margins = zip(*sorted(points.values()), strict=True)
            label = f"dropmerge, {evaluator} (measured mean with its 95% interval, and time)"
            axes.errorbar(times, scores, margins, fmt="o-", color=colour, capsize=3, label=label)
        if evaluator == "trained" and longest in points:
            place = points[longest][:2]
            axes.annotate("default", place, (8, -14), textcoords="offset points", color=colour)


def _point(result: Result) -> tuple[float, float, float]:
    played = result.evaluation
    _, high = played.mean_interval or (0, played.mean_score)
    return result.timing.mean_ms, played.mean_score, high - played.mean_score


def _draw_peers(axes: Axes, results: dict[str, Result]) -> None:
    for (label, points), colour in zip(MACROXUE.items(), ["#495057", "#adb5bd"], strict=True):
        times, scores = [1000 / rate for rate, _ in points], [score for _, score in points]
        axes.plot(times, scores, "s--", color=colour, markersize=4, label=label)
    if timed := results.get(rows.NNEONNEO.name):
        label = "nneonneo/2048-ai (published median, measured time)"
        axes.plot(timed.peer_ms, NNEONNEO_MEDIAN, "D", color="#1971c2", label=label)
