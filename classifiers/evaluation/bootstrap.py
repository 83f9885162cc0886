"""95% percentile intervals.

Drawing posts with replacement is the same as drawing a table's counts from a multinomial, so the
cost of an interval does not grow with the number of posts.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from classifiers.evaluation import confusion

RESAMPLES = 2000

Statistic = Callable[[NDArray], NDArray]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @classmethod
    def around(cls, value: ArrayLike, resampled: NDArray) -> "Estimate":
        low, high = np.nanpercentile(resampled, [2.5, 97.5])
        return cls(float(np.asarray(value)), float(low), float(high))


def resample(counts: NDArray) -> NDArray[np.int64]:
    """A stack of bootstrap copies of a table of counts. The same table always gives the same stack."""
    total = int(counts.sum())
    draws = np.random.default_rng(0).multinomial(total, counts.ravel() / total, size=RESAMPLES)
    return draws.reshape(RESAMPLES, *counts.shape)


def estimate(statistic: Statistic, counts: NDArray) -> Estimate:
    """A statistic of a table of counts, with its interval."""
    return Estimate.around(statistic(counts), statistic(resample(counts)))


def paired_difference(
    truth: ArrayLike, first: ArrayLike, second: ArrayLike, statistic: Statistic = confusion.macro_f1
) -> Estimate:
    """How far the `first` verdicts beat the `second` on the same posts; a sure gain has `low` over 0."""
    counts = confusion.count_cells(truth, first, second, shape=(2, 2, 2))
    return estimate(lambda table: statistic(table.sum(-1)) - statistic(table.sum(-2)), counts)
