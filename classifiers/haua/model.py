"""The HaUA classifier."""

import json
import re
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from classifiers.base import TextClassifier
from classifiers.calibration import Calibration
from classifiers.haua.features import GROUPS, LEXICON_GROUPS, extract, learn_vocabulary, ngrams, to_matrix
from classifiers.haua.polarity import shipped_weights
from classifiers.haua.svm import SAMPLINGS, Sampling, Svm, fit_svm, select
from classifiers.storage import ModelState
from classifiers.stored_terms import pack_terms, shared_matcher, training_terms, unpack_terms
from classifiers.values import Assessment, ModelError
from classifiers.windows import assess_in_windows, merge_spans, windows

# A little more than the longest tweet.
_WINDOW_WORDS = 60
_SHARE_OF_STRONGEST = 0.7


class HauaClassifier(TextClassifier):
    """The defaults are the paper's submission. `most_features=None` turns feature selection off.

    The verdict is the SVM's own. The score is its margin, calibrated on out-of-fold margins.
    """

    def __init__(
        self,
        language: str = "de",
        groups: Sequence[str] = GROUPS,
        most_features: int | None = 100,
        sampling: Sampling = "over",
    ) -> None:
        self.language = language
        self.groups = groups
        self.most_features = most_features
        self.sampling = sampling

    def fit(self, texts: Sequence[str], y: ArrayLike, categories: Sequence[str | None] | None = None) -> Self:
        self._check_parameters()
        labels = np.asarray(y, dtype=np.int64)
        self.terms_ = training_terms(self.language)
        self.polarity_ = shipped_weights(self.language)
        rows = self._extract(texts)
        self.vocabulary_ = learn_vocabulary(rows)
        if not self.vocabulary_:
            raise ModelError("No post has any of the chosen features.")
        matrix = to_matrix(rows, self.vocabulary_)
        self.svm_ = fit_svm(matrix, labels, self.most_features, self.sampling)

        def margins(train: NDArray, test: NDArray) -> NDArray:
            svm = fit_svm(matrix[train], labels[train], self.most_features, self.sampling)
            return svm.margins(matrix[test], self.most_features)

        calibration = Calibration.fit_out_of_fold(margins, texts, labels)
        self.threshold_ = float(calibration.probabilities(0.0))
        self.calibration_ = calibration._replace(threshold=self.threshold_)
        return self

    def assess(self, texts: Sequence[str], explain: bool = False) -> list[Assessment]:
        def assess_windows(pieces: list[str]) -> list[Assessment]:
            scores = self.calibration_.probabilities(self._margins(pieces)).tolist()
            verdicts = [Assessment(score, score >= self.threshold_) for score in scores]
            return [
                verdict._replace(spans=self._spans(piece)) if explain and verdict.flagged else verdict
                for piece, verdict in zip(pieces, verdicts, strict=True)
            ]

        return assess_in_windows(list(texts), assess_windows, _WINDOW_WORDS)

    def features_behind(self, text: str) -> list[tuple[str, float]]:
        """The features and weights that sum, with the intercept, to the margin; most offensive first."""
        pieces = [text[start:end] for start, end in windows(text, _WINDOW_WORDS)]
        worst = pieces[int(self._margins(pieces).argmax())]
        (row,) = self._extract([worst])
        selected = select(to_matrix([row], self.vocabulary_), self.svm_.leanings, self.most_features)
        kept = set(selected.indices.tolist())
        names = [name for name in row if self.vocabulary_.get(name) in kept]
        weights = [(name, float(self.svm_.weights[self.vocabulary_[name]])) for name in names]
        return sorted(weights, key=lambda pair: -pair[1])

    def to_state(self) -> ModelState:
        settings = {
            "parameters": self.get_params() | {"groups": list(self.groups)},
            "intercept": self.svm_.intercept,
            "calibration": self.calibration_._asdict(),
        }
        arrays: dict[str, NDArray[Any]] = {
            "weights": self.svm_.weights,
            "leanings": self.svm_.leanings,
            "vocabulary": np.frombuffer(json.dumps(list(self.vocabulary_)).encode(), np.uint8),
            "polarity": self.polarity_,
            "terms": pack_terms(self.terms_),
        }
        return ModelState(settings, arrays)

    @classmethod
    def from_state(cls, state: ModelState) -> Self:
        model = cls(**state.settings["parameters"])
        model.svm_ = Svm(state.arrays["weights"], state.settings["intercept"], state.arrays["leanings"])
        model.vocabulary_ = learn_vocabulary([json.loads(state.arrays["vocabulary"].tobytes())])
        model.polarity_ = state.arrays["polarity"]
        model.terms_ = unpack_terms(state.arrays["terms"])
        model.calibration_ = Calibration(**state.settings["calibration"])
        model.threshold_ = model.calibration_.threshold
        return model

    def _check_parameters(self) -> None:
        if unknown := [group for group in self.groups if group not in GROUPS]:
            raise ModelError(f"There is no feature group {unknown[0]!r}. Choose from: {', '.join(GROUPS)}.")
        if self.sampling not in SAMPLINGS:
            raise ModelError(f"There is no sampling {self.sampling!r}. Choose from: {', '.join(SAMPLINGS)}.")
        if self.most_features is not None and self.most_features < 1:
            raise ModelError("Feature selection must keep at least one feature a post.")

    def _extract(self, texts: Sequence[str]) -> list[list[str]]:
        return list(extract(texts, self.groups, shared_matcher(self.terms_, self.language), self.polarity_))

    def _margins(self, texts: Sequence[str]) -> NDArray[np.float64]:
        return self.svm_.margins(to_matrix(self._extract(texts), self.vocabulary_), self.most_features)

    def _spans(self, text: str) -> tuple[tuple[int, int], ...]:
        """The lexicon's hits, and the words whose own n-grams weigh most."""
        weights = dict(self.features_behind(text))
        strengths = {
            word.span(): sum(weights.get(name, 0) for name in set(ngrams(f" {word[0]} ", self.groups)))
            for word in re.finditer(r"\w+", text)
        }
        least = _SHARE_OF_STRONGEST * max(strengths.values(), default=0)
        spans = [span for span, strength in strengths.items() if strength >= least > 0]
        if any(weights.get(f"{group}:", 0) > 0 for group in LEXICON_GROUPS):
            hits = shared_matcher(self.terms_, self.language).find(text)
            spans += [(hit.start, hit.end) for hit in hits if hit.score >= 0.5]
        return merge_spans(spans)
