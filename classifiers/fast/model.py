"""The fast classifier."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from classifiers.base import TextClassifier
from classifiers.calibration import Calibration, sigmoid
from classifiers.fast.features import CATEGORY, LONGEST_TWEET, OFFENCE, Features
from classifiers.fast.spans import driving_spans
from classifiers.storage import ModelState
from classifiers.stored_terms import pack_terms, shared_matcher, training_terms, unpack_terms
from classifiers.values import Assessment, Example, Progress
from classifiers.windows import combine_windows, windows
from lexicon.messages import translated
from lexicon.terms import Hit, Term

_WINDOW_WORDS = 9
# Weaker terms have harmless senses, and so need their context.
_STRONG_HIT = 0.75
# Taken from a window's log-odds: among many windows, one will look bad by chance.
_WINDOW_PENALTY = 1.0
# Small enough for a batch's arrays to stay in the processor's cache.
_BATCH = 1000
# The Perspective API's names, where they differ from the categories'.
_ATTRIBUTE_NAMES = {"abuse": "identity_attack"}


class FastClassifier(TextClassifier):
    """Logistic regression over hashed n-grams and lexicon hits, read after disguises are undone.

    With `start`, training only adds to that model's weights, so what the new labels say nothing about stays.
    """

    severity_weights_: NDArray[np.float32] | None

    def __init__(self, language: str = "en", start: "FastClassifier | None" = None) -> None:
        self.language = language
        self.start = start

    def fit(
        self,
        texts: Sequence[str],
        y: ArrayLike,
        categories: Sequence[str | None] | None = None,
        sample_weight: ArrayLike | None = None,
        validation: Sequence[Example] = (),
        progress: Progress | None = None,
    ) -> Self:
        """Calibrates on `validation`, or else on out-of-fold margins; a `start` model's calibration stays."""
        from classifiers.fast import training

        labels = np.asarray(y, dtype=np.int64)
        weights = np.ones(len(labels)) if sample_weight is None else np.asarray(sample_weight, np.float64)
        report = progress or (lambda done, total, step: None)
        start = self.start
        self._use_terms(start.terms_ if start else training_terms(self.language))
        report(0, 4, translated("Reading the posts"))
        offence, category = training.matrices(self._features(list(texts)))
        report(1, 4, translated("Learning what is offensive"))
        self.weights_ = training.fit_offence(offence, labels, weights, start)
        report(2, 4, translated("Learning the categories"))
        self.categories_, self.category_weights_ = training.fit_categories(category, categories, start)
        self.severity_weights_ = start.severity_weights_ if start else None
        report(3, 4, translated("Calibrating"))
        if validation:
            margins = self.decision_function([example.text for example in validation])
            self.calibration_ = Calibration.fit(margins, [example.offensive for example in validation])
        elif start:
            self.calibration_ = start.calibration_
        else:
            self.calibration_ = training.calibrate_out_of_fold(offence, texts, labels, weights)
        self.threshold_ = self.calibration_.threshold
        report(4, 4, translated("Trained"))
        return self

    def fit_severity(self, chances: Mapping[str, float]) -> Self:
        """Add a head for `severe_toxicity`, from offensive texts with their probability of it."""
        from classifiers.fast import training

        _, matrix = training.matrices(self._features(list(chances)))
        self.severity_weights_ = training.fit_severity(matrix, np.array(list(chances.values())))
        return self

    def assess(self, texts: Sequence[str], explain: bool = False) -> list[Assessment]:
        """Scores each text whole, then parts of those that pass, so polite words cannot drown an insult."""
        batches = self._features(list(texts))
        return [each for batch in batches for each in self._assess_closely(batch, explain, False)]

    def assess_attributes(self, texts: Sequence[str], explain: bool = False) -> list[Assessment]:
        """An attribute is the score times its head's probability."""
        batches = self._features(list(texts))
        return [each for batch in batches for each in self._assess_closely(batch, explain, True)]

    def decision_function(self, texts: Sequence[str]) -> NDArray[np.float64]:
        """The uncalibrated margin of each whole text."""
        batches = (features.dot(OFFENCE, self.weights_)[:, 0] for features in self._features(list(texts)))
        return np.concatenate([np.empty(0), *batches])

    def to_state(self) -> ModelState:
        settings = {
            "language": self.language,
            "categories": self.categories_,
            "calibration": self.calibration_._asdict(),
        }
        arrays: dict[str, NDArray[Any]] = {
            "weights": self.weights_.astype(np.float16),
            "category_weights": self.category_weights_.astype(np.float16),
            "terms": pack_terms(self.terms_),
        }
        if self.severity_weights_ is not None:
            arrays["severity_weights"] = self.severity_weights_.astype(np.float16)
        return ModelState(settings, arrays)

    @classmethod
    def from_state(cls, state: ModelState) -> Self:
        model = cls(state.settings["language"])
        model._use_terms(unpack_terms(state.arrays["terms"]))
        model.weights_ = state.arrays["weights"].astype(np.float32)
        model.category_weights_ = state.arrays["category_weights"].astype(np.float32)
        severity = state.arrays.get("severity_weights")
        model.severity_weights_ = None if severity is None else severity.astype(np.float32)
        model.categories_ = state.settings["categories"]
        model.calibration_ = Calibration(**state.settings["calibration"])
        model.threshold_ = model.calibration_.threshold
        return model

    def __sklearn_clone__(self) -> Self:
        # scikit-learn would clone `start` too, and so forget its training.
        return type(self)(**self.get_params(deep=False))

    def _use_terms(self, terms: tuple[Term, ...]) -> None:
        self.terms_ = terms
        self._matcher = shared_matcher(terms, self.language)

    def _features(self, texts: list[str]) -> Iterator[Features]:
        for first in range(0, len(texts), _BATCH):
            yield Features(texts[first : first + _BATCH], self._matcher)

    def _assess_closely(self, features: Features, explain: bool, attributes: bool) -> list[Assessment]:
        assessments = self._assess(features, explain, attributes)
        places = {
            row: _closer_looks(text, revealed.hits)
            for row, (text, revealed) in enumerate(zip(features.texts, features.revealed, strict=True))
            if (revealed.hits or len(text) > LONGEST_TWEET) and not assessments[row].flagged
        }
        pieces = [features.texts[row][start:end] for row, own in places.items() for start, end in own]
        batches = (
            self._assess(each, explain, attributes, _WINDOW_PENALTY) for each in self._features(pieces)
        )
        closer = chain.from_iterable(batches)
        for row, own in places.items():
            if flagged := [(start, part) for start, _ in own if (part := next(closer)).flagged]:
                assessments[row] = combine_windows([(0, assessments[row]), *flagged])
        return assessments

    def _assess(
        self, features: Features, explain: bool, attributes: bool, penalty: float = 0.0
    ) -> list[Assessment]:
        margins = features.dot(OFFENCE, self.weights_)[:, 0]
        scores = self.calibration_.probabilities(margins - penalty / self.calibration_.slope)
        flagged = (scores >= self.threshold_).tolist()
        heads = features.dot(CATEGORY, self.category_weights_)
        categories: list[str | None] = [None] * len(scores)
        if self.categories_:
            categories = [self.categories_[index] for index in heads.argmax(axis=1).tolist()]
        spans = driving_spans(features, self.weights_[:, 0], flagged) if explain else [()] * len(scores)
        columns = [scores.tolist(), flagged, categories, spans]
        if attributes:
            names = ["toxicity", *(_ATTRIBUTE_NAMES.get(name, name) for name in self.categories_)]
            if self.severity_weights_ is not None:
                names.append("severe_toxicity")
                heads = np.hstack([heads, features.dot(CATEGORY, self.severity_weights_)])
            chances = np.column_stack([scores, scores[:, None] * sigmoid(heads)])
            columns.append([dict(zip(names, row, strict=True)) for row in chances.tolist()])
        return list(map(Assessment, *columns))


def _closer_looks(text: str, hits: list[Hit]) -> list[tuple[int, int]]:
    """Each strong hit by itself, and a long text in windows."""
    ranges = [(hit.start, hit.end) for hit in hits if hit.score >= _STRONG_HIT]
    return ranges + windows(text, _WINDOW_WORDS) if len(text) > LONGEST_TWEET else ranges
