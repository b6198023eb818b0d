"""Confidence intervals, all at 95%."""

import math
import statistics
from collections.abc import Sequence

_TAIL = 0.025


def mean_interval(samples: Sequence[int]) -> tuple[float, float] | None:
    """Student's interval for the mean, or None for a single sample."""
    if len(samples) < 2:
        return None
    mean = statistics.fmean(samples)
    margin = _student_quantile(len(samples) - 1) * statistics.stdev(samples) / len(samples) ** 0.5
    return mean - margin, mean + margin


def median_interval(samples: Sequence[int]) -> tuple[int, int] | None:
    """Two samples that enclose the median of any distribution, or None for fewer than six.

    The count of samples below the true median is binomial, so each end moves inwards for as long
    as the binomial's tail stays within its share.
    """
    ordered, size = sorted(samples), len(samples)
    below, tail = 0, 0.0
    while (tail := tail + _chance_of_heads(below, size)) <= _TAIL:
        below += 1
    return (ordered[below - 1], ordered[-below]) if below else None


def _chance_of_heads(heads: int, tosses: int) -> float:
    ways = math.lgamma(tosses + 1) - math.lgamma(heads + 1) - math.lgamma(tosses - heads + 1)
    return math.exp(ways - tosses * math.log(2))


def _student_quantile(freedom: int) -> float:
    """Fisher's expansion about the normal quantile, within 0.1% from four degrees of freedom."""
    if freedom <= 3:
        return (12.7062, 4.3027, 3.1824)[freedom - 1]
    z = statistics.NormalDist().inv_cdf(1 - _TAIL)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return math.fsum(term / freedom**power for power, term in enumerate(terms))
