"""What every classifier offers: scikit-learn's conventions, plus a full assessment of each text."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin

from classifiers.storage import ModelState
from classifiers.values import Assessment, Progress


class TextClassifier(ClassifierMixin, BaseEstimator, ABC):
    """Takes raw texts. Class 1 is offensive, class 0 is not."""

    classes_ = np.array([0, 1])
    threshold_: float = 0.5

    @abstractmethod
    def fit(self, texts: Sequence[str], y: ArrayLike, categories: Sequence[str | None] | None = None) -> Self:
        """Learn from texts; `categories` holds the category of each offensive text where it is known."""

    @abstractmethod
    def assess(self, texts: Sequence[str], explain: bool = False) -> list[Assessment]:
        """Assess each text whole, and independently of the others. `explain` adds the spans."""

    def assess_attributes(self, texts: Sequence[str], explain: bool = False) -> list[Assessment]:
        """The same verdicts as `assess`, each with every attribute that the model has a head for."""
        return self.assess(texts, explain)

    def needs_download(self) -> bool:
        """Whether assessing would first have to download or convert an encoder."""
        return False

    def prepare(self, progress: Progress | None = None) -> None:
        """Put on disk all that assessing needs, so that it works offline. Assessing does so too, silently."""

    def to_state(self) -> ModelState:
        """What `storage.save_model` writes. A class that can be stored is also listed in `storage.KINDS`."""
        raise NotImplementedError

    @classmethod
    def from_state(cls, state: ModelState) -> Self:
        raise NotImplementedError

    def predict_proba(self, texts: Sequence[str]) -> NDArray[np.float64]:
        scores = np.array([assessment.score for assessment in self.assess(texts)], dtype=np.float64)
        return np.column_stack([1 - scores, scores])

    def predict(self, texts: Sequence[str]) -> NDArray[np.int64]:
        return np.array([assessment.flagged for assessment in self.assess(texts)], dtype=np.int64)
