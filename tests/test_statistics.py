import math
import statistics

import pytest

from dropmerge._analysis.intervals import mean_interval, median_interval


@pytest.mark.parametrize(
    ("size", "quantile"),
    [(2, 12.706), (3, 4.303), (4, 3.182), (5, 2.776), (11, 2.228), (31, 2.042), (1001, 1.962)],
)
def test_the_mean_interval_uses_students_quantile(size, quantile):
    samples = [n * n for n in range(size)]
    low, high = mean_interval(samples)
    assert (low + high) / 2 == pytest.approx(statistics.fmean(samples))
    standard_error = statistics.stdev(samples) / math.sqrt(size)
    assert (high - low) / 2 / standard_error == pytest.approx(quantile, abs=0.001)


@pytest.mark.parametrize(
    ("size", "ranks"),
    [(6, (1, 6)), (9, (2, 8)), (20, (6, 15)), (100, (40, 61)), (1000, (469, 532))],
)
def test_the_median_interval_has_the_ranks_of_the_sign_test(size, ranks):
    assert median_interval(range(size, 0, -1)) == ranks


def test_too_few_samples_have_no_interval():
    assert mean_interval([5]) is None
    assert median_interval([1, 2, 3, 4, 5]) is None


def test_equal_samples_have_an_interval_of_no_width():
    assert mean_interval([7] * 10) == median_interval([7] * 10) == (7, 7)
