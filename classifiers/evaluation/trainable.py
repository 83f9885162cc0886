"""A recipe as an estimator, so that cross-validation runs the whole recipe inside each fold."""

from collections.abc import Callable, Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from classifiers.base import TextClassifier
from classifiers.values import Assessment, Example


class Trainable(TextClassifier):
    def __init__(self, train: Callable[[list[Example]], TextClassifier]) -> None:
        self.train = train

    def fit(self, texts: Sequence[str], y: ArrayLike, categories: Sequence[str | None] | None = None) -> Self:
        self.model_ = self.train(list(map(Example, texts, np.asarray(y, dtype=bool).tolist())))
        self.threshold_ = self.model_.threshold_
        return self

    def assess(self, texts: Sequence[str], explain: bool = False) -> list[Assessment]:
        return self.model_.assess(texts, explain)
