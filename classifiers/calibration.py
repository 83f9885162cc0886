"""Turns a model's raw margins into probabilities and verdicts. Fit it on texts the model has not seen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from classifiers.values import ModelError

_FOLDS = 4


class Calibration(NamedTuple):
    """Platt scaling and a threshold on its result. Store it as `_asdict()`."""

    slope: float = 1.0
    intercept: float = 0.0
    threshold: float = 0.5

    @classmethod
    def fit(cls, margins: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> Self:
        from sklearn.linear_model import LogisticRegression

        column = np.asarray(margins, dtype=np.float64).reshape(-1, 1)
        # The mild penalty keeps the slope finite when a small sample happens to separate perfectly.
        regression = LogisticRegression(C=10).fit(column, y, sample_weight=weights)
        slope, intercept = float(regression.coef_[0, 0]), float(regression.intercept_[0])
        # Chance alone can give a negative slope, which would turn the model's ranking upside down.
        scaling = cls(slope, intercept) if slope > 0 else cls()
        return scaling._replace(threshold=best_threshold(scaling.probabilities(margins), y, weights))

    @classmethod
    def fit_out_of_fold(
        cls,
        margins_of: Callable[[NDArray, NDArray], NDArray],
        texts: Sequence[str],
        y: NDArray,
        weights: NDArray | None = None,
    ) -> Self:
        """`margins_of(train, test)` trains on the first rows and gives its margins for the second."""
        from classifiers.evaluation.validation import stratified_folds

        try:
            folds = list(stratified_folds(texts, y, _FOLDS))
        except ModelError:
            return cls()  # Too few different posts to hold any out.
        margins = np.zeros(len(y))
        for train, test in folds:
            margins[test] = margins_of(train, test)
        return cls.fit(margins, y, weights)

    def probabilities(self, margins: ArrayLike) -> NDArray[np.float64]:
        return sigmoid(self.slope * np.asarray(margins, dtype=np.float64) + self.intercept)


def best_threshold(scores: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> float:
    """The middle of the thresholds whose macro-F1 is close to the best; the best alone is mostly noise."""
    offensive = np.asarray(y, dtype=bool)
    weight = np.ones(len(offensive)) if weights is None else np.asarray(weights, dtype=np.float64)
    candidates = np.arange(20, 81) / 100
    flagged = np.asarray(scores)[None, :] >= candidates[:, None]
    caught, passed = (flagged & offensive) @ weight, (~flagged & ~offensive) @ weight
    errors = weight.sum() - caught - passed
    macro_f1 = caught / (2 * caught + errors) + passed / (2 * passed + errors)
    return round(float(np.median(candidates[macro_f1 >= macro_f1.max() - 0.008])), 3)


def sigmoid(margins: NDArray[np.float64]) -> NDArray[np.float64]:
    return 0.5 + 0.5 * np.tanh(margins / 2)
