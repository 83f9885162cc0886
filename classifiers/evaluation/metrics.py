"""Every figure for one model's verdicts on labelled posts. Figures run from 0 to 1."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from classifiers.evaluation import confusion
from classifiers.evaluation.bootstrap import Estimate, Statistic, resample
from classifiers.evaluation.scores import CalibrationBin, auc, calibration_bins, calibration_error, roc_curve
from classifiers.values import ModelError

CLASS_NAMES = ("not offensive", "offensive")


class ClassMetrics(NamedTuple):
    name: str
    posts: int
    precision: Estimate
    recall: Estimate
    f1: Estimate


@dataclass(frozen=True)
class Metrics:
    posts: int
    # confusion[label][verdict], where 1 is offensive.
    confusion: list[list[int]]
    classes: tuple[ClassMetrics, ...]
    macro_precision: Estimate
    macro_recall: Estimate
    macro_f1: Estimate
    harmonic_f1: Estimate
    accuracy: Estimate
    majority_macro_f1: float
    majority_harmonic_f1: float
    majority_accuracy: float
    auc: Estimate | None
    roc: tuple[list[float], list[float]]
    calibration: list[CalibrationBin]
    calibration_error: float


def measure(truth: ArrayLike, flagged: ArrayLike, scores: ArrayLike | None = None) -> Metrics:
    """Compare verdicts with labels. Without `scores`, the verdicts stand in for them."""
    if not np.size(truth):
        raise ModelError("There are no labelled posts to evaluate on.")
    scores = np.asarray(flagged if scores is None else scores, dtype=np.float64)
    matrix = confusion.confusion_matrix(truth, flagged)
    copies = resample(matrix)

    def overall(statistic: Statistic) -> Estimate:
        return Estimate.around(statistic(matrix), statistic(copies))

    def of_class(statistic: Statistic, index: int) -> Estimate:
        return Estimate.around(statistic(matrix)[index], statistic(copies)[:, index])

    per_class = (confusion.precision, confusion.recall, confusion.f1)
    majority = confusion.majority_matrix(matrix)
    bins = calibration_bins(truth, scores)
    return Metrics(
        posts=int(matrix.sum()),
        confusion=matrix.tolist(),
        classes=tuple(
            ClassMetrics(name, int(matrix[index].sum()), *(of_class(each, index) for each in per_class))
            for index, name in enumerate(CLASS_NAMES)
        ),
        macro_precision=overall(lambda table: confusion.macro(confusion.precision(table), table)),
        macro_recall=overall(lambda table: confusion.macro(confusion.recall(table), table)),
        macro_f1=overall(confusion.macro_f1),
        harmonic_f1=overall(confusion.harmonic_f1),
        accuracy=overall(confusion.accuracy),
        majority_macro_f1=float(confusion.macro_f1(majority)),
        majority_harmonic_f1=float(confusion.harmonic_f1(majority)),
        majority_accuracy=float(confusion.accuracy(majority)),
        auc=auc(truth, scores),
        roc=roc_curve(truth, scores),
        calibration=bins,
        calibration_error=calibration_error(bins),
    )


def macro_f1(truth: ArrayLike, flagged: ArrayLike) -> float:
    """The one figure, without intervals, for searches and loops."""
    return float(confusion.macro_f1(confusion.confusion_matrix(truth, flagged)))
