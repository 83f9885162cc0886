"""How well probabilities rank posts, and whether they mean what they say."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from classifiers.evaluation.bootstrap import Estimate, resample
from classifiers.evaluation.confusion import count_cells, ratio

CALIBRATION_BINS = 10
# The interval of the AUC resamples this many bands of neighbouring scores, not each post.
RANK_BANDS = 200


class CalibrationBin(NamedTuple):
    low: float
    high: float
    posts: int
    mean_score: float
    offensive_share: float


def auc(truth: ArrayLike, scores: ArrayLike) -> Estimate | None:
    """The area under the ROC curve; None unless both classes occur."""
    counts = _counts_by_score(truth, scores)
    if not counts.sum(0).all():
        return None
    bands = _merge_into_bands(counts)
    value = _area(counts)
    return Estimate.around(value, np.clip(_area(resample(bands)) + value - _area(bands), 0, 1))


def roc_curve(truth: ArrayLike, scores: ArrayLike) -> tuple[list[float], list[float]]:
    """False and true positive rates at up to RANK_BANDS thresholds, from the strictest down."""
    bands = _merge_into_bands(_counts_by_score(truth, scores))
    rates = ratio(np.vstack([[0, 0], bands[::-1].cumsum(0)]), bands.sum(0))
    return rates[:, 0].tolist(), rates[:, 1].tolist()


def calibration_bins(truth: ArrayLike, scores: ArrayLike) -> list[CalibrationBin]:
    """The tenths of the score range that hold any post."""
    scores = np.asarray(scores, dtype=np.float64)
    bins = np.minimum((scores * CALIBRATION_BINS).astype(np.int64), CALIBRATION_BINS - 1)
    posts = np.bincount(bins)
    mean_scores = ratio(np.bincount(bins, scores), posts).tolist()
    shares = ratio(np.bincount(bins, np.asarray(truth, dtype=np.float64)), posts).tolist()
    return [
        CalibrationBin(i / CALIBRATION_BINS, (i + 1) / CALIBRATION_BINS, count, mean_scores[i], shares[i])
        for i, count in enumerate(posts.tolist())
        if count
    ]


def calibration_error(bins: list[CalibrationBin]) -> float:
    """Expected calibration error: the gap between score and offensive share, averaged over the posts."""
    gaps = [abs(each.mean_score - each.offensive_share) for each in bins]
    return float(np.average(gaps, weights=[each.posts for each in bins]))


def _counts_by_score(truth: ArrayLike, scores: ArrayLike) -> NDArray[np.int64]:
    distinct, ranks = np.unique(np.asarray(scores), return_inverse=True)
    return count_cells(ranks, truth, shape=(len(distinct), 2))


def _merge_into_bands(counts: NDArray) -> NDArray[np.int64]:
    # Equal steps along the ROC curve, so that a rare class is cut as finely as a frequent one.
    steps = ratio(counts, counts.sum(0)).mean(1)
    band = ((steps.cumsum() - steps / 2) * RANK_BANDS).astype(np.int64)
    return np.add.reduceat(counts, np.unique(band, return_index=True)[1])


def _area(counts: NDArray) -> NDArray:
    harmless, offensive = counts[..., 0], counts[..., 1]
    outranked = harmless.cumsum(-1) - harmless / 2
    with np.errstate(invalid="ignore"):
        return (offensive * outranked).sum(-1) / (harmless.sum(-1) * offensive.sum(-1))
